// Formats recorded changes as a unified diff.
import type { LogReader } from "@pilcrow/core";
import { structuredPatch } from "diff";
import { encodePath, formatPath } from "./byte-paths.ts";
import type { CheckpointStore } from "./checkpoint-store.ts";
import type { ProjectLocation } from "./coverage.ts";
import {
  combineChanges,
  type FileChange,
  type FileState,
  isCoveredChange,
  isDirectoryChange,
  isDirectoryMode,
} from "./file-state.ts";
import { IgnoreRules } from "./ignore-rules.ts";
import { listCurrentDeltas } from "./open-prompts.ts";
import { readText } from "./text-content.ts";
import { listActivePrompts, readTimeline } from "./timeline.ts";

const PATCH_OPTIONS = { context: 3, timeout: 2000 };

const omitDirectory = (state?: FileState): FileState | undefined => (isDirectoryMode(state?.mode) ? undefined : state);
const formatRange = (start: number, count: number): string => `${count ? start : start - 1},${count}`;

function formatModeLines(before?: FileState, after?: FileState): string[] {
  const [oldMode, newMode] = [before?.mode.toString(8), after?.mode.toString(8)];
  if (!oldMode) return [`new file mode ${newMode}`];
  if (!newMode) return [`deleted file mode ${oldMode}`];
  return oldMode === newMode ? [] : [`old mode ${oldMode}`, `new mode ${newMode}`];
}

/** Returns the lines of the diff of `change`. The content of an ignored file is omitted, since it may be a secret. */
function formatChange(store: CheckpointStore, change: FileChange, isIgnored: boolean): string[] {
  const [before, after] = [omitDirectory(change.before), omitDirectory(change.after)];
  const [oldName, newName] = [formatPath(`a/${change.path}`), formatPath(`b/${change.path}`)];
  const header = [`diff --git ${oldName} ${newName}`, ...formatModeLines(before, after)];
  if (!isCoveredChange(change)) return [...header, "Changed, but not covered by checkpoints"];
  if (before?.hash === after?.hash) return header;
  if (isIgnored) return [...header, "Ignored file: its content is not shown"];
  const [oldText, newText] = [readText(store, before), readText(store, after)];
  if (oldText === undefined || newText === undefined)
    return [...header, "Binary or very large file: its content is not shown"];
  const patch = structuredPatch(oldName, newName, oldText, newText, "", "", PATCH_OPTIONS);
  if (!patch) return [...header, "Too many differences to show"];
  if (patch.hunks.length === 0) return header;
  const hunkLines = patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${formatRange(oldStart, oldLines)} +${formatRange(newStart, newLines)} @@`,
    ...lines,
  ]);
  return [...header, `--- ${before ? oldName : "/dev/null"}`, `+++ ${after ? newName : "/dev/null"}`, ...hunkLines];
}

/** Returns the diff of a session or of its last prompt. Changes made between prompts are not in it. */
export async function createSessionDiff(
  store: CheckpointStore,
  location: ProjectLocation,
  { sessionId, log, isLastPromptOnly }: { sessionId: string; log: LogReader; isLastPromptOnly: boolean },
): Promise<string> {
  const lastPrompt = isLastPromptOnly ? listActivePrompts(readTimeline(log), "files").at(-1) : undefined;
  const deltas = await listCurrentDeltas(store, location, sessionId);
  const changes = deltas.flatMap((delta) => (!isLastPromptOnly || delta.id === lastPrompt?.id ? delta.changes : []));
  const ignoreRules = new IgnoreRules(encodePath(location.cwd));
  return [...combineChanges(changes).values()]
    .flat()
    .filter((change) => !isDirectoryChange(change) && !change.isAfterCrash)
    .map((change) => `${formatChange(store, change, ignoreRules.isIgnored(change.path, false)).join("\n")}\n`)
    .join("");
}
