import { UsageError } from "@pilcrow/core";
import type { Workspace } from "@pilcrow/session";
import type { Memory } from "@pilcrow/store";
import {
  acceptMemories,
  addMemory,
  describeAccepted,
  describeAdded,
  describeRemoved,
  findMemories,
  formatMemoryScope,
  formatMemorySource,
  isUserAuthored,
  removeMemories,
} from "./manage.ts";

const GLOBAL_FLAG = /^(?:--global|-g)(?:\s+|$)|\s+--global$/;
const ALL_FLAG = /^--all(?:\s+|$)|\s+--all$/;

/** Runs `/memory args`, and returns the message for the user. */
export function runMemoryCommand(workspace: Workspace, args: string): string {
  const [, action = "", rest = ""] = /^(\S*)\s*(.*)$/s.exec(args.trim()) ?? [];
  const all = ALL_FLAG.test(rest);
  const formatMemoryList = (query?: string) =>
    findMemories(workspace, { query, all })
      .map((memory) => formatMemoryLine(memory, all))
      .join("\n");
  switch (action.toLowerCase()) {
    case "":
    case "list":
      return formatMemoryList() || "There are no memories yet. Add one with: /memory add <text>";
    case "search":
      return formatMemoryList(rest.replace(ALL_FLAG, "")) || "No memory matches.";
    case "add":
      return describeAdded(addMemory(workspace, rest.replace(GLOBAL_FLAG, ""), { global: GLOBAL_FLAG.test(rest) }));
    case "accept":
      return describeAccepted(acceptMemories(workspace, rest));
    case "rm":
      return describeRemoved(removeMemories(workspace, rest));
    default:
      throw new UsageError(
        "Use /memory, /memory add [--global] <text>, /memory search <words>, /memory accept <ids> or /memory rm <ids>.",
      );
  }
}

const formatMemoryLine = (memory: Memory, all: boolean) =>
  `${memory.id}  ${memory.text} (${formatMemoryScope(memory, all)}, from ${formatMemorySource(memory)}${isUserAuthored(memory) ? "" : `; proposed: /memory accept ${memory.id}`})`;
