// The state of one path, and changes of it.
import { closeSync, constants, openSync, readFileSync, readlinkSync } from "node:fs";
import { toFsPath } from "./byte-paths.ts";

/** The `hash` of a path whose content was not saved. */
export const NOT_COVERED = "";
/** The `hash` of every covered directory, whose children have states of their own. */
export const DIRECTORY_HASH = "directory";

export interface FileState {
  /** The type and permission bits. */
  mode: number;
  /** Identifies the content of a file or the target of a link. */
  hash: string;
  ctimeMs?: number;
}

/** A missing state means that `path` does not exist. `path` is relative to the workspace. */
export interface FileChange {
  path: string;
  before?: FileState;
  after?: FileState;
  /** The path changed after the prompt's process was killed, so the change may be the user's. */
  isAfterCrash?: boolean;
}

export const isDirectoryMode = (mode = 0): boolean => (mode & constants.S_IFMT) === constants.S_IFDIR;
export const isFileMode = (mode = 0): boolean => (mode & constants.S_IFMT) === constants.S_IFREG;
export const isLinkMode = (mode = 0): boolean => (mode & constants.S_IFMT) === constants.S_IFLNK;

export const isSameState = (first?: FileState, second?: FileState): boolean =>
  first?.mode === second?.mode && first?.hash === second?.hash;

export const isCoveredChange = ({ before, after }: FileChange): boolean =>
  before?.hash !== NOT_COVERED && after?.hash !== NOT_COVERED;

export const isDirectoryChange = ({ before, after }: FileChange): boolean =>
  [before, after].every((state) => !state || isDirectoryMode(state.mode));

/** Groups chronological `changes` by path. Consecutive changes are combined, and those that cancel out are dropped. */
export function combineChanges(changes: readonly FileChange[]): Map<string, FileChange[]> {
  const changesByPath = new Map<string, FileChange[]>();
  for (const change of changes) {
    const sequence = changesByPath.getOrInsert(change.path, []);
    const last = sequence.at(-1);
    const isContinuation =
      last &&
      isSameState(last.after, change.before) &&
      last.after?.hash !== NOT_COVERED &&
      last.isAfterCrash === change.isAfterCrash;
    const combined = isContinuation ? { ...change, before: sequence.pop()?.before } : change;
    if (!isSameState(combined.before, combined.after) || !isCoveredChange(combined)) sequence.push(combined);
  }
  return new Map([...changesByPath].filter(([, { length }]) => length).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Returns the content of a file or the target of a link. Undefined if it has another type or cannot be read. */
export function readContent(absolutePath: string, mode: number): Buffer | undefined {
  try {
    if (isLinkMode(mode)) return readlinkSync(toFsPath(absolutePath), "buffer");
    if (!isFileMode(mode)) return undefined;
    // The flags guard against a link or a FIFO that has replaced the file since `mode` was read.
    const descriptor = openSync(toFsPath(absolutePath), constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      return readFileSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
  } catch {
    return undefined;
  }
}
