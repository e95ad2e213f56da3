// The queue through which every front end submits prompts: in order, as steering or as follow-ups.
import { type Outcome, raceAbort } from "@pilcrow/core";
import { CommandRegistry, hasCommandSyntax } from "./commands/registry.ts";
import type { Input } from "./input.ts";
import type { QueueMode, Session, TurnOutcome } from "./session.ts";

export interface PromptOutcome extends Outcome {
  /** `answer` is the message of a slash command, and was not streamed. */
  isCommandMessage?: boolean;
}

export interface PromptQueueOptions<Prompt> {
  /** Called for each prompt, so the front end may switch sessions. */
  getSession(): Session;
  /** Runs prompts that are slash commands. Without it, every prompt goes to the model. */
  commands?: CommandRegistry;
  /** Settles when the next turn may start. */
  waitUntilReady?(): Promise<unknown>;
  /** If set, a turn that fails or is interrupted withdraws the waiting prompts. Receives every prompt that was not sent. */
  onWithdraw?(prompts: Prompt[]): void;
  onTurnEnd?(outcome: Outcome): void;
}

interface QueueEntry<Prompt> extends PromiseWithResolvers<PromptOutcome> {
  prompt: Prompt;
}

const INTERRUPTED: PromptOutcome = { status: "aborted", answer: "", error: "Interrupted." };

export class PromptQueue<Prompt extends Input = Input> {
  /** With `all`, the follow-ups that precede the first slash command share one turn. */
  followUpMode: QueueMode = "one-at-a-time";
  readonly #options: PromptQueueOptions<Prompt>;
  /** Submitted to the running turn, whether or not it has appended them yet. */
  #steeringEntries: QueueEntry<Prompt>[] = [];
  #followUpEntries: QueueEntry<Prompt>[] = [];
  #currentRun?: AbortController;
  #isDraining = false;

  constructor(options: PromptQueueOptions<Prompt>) {
    this.#options = options;
  }

  get isBusy(): boolean {
    return this.#isDraining;
  }

  /** The prompts that wait for the next step of the running turn. */
  get steering(): Prompt[] {
    const prompts = this.#steeringEntries.map(({ prompt }) => prompt);
    return prompts.filter((prompt) => this.#options.getSession().pendingSteering.includes(prompt));
  }

  /** The prompts that wait for a turn of their own. */
  get followUps(): Prompt[] {
    return this.#followUpEntries.map(({ prompt }) => prompt);
  }

  /** Resolves to the outcome of the turn that handles `prompt`. Rejects if `prompt` is invalid. */
  submit(prompt: Prompt, delivery: "steer" | "followUp" = "followUp"): Promise<PromptOutcome> {
    const entry = { prompt, ...Promise.withResolvers<PromptOutcome>() };
    const isSteering = delivery === "steer" && this.#options.getSession().steer(prompt);
    (isSteering ? this.#steeringEntries : this.#followUpEntries).push(entry);
    if (!this.#isDraining) this.#drain();
    return entry.promise;
  }

  /** Removes the steering that the running turn has not appended yet, which resolves as aborted. */
  withdrawSteering(): void {
    const { steering } = this;
    const pendingEntries = this.#steeringEntries.filter(({ prompt }) => steering.includes(prompt));
    this.#steeringEntries = this.#steeringEntries.filter((entry) => !pendingEntries.includes(entry));
    this.#options.getSession().withdrawSteering();
    this.#withdraw(pendingEntries);
  }

  /** Removes the follow-ups, which resolve as aborted. */
  withdrawFollowUps(): void {
    this.#withdraw(this.#followUpEntries.splice(0));
  }

  /** Interrupts the running prompt and withdraws the follow-ups. */
  abort(): void {
    this.#currentRun?.abort();
    this.withdrawFollowUps();
  }

  #withdraw(entries: QueueEntry<Prompt>[]): void {
    if (entries.length) this.#options.onWithdraw?.(entries.map(({ prompt }) => prompt));
    for (const { resolve } of entries) resolve(INTERRUPTED);
  }

  async #drain(): Promise<void> {
    this.#isDraining = true;
    while (this.#followUpEntries.length) {
      await this.#options.waitUntilReady?.();
      const entry = this.#followUpEntries.shift();
      if (entry) await this.#process(entry);
    }
    this.#isDraining = false;
  }

  async #process(entry: QueueEntry<Prompt>): Promise<void> {
    const session = this.#options.getSession();
    const { lastId } = session.view;
    this.#currentRun = new AbortController();
    const batch = this.followUpMode === "all" ? [...this.#followUpEntries] : [];
    const unsubscribe = session.subscribe(({ type }) => type === "turn_start" && this.#steerBatch(session, batch));
    try {
      const { unsent, ...outcome } = await this.#run(session, entry.prompt, this.#currentRun.signal);
      const steeringEntries = this.#steeringEntries.splice(0);
      const unsentEntries = steeringEntries.filter(({ prompt }) => unsent.includes(prompt));
      this.#options.onTurnEnd?.(outcome);
      for (const each of [entry, ...steeringEntries]) if (!unsentEntries.includes(each)) each.resolve(outcome);
      if (outcome.status === "done") this.#followUpEntries.unshift(...unsentEntries);
      else this.#handleFailure(unsentEntries);
    } catch (error) {
      const wasAppended = session.view.items.some(({ type, id }) => type === "user" && id > lastId);
      entry.reject(error);
      this.#handleFailure([...(wasAppended ? [] : [entry]), ...this.#steeringEntries.splice(0)]);
    } finally {
      unsubscribe();
      this.#currentRun = undefined;
    }
  }

  /** Moves the leading follow-ups that are in `batch` into the running turn. */
  #steerBatch(session: Session, batch: readonly QueueEntry<Prompt>[]): void {
    for (const entry of batch) {
      if (entry !== this.#followUpEntries[0] || hasCommandSyntax(entry.prompt.text)) return;
      this.#followUpEntries.shift();
      try {
        session.steer(entry.prompt, true);
        this.#steeringEntries.push(entry);
      } catch (error) {
        entry.reject(error);
      }
    }
  }

  #handleFailure(unsentEntries: QueueEntry<Prompt>[]): void {
    this.#withdraw([...unsentEntries, ...(this.#options.onWithdraw ? this.#followUpEntries.splice(0) : [])]);
  }

  async #run(session: Session, prompt: Prompt, signal: AbortSignal): Promise<TurnOutcome & PromptOutcome> {
    const abortSession = (): void => session.abort();
    signal.addEventListener("abort", abortSession);
    try {
      const invocation = this.#options.commands?.parse(prompt.text);
      const result =
        invocation && (await raceAbort(invocation.command.run(invocation.args, { host: session, signal }), signal));
      if (signal.aborted) return { ...INTERRUPTED, unsent: [] };
      if (invocation && !result?.prompt)
        return { status: "done", answer: result?.message ?? "", isCommandMessage: true, unsent: [] };
      return await session.prompt({ ...prompt, text: result?.prompt ?? prompt.text });
    } finally {
      signal.removeEventListener("abort", abortSession);
    }
  }
}

/** Returns the queue of a front end that has no screen. It runs every slash command that needs none. */
export function createHeadlessQueue(session: Session): PromptQueue {
  return new PromptQueue({ getSession: () => session, commands: new CommandRegistry(session) });
}
