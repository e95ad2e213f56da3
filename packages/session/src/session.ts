import { isDeepStrictEqual } from "node:util";
import {
  type Budget,
  type Draft,
  getErrorMessage,
  getLoopBudget,
  getMaxOutputBytes,
  Journal,
  type LoopContext,
  type ModelInfo,
  type Outcome,
  type PendingCall,
  PilcrowError,
  recordInterruptedResults,
  runTurn,
  SummaryScheduler,
  type ToolOutput,
  truncateForContext,
  type View,
} from "@pilcrow/core";
import { countTokens } from "@pilcrow/providers";
import type { SessionLog } from "@pilcrow/store";
import { restoreReferencedItems } from "@pilcrow/strategies";
import type { Confinement, NetworkCheck, PermissionMode, ProcessTable } from "@pilcrow/tools";
import { createEnvironmentNotice } from "./environment-notice.ts";
import { HookRunner } from "./hooks.ts";
import { appendAttachments, downscaleAttachments, type Input, prepareInput } from "./input.ts";
import { describePermissionMode } from "./permission-prompts.ts";
import { getStoredPermissionMode, PERMISSION_MODE_KEY, resolvePermissionMode } from "./permissions.ts";
import type { ChildOptions, ChildResult, PluginHost, SessionEvent, TurnContext } from "./plugin.ts";
import { ProcessRecorder } from "./process-recorder.ts";
import { createRejectedAnswerMark } from "./rejected-answer.ts";
import { removeWriteTools } from "./remove-write-tools.ts";
import { type ResolvedConfig, resolveConfig } from "./resolve-config.ts";
import { checkRunLimits, getUsageBetween, type RunUsage } from "./run-limits.ts";
import type { Runtime } from "./runtime.ts";
import { Scheduler } from "./scheduler.ts";
import type { SessionConfig } from "./session-config.ts";
import { StaleFileDetector } from "./stale-files.ts";
import { runUserCommand } from "./user-command.ts";
import type { Workspace } from "./workspace.ts";

export interface TurnOutcome extends Outcome {
  /** Steering messages that the turn ended before appending. */
  unsent: Input[];
}

export const QUEUE_MODES = ["all", "one-at-a-time"] as const;
export type QueueMode = (typeof QUEUE_MODES)[number];

/** Starting a launcher blocks the event loop, so it waits until the turn's first request is probably in flight. */
const LAUNCHER_START_DELAY_MS = 200;

const toInput = (input: string | Input): Input => (typeof input === "string" ? { text: input } : input);

/** An open session, of which this process is the only writer. */
export class Session implements PluginHost {
  readonly id: string;
  readonly log: SessionLog;
  readonly runtime: Runtime;
  readonly processes: ProcessTable;
  /** How many steering messages are appended before one request. */
  steeringMode: QueueMode = "all";
  readonly #processRecorder: ProcessRecorder;
  readonly #loop: LoopContext;
  readonly #hooks: HookRunner;
  readonly #scheduler = new Scheduler();
  readonly #listeners = new Set<(event: SessionEvent) => void>();
  readonly #staleFileDetector: StaleFileDetector;
  readonly #initialView: View;
  readonly #releaseResources: () => Promise<void>;
  #resolvedConfig: ResolvedConfig;
  #permissions: PermissionMode;
  #isReadOnly = false;
  /** The mode that the model was last told. */
  #announcedPermissions?: PermissionMode;
  /** Defined while a turn runs. */
  #steering?: Input[];
  /** The steering messages that are appended before the next request in every `steeringMode`. */
  readonly #batchedInputs = new WeakSet<Input>();
  #hasReportedDetachedStore = false;
  #closing?: Promise<void>;

  /** `releaseResources` closes `log`, and `runtime` if this session owns it. */
  constructor(
    log: SessionLog,
    runtime: Runtime,
    resolvedConfig: ResolvedConfig,
    releaseResources: () => Promise<void>,
  ) {
    const { workspace, options, plugins, approvals } = runtime;
    const journal = new Journal(log, { onEntry: (entry) => this.#emit({ type: "entry", entry }) });
    const checkPermission = approvals.createCheck(() => this.permissions);
    const hooks = new HookRunner(plugins, this);
    this.id = log.info.id;
    this.log = log;
    this.runtime = runtime;
    this.#hooks = hooks;
    this.#staleFileDetector = new StaleFileDetector(workspace.cwd);
    this.#initialView = journal.view;
    this.#releaseResources = releaseResources;
    this.#resolvedConfig = resolvedConfig;
    this.#permissions = resolvePermissionMode(workspace, options, journal.view);
    this.#loop = {
      ...resolvedConfig.loopFields,
      journal,
      countTokens,
      summaries: new SummaryScheduler(journal, (job) => this.#resolvedConfig.summariser(job)),
      checkPermission: async (call, signal) =>
        (await hooks.runBeforeToolCall(call, signal)) ?? checkPermission(call, signal),
      afterToolCall: (call, output, signal) => hooks.runAfterToolCall(call, output, signal),
      beforeContextEdit: (edit, signal) => hooks.runBeforeContextEdit(edit, signal),
      emit: (event) => this.#emit(event),
      onStepBoundary: (signal) => this.#handleStepBoundary(signal),
      hasSteering: () => this.pendingSteering.length > 0,
      checkRunLimits: () => checkRunLimits(options, this.runUsage),
    };
    this.processes = runtime.toolbox.getProcessTable(log);
    this.#processRecorder = new ProcessRecorder(this.processes, this.#loop, log);
    recordInterruptedResults(this.#loop);
    this.#processRecorder.recordInterruptedProcesses();
    this.#applyConfig(resolvedConfig);
    this.#storePermissions();
  }

  get workspace(): Workspace {
    return this.runtime.workspace;
  }

  get view(): View {
    return this.#loop.journal.view;
  }

  get budget(): Budget {
    return getLoopBudget(this.#loop);
  }

  get model(): ModelInfo {
    return this.#loop.model.info;
  }

  get mode(): string {
    return this.#loop.strategy.name;
  }

  get config(): SessionConfig {
    return this.#resolvedConfig.config;
  }

  get permissions(): PermissionMode {
    return this.#isReadOnly ? "read-only" : this.#permissions;
  }

  /** The mode that the user selected, which `permissions` returns to after planning. */
  get selectedPermissions(): PermissionMode {
    return this.#permissions;
  }

  get checkNetwork(): NetworkCheck {
    return this.runtime.approvals.sandbox.checkNetwork;
  }

  get busy(): boolean {
    return this.#scheduler.busy;
  }

  /** The steering messages that the running turn has not appended yet. */
  get pendingSteering(): readonly Input[] {
    return this.#steering ?? [];
  }

  /** The usage since the session was opened. */
  get runUsage(): RunUsage {
    return getUsageBetween(this.#initialView, this.view);
  }

  subscribe(listener: (event: SessionEvent) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Appends `input` and runs the turn that answers it. Rejects if `input` is invalid. Front ends use a `PromptQueue`. */
  prompt(input: string | Input): Promise<TurnOutcome> {
    return this.#scheduler.run(async (signal) => {
      const unsent: Input[] = [];
      this.#steering = unsent;
      try {
        const context = { host: this, input: toInput(input), loop: this.#loop, signal };
        await this.#appendPrompt(context);
        this.#warnIfStoreDetached();
        this.#emit({ type: "turn_start" });
        setTimeout(() => this.#prepareCommands(), LAUNCHER_START_DELAY_MS).unref();
        const outcome = await this.#runTurnWithFeedback(context);
        this.#steering = undefined;
        this.#emit({ type: "turn_end", outcome });
        return { ...outcome, unsent };
      } finally {
        this.#steering = undefined;
      }
    });
  }

  /** Starts connecting to the provider, for a prompt that is being written. */
  preconnect(): void {
    if (!this.busy) void this.#loop.model.preconnect?.();
  }

  /** Passes `input` to the running turn, in spite of `steeringMode` if it `isBatched`. Returns false if no turn runs. */
  steer(input: string | Input, isBatched = false): boolean {
    if (!this.#steering) return false;
    // Validates `input` now, so that the caller receives the error.
    const steeringInput = toInput(input);
    prepareInput(this.#loop, steeringInput);
    if (isBatched) this.#batchedInputs.add(steeringInput);
    this.#steering.push(steeringInput);
    return true;
  }

  /** Removes the steering messages that the running turn has not appended yet. */
  withdrawSteering(): void {
    this.#steering?.splice(0);
  }

  /** Interrupts the running turn. Its completed steps stay in the log. */
  abort(reason = "Interrupted."): void {
    this.#scheduler.abort(new PilcrowError(reason));
  }

  /** Applies `changes` from the next request on. If they are invalid, it rejects and nothing changes. */
  configure(changes: SessionConfig): Promise<void> {
    return this.runAtStepBoundary(async () =>
      this.#applyConfig(await resolveConfig(this.runtime, { ...this.config, ...changes }, () => this.id)),
    );
  }

  /** Applies `mode` from the next tool call on, and stores it at the next step boundary. */
  setPermissions(mode: PermissionMode): void {
    this.#permissions = mode;
    this.runAtStepBoundary(() => {
      this.#applyConfig(this.#resolvedConfig);
      this.#storePermissions();
    }).catch((error) => this.workspace.warn(`Cannot store the permission mode ${mode}. ${getErrorMessage(error)}`));
  }

  runAtStepBoundary<Result>(
    task: (loop: LoopContext, signal: AbortSignal) => Result | Promise<Result>,
  ): Promise<Result> {
    return this.#scheduler.enqueueTask((signal) => task(this.#loop, signal));
  }

  setReadOnly(isReadOnly: boolean): void {
    this.#isReadOnly = isReadOnly;
  }

  requestApproval({ id, tool, args, metadata }: PendingCall, reason: string, signal: AbortSignal): Promise<boolean> {
    const summary = metadata.command ?? `${tool.name} ${JSON.stringify(args)}`;
    return this.runtime.approvals.requestApproval(
      { callId: id, tool: tool.name, kind: metadata.kind, args, summary, reason, rules: [] },
      signal,
    );
  }

  /** The command is confined, because it runs code that the model has written. */
  async runCheckCommand(command: string, signal: AbortSignal): Promise<ToolOutput> {
    return runUserCommand(this, command, signal, () => {}, await this.#selectConfinement());
  }

  async runChild(options: ChildOptions): Promise<ChildResult> {
    const { runChild } = await import("./child/run-child.ts");
    return runChild(this, this.runtime, this.#loop, options);
  }

  close(): Promise<void> {
    this.#closing ??= this.#scheduler.close(new PilcrowError("The session was closed.")).then(async () => {
      const { summaries } = this.#loop;
      try {
        summaries.close();
        summaries.flushCompleted();
        await this.#processRecorder.stopProcesses();
        this.#processRecorder.recordEndedProcesses();
      } finally {
        await this.#releaseResources();
      }
    });
    return this.#closing;
  }

  #emit(event: SessionEvent): void {
    for (const listener of this.#listeners) listener(event);
  }

  #applyConfig(resolvedConfig: ResolvedConfig): void {
    const { draft, loopFields } = this.#permissions === "read-only" ? removeWriteTools(resolvedConfig) : resolvedConfig;
    const { id: _id, at: _at, window: _window, ...storedSetup } = this.view.setup ?? {};
    if (!isDeepStrictEqual(storedSetup, draft)) this.#loop.journal.append(draft);
    Object.assign(this.#loop, loopFields);
    this.#resolvedConfig = resolvedConfig;
  }

  #warnIfStoreDetached(): void {
    if (this.#hasReportedDetachedStore || !this.log.isStoreDetached()) return;
    this.#hasReportedDetachedStore = true;
    this.workspace.warn("The session store was deleted or replaced. This session is saved again when it closes.");
  }

  /** Returns the description of the current mode, and records that the model has been told it. */
  async #announcePermissions(): Promise<string> {
    const { state } = await this.runtime.approvals.sandbox.getStatus();
    this.#announcedPermissions = this.permissions;
    return describePermissionMode(this.permissions, state === "enforced");
  }

  async #prepareCommands(): Promise<void> {
    const { toolbox, approvals } = this.runtime;
    if (this.#loop.tools.some((tool) => approvals.sandbox.confinedTools.has(tool)))
      await toolbox.prepareCommands(await this.#selectConfinement());
  }

  #selectConfinement(): Promise<Confinement> {
    return this.runtime.approvals.sandbox.selectConfinement(this.permissions === "read-only");
  }

  #storePermissions(): void {
    if (this.#permissions === getStoredPermissionMode(this.view)) return;
    this.#loop.journal.append({ type: "mark", key: PERMISSION_MODE_KEY, value: this.#permissions });
  }

  async #appendPrompt(context: TurnContext): Promise<void> {
    const { input } = context;
    const { journal, summaries } = this.#loop;
    const { message, largeAttachments } = prepareInput(this.#loop, await downscaleAttachments(input));
    recordInterruptedResults(this.#loop);
    summaries.flushCompleted();
    this.#processRecorder.recordEndedProcesses();
    const notices = await Promise.all([
      createEnvironmentNotice(this.workspace, this.view, await this.#announcePermissions()),
      restoreReferencedItems(this.view, journal.log, this.budget, input.text),
      this.#hooks.runBeforePrompt(message.text, context),
    ]);
    this.#appendNotices(notices.flat());
    appendAttachments(this.#loop, largeAttachments);
    journal.append(message);
  }

  #appendNotices(notices: readonly Draft<"notice">[]): void {
    const { journal, redact } = this.#loop;
    journal.append(...notices.map((notice) => ({ ...notice, text: redact(notice.text).toWellFormed() })));
  }

  /** Continues the turn for as long as an `afterTurn` hook returns feedback. */
  async #runTurnWithFeedback(context: TurnContext): Promise<Outcome> {
    const { loop, signal } = context;
    for (;;) {
      const modelOutcome = await runTurn(loop, signal);
      const { outcome, feedback, summary } = await this.#hooks.runAfterTurn(modelOutcome, context);
      loop.journal.append(...createRejectedAnswerMark(modelOutcome, outcome));
      if (feedback === undefined) return outcome;
      const maxBytes = getMaxOutputBytes(this.budget);
      loop.journal.append((id) => ({
        type: "notice",
        kind: "feedback",
        ...(summary && { details: { summary: loop.redact(summary).toWellFormed() } }),
        ...truncateForContext(loop, id, feedback, maxBytes),
      }));
    }
  }

  async #handleStepBoundary(signal: AbortSignal): Promise<void> {
    await this.#scheduler.runTasks(signal);
    this.#loop.journal.append(...this.#staleFileDetector.detectChanges(this.#loop));
    this.#processRecorder.recordEndedProcesses();
    if (this.permissions !== this.#announcedPermissions)
      this.#loop.journal.append({
        type: "notice",
        kind: "environment",
        text: `[${await this.#announcePermissions()}]`,
      });
    while (this.#steering?.[0] && !signal.aborted) {
      const [input] = this.#steering;
      const { message, largeAttachments } = prepareInput(this.#loop, await downscaleAttachments(input));
      const notices = await this.#hooks.runBeforeSteering(message.text, signal).catch((error) => {
        this.#emit({ type: "warning", message: getErrorMessage(error) });
      });
      // The message may have been withdrawn, or the turn interrupted, in the meantime.
      if (this.#steering[0] !== input || (notices && signal.aborted)) continue;
      this.#steering.shift();
      if (!notices) continue;
      this.#appendNotices(notices);
      appendAttachments(this.#loop, largeAttachments);
      this.#loop.journal.append({ ...message, steer: true });
      if (this.steeringMode === "one-at-a-time" && !this.#batchedInputs.has(input)) break;
    }
    await this.#hooks.runBeforeStep(this.#loop, signal);
  }
}
