// Zeroes the unallocated region of every b-tree page. When SQLite rebalances pages, it leaves copies of the moved rows
// there, even with `secure_delete`. Its only remedy, VACUUM, holds the write lock while it rewrites the whole store.
// The page layout is specified in sections 1.6 and 1.8 of https://sqlite.org/fileformat2.html.
import { fsyncSync, openSync, readSync, writeSync } from "node:fs";
import { PilcrowError } from "@pilcrow/core";
import { Database, sleepSync } from "./database.ts";
import { getFileIdentity } from "./files.ts";
import { runYieldingTransaction } from "./write-batches.ts";

const READER_TIMEOUT_MS = 60_000;
const RETRY_INTERVAL_MS = 50;
const INCREMENTAL_AUTO_VACUUM = 2;
const FIRST_POINTER_MAP_PAGE = 2;
const POINTER_MAP_ENTRY_BYTES = 5;
/** The pointer map's types for a root page and for any other b-tree page. */
const BTREE_POINTER_TYPES = [1, 5];
/** The header length for each type of b-tree page: interior index, interior table, leaf index and leaf table. */
const HEADER_BYTES: Partial<Record<number, number>> = { 2: 12, 5: 12, 10: 8, 13: 8 };
/** The offset of the page that SQLite reserves for file locks. */
const LOCK_BYTE_OFFSET = 2 ** 30;

/** By file identity. Never closed: closing any descriptor of a file drops all of the process's POSIX locks on it. */
const descriptors = new Map<string | undefined, number>();

interface ByteRange {
  offset: number;
  length: number;
}

/** Erases the remains of deleted rows from the files of `db`. */
export function scrubDatabase(db: Database): void {
  // Node closes the descriptors of a worker thread when it exits.
  if (!process.getBuiltinModule("node:worker_threads").isMainThread)
    throw new PilcrowError("the store's files can be erased only by the main thread");
  if (db.isDetached()) throw createReplacedError(db);
  if (db.getPragma("auto_vacuum") !== INCREMENTAL_AUTO_VACUUM)
    throw new PilcrowError(`the auto_vacuum mode of ${db.path} is not INCREMENTAL`);
  const descriptor = getDescriptor(db.path);
  const pageSize = db.getPragma("page_size");
  const groupPageCount = Math.floor(pageSize / POINTER_MAP_ENTRY_BYTES) + 1;
  const lockConnection = new Database(db.path);

  /** Returns false, without writing, if the write-ahead log has pages that a checkpoint could write concurrently. */
  const scrubGroup = (firstPage: number): boolean => {
    if (!db.checkpoint("PASSIVE")) return false;
    for (const { offset, length } of findStaleRanges(descriptor, pageSize, firstPage, groupPageCount))
      writeSync(descriptor, Buffer.alloc(length), 0, length, offset);
    // A commit makes every other connection discard its page cache, from which it could write the old bytes back.
    lockConnection.exec(`PRAGMA user_version = ${lockConnection.getPragma("user_version")}`);
    return true;
  };

  const syncFiles = (): void => {
    fsyncSync(descriptor);
    db.checkpoint("PASSIVE");
  };

  try {
    // If `db.path` was replaced while they were opened, the lock would not protect the file that `descriptor` writes to.
    if (db.isDetached() || getFileIdentity(descriptor) !== getFileIdentity(db.path)) throw createReplacedError(db);
    waitForReaders(() => db.checkpoint("TRUNCATE"));
    // From the end to the start, because a concurrent vacuum moves pages only toward the start.
    const lastGroupIndex = Math.floor((db.getPragma("page_count") - FIRST_POINTER_MAP_PAGE) / groupPageCount);
    for (let groupIndex = lastGroupIndex; groupIndex >= 0; groupIndex--) {
      const page = FIRST_POINTER_MAP_PAGE + groupIndex * groupPageCount;
      if (findStaleRanges(descriptor, pageSize, page, groupPageCount).length === 0) continue;
      waitForReaders(() => runYieldingTransaction(lockConnection, () => scrubGroup(page), syncFiles));
    }
    waitForReaders(() => db.checkpoint("TRUNCATE"));
  } finally {
    lockConnection.close();
  }
}

const createReplacedError = ({ path }: Database): PilcrowError => new PilcrowError(`${path} was replaced`);

function getDescriptor(path: string): number {
  const cachedDescriptor = descriptors.get(getFileIdentity(path));
  if (cachedDescriptor !== undefined) return cachedDescriptor;
  const descriptor = openSync(path, "r+");
  descriptors.set(getFileIdentity(descriptor), descriptor);
  return descriptor;
}

/** Retries `attempt`, which returns false while an open read transaction prevents a complete checkpoint. */
function waitForReaders(attempt: () => boolean): void {
  const deadline = Date.now() + READER_TIMEOUT_MS;
  while (!attempt()) {
    if (Date.now() > deadline) throw new PilcrowError("another process is still reading the store");
    sleepSync(RETRY_INTERVAL_MS);
  }
}

/** Returns the unallocated regions that are not all zero, in one group: a pointer map page and the pages that it lists. */
function findStaleRanges(descriptor: number, pageSize: number, firstPage: number, pageCount: number): ByteRange[] {
  const [pointerMap, page, zeros] = [Buffer.alloc(pageSize), Buffer.alloc(pageSize), Buffer.alloc(pageSize)];
  const readPage = (buffer: Buffer, offset: number): boolean =>
    offset !== LOCK_BYTE_OFFSET && readSync(descriptor, buffer, 0, pageSize, offset) === pageSize;
  const groupOffset = (firstPage - 1) * pageSize;
  const mapOffset = groupOffset === LOCK_BYTE_OFFSET ? groupOffset + pageSize : groupOffset;
  const ranges: ByteRange[] = [];
  if (!readPage(pointerMap, mapOffset)) return ranges;
  for (let index = 0, offset = mapOffset + pageSize; offset < groupOffset + pageCount * pageSize; offset += pageSize) {
    const pointerType = pointerMap.readUInt8(index++ * POINTER_MAP_ENTRY_BYTES);
    if (!BTREE_POINTER_TYPES.includes(pointerType) || !readPage(page, offset)) continue;
    const headerBytes = HEADER_BYTES[page.readUInt8(0)];
    if (headerBytes === undefined) continue;
    // The region lies between the array of two-byte cell pointers and the first cell.
    const start = headerBytes + 2 * page.readUInt16BE(3);
    const end = page.readUInt16BE(5) || 2 ** 16;
    if (start < end && end <= pageSize && page.compare(zeros, start, end, start, end) !== 0)
      ranges.push({ offset: offset + start, length: end - start });
  }
  return ranges;
}
