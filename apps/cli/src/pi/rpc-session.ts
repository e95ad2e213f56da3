// One session of `--mode rpc`, with its prompt queue and event stream.
import { getErrorMessage, UsageError } from "@pilcrow/core";
import { createHeadlessQueue, hasCommandSyntax, type Input, type PromptQueue, type Session } from "@pilcrow/session";
import { PiEventStream } from "./event-stream.ts";
import { printRecord } from "./messages.ts";

export type Delivery = "steer" | "followUp";
export type QueueModes = Pick<Session, "steeringMode"> & Pick<PromptQueue, "followUpMode">;
type QueuedTexts = Record<"steering" | "followUp", string[]>;

const DEFAULT_QUEUE_MODES: QueueModes = { steeringMode: "one-at-a-time", followUpMode: "one-at-a-time" };

function printNotification(message: string, notifyType: "info" | "error"): void {
  printRecord({ type: "extension_ui_request", id: crypto.randomUUID(), method: "notify", message, notifyType });
}

export class RpcSession {
  readonly session: Session;
  readonly eventStream: PiEventStream;
  /** Aborts the running `bash` commands. */
  readonly shellControllers: Set<AbortController> = new Set();
  isCompacting = false;
  readonly #queue: PromptQueue;
  readonly #pendingPrompts = new Set<Promise<void>>();
  /** Queued while no prompt was running, or left by an aborted run. They are submitted when the next one starts. */
  readonly #deferredPrompts: { input: Input; delivery: Delivery }[] = [];
  #onPromptAppended?: () => void;
  #printedQueue = JSON.stringify({ steering: [], followUp: [] });

  constructor(session: Session, queueModes: QueueModes = DEFAULT_QUEUE_MODES) {
    this.session = session;
    this.eventStream = new PiEventStream(session);
    this.#queue = createHeadlessQueue(session);
    this.queueModes = queueModes;
    session.subscribe((event) => {
      if (event.type === "entry" && event.entry.type === "user") {
        const onPromptAppended = this.#onPromptAppended;
        this.#onPromptAppended = undefined;
        onPromptAppended?.();
        this.#printQueueUpdate();
      }
      this.eventStream.handleEvent(event);
    });
  }

  get isStreaming(): boolean {
    return this.#pendingPrompts.size > 0;
  }

  get queueModes(): QueueModes {
    return { steeringMode: this.session.steeringMode, followUpMode: this.#queue.followUpMode };
  }

  set queueModes({ steeringMode, followUpMode }: QueueModes) {
    this.session.steeringMode = steeringMode;
    this.#queue.followUpMode = followUpMode;
  }

  listQueuedTexts(): QueuedTexts {
    const listTexts = (inputs: Input[], delivery: Delivery): string[] => {
      const deferredInputs = this.#deferredPrompts.flatMap((each) => (each.delivery === delivery ? each.input : []));
      return [...inputs, ...deferredInputs].map(({ text }) => text);
    };
    return {
      steering: listTexts(this.#queue.steering, "steer"),
      followUp: listTexts(this.#queue.followUps, "followUp"),
    };
  }

  /** Calls `onStart` before the first event of the run. Rejects if `input` is invalid. A command may start no run. */
  startPrompt(input: Input, onStart: () => void): Promise<void> {
    if (this.isStreaming) {
      throw new UsageError(
        'A prompt is already running. Set streamingBehavior to "steer" or "followUp" to queue this one.',
      );
    }
    const acceptance = Promise.withResolvers<void>();
    this.#onPromptAppended = () => {
      onStart();
      acceptance.resolve();
      for (const deferred of this.#deferredPrompts.splice(0)) this.queuePrompt(deferred.input, deferred.delivery);
    };
    this.#submitPrompt(input, "followUp", (error) => {
      if (this.#onPromptAppended) acceptance.reject(error);
      else printNotification(getErrorMessage(error), "error");
    }).then(acceptance.resolve);
    return acceptance.promise;
  }

  queuePrompt(input: Input, delivery: Delivery): void {
    if (this.isStreaming) {
      // Only a prompt with a turn of its own is parsed as a slash command.
      const effectiveDelivery = hasCommandSyntax(input.text) ? "followUp" : delivery;
      this.#submitPrompt(input, effectiveDelivery, (error) => printNotification(getErrorMessage(error), "error"));
    } else {
      this.#deferredPrompts.push({ input, delivery });
    }
    this.#printQueueUpdate();
  }

  /** Removes the queued prompts and returns their texts. */
  clearQueue(): QueuedTexts {
    const queuedTexts = this.listQueuedTexts();
    this.#deferredPrompts.length = 0;
    this.#queue.withdrawSteering();
    this.#queue.withdrawFollowUps();
    this.#printQueueUpdate();
    return queuedTexts;
  }

  /** Interrupts the run or the compaction, and resolves when it has settled. Queued prompts wait for the next run. */
  async abort(): Promise<void> {
    this.#deferredPrompts.unshift(
      ...this.#queue.steering.map((input) => ({ input, delivery: "steer" as const })),
      ...this.#queue.followUps.map((input) => ({ input, delivery: "followUp" as const })),
    );
    this.#queue.withdrawSteering();
    this.#queue.abort();
    this.session.abort();
    await this.waitUntilIdle();
  }

  abortShellCommands(): void {
    for (const controller of this.shellControllers) controller.abort();
  }

  async waitUntilIdle(): Promise<void> {
    while (this.isStreaming) await Promise.all(this.#pendingPrompts);
  }

  async close(): Promise<void> {
    this.abortShellCommands();
    await this.abort();
    await this.session.close();
  }

  #submitPrompt(input: Input, delivery: Delivery, onError: (error: unknown) => void): Promise<void> {
    const pendingPrompt = this.#queue
      .submit(input, delivery)
      .then(({ isCommandMessage, answer }) => {
        if (isCommandMessage && answer) printNotification(answer, "info");
      }, onError)
      .finally(() => {
        this.#pendingPrompts.delete(pendingPrompt);
        if (this.isStreaming) return;
        this.#onPromptAppended = undefined;
        this.#printQueueUpdate();
        this.eventStream.settle();
      });
    this.#pendingPrompts.add(pendingPrompt);
    return pendingPrompt;
  }

  #printQueueUpdate(): void {
    const queuedTexts = this.listQueuedTexts();
    const serializedQueue = JSON.stringify(queuedTexts);
    if (serializedQueue !== this.#printedQueue) printRecord({ type: "queue_update", ...queuedTexts });
    this.#printedQueue = serializedQueue;
  }
}
