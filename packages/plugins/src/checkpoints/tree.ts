// A tree is the stored listing of one directory. A checkpoint is the hash of the workspace's tree.
import { joinPath } from "./byte-paths.ts";
import type { CheckpointStore } from "./checkpoint-store.ts";
import {
  DIRECTORY_HASH,
  type FileChange,
  type FileState,
  isDirectoryMode,
  isSameState,
  NOT_COVERED,
} from "./file-state.ts";

/** The `hash` of a directory is that of its tree. `version` is empty if a later write might not change it. */
export type TreeEntry = [name: string, mode: number, hash: string, ctimeMs: number, version: string];

export const encodeTree = (entries: readonly TreeEntry[]): Buffer => Buffer.from(JSON.stringify(entries), "latin1");

/** Returns the entries of `tree` by name. */
export function readTree(store: CheckpointStore, tree: string | undefined): Map<string, TreeEntry> {
  const entries: TreeEntry[] = tree ? JSON.parse(store.readObject(tree).toString("latin1")) : [];
  return new Map(entries.map((entry) => [entry[0], entry]));
}

export const getSubtree = (entry?: TreeEntry): string | undefined =>
  entry && isDirectoryMode(entry[1]) ? entry[2] : undefined;

function toFileState(entry?: TreeEntry): FileState | undefined {
  if (!entry) return undefined;
  const [, mode, hash, ctimeMs] = entry;
  return getSubtree(entry) ? { mode, hash: DIRECTORY_HASH } : { mode, hash, ctimeMs };
}

/** Yields the changes from `oldTree` to `newTree`. It reads only the subtrees that differ, and that `includedPaths` has. */
export function* diffTrees(
  store: CheckpointStore,
  oldTree: string | undefined,
  newTree: string | undefined,
  includedPaths?: ReadonlySet<string>,
  directory = "",
): Generator<FileChange> {
  if (oldTree === newTree) return;
  const [oldEntries, newEntries] = [readTree(store, oldTree), readTree(store, newTree)];
  for (const name of new Set(oldEntries.keys()).union(newEntries)) {
    const path = joinPath(directory, name);
    if (includedPaths?.has(path) === false) continue;
    const [oldEntry, newEntry] = [oldEntries.get(name), newEntries.get(name)];
    const [before, after] = [toFileState(oldEntry), toFileState(newEntry)];
    const isCovered = before?.hash !== NOT_COVERED && after?.hash !== NOT_COVERED;
    if (!isSameState(before, after) || (!isCovered && before?.ctimeMs !== after?.ctimeMs))
      yield { path, before, after };
    if (isCovered) yield* diffTrees(store, getSubtree(oldEntry), getSubtree(newEntry), includedPaths, path);
  }
}
