// The entry point of `import … from "pilcrow/extension"`. Every export must stay compatible.
import type * as core from "@pilcrow/core";
import { type Budget, createPlaceholder, type LogReader, type Plan, type PublicView as View } from "@pilcrow/core";

export type {
  Budget,
  ContextEdit,
  Entry,
  Item,
  LogReader,
  Notice,
  Placeholder,
  Plan,
  Result,
  Step,
  ToolCall,
  UserItem,
} from "@pilcrow/core";
export {
  currentRequest,
  describeCall,
  digest,
  estimateText,
  excerpt,
  hideableIds,
  idRange,
  idsOf,
  oneLine,
  pendingRequests,
  protectedIds,
  scaled,
  stepsOf,
  tailStart,
  tokensOf,
} from "@pilcrow/core";
export type { View };
export const traceOf: typeof createPlaceholder = createPlaceholder;

type Awaitable<Value> = Value | Promise<Value>;

export interface ToolContext extends Omit<core.ToolContext, "view"> {
  view: View;
}

export interface ToolOutput extends Omit<core.ToolOutput, "entries" | "onCommit"> {
  /** Committed together with the result. A pin without `item` refers to that result. */
  entries?: (core.Draft<"note" | "mark"> | { type: "pin"; item?: number; pinned: boolean })[];
}

export interface Tool<Args = unknown>
  extends Omit<core.Tool<Args>, "run" | "resolveTarget" | "normalizeArguments" | "concurrency" | "isPrefetchable"> {
  concurrency?: "parallel" | "sequential";
  /** A thrown error becomes a failed result. */
  run(args: Args, context: ToolContext): Awaitable<ToolOutput>;
}

/** Infers the type of `args` from `parameters`. */
export function defineTool<Args>(tool: Tool<Args>): Tool<Args> {
  return tool;
}

export interface Strategy extends Pick<core.Strategy, "name" | "guidance" | "maxBudget" | "unmanaged"> {
  tools?: Tool[];
  /** Called before every request, and again after each plan that changed something. It must be synchronous and pure. */
  plan(view: View, budget: Budget, now: number): Plan | undefined;
}

/** A command that the user types as `/name arguments`. */
export interface Command {
  name: string;
  description: string;
  /** Returns a prompt for the model, a message for the user, or neither. */
  run(
    args: string,
    context: { view: View; budget: Budget; log: LogReader; signal: AbortSignal },
  ): Awaitable<{ prompt?: string; message?: string } | undefined>;
}

export interface SummaryRequest {
  /** A `summary` replaces part of the context; a `memory` summarises a closed window. */
  purpose: "summary" | "memory";
  view: View;
  /** Items after this one need not be covered. */
  through: number;
  /** The strategy's summary prompt. */
  prompt: string;
  maxTokens: number;
  log: LogReader;
  signal: AbortSignal;
  /** Sends `prompt` and the view to the default summariser. Its cost is added to the session's usage. */
  ask(prompt: string): Promise<string>;
}

export interface Extension {
  tools?: Tool[];
  commands?: Command[];
  strategies?: Strategy[];
  /** Added to the system prompt. */
  guidance?: string;
  /** Returns text to add before the prompt, or a reason to reject the prompt. */
  beforePrompt?(prompt: string, signal: AbortSignal): Awaitable<{ context?: string; reject?: string } | undefined>;
  /** Returns text to append to the result of a call that has run. */
  afterCall?(
    call: { name: string; args: Readonly<Record<string, unknown>>; changedPaths: readonly string[] },
    result: { text: string; isError: boolean },
    signal: AbortSignal,
  ): Awaitable<string | undefined>;
  /** Returns feedback with which the turn continues, or undefined to let it end. */
  afterTurn?(answer: string, signal: AbortSignal): Awaitable<string | undefined>;
  /** Returns a reason to deny the call, or undefined to defer to the permission check. */
  checkCall?(
    call: { name: string; args: Readonly<Record<string, unknown>>; effect: Tool["effect"] },
    signal: AbortSignal,
  ): Awaitable<string | undefined>;
  /** Returns the summary, or undefined to defer to the default summariser. */
  summarise?(request: SummaryRequest): Awaitable<string | undefined>;
  close?(): Awaitable<void>;
}

export type ExtensionFactory = (context: { cwd: string; warn(message: string): void }) => Awaitable<Extension>;

/** Types the default export. A factory function is called once for each session. */
export function defineExtension(extension: Extension): Extension;
export function defineExtension(extension: ExtensionFactory): ExtensionFactory;
export function defineExtension(extension: Extension | ExtensionFactory): Extension | ExtensionFactory {
  return extension;
}
