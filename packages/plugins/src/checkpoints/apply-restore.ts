// Applies a restore plan. Each file is replaced atomically, so a crash leaves it in either its old or its new state.
import { chmodSync, mkdirSync, renameSync, rmdirSync, rmSync, symlinkSync, unlinkSync, writeFileSync } from "node:fs";
import { getErrorMessage, PilcrowError } from "@pilcrow/core";
import {
  encodePath,
  formatPath,
  getParentPath,
  joinPath,
  lstatIfExists,
  TEMPORARY_FILE_NAME,
  toFsPath,
} from "./byte-paths.ts";
import type { CheckpointStore } from "./checkpoint-store.ts";
import { type FileChange, type FileState, isDirectoryMode, isLinkMode } from "./file-state.ts";

const PERMISSION_BITS = 0o7777;
const OWNER_ACCESS = 0o700;

const getTemporaryPath = (directory: string): string | Buffer => toFsPath(joinPath(directory, TEMPORARY_FILE_NAME));

/** Throws if the file at `absolutePath` was written after `state` was saved. */
function verifyUnchanged(absolutePath: string, state: FileState | undefined): void {
  const stats = lstatIfExists(absolutePath);
  // Replacing one hard link updates the ctime of the others, so the mtime decides.
  if (stats && stats.ctimeMs !== state?.ctimeMs && !(stats.mtimeMs <= (state?.ctimeMs ?? -1)))
    throw new PilcrowError("It changed during the rewind.");
}

function replaceFile(absolutePath: string, content: Buffer, mode: number, expectedState: FileState | undefined): void {
  const temporaryPath = getTemporaryPath(getParentPath(absolutePath) || "/");
  rmSync(temporaryPath, { force: true });
  try {
    if (isLinkMode(mode)) symlinkSync(content, temporaryPath);
    else {
      writeFileSync(temporaryPath, content, { flag: "wx", mode: 0o600 });
      chmodSync(temporaryPath, mode & PERMISSION_BITS);
    }
    verifyUnchanged(absolutePath, expectedState);
    renameSync(temporaryPath, toFsPath(absolutePath));
  } catch (error) {
    rmSync(temporaryPath, { force: true });
    throw error;
  }
}

/** `changes` are sorted by path, and their `before` states are the current ones. */
export function applyRestore(store: CheckpointStore, cwd: string, changes: readonly FileChange[]): void {
  const root = encodePath(cwd);
  /** The modes to set at the end, because a read-only directory must be writable until then. */
  const directoryModes = new Map<string, number>();

  function runInParent(path: string, operation: (absolutePath: string) => void): void {
    const absolutePath = joinPath(root, path);
    const parent = getParentPath(absolutePath) || "/";
    try {
      const mode = lstatIfExists(parent)?.mode ?? OWNER_ACCESS;
      if ((mode & OWNER_ACCESS) !== OWNER_ACCESS) {
        chmodSync(toFsPath(parent), (mode | OWNER_ACCESS) & PERMISSION_BITS);
        directoryModes.getOrInsert(parent, mode);
      }
      operation(absolutePath);
    } catch (error) {
      throw new PilcrowError(`Cannot restore ${formatPath(path)}. ${getErrorMessage(error)}`);
    }
  }

  try {
    for (const { path, before, after } of changes.toReversed()) {
      if (!before || (after && isDirectoryMode(before.mode) === isDirectoryMode(after.mode))) continue;
      runInParent(path, (absolutePath) => {
        if (isDirectoryMode(before.mode)) {
          rmSync(getTemporaryPath(absolutePath), { force: true });
          rmdirSync(toFsPath(absolutePath));
          directoryModes.delete(absolutePath);
        } else {
          verifyUnchanged(absolutePath, before);
          unlinkSync(toFsPath(absolutePath));
        }
      });
    }
    for (const { path, before, after } of changes) {
      if (!after) continue;
      runInParent(path, (absolutePath) => {
        if (!isDirectoryMode(after.mode))
          return replaceFile(absolutePath, store.readObject(after.hash), after.mode, before);
        if (!isDirectoryMode(before?.mode))
          mkdirSync(toFsPath(absolutePath), (after.mode | OWNER_ACCESS) & PERMISSION_BITS);
        chmodSync(toFsPath(absolutePath), (after.mode | OWNER_ACCESS) & PERMISSION_BITS);
        directoryModes.set(absolutePath, after.mode);
      });
    }
  } finally {
    for (const [path, mode] of [...directoryModes].reverse()) chmodSync(toFsPath(path), mode & PERMISSION_BITS);
  }
}
