// Follows a line backwards through recorded changes, to the one that wrote it.
import { diffArrays } from "diff";
import { joinPath, lstatIfExists } from "./byte-paths.ts";
import type { CheckpointStore, Delta } from "./checkpoint-store.ts";
import type { FileChange, FileState } from "./file-state.ts";
import { readText } from "./text-content.ts";

const DIFF_TIMEOUT_MS = 2000;
/** A shorter line, such as a closing brace, counts as moved only together with a neighbouring line. */
const MIN_DISTINCTIVE_LENGTH = 8;

/** One line in one version of a file. */
export interface LinePosition {
  path: string;
  lines: readonly string[];
  index: number;
}

export interface LineOrigin {
  delta: Delta;
  change: FileChange;
  text: string;
}

export const splitLines = (text: string): string[] => (text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : []);

/** Returns the indexes in `oldLines` of the removed lines, and for each retained new line its old index. */
function alignLines(
  oldLines: readonly string[],
  newLines: readonly string[],
): { removed: number[]; retained: Map<number, number> } {
  const parts = diffArrays([...oldLines], [...newLines], { timeout: DIFF_TIMEOUT_MS });
  const removed: number[] = parts ? [] : [...oldLines.keys()];
  const retained = new Map<number, number>();
  let [oldIndex, newIndex] = [0, 0];
  for (const part of parts ?? []) {
    for (let offset = 0; offset < part.count; offset++) {
      if (part.added) newIndex++;
      else if (part.removed) removed.push(oldIndex++);
      else retained.set(newIndex++, oldIndex++);
    }
  }
  return { removed, retained };
}

/** Returns the one of `candidates`, indexes in `oldLines`, from which the line at `position` was moved. */
function findMovedLine(
  oldLines: readonly string[],
  candidates: readonly number[],
  { lines, index }: LinePosition,
  minLength: number,
): number | undefined {
  const isEqualAt = (oldIndex: number, offset: number): boolean => {
    const text = lines[index + offset]?.trim();
    return text !== undefined && text === oldLines[oldIndex + offset]?.trim();
  };
  const matches = candidates.filter((oldIndex) => isEqualAt(oldIndex, 0));
  const isDistinctive = (lines[index]?.trim().length ?? 0) >= minLength;
  return (
    matches.find((oldIndex) => isEqualAt(oldIndex, -1) || isEqualAt(oldIndex, 1)) ??
    (isDistinctive ? matches[0] : undefined)
  );
}

/** Returns the position of the same line in `oldLines`, an earlier version of its file. */
function mapPosition(position: LinePosition, oldLines: readonly string[]): LinePosition | undefined {
  const { removed, retained } = alignLines(oldLines, position.lines);
  const index = retained.get(position.index) ?? findMovedLine(oldLines, removed, position, 0);
  return index === undefined ? undefined : { path: position.path, lines: oldLines, index };
}

/** Returns the change among `deltas`, oldest first, that wrote the line at `start`. `root` is the workspace. */
export function findLineOrigin(
  store: CheckpointStore,
  root: string,
  deltas: readonly Delta[],
  start: LinePosition,
): LineOrigin | undefined {
  const readLines = (state?: FileState): string[] => splitLines(readText(store, state) ?? "");

  /** Returns where the line was before another change of `delta` removed it from another file. */
  function findInOtherFiles(delta: Delta, position: LinePosition): LinePosition | undefined {
    const text = position.lines[position.index]?.trim() ?? "";
    for (const { path, before, after } of delta.changes) {
      const lines = path === position.path ? [] : readLines(before);
      if (!lines.some((line) => line.trim() === text)) continue;
      const { removed } = alignLines(lines, readLines(after));
      const index = findMovedLine(lines, removed, position, after ? MIN_DISTINCTIVE_LENGTH : 1);
      if (index !== undefined) return { path, lines, index };
    }
    return undefined;
  }

  function traceLine(initialPosition: LinePosition): LineOrigin | undefined {
    let position = initialPosition;
    for (const delta of deltas.toReversed()) {
      const change = delta.changes.find(({ path, isAfterCrash }) => path === position.path && !isAfterCrash);
      // A version without the line may have been rewound, so earlier ones are still searched.
      const afterPosition = change && mapPosition(position, readLines(change.after));
      if (!change || !afterPosition) continue;
      const beforePosition =
        mapPosition(afterPosition, readLines(change.before)) ?? findInOtherFiles(delta, afterPosition);
      if (!beforePosition) return { delta, change, text: afterPosition.lines[afterPosition.index] ?? "" };
      position = beforePosition;
    }
    return undefined;
  }

  /** Returns the recorded files that no longer exist and that had most of the lines of `start`. */
  function listRenamedPaths(): string[] {
    const lastStates = new Map(
      deltas.flatMap(({ changes }) => changes.map(({ path, after }) => [path, after] as const)),
    );
    const currentLines = new Set(start.lines);
    return [...lastStates].flatMap(([path, state]) => {
      if (!state || pathExists(joinPath(root, path))) return [];
      const oldLines = new Set(readLines(state));
      return oldLines.intersection(currentLines).size * 2 > oldLines.size ? [path] : [];
    });
  }

  return (
    traceLine(start) ??
    listRenamedPaths()
      .values()
      .map((path) => traceLine({ ...start, path }))
      .find(Boolean)
  );
}

function pathExists(absolutePath: string): boolean {
  try {
    return lstatIfExists(absolutePath) !== undefined;
  } catch {
    return false;
  }
}
