// A file that holds disk space for the store. It is released when the disk is full, so that sessions can still be removed.
import { rmSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Enough for the write-ahead log of a reduced batch of deletions. */
const RESERVE_BYTES = 512 * 1024;
/** Enough for the shared-memory file that SQLite creates when the store is opened. */
const RELEASE_STEP_BYTES = 64 * 1024;

const getReservePath = (storePath: string): string => join(dirname(storePath), "sessions.reserve");
const getReserveBytes = (storePath: string): number =>
  statSync(getReservePath(storePath), { throwIfNoEntry: false })?.size ?? 0;

/** Grows the reserve of the store at `storePath` to its full size, as far as the disk allows. */
export function allocateReserve(storePath: string, createRandomBytes: (length: number) => Uint8Array): void {
  try {
    const missingBytes = RESERVE_BYTES - getReserveBytes(storePath);
    // Random bytes, since a compressing file system allocates no space for zeros.
    if (missingBytes > 0)
      writeFileSync(getReservePath(storePath), createRandomBytes(missingBytes), { flag: "a", mode: 0o600 });
  } catch {
    // The next call retries.
  }
}

/** Releases enough of the reserve to open the store. Returns false if there is nothing to release. */
export function shrinkReserve(storePath: string): boolean {
  const bytes = getReserveBytes(storePath);
  if (bytes > 0) truncateSync(getReservePath(storePath), Math.max(0, bytes - RELEASE_STEP_BYTES));
  return bytes > 0;
}

export const releaseReserve = (storePath: string): void => rmSync(getReservePath(storePath), { force: true });
