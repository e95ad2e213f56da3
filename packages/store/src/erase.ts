// Deletes sessions, erases their text from the database files, and reclaims the space.
import { PilcrowError } from "@pilcrow/core";
import type { Database } from "./database.ts";
import type { SessionInfo } from "./info.ts";
import { SessionBusyError } from "./locks.ts";
import { getMirrorLockName } from "./mirrors.ts";
import type { EntryRecord } from "./records.ts";
import { scrubDatabase } from "./scrub.ts";
import type { Store } from "./store.ts";
import { deleteInBatches } from "./write-batches.ts";

/** The approximate cost of deleting an empty row and its index entries, in bytes of content. */
const ROW_OVERHEAD_BYTES = 500;
const ENTRIES_PER_DELETE = 128;
const DELETE_LAST_ROW_STATEMENTS = [
  { table: "snapshots", order: "through", bytes: "length(data)" },
  { table: "spool", order: "call", bytes: "octet_length(text)" },
].map(
  ({ table, order, bytes }) =>
    `DELETE FROM ${table} WHERE rowid = (SELECT rowid FROM ${table} WHERE session = ? ORDER BY ${order} DESC LIMIT 1)
     RETURNING ${bytes} AS bytes`,
);
const SELECT_LAST_ENTRIES = `SELECT id, bulk, whole,
    octet_length(body) + (SELECT total(length(data)) FROM blobs WHERE key IN (bulk, whole)) AS bytes
  FROM entries WHERE session = ? ORDER BY id DESC LIMIT ${ENTRIES_PER_DELETE}`;
const DELETE_UNUSED_BLOB = `DELETE FROM blobs WHERE key = @key
  AND NOT EXISTS (SELECT 1 FROM entries WHERE bulk = @key) AND NOT EXISTS (SELECT 1 FROM entries WHERE whole = @key)`;

type EntrySize = Pick<EntryRecord, "id" | "bulk" | "whole"> & { bytes: number };

/** A session id with its entry count when it was selected. */
export type SessionVersion = Pick<SessionInfo, "id" | "entries">;

export interface RemovalResult {
  removed: string[];
  /** Not removed because another process has them locked. */
  busy: string[];
  /** Not removed because they gained entries after they were selected. */
  changed: string[];
  freedBytes: number;
  /** Why deleted text may remain in the files, if it does. A later removal erases it. */
  eraseError?: string;
}

/** A session in `expectedEntryCounts` is removed only if it still has that many entries once it is locked. */
export function removeSessions(
  store: Store,
  ids: readonly string[],
  expectedEntryCounts: ReadonlyMap<string, number> = new Map(),
): RemovalResult {
  const { db } = store;
  const getDatabaseBytes = (): number => db.getPragma("page_count") * db.getPragma("page_size");
  const initialBytes = getDatabaseBytes();
  const buildCondition = (id: string): string =>
    expectedEntryCounts.has(id) ? `entries = ${expectedEntryCounts.get(id)}` : "true";
  const removed = ids.filter((id) => deleteSessionIfIdle(store, id, buildCondition(id)));
  const remaining = ids.filter((id) => db.get("SELECT 1 FROM sessions WHERE id = ?", id));
  const changed = remaining.filter((id) =>
    db.get(`SELECT 1 FROM sessions WHERE id = ? AND NOT (${buildCondition(id)})`, id),
  );
  deletePartialSessions(store);
  const eraseError = eraseDeletedText(store);
  return {
    removed,
    busy: remaining.filter((id) => !changed.includes(id)),
    changed,
    freedBytes: Math.max(0, initialBytes - getDatabaseBytes()),
    eraseError,
  };
}

/** Erases the text of deleted rows from the store's files. Returns the reason if that fails. */
function eraseDeletedText({ db }: Store): string | undefined {
  if (db.isInMemory) return undefined;
  try {
    deleteInBatches(db, () => false);
    db.runWithStoreErrors(() => scrubDatabase(db));
    db.allocateReserve();
    return undefined;
  } catch (error) {
    if (error instanceof PilcrowError) return error.message;
    throw error;
  }
}

/** Returns the sessions that have no user message and were last updated before the timestamp `before`. */
export function listEmptySessions({ db }: Store, before: number): SessionVersion[] {
  const sql =
    "SELECT id, entries FROM sessions WHERE title IS NULL AND NOT partial AND source IS NULL AND updated_at < ?";
  return db.all<SessionVersion>(sql, before);
}

/** Deletes the sessions left incomplete by a process that exited during an import or a removal. */
export function deletePartialSessions(store: Store): void {
  for (const { id } of store.db.all<{ id: string }>("SELECT id FROM sessions WHERE partial")) {
    deleteSessionIfIdle(store, id, "partial");
  }
}

/** Deletes session `id` if it can be locked and then satisfies the SQL `condition`. Returns true if it was deleted. */
export function deleteSessionIfIdle({ db, locks }: Store, id: string, condition = "true"): boolean {
  try {
    locks.acquire(id);
  } catch (error) {
    if (error instanceof SessionBusyError) return false;
    throw error;
  }
  try {
    const session = db.get<{ key: number }>(`SELECT key FROM sessions WHERE id = ? AND ${condition}`, id);
    if (!session) return false;
    deleteInBatches(db, (maxBytes) => deleteSessionRows(db, session.key, maxBytes));
    locks.deleteLockFile(id);
    locks.deleteLockFile(getMirrorLockName(id));
    return true;
  } finally {
    locks.release(id);
  }
}

/** Deletes about `maxBytes` of the rows of `session`, and then the session itself. Returns true if rows remain. */
function deleteSessionRows(db: Database, session: number, maxBytes: number): boolean {
  db.run("UPDATE sessions SET partial = 1 WHERE key = ?", session);
  let deletedBytes = 0;
  for (const sql of DELETE_LAST_ROW_STATEMENTS) {
    for (let row = db.get<{ bytes: number }>(sql, session); row; row = db.get(sql, session)) {
      deletedBytes += ROW_OVERHEAD_BYTES + row.bytes;
      if (deletedBytes >= maxBytes) return true;
    }
  }
  while (deletedBytes < maxBytes) {
    const entryBytes = deleteLastEntries(db, session, maxBytes - deletedBytes);
    if (entryBytes === 0) {
      db.run("DELETE FROM sessions WHERE key = ?", session);
      return false;
    }
    deletedBytes += entryBytes;
  }
  return true;
}

/**
 * Deletes up to about `maxBytes` of the last entries of `session`, with their filters and unused blobs, and returns their
 * size. Those rows are nearest the end of the file, and the vacuum would move any that were left there again and again.
 */
function deleteLastEntries(db: Database, session: number, maxBytes: number): number {
  const blobKeys: number[] = [];
  let firstId = 0;
  let totalBytes = 0;
  for (const { id, bulk, whole, bytes } of db.all<EntrySize>(SELECT_LAST_ENTRIES, session)) {
    firstId = id;
    blobKeys.push(...[bulk, whole].filter((key) => key !== null));
    totalBytes += ROW_OVERHEAD_BYTES + bytes;
    if (totalBytes >= maxBytes) break;
  }
  db.run("DELETE FROM entries WHERE session = ? AND id >= ?", session, firstId);
  db.run("DELETE FROM sieves WHERE session = ? AND through >= ?", session, firstId);
  db.run("DELETE FROM word_filters WHERE session = ? AND through >= ?", session, firstId);
  for (const key of blobKeys) db.run(DELETE_UNUSED_BLOB, { key });
  return totalBytes;
}
