// Tracks which version of each file the model has seen, so that `write` cannot discard content that it has not.
import { fileDetails } from "../log/details.ts";
import type { EntryOf, ToolKind } from "../log/schema.ts";

/** A file that drops out of the list has to be read again before it is replaced. */
const MAX_TRACKED_FILES = 1000;
const MAX_LINE_RANGES = 50;

type LineRange = readonly [first: number, last: number];

export interface FileVersion {
  path: string;
  contentHash: string;
  /** The latest result that confirmed this version. */
  resultId: number;
  /** The result that completed the model's read of this version, or 0 if the model wrote it. */
  readResultId: number;
  /** Sorted, disjoint ranges that the model has not read. Empty once it has seen the whole file. */
  unreadLines: readonly LineRange[];
}

/** Returns `versions`, oldest first, updated with the file that `result` read or changed. */
export function recordFileVersion(
  versions: readonly FileVersion[],
  result: EntryOf<"result">,
  kind: ToolKind,
): readonly FileVersion[] {
  const {
    path,
    contentHash,
    firstLine,
    lastLine = 0,
    totalLines = 0,
    isLineTruncated,
  } = fileDetails.read(result) ?? {};
  if (result.isError || path === undefined || contentHash === undefined) return versions;
  const previous = versions.find((version) => version.path === path);
  const version: FileVersion = { path, contentHash, resultId: result.id, readResultId: 0, unreadLines: [] };
  if (kind === "edit") version.readResultId = previous?.readResultId ?? 0;
  if (kind === "read") {
    const sameVersion = previous?.contentHash === contentHash ? previous : undefined;
    version.readResultId = sameVersion?.unreadLines.length === 0 ? sameVersion.readResultId : result.id;
    if (firstLine !== undefined) {
      const readLines: LineRange = [firstLine, isLineTruncated ? lastLine - 1 : lastLine];
      version.unreadLines = subtractRange(sameVersion?.unreadLines ?? [[1, totalLines]], readLines);
    }
  }
  return [...versions.filter((other) => other !== previous), version].slice(-MAX_TRACKED_FILES);
}

/** A range that would split `ranges` into more than `MAX_LINE_RANGES` stays unread. */
function subtractRange(ranges: readonly LineRange[], [removedFirst, removedLast]: LineRange): readonly LineRange[] {
  const remaining = ranges
    .flatMap(([first, last]): LineRange[] => [
      [first, Math.min(last, removedFirst - 1)],
      [Math.max(first, removedLast + 1), last],
    ])
    .filter(([first, last]) => first <= last);
  return remaining.length > MAX_LINE_RANGES ? ranges : remaining;
}
