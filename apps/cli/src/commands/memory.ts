import {
  acceptMemories,
  addMemory,
  describeAccepted,
  describeAdded,
  describeRemoved,
  findMemories,
  formatMemoryScope,
  formatMemorySource,
  getMemoryStatus,
  removeMemories,
} from "@pilcrow/plugins/memory";
import type { Memory } from "@pilcrow/store";
import type { Command } from "commander";
import { formatTable } from "../output/table.ts";
import { printJson, printOutput, runInWorkspace } from "./sessions/shared.ts";

interface ListFlags {
  all?: boolean;
  json?: boolean;
}

const addListFlags = (command: Command): Command =>
  command.option("--all", "of every project").option("--json", "print JSON");

export function registerMemoryCommand(command: Command): void {
  addListFlags(command.command("list", { isDefault: true }))
    .description("list this project's memories and the global ones, newest first")
    .action((flags: ListFlags) =>
      runInWorkspace((workspace) =>
        printMemories(
          findMemories(workspace, flags),
          flags,
          "There are no memories yet. Add one with: pilcrow memory add <text>",
        ),
      ),
    );
  addListFlags(command.command("search"))
    .description("list the memories that match, best first")
    .argument("<words...>")
    .action((words: string[], flags: ListFlags) =>
      runInWorkspace((workspace) =>
        printMemories(findMemories(workspace, { ...flags, query: words.join(" ") }), flags, "No memory matches."),
      ),
    );
  command
    .command("add")
    .description("remember something in later sessions of this project")
    .argument("<text...>")
    .option("-g, --global", "in every project")
    .action((words: string[], flags: { global?: boolean }) =>
      runInWorkspace((workspace) => printOutput(`${describeAdded(addMemory(workspace, words.join(" "), flags))}\n`)),
    );
  command
    .command("accept")
    .description("accept proposed memories, so that they are recalled")
    .argument("<ids...>")
    .action((ids: string[]) =>
      runInWorkspace((workspace) => printOutput(`${describeAccepted(acceptMemories(workspace, ids.join(" ")))}\n`)),
    );
  command
    .command("rm")
    .description("remove memories")
    .argument("<ids...>")
    .action((ids: string[]) =>
      runInWorkspace((workspace) => printOutput(`${describeRemoved(removeMemories(workspace, ids.join(" ")))}\n`)),
    );
}

function printMemories(memories: readonly Memory[], { all, json }: ListFlags, emptyMessage: string): Promise<void> {
  if (json) return printJson(memories.map((memory) => ({ ...memory, status: getMemoryStatus(memory) })));
  const rows = memories.map((memory) => [
    memory.id,
    formatMemoryScope(memory, all),
    memory.kind,
    getMemoryStatus(memory),
    formatMemorySource(memory),
    memory.text,
  ]);
  return printOutput(
    rows.length ? formatTable(["id", "scope", "kind", "status", "from", "text"], rows) : `${emptyMessage}\n`,
  );
}
