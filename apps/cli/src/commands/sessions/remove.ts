import { createInterface } from "node:readline/promises";
import { formatCount, PilcrowError, UsageError } from "@pilcrow/core";
import { removeOrphanedCheckpoints } from "@pilcrow/plugins/checkpoints";
import type { Workspace } from "@pilcrow/session";
import { eraseSessions, listPrunableSessions, readSession } from "@pilcrow/session";
import type { SessionInfo, SessionVersion } from "@pilcrow/store";
import { type Command, InvalidArgumentError } from "commander";
import { formatSessionTable, printJson, printOutput, runInWorkspace } from "./shared.ts";

const MS_PER_UNIT = { h: 3_600_000, d: 86_400_000, w: 7 * 86_400_000 };

interface RemoveFlags {
  yes?: boolean;
  dryRun?: boolean;
  json?: boolean;
}

function addRemoveFlags(command: Command): Command {
  return command
    .option("-y, --yes", "do not ask")
    .option("--dry-run", "only say what would go")
    .option("--json", "print JSON");
}

export function registerRemoveCommand(command: Command): void {
  addRemoveFlags(command)
    .description("erase sessions for good")
    .argument("<sessions...>", "ids, their starts, or names")
    .action((names: string[], flags: RemoveFlags) =>
      runInWorkspace((workspace) => {
        const sessions = names.map((name) => readSession(workspace, name).info);
        return removeSessions(workspace, [...new Map(sessions.map((info) => [info.id, info])).values()], [], flags);
      }),
    );
}

export function registerPruneCommand(command: Command): void {
  addRemoveFlags(command)
    .description("erase old sessions, and those that never got a prompt")
    .option("--older-than <age>", "last used longer ago than this: 12h, 30d, 8w", parseAge)
    .option("--keep <count>", "all but this many of a project's latest", parseCount)
    .option("--all", "in every project")
    .action((flags: RemoveFlags & { olderThan?: number; keep?: number; all?: boolean }) =>
      runInWorkspace((workspace) => {
        const { old, empty } = listPrunableSessions(workspace, { ...flags, olderThanMs: flags.olderThan });
        return removeSessions(workspace, old, empty, flags);
      }),
    );
}

function parseAge(text: string): number {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?([hdw])$/.exec(text.trim().toLowerCase()) ?? [];
  if (!unit) throw new InvalidArgumentError("Give hours, days or weeks, like 12h, 30d or 8w.");
  return Number(amount) * MS_PER_UNIT[unit as keyof typeof MS_PER_UNIT];
}

function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number.");
  return Number(text);
}

async function removeSessions(
  workspace: Workspace,
  sessions: SessionInfo[],
  empty: SessionVersion[],
  flags: RemoveFlags,
): Promise<void> {
  const ids = sessions.map(({ id }) => id);
  if (flags.dryRun) {
    if (flags.json) return printJson({ wouldRemove: ids });
    return printOutput(
      `${ids.length ? formatSessionTable(sessions, true) : ""}Would erase ${formatCount(ids.length, "session")}.\n`,
    );
  }
  if (sessions.length && !flags.yes) await confirmErasure(sessions);
  const erased = eraseSessions(workspace, [...sessions, ...empty]);
  const removedSessions = sessions.filter(({ id }) => erased.removed.includes(id));
  const checkpoints = removeOrphanedCheckpoints(
    workspace,
    removedSessions.map(({ cwd }) => cwd),
  );
  erased.freedBytes += checkpoints.freedBytes;
  const changed = erased.changed.filter((id) => ids.includes(id));
  const busy = erased.busy.filter((id) => ids.includes(id));
  const freed = `${(erased.freedBytes / 1e6).toFixed(1)} MB`;
  const erasedCount = erased.removed.filter((id) => ids.includes(id)).length;
  const emptyCount = erased.removed.length - erasedCount;
  const emptyNote = emptyCount ? ` and ${emptyCount} that never got a prompt` : "";
  if (flags.json) await printJson({ ...erased, busy, changed });
  else await printOutput(`Erased ${formatCount(erasedCount, "session")}${emptyNote}, and freed ${freed}.\n`);
  const failures = [
    ...checkpoints.failures,
    busy.length && `Left alone, since another Pilcrow process is using it: ${busy.join(", ")}.`,
    changed.length && `Not erased, since it was used after it was listed: ${changed.join(", ")}.`,
    erased.eraseError &&
      `Pieces of text may remain in the store's files. \`pilcrow sessions prune\` tries again. (${erased.eraseError})`,
  ].filter(Boolean);
  if (failures.length) throw new PilcrowError(failures.join("\n"));
}

async function confirmErasure(sessions: readonly SessionInfo[]): Promise<void> {
  const countLabel = formatCount(sessions.length, "session");
  process.stderr.write(formatSessionTable(sessions, true));
  if (!process.stdin.isTTY) throw new UsageError(`Add --yes to erase ${countLabel} for good.`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl+C and Ctrl+D reject the question.
  const answer = await terminal.question(`Erase ${countLabel} for good? [y/N] `).catch(() => "");
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new PilcrowError("Nothing was erased.");
}
