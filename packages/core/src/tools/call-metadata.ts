// Describes what a tool call does, so that no other module has to compare tool names.
import type { CallMetadata, ToolCall, ToolKind } from "../log/schema.ts";
import { memoizeWeak } from "../memoize.ts";
import { renameAliases } from "./argument-names.ts";
import type { Tool } from "./tool.ts";

/**
 * The kinds of the built-in tools, for calls that are stored without metadata (format 1 and imported transcripts) and
 * for an extension's tool that replaces a built-in one without declaring `kind`.
 */
const BUILT_IN_KINDS: ReadonlyMap<string, ToolKind> = new Map([
  ["read", "read"],
  ["ls", "list"],
  ["find", "list"],
  ["grep", "search"],
  ["edit", "edit"],
  ["write", "write"],
  ["bash", "command"],
  ["history", "history"],
  ["new_context", "reset"],
  ["notes", "control"],
  ["delimiter", "control"],
  ["get_context_remaining", "control"],
]);
const DEFAULT_KINDS: Record<Tool["effect"], ToolKind> = {
  read: "other",
  write: "change",
  execute: "other",
  control: "control",
};
const CHANGING_KINDS: ReadonlySet<ToolKind> = new Set(["edit", "write", "change"]);
const READING_KINDS: ReadonlySet<ToolKind> = new Set(["read", "list", "search"]);

export const getBuiltInKind = (toolName: string): ToolKind => BUILT_IN_KINDS.get(toolName) ?? "other";

const getToolKind = ({ name, kind, effect }: Tool): ToolKind =>
  kind ?? BUILT_IN_KINDS.get(name) ?? DEFAULT_KINDS[effect];

/** Returns the metadata that follows from `kind` and the conventional `path`, `command` and `cwd` arguments. */
function deriveMetadata(kind: ToolKind, args: ToolCall["args"], readsPath: boolean): CallMetadata {
  const { path, command, cwd } = renameAliases(args, kind === "command" ? ["command", "cwd"] : ["path"]);
  if (kind === "command") return { kind, command: String(command ?? ""), ...(typeof cwd === "string" && { cwd }) };
  if (typeof path !== "string") return { kind };
  if (CHANGING_KINDS.has(kind)) return { kind, changedPaths: [path] };
  return readsPath ? { kind, readPaths: [path] } : { kind };
}

/** Returns the metadata of a call to `tool` with the validated `args`. */
export function computeCallMetadata(tool: Tool, args: unknown): CallMetadata {
  const kind = getToolKind(tool);
  const readsPath = READING_KINDS.has(kind) || (kind === "other" && tool.effect === "read");
  return { ...deriveMetadata(kind, Object(args), readsPath), ...tool.getPaths?.(args) };
}

/** Returns the stored metadata of `call`, or that of the built-in tool of its name. */
export const getCallMetadata: (call: ToolCall) => CallMetadata = memoizeWeak(({ name, args, metadata }: ToolCall) => {
  const kind = getBuiltInKind(name);
  return metadata ?? deriveMetadata(kind, args, READING_KINDS.has(kind));
});

export const getToolCallKind = (call: ToolCall): ToolKind => getCallMetadata(call).kind;

export function changesFile(call: ToolCall): boolean {
  const { kind, changedPaths } = getCallMetadata(call);
  return CHANGING_KINDS.has(kind) || Boolean(changedPaths?.length);
}

/** Returns the first file that `call` changes or reads, as the call spells it. A listing or a search has none. */
export function getFilePath(call: ToolCall): string | undefined {
  const { kind, readPaths, changedPaths } = getCallMetadata(call);
  return changedPaths?.[0] ?? (kind === "list" || kind === "search" ? undefined : readPaths?.[0]);
}
