import { createInterface } from "node:readline/promises";
import {
  formatLocalTime,
  Journal,
  type LogReader,
  oneLine,
  PilcrowError,
  stripControlSequences,
  UsageError,
} from "@pilcrow/core";
import {
  CheckpointStore,
  describeEvent,
  describeRewind,
  formatPreview,
  getDatabasePath,
  performRewind,
  planRewind,
  readTimeline,
  resolveRewindRequest,
} from "@pilcrow/plugins/checkpoints";
import { readSession, type Workspace } from "@pilcrow/session";
import type { SessionLog } from "@pilcrow/store";
import { type Command, InvalidArgumentError, Option } from "commander";
import { formatTable } from "../output/table.ts";
import { printOutput, runInWorkspace, SESSION_ARGUMENT } from "./sessions/shared.ts";

const MAX_PREVIEW_OPERATIONS = 200;

type RewindFlags = { to?: number } & Partial<
  Record<"yes" | "list" | "redo" | "files" | "conversation" | "keep" | "force" | "dryRun", boolean>
>;

export function registerRewindCommand(command: Command): void {
  command
    .argument("[session]", SESSION_ARGUMENT)
    .option("--to <id>", "go back to before this prompt or rewind (default: the last prompt)", parseId)
    .addOption(new Option("--redo", "take back the last rewind").conflicts("to"))
    .option("--list", "list the prompts and rewinds with their ids")
    .addOption(new Option("--files", "rewind only the files").conflicts("conversation"))
    .option("--conversation", "rewind only the conversation")
    .addOption(new Option("--keep", "leave conflicting files as they are").conflicts("force"))
    .option("--force", "overwrite conflicting files")
    .option("--dry-run", "only show the preview")
    .option("-y, --yes", "do not ask")
    .action((name: string | undefined, flags: RewindFlags) =>
      runInWorkspace(async (workspace) => {
        const reader = readSession(workspace, name);
        if (flags.list) return printTimeline(reader);
        const log = workspace.store().open(reader.info.id);
        try {
          await rewindSession(workspace, log, name !== undefined, flags);
        } finally {
          log.close();
        }
      }),
    );
}

function parseId(text: string): number {
  if (!/^#?\d+$/.test(text)) throw new InvalidArgumentError("Give an id from pilcrow rewind --list.");
  return Number(text.replace("#", ""));
}

function printTimeline(log: LogReader): Promise<void> {
  const rows = readTimeline(log).map((event) => [
    event.id,
    formatLocalTime(event.at),
    oneLine(describeEvent(event), 80),
  ]);
  return printOutput(stripControlSequences(formatTable(["id", "time", "prompt"], rows)));
}

async function confirmRewind(): Promise<void> {
  if (!process.stdin.isTTY) throw new UsageError("Nothing was rewound. Add --yes to rewind.");
  using terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl+C and Ctrl+D reject the question.
  const answer = await terminal.question("Rewind? [y/N] ").catch(() => "");
  if (!/^y(es)?$/i.test(answer.trim())) throw new PilcrowError("Nothing was rewound.");
}

async function rewindSession(
  workspace: Workspace,
  log: SessionLog,
  isNamed: boolean,
  flags: RewindFlags,
): Promise<void> {
  const { id: sessionId, cwd } = log.info;
  const scope = flags.files ? "files" : flags.conversation ? "conversation" : undefined;
  const resolution = flags.force ? "overwrite" : flags.keep ? "keep" : undefined;
  const request = resolveRewindRequest(readTimeline(log), { targetId: flags.to, scope, isRedo: flags.redo });
  using store = new CheckpointStore(getDatabasePath(workspace.home, cwd));
  const context = { store, location: { ...workspace, cwd }, sessionId, journal: new Journal(log) };
  let plan = await planRewind(context, request, resolution);
  const heading = `Rewind ${describeRewind(plan)}${cwd === workspace.cwd ? "" : `, in ${cwd}`}:`;
  await printOutput(stripControlSequences(`${heading}\n${formatPreview(plan, MAX_PREVIEW_OPERATIONS)}\n`));
  if (flags.dryRun) return;
  const isBlocked = plan.files.conflicts.length > 0 && !resolution;
  if (!flags.yes && !isBlocked) {
    await confirmRewind();
    plan = await planRewind(context, request, resolution);
  }
  const undoId = performRewind(context, plan);
  await printOutput(`Rewound. To undo this: pilcrow rewind ${isNamed ? `${sessionId} ` : ""}--to ${undoId}\n`);
}
