// Splits a long write into short transactions, between which other processes can take the write lock.
import { type Database, sleepSync } from "./database.ts";
import { isDiskFull } from "./failures.ts";
import { releaseReserve } from "./reserve.ts";

/** The maximum fits the page cache, so that pages which the vacuum truncates are never written. */
const BATCH_BYTES = { max: 1536 * 1024, initial: 512 * 1024, min: 4096 };
/** Batches grow beyond the initial size only within this time. Every batch also costs a checkpoint, which waits for the disk three times. */
const TARGET_BATCH_MS = 15;
/** SQLite's busy handler sleeps for at most this much longer than it has already waited. */
const BUSY_HANDLER_MARGIN_MS = 2;

/** Runs `action` in a transaction of `db`, then leaves the write lock free long enough for a waiting writer to retry. */
export function runYieldingTransaction<Value>(db: Database, action: () => Value, whileUnlocked?: () => void): Value {
  let lockedAt = 0;
  const value = db.transaction(() => {
    lockedAt = performance.now();
    return action();
  });
  const unlockedAt = performance.now();
  whileUnlocked?.();
  if (!db.isInMemory) sleepSync(unlockedAt - lockedAt + BUSY_HANDLER_MARGIN_MS - (performance.now() - unlockedAt));
  return value;
}

function getNextBatchBytes(bytes: number, elapsedMs: number): number {
  const targetBytes = Math.max(BATCH_BYTES.initial, (bytes * TARGET_BATCH_MS) / elapsedMs);
  return Math.min(BATCH_BYTES.max, bytes * 2, targetBytes);
}

/**
 * Calls `deleteRows` until it returns false, and returns the freed pages to the file system. Each call runs in its own
 * transaction and should delete about `maxBytes`. On a full disk, the reserve is released and `maxBytes` is reduced.
 */
export function deleteInBatches(db: Database, deleteRows: (maxBytes: number) => boolean): void {
  const pageSize = db.getPragma("page_size");
  const secureDelete = db.getPragma("secure_delete");
  const tempStore = db.getPragma("temp_store");
  let maxBytes = BATCH_BYTES.initial;
  let batchMs = 0;
  const runBatch = (): boolean => {
    const start = performance.now();
    const hasMoreWork = db.getPragma("freelist_count") > 0 || deleteRows(maxBytes);
    db.exec(`PRAGMA incremental_vacuum(${Math.ceil((2 * maxBytes) / pageSize)})`);
    batchMs = performance.now() - start;
    return hasMoreWork || db.getPragma("freelist_count") > 0;
  };
  // Otherwise SQLite copies each changed page, with the text being deleted, to a statement journal in a temporary file.
  db.exec("PRAGMA temp_store = MEMORY");
  try {
    for (let hasMoreWork = true; hasMoreWork;) {
      try {
        hasMoreWork = runYieldingTransaction(db, runBatch, () => db.checkpoint("PASSIVE"));
        maxBytes = getNextBatchBytes(maxBytes, batchMs);
      } catch (error) {
        if (!isDiskFull(error) || maxBytes === BATCH_BYTES.min) throw error;
        releaseReserve(db.path);
        db.checkpoint("PASSIVE");
        maxBytes = Math.max(BATCH_BYTES.min, maxBytes / 4);
        // Zeroing a large blob needs its size in the write-ahead log. The vacuum overwrites or truncates its pages.
        if (maxBytes === BATCH_BYTES.min) db.exec("PRAGMA secure_delete = FAST");
      }
    }
  } finally {
    db.exec(`PRAGMA secure_delete = ${secureDelete}; PRAGMA temp_store = ${tempStore}`);
  }
}
