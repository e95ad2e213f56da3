// Computes the file operations that revert recorded changes and retain every other change. It modifies no file.
import { readdirSync } from "node:fs";
import { encodePath, getParentPath, joinPath, lstatIfExists, TEMPORARY_FILE_NAME, toFsPath } from "./byte-paths.ts";
import { type CheckpointStore, WriteBatch } from "./checkpoint-store.ts";
import {
  combineChanges,
  DIRECTORY_HASH,
  type FileChange,
  type FileState,
  isCoveredChange,
  isDirectoryMode,
  isFileMode,
  isSameState,
  NOT_COVERED,
  readContent,
} from "./file-state.ts";
import { MAX_FILE_BYTES } from "./limits.ts";
import { mergeContents } from "./merge.ts";

/** For a file whose later change overlaps the reverted one: leave that file unchanged, or discard the later change. */
export type ConflictResolution = "keep" | "overwrite";

export interface RestorePlan {
  /** From the current state to the restored one, sorted by path. */
  changes: FileChange[];
  /** The paths that cannot be restored without losing a later change. `changes` omits them. */
  conflicts: string[];
  /** The changed paths whose content was not saved. */
  uncoveredPaths: string[];
  /** The paths that changed after a prompt's process was killed. */
  pathsChangedAfterCrash: string[];
  /** Holds the current contents, which an undo of the rewind needs. */
  batch: WriteBatch;
}

const CONFLICT = Symbol("conflict");

/** Reads the current states of paths, and saves their contents. It follows no symbolic link. */
export class CurrentStates {
  readonly root: string;
  readonly batch: WriteBatch;
  readonly #states = new Map<string, FileState | undefined>();

  constructor(store: CheckpointStore, cwd: string) {
    this.root = encodePath(cwd);
    this.batch = new WriteBatch(store);
  }

  getState(path: string): FileState | undefined {
    return this.#states.getOrInsertComputed(path, () => {
      const parent = getParentPath(path);
      if (parent && !isDirectoryMode(this.getState(parent)?.mode)) return undefined;
      const absolutePath = joinPath(this.root, path);
      const stats = lstatIfExists(absolutePath);
      if (!stats) return undefined;
      const { mode, size, ctimeMs } = stats;
      if (isDirectoryMode(mode)) return { mode, hash: DIRECTORY_HASH };
      const content = size <= MAX_FILE_BYTES ? readContent(absolutePath, mode) : undefined;
      return { mode, hash: content ? this.batch.addObject(content) : NOT_COVERED, ctimeMs };
    });
  }
}

/** Returns `state` with `change` reverted. */
function revertChange(
  store: CheckpointStore,
  batch: WriteBatch,
  state: FileState | undefined,
  { before, after }: FileChange,
): FileState | undefined | typeof CONFLICT {
  if (isSameState(state, after) || isSameState(state, before)) return before;
  // A directory whose mode changed later, or that was deleted later, is left as it is.
  if ([state, before, after].every((each) => !each || isDirectoryMode(each.mode))) return state;
  if (!state || !before || !after || state.hash === NOT_COVERED) return CONFLICT;
  if (![state, before, after].every(({ mode }) => isFileMode(mode))) return CONFLICT;
  const mode = state.mode === after.mode ? before.mode : state.mode;
  if (state.hash === after.hash || state.hash === before.hash) return { mode, hash: before.hash };
  if (before.hash === after.hash) return { mode, hash: state.hash };
  batch.commit();
  const merged = mergeContents(
    store.readObject(state.hash),
    store.readObject(after.hash),
    store.readObject(before.hash),
  );
  return merged ? { mode, hash: batch.addObject(merged) } : CONFLICT;
}

/** Drops the operations that the types of other paths prevent, and adds the missing parent directories. */
function resolveStructure(current: CurrentStates, changes: Map<string, FileChange>, conflicts: string[]): void {
  const getFinalState = (path: string): FileState | undefined =>
    changes.has(path) ? changes.get(path)?.after : current.getState(path);
  // In reverse order, each directory follows its descendants.
  for (const { path, before, after } of [...changes.values()].reverse()) {
    if (!isDirectoryMode(before?.mode) || isDirectoryMode(after?.mode)) continue;
    const names = readdirSync(toFsPath(joinPath(current.root, path)), "latin1");
    const isRemoved = (name: string): boolean =>
      name === TEMPORARY_FILE_NAME || (changes.has(joinPath(path, name)) && !getFinalState(joinPath(path, name)));
    if (names.every(isRemoved)) continue;
    changes.delete(path);
    if (after) conflicts.push(path);
  }
  for (const { path, after } of [...changes.values()]) {
    if (!after) continue;
    const missingParents: string[] = [];
    let parent = getParentPath(path);
    for (; parent && !getFinalState(parent); parent = getParentPath(parent)) missingParents.push(parent);
    if (parent && !isDirectoryMode(getFinalState(parent)?.mode)) {
      changes.delete(path);
      conflicts.push(path);
      continue;
    }
    for (const missing of missingParents)
      changes.set(missing, {
        path: missing,
        before: current.getState(missing),
        after: { mode: 0o40755, hash: DIRECTORY_HASH },
      });
  }
}

/** Plans the revert of the chronological `recordedChanges`. */
export function planRestore(
  store: CheckpointStore,
  cwd: string,
  recordedChanges: readonly FileChange[],
  resolution?: ConflictResolution,
): RestorePlan {
  const current = new CurrentStates(store, cwd);
  const changes = new Map<string, FileChange>();
  const [conflicts, uncoveredPaths, pathsChangedAfterCrash]: [string[], string[], string[]] = [[], [], []];
  for (const [path, sequence] of combineChanges(recordedChanges)) {
    const [first] = sequence;
    const state = current.getState(path);
    if (!sequence.every(isCoveredChange)) {
      // A file that was saved before it grew past the limit can be restored once its large version is gone.
      if (first?.before?.hash && !state) changes.set(path, { path, after: first.before });
      else if (first?.before || state) uncoveredPaths.push(path);
      continue;
    }
    let restored: FileState | undefined | typeof CONFLICT = state;
    for (const change of sequence.toReversed()) {
      if (change.isAfterCrash && resolution !== "overwrite") pathsChangedAfterCrash.push(path);
      else if (restored !== CONFLICT) restored = revertChange(store, current.batch, restored, change);
    }
    if (restored === CONFLICT && resolution === "overwrite" && state?.hash !== NOT_COVERED) restored = first?.before;
    if (restored === CONFLICT) conflicts.push(path);
    else if (!isSameState(state, restored)) changes.set(path, { path, before: state, after: restored });
  }
  resolveStructure(current, changes, conflicts);
  current.batch.commit();
  const sortedChanges = [...changes.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  return { changes: sortedChanges, conflicts, uncoveredPaths, pathsChangedAfterCrash, batch: current.batch };
}
