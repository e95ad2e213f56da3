// Connects an open session to the terminal: submits the user's input, and forwards session events to the transcript.
import { getErrorMessage, type Outcome, PilcrowError } from "@pilcrow/core";
import { createSession } from "@pilcrow/sdk";
import {
  type Approval,
  CommandRegistry,
  createRedactor,
  getHomeDirectory,
  getPromptHistoryPath,
  type Input,
  listModelPatterns,
  PromptQueue,
  type Session,
  type SessionCommand,
  type SessionOptions,
  type UserInterface,
  type Workspace,
} from "@pilcrow/session";
import type { ApprovalRequest } from "@pilcrow/tools";
import { createBannerBlock } from "./banner.ts";
import type { CommandHost } from "./commands/host.ts";
import { createScreenCommands, isCommand } from "./commands/screen-commands.ts";
import { ApprovalPrompt } from "./dialogs/approval.ts";
import type { Display } from "./display.ts";
import { Composer, type Draft } from "./editor/composer.ts";
import { PromptHistory } from "./editor/history.ts";
import { createInput, createPathLister } from "./editor/paths.ts";
import { loadKeybindings } from "./keybindings.ts";
import { createErrorBlock, createInfoBlock, createWarningBlock, toSanitizedLine } from "./lines.ts";
import { TerminalStatus } from "./terminal-status.ts";
import { createContextBlock } from "./transcript/messages.ts";
import { Transcript } from "./transcript/transcript.ts";
import { createUserInterface } from "./user-interface.ts";

/** An operation other than a turn that is shown with a spinner. */
interface PendingTask {
  label: string;
  abortController: AbortController;
  done?: Promise<unknown>;
}

interface TypedPrompt extends Input {
  /** The text that returns to the editor if the prompt is not sent. */
  sourceText: string;
}

interface SubmitOptions {
  attachments?: Input["attachments"];
  /** Called once the prompt is in the queue. */
  onSent?(): void;
}

export class App implements CommandHost {
  readonly display: Display;
  readonly transcript: Transcript;
  readonly composer: Composer;
  readonly ui: UserInterface;
  readonly queue: PromptQueue<TypedPrompt> = new PromptQueue({
    getSession: () => this.session,
    waitUntilReady: () => this.waitForPendingTasks(),
    onWithdraw: (prompts) => this.restoreDrafts(prompts.map(({ sourceText }) => sourceText)),
    onTurnEnd: (outcome) => this.reportOutcome(outcome),
  });
  readonly #screenCommands = createScreenCommands(this);
  readonly pendingTasks: Set<PendingTask> = new Set();
  readonly approvals: ApprovalPrompt[] = [];
  readonly terminalStatus: TerminalStatus = new TerminalStatus();
  readonly quit: () => void;
  /** The session options of this run, without those that selected its first session. */
  readonly options: SessionOptions;
  #session?: Session;

  constructor(display: Display, workspace: Workspace, options: SessionOptions, quit: () => void) {
    // Opening a session repeats the warnings about the settings, so each is printed once.
    const printedWarnings = new Set<string>();
    const warnOnce = (message: string): void => {
      if (!printedWarnings.has(message)) display.printBlock(createWarningBlock(message));
      printedWarnings.add(message);
    };
    const {
      continue: _continue,
      session: _session,
      sessionId: _sessionId,
      fork: _fork,
      name: _name,
      ...runOptions
    } = options;
    this.display = display;
    this.quit = quit;
    this.ui = createUserInterface(this);
    this.options = {
      ...runOptions,
      ui: this.ui,
      warn: warnOnce,
      ask: (request, signal) => this.#requestApproval(request, signal),
    };
    this.transcript = new Transcript(display);
    const file = options.ephemeral ? undefined : getPromptHistoryPath(workspace.home);
    // A key may be typed after /login by mistake.
    const redactSecrets = (text: string): string =>
      createRedactor(this.workspace)(text.replace(/^\/login\s.*/s, "/login"));
    const history = new PromptHistory({
      file,
      cwd: workspace.cwd,
      getSessionId: () => this.#session?.id,
      redact: redactSecrets,
      warn: warnOnce,
    });
    const handlePathsLoaded = (): void => {
      this.composer.updateSuggestions();
      display.scheduleRender();
    };
    const paths = createPathLister(() => this.workspace, handlePathsLoaded);
    this.composer = new Composer(history, { listCommands: () => [...this.commands.commands], listPaths: paths });
  }

  get session(): Session {
    if (!this.#session) throw new Error("No session is open yet.");
    return this.#session;
  }

  get workspace(): Workspace {
    return this.session.runtime.workspace;
  }

  get commands(): CommandRegistry {
    return new CommandRegistry(this.session, this.#screenCommands);
  }

  get isBusy(): boolean {
    return this.queue.isBusy || this.pendingTasks.size > 0 || this.session.busy;
  }

  /** Switches to the session that `changes` selects. If it cannot be opened, the current session remains open. */
  async openSession(overrides: SessionOptions): Promise<void> {
    const session = await this.#replaceSession(overrides);
    this.display.printBlock(createBannerBlock(session));
    await this.transcript.printRecentEntries(session.log);
  }

  /** Reopens the session with the configuration files as they are now. If they are invalid, it remains open as it was. */
  async reloadSession(): Promise<void> {
    const { id, config, workspace, selectedPermissions: permissions, runtime } = this.session;
    // The log has the state of planning, which `plan` would reset.
    const overrides = { ...config, cwd: workspace.cwd, permissions, until: runtime.options.until, plan: false };
    // A session has one writer, so a temporary session validates the configuration before the lock is released.
    await this.#replaceSession({ ...overrides, ephemeral: true, discovery: { ...this.options.discovery, mcp: false } });
    await this.#replaceSession({ ...overrides, session: id }).catch((error) => {
      throw new PilcrowError(`${getErrorMessage(error)} Nothing is stored until you use /resume ${id}.`);
    });
  }

  async #replaceSession(overrides: SessionOptions): Promise<Session> {
    const previous = this.#session;
    const { env = process.env, warn = () => {} } = this.options;
    const createKeybindings = loadKeybindings(getHomeDirectory(env), warn);
    const session = await createSession({
      ...this.options,
      ...(previous && { permissions: undefined, defaultPermissions: previous.selectedPermissions }),
      ...overrides,
    });
    this.#session = session;
    this.display.keybindings = createKeybindings(listModelPatterns(session.runtime).length > 0);
    session.subscribe((event) => {
      this.transcript.handleEvent(event);
      this.display.scheduleRender();
    });
    session.processes.subscribe(() => this.display.scheduleRender());
    await previous?.close().catch((error) => this.printError(error));
    return session;
  }

  /** Runs the draft as a command or queues it as a prompt. On failure, the draft is in the editor or its history. */
  async submitDraft(
    { text, typedText }: Draft,
    isFollowUp: boolean,
    { attachments, onSent }: SubmitOptions = {},
  ): Promise<void> {
    try {
      await this.transcript.loadRenderer();
      const prompt = await this.#runIfCommand(text);
      if (prompt === undefined) return;
      const input = attachments?.length
        ? { text: prompt, attachments }
        : createInput(this.workspace.cwd, prompt, typedText);
      const submission = this.queue.submit({ ...input, sourceText: text }, isFollowUp ? "followUp" : "steer");
      onSent?.();
      this.display.scheduleRender();
      // The queue withdraws a rejected prompt to the editor itself.
      await submission.catch((error) => this.printError(error));
    } catch (error) {
      this.printError(error);
      // A command is restored only if it has arguments and the editor is empty, since a draft would extend its arguments.
      const hasArguments = /\s\S/.test(text);
      if (!isCommand(text) || (hasArguments && this.composer.isEmpty)) this.restoreDrafts([text]);
    } finally {
      this.display.scheduleRender();
    }
  }

  /** Shows `label` with a spinner until `task` settles. Prompts submitted meanwhile wait for it. */
  async runWithSpinner<Result>(
    label: string,
    task: (signal: AbortSignal, reportProgress: (text: string) => void) => Promise<Result>,
  ): Promise<Result> {
    const abortController = new AbortController();
    const pendingTask: PendingTask = { label, abortController };
    const result = task(abortController.signal, (text) => {
      pendingTask.label = `${label} · ${toSanitizedLine(text.trim())}`;
      this.display.scheduleRender();
    });
    pendingTask.done = result.catch(() => {}).then(() => this.pendingTasks.delete(pendingTask));
    this.pendingTasks.add(pendingTask);
    this.display.scheduleRender();
    await pendingTask.done;
    return result;
  }

  async waitForPendingTasks(tasks: Iterable<PendingTask> = this.pendingTasks): Promise<void> {
    for (const { done } of tasks) await done;
  }

  /** Throws if a turn or a pending task is running. */
  requireIdle(): void {
    if (this.isBusy) throw new PilcrowError("The agent is working. Wait for it, or press Esc first.");
  }

  interrupt(): void {
    for (const { abortController } of this.pendingTasks) abortController.abort();
    // An aborted turn restores its own prompts, in submission order, when it ends.
    if (this.pendingTasks.size && !this.queue.steering.length) this.queue.withdrawFollowUps();
    this.session.abort();
  }

  reportOutcome({ status, error = "" }: Outcome): void {
    if (status !== "aborted")
      this.terminalStatus.sendNotification(this.session, status === "done" ? "finished" : "stopped");
    if (status === "aborted") this.printInfo("Interrupted. What was done is kept.");
    else if (status !== "done")
      this.display.printBlock((status === "limit" ? createWarningBlock : createErrorBlock)(error));
  }

  printInfo(text: string): void {
    this.display.printBlock(createInfoBlock(text));
  }

  printError(error: unknown): void {
    this.display.printBlock(createErrorBlock(getErrorMessage(error)));
  }

  restoreDrafts(texts: string[]): void {
    this.composer.restoreDrafts(texts);
  }

  /** Closes the session. The unsent draft is saved in the prompt history. */
  async close(): Promise<void> {
    if (!this.#session) return;
    this.composer.takeDraft();
    this.interrupt();
    await this.#session.close();
  }

  /** Runs `text` if it is a command, and returns the prompt to send to the model, if any. */
  async #runIfCommand(text: string): Promise<string | undefined> {
    if (text.startsWith("!")) {
      const { runShellCommand } = await import("./commands/shell.ts");
      await runShellCommand(this, text);
      return undefined;
    }
    const invocation = this.commands.parse(text);
    if (!invocation) return text;
    const { command, args } = invocation;
    const runCommand = async (
      signal: AbortSignal,
      reportProgress?: (text: string) => void,
    ): Promise<Awaited<ReturnType<SessionCommand["run"]>>> =>
      command.run(args, { host: this.session, signal, ui: this.ui, reportProgress });
    // A screen command shows its own progress, and may require that nothing else is pending.
    const result = await (this.#screenCommands.includes(command)
      ? runCommand(new AbortController().signal)
      : this.runWithSpinner(command.progressLabel ?? `Running /${command.name}`, runCommand));
    if (result?.message)
      this.display.printBlock((command.group === "Context" ? createContextBlock : createInfoBlock)(result.message));
    return result?.prompt || undefined;
  }

  async #requestApproval(request: ApprovalRequest, signal: AbortSignal): Promise<Approval> {
    if (signal.aborted) return "deny";
    const { display } = this;
    const prompt = new ApprovalPrompt(request, () => display.scheduleRender());
    const denyRequest = (): void => prompt.resolveAnswer("deny");
    signal.addEventListener("abort", denyRequest);
    this.approvals.push(prompt);
    if (this.#session && this.approvals.length === 1)
      this.terminalStatus.sendNotification(this.#session, "approval needed");
    display.scheduleRender();
    const approval = await prompt.answer;
    signal.removeEventListener("abort", denyRequest);
    this.approvals.splice(this.approvals.indexOf(prompt), 1);
    display.scheduleRender();
    return approval;
  }
}
