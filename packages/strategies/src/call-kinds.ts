import { changesFile, getCallMetadata, type ToolCall } from "@pilcrow/core";

export type CallKind = "search" | "command" | "read" | "change" | "control";

const SEARCH_COMMAND = /^(?:rg|grep|egrep|find|fd|ls|tree|git (?:grep|ls-files))(?:\s|$)/;
/** Comment lines and a `cd` prefix do not affect the kind of a command. */
const PREAMBLE = /^(?:\s*#[^\n]*\n|\s*cd \S+\s*(?:&&|;))*\s*/;

export function getCallKind(call: ToolCall): CallKind {
  const { kind, command = "" } = getCallMetadata(call);
  if (kind === "read") return "read";
  if (changesFile(call)) return "change";
  if (kind === "control" || kind === "reset") return "control";
  const isSearch = kind === "search" || kind === "list" || kind === "history";
  return isSearch || SEARCH_COMMAND.test(command.replace(PREAMBLE, "")) ? "search" : "command";
}
