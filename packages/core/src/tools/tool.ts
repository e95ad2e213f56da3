import * as z from "zod";
import type { Budget } from "../context/budget.ts";
import type { LogReader } from "../log/log.ts";
import type { CallMetadata, Draft, Image, ToolCall, ToolKind, ToolSpec } from "../log/schema.ts";
import type { View } from "../view/view.ts";

/** The maximum stored size of one output. The middle of a larger one is dropped. */
export const MAX_STORED_BYTES: number = 32 * 1024 * 1024;

export interface ToolContext {
  signal: AbortSignal;
  /** The maximum size of text shown to the model. A tool that pages its output keeps each page within it. */
  maxBytes: number;
  /** Reports output while the tool still runs. */
  onOutput(text: string): void;
  view: View;
  budget: Budget;
  log: LogReader;
  now: number;
}

export interface ToolOutput {
  /** The full output. The loop stores it, and shows the model its head and tail if it exceeds `maxBytes`. */
  text: string;
  isError?: boolean;
  images?: Image[];
  /** For interfaces and strategies; the model never sees it. */
  details?: Record<string, unknown>;
  /** Committed together with the result. */
  entries?: Draft<"note" | "mark" | "pin">[];
  /** Returns the `details` and `entries` of an output that has to refer to the id of its own result. */
  onCommit?(resultId: number): Pick<ToolOutput, "details" | "entries">;
}

type Concurrency = "parallel" | "sequential";

export interface Tool<Args = unknown> {
  name: string;
  description: string;
  parameters: z.ZodType<Args>;
  /** Rewrites other accepted forms of a call to the form of `parameters`. It must keep the keys that it does not use. */
  normalizeArguments?(args: ToolCall["args"]): ToolCall["args"];
  /** Shown to the model instead of the schema derived from `parameters`. */
  jsonSchema?: Record<string, unknown>;
  /** Selects the permission that a call needs. `control` changes only the session. */
  effect: "read" | "write" | "execute" | "control";
  /** Default: `change` if `effect` is `write`, `control` if it is `control`, and otherwise `other`. */
  kind?: ToolKind;
  /** Adjacent `parallel` calls run concurrently. Default: `parallel` if `effect` is `read`, and otherwise `sequential`. */
  concurrency?: Concurrency | ((args: ToolCall["args"]) => Concurrency);
  /** A call has no side effect, so it may start before its permission check, while the reply is still streaming. */
  isPrefetchable?: boolean;
  /** Returns the paths that a call reads or changes. Default: the `path` argument. */
  getPaths?(args: Args): Pick<CallMetadata, "readPaths" | "changedPaths">;
  /** For a tool that forwards calls: returns the name and arguments of the forwarded call. */
  resolveTarget?(args: Args): { name: string; args: Record<string, unknown> };
  /** A thrown error becomes a failed result. */
  run(args: Args, context: ToolContext): ToolOutput | Promise<ToolOutput>;
}

/** A call whose `args` have passed the schema of `tool`. */
export interface PendingCall {
  id: string;
  tool: Tool;
  args: unknown;
  metadata: CallMetadata;
}

/** Returns a reason to deny `call`, or undefined to allow it. */
export type PermissionCheck = (
  call: PendingCall,
  signal: AbortSignal,
) => string | undefined | Promise<string | undefined>;

/** Returns the name and arguments of `call`, or of the call that it forwards. */
export const resolveCallTarget = ({ tool, args }: PendingCall): { name: string; args: Record<string, unknown> } =>
  tool.resolveTarget?.(args) ?? { name: tool.name, args: Object(args) };

/** Infers the type of `args` from `parameters`. */
export function defineTool<Args>(tool: Tool<Args>): Tool<Args> {
  return tool;
}

export function toToolSpec({ name, description, parameters, jsonSchema }: Omit<Tool, "run">): ToolSpec {
  const { $schema: _, ...schema } = jsonSchema ?? z.toJSONSchema(parameters, { io: "input", override: dropSafeBounds });
  return { name, description, parameters: schema };
}

/** Removes the safe-integer bounds that zod adds to every integer, which would cost tokens. */
function dropSafeBounds({ jsonSchema }: { jsonSchema: { minimum?: number; maximum?: number } }): void {
  if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
  if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
}
