import { existsSync } from "node:fs";
import { stripControlSequences } from "@pilcrow/core";
import { CheckpointStore, createSessionDiff, getDatabasePath } from "@pilcrow/plugins/checkpoints";
import { readSession, type Workspace } from "@pilcrow/session";
import { Chalk } from "chalk";
import type { Command } from "commander";
import { colorizeDiff } from "../output/colorize-diff.ts";
import { printOutput, runInWorkspace, SESSION_ARGUMENT } from "./sessions/shared.ts";

interface DiffFlags {
  last?: boolean;
  color?: boolean;
}

export function registerDiffCommand(command: Command): void {
  command
    .argument("[session]", SESSION_ARGUMENT)
    .option("--last", "only the changes of the last prompt")
    .option("--color", "use colour even if the output is not a terminal")
    .option("--no-color", "use no colour")
    .action((name: string | undefined, flags: DiffFlags) =>
      runInWorkspace((workspace) => printDiff(workspace, name, flags)),
    );
}

async function printDiff(
  workspace: Workspace,
  name: string | undefined,
  { last = false, color }: DiffFlags,
): Promise<void> {
  const log = readSession(workspace, name);
  const { id, cwd } = log.info;
  const path = getDatabasePath(workspace.home, cwd);
  using store = new CheckpointStore(existsSync(path) ? path : undefined);
  const diff = await createSessionDiff(store, { ...workspace, cwd }, { sessionId: id, log, isLastPromptOnly: last });
  if (!diff)
    return void process.stderr.write(`No file was changed by ${last ? "the last prompt" : `session ${id}`}.\n`);
  const { NO_COLOR, FORCE_COLOR = "0" } = process.env;
  const hasColor = color ?? (!NO_COLOR && (process.stdout.isTTY || FORCE_COLOR !== "0"));
  // A pipe may end in a terminal, so only CRLF line ends are exempt, which a patch needs.
  const text = diff
    .split("\r\n")
    .map(stripControlSequences)
    .join(hasColor ? "\n" : "\r\n");
  await printOutput(hasColor ? `${colorizeDiff(text, new Chalk({ level: 1 })).join("\n")}\n` : text);
}
