// The interfaces between a session and its plugins. The composition root passes the plugins in.

import type {
  Budget,
  ContextEdit,
  Draft,
  LogReader,
  LoopContext,
  LoopEvent,
  ModelInfo,
  Outcome,
  PendingCall,
  Strategy,
  Summariser,
  Tool,
  ToolOutput,
  View,
} from "@pilcrow/core";
import type { SessionReader } from "@pilcrow/store";
import type { NetworkCheck, PermissionMode } from "@pilcrow/tools";
import type { Input } from "./input.ts";
import type { SessionConfig } from "./session-config.ts";
import type { Workspace } from "./workspace.ts";

type Awaitable<Value> = Value | Promise<Value>;

export type SessionEvent = LoopEvent | { type: "turn_start" } | { type: "turn_end"; outcome: Outcome };

export interface ChildOptions {
  /** Identifies the child in `/agents`. */
  title: string;
  prompt: string;
  /** A fork starts from the parent's context. Any other child starts from the system prompt. */
  isFork: boolean;
  isReadOnly: boolean;
  /** Default: the parent's model. */
  model?: string;
  /** Names and `*` patterns. Default: all of the parent's tools that a child may use. */
  toolNames?: string[];
  /** Names and `*` patterns, which take precedence over `toolNames`. */
  excludedToolNames?: string[];
  signal: AbortSignal;
  onEvent?(event: LoopEvent): void;
}

export interface ChildResult {
  outcome: Outcome;
  /** The id of the child's first entry. */
  threadId: number;
  view: View;
  log: LogReader;
}

/** All of a session that a plugin may use. */
export interface PluginHost {
  readonly id: string;
  readonly workspace: Workspace;
  readonly log: SessionReader;
  readonly view: View;
  readonly budget: Budget;
  readonly model: ModelInfo;
  readonly mode: string;
  readonly config: SessionConfig;
  readonly permissions: PermissionMode;
  /** Returns a function that removes `listener`. */
  subscribe(listener: (event: SessionEvent) => void): () => void;
  /** Runs `task` when the log may next be appended to: between two steps, or at once if no turn runs. */
  runAtStepBoundary<Result>(task: (loop: LoopContext, signal: AbortSignal) => Awaitable<Result>): Promise<Result>;
  /** Interrupts the running turn. */
  abort(reason?: string): void;
  /** While `isReadOnly` is true, `permissions` is `read-only` whatever the user's mode. It is not stored. */
  setReadOnly(isReadOnly: boolean): void;
  /** Asks the user whether `call` may run. Resolves to false if the run cannot ask. */
  requestApproval(call: PendingCall, reason: string, signal: AbortSignal): Promise<boolean>;
  /** Applies the `net:` rules, and asks about any other host. */
  readonly checkNetwork: NetworkCheck;
  /** Runs a command that the user configured, without approval but confined like the model's commands. */
  runCheckCommand(command: string, signal: AbortSignal): Promise<ToolOutput>;
  /** Runs a sub-agent to the end of one turn. Call it only from a running tool or a step-boundary task. */
  runChild(options: ChildOptions): Promise<ChildResult>;
}

export interface HookContext {
  host: PluginHost;
  signal: AbortSignal;
}

export interface TurnContext extends HookContext {
  input: Input;
  /** No step is running, so the hook may append to `loop.journal`. */
  loop: LoopContext;
}

export interface TurnDecision {
  /** Continues a turn whose status is `done`, with this text as a notice. */
  feedback?: string;
  /** Tells the user why the turn continues. */
  summary?: string;
  /** Replaces the turn's outcome. */
  outcome?: Outcome;
  /** Ends the turn without calling the later plugins' `afterTurn`. */
  isFinal?: boolean;
}

/** The session awaits each hook, in the order of the plugins. */
export interface Hooks {
  /** Returns notices to append before the prompt. A thrown error rejects the prompt. */
  beforePrompt?(text: string, context: TurnContext): Awaitable<Draft<"notice">[] | undefined>;
  /** Like `beforePrompt`, for a message that steers the running turn. A thrown error drops it with a warning. */
  beforeSteering?(text: string, context: HookContext): Awaitable<Draft<"notice">[] | undefined>;
  /** Called before each request of the session or of a sub-agent. It may append to `loop.journal`. */
  beforeStep?(loop: LoopContext, context: HookContext): Awaitable<void>;
  /** Returns a reason to deny `call`, or undefined to leave it to the permission check. */
  beforeToolCall?(call: PendingCall, context: HookContext): Awaitable<string | undefined>;
  /** Returns the output to store instead of `output`, or undefined to leave it unchanged. */
  afterToolCall?(call: PendingCall, output: ToolOutput, context: HookContext): Awaitable<ToolOutput | undefined>;
  beforeContextEdit?(edit: ContextEdit, context: HookContext): Awaitable<void>;
  afterTurn?(outcome: Outcome, context: TurnContext): Awaitable<TurnDecision | undefined>;
}

export interface Plugin extends Hooks {
  /** If true, sub-agents get none of its tools, guidance and hooks. */
  isParentOnly?: boolean;
  tools?: Tool[];
  /** If true, a list in `defaultTools` or `--tools` replaces its tools, as it does the file and shell tools. */
  hasBuiltInTools?: boolean;
  strategies?: Strategy[];
  commands?: SlashCommand[];
  /** Added to the system prompt. */
  guidance?: string;
  wrapSummariser?(next: Summariser): Summariser;
  /** Called once the session is open. */
  attach?(host: PluginHost): Awaitable<void>;
  close?(): Awaitable<void>;
}

export interface ChoiceOption<Value> {
  value: Value;
  label: string;
  detail?: string;
}

export interface Question {
  title: string;
  /** Explains the question. */
  text?: string;
}

export interface Choice<Value> extends Question {
  options: readonly ChoiceOption<Value>[];
  /** The value that is selected initially. */
  current?: Value;
  /** The initial search text. */
  query?: string;
  /** The user did not open this dialog, so typed text that matches no option belongs to the prompt editor. */
  isUnprompted?: boolean;
}

/** The dialogs of an interactive front end. Each resolves to undefined if the user cancels it. */
export interface UserInterface {
  choose<Value>(choice: Choice<Value>): Promise<Value | undefined>;
  confirm(question: Question, noLabel: string, yesLabel: string): Promise<boolean | undefined>;
  askText(question: Question & { initial?: string; placeholder?: string }): Promise<string | undefined>;
  /** Opens `text` in the user's editor, and returns the saved text. */
  editText(text: string): Promise<string>;
  showText(title: string, text: string, format: "markdown" | "plain" | "diff"): void;
  /** Puts `text` in the prompt editor. */
  restoreDraft(text: string): void;
}

export interface CommandContext<Host = PluginHost> {
  host: Host;
  signal: AbortSignal;
  /** Undefined in headless runs, ACP and the SDK. */
  ui?: UserInterface;
  /** Shows `text` after the command's `progressLabel`, in place of the previous text. */
  reportProgress?(text: string): void;
}

/** A `prompt` for the model, a `message` for the user, or neither. */
export type CommandResult = { prompt?: string; message?: string } | undefined;

/** A command that the user types as `/name arguments`. */
export interface SlashCommand<Host = PluginHost> {
  name: string;
  /** Like `[name]` or `<query>`. */
  argumentHint?: string;
  description: string;
  /** The section of `/help`. Only built-in commands have one. */
  group?: "Context" | "Session" | "Setup";
  /** Shown while the command runs. Default: `Running /name`. */
  progressLabel?: string;
  run(args: string, context: CommandContext<Host>): Awaitable<CommandResult>;
}
