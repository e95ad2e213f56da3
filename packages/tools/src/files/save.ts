import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { PilcrowError } from "@pilcrow/core";
import { getErrorCode, resolveRealPath, statIfExists } from "../paths.ts";
import { writeFileAtomically } from "./atomic-write.ts";
import { type Chunks, getTotalLength, iterateBlocks, sliceChunks } from "./chunks.ts";

/** Error codes for a read-only directory, an owner that cannot be assigned, or a file that is a mount point. */
const REPLACE_ERROR_CODES = ["EACCES", "EPERM", "EBUSY", "EROFS", "EXDEV", "EINVAL", "ENOTSUP"];

/** Writes `chunks` to `path`, atomically if possible. Preserves the mode, the owner, and hard and symbolic links. */
export function saveFile(path: string, chunks: Chunks): void {
  const target = resolveRealPath(path);
  const oldStats = statIfExists(target);
  // A rename would bypass the permissions of a read-only file.
  if (oldStats) fs.accessSync(target, fs.constants.W_OK);
  else createDirectory(dirname(target));
  try {
    if (oldStats && oldStats.nlink > 1) overwriteInPlace(target, chunks, oldStats.size);
    else replaceFile(target, chunks, oldStats);
  } catch (error) {
    if (!oldStats || !REPLACE_ERROR_CODES.includes(getErrorCode(error) ?? "")) throw error;
    overwriteInPlace(target, chunks, oldStats.size);
  }
}

function createDirectory(directory: string): void {
  try {
    fs.mkdirSync(directory, { recursive: true });
  } catch (error) {
    if (getErrorCode(error) !== "EEXIST" && getErrorCode(error) !== "ENOTDIR") throw error;
    throw new PilcrowError(`Cannot create directory ${directory}: a path component is not a directory.`);
  }
}

function replaceFile(target: string, chunks: Chunks, oldStats: fs.Stats | undefined): void {
  // The name does not include that of `target`, which may already have the maximum length.
  const temporaryPath = join(dirname(target), `.pilcrow-${process.pid}-${Math.random().toString(36).slice(2)}.tmp`);
  writeFileAtomically(target, iterateBlocks(chunks), {
    temporaryPath,
    mode: oldStats ? 0o600 : 0o666,
    attributes: oldStats,
  });
}

/** Appends before it overwrites, so that ENOSPC occurs while the old content is intact. */
function overwriteInPlace(target: string, chunks: Chunks, oldSize: number): void {
  try {
    for (const block of iterateBlocks(sliceChunks(chunks, oldSize))) fs.appendFileSync(target, block);
  } catch (error) {
    fs.truncateSync(target, oldSize);
    throw error;
  }
  const fd = fs.openSync(target, "r+");
  try {
    for (const block of iterateBlocks(sliceChunks(chunks, 0, oldSize))) fs.writeFileSync(fd, block);
    fs.ftruncateSync(fd, getTotalLength(chunks));
  } finally {
    fs.closeSync(fd);
  }
}
