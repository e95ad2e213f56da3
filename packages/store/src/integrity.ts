import { describeIssues, entrySchema, PilcrowError } from "@pilcrow/core";
import { getBlob, hashText } from "./blobs.ts";
import type { Store } from "./store.ts";

/** The number of entries at the end of each session that a partial check reads. */
const TAIL_ENTRY_COUNT = 20;

/** Returns a message for each integrity error. Unless `isFull`, it reads only the end of each session. */
export function checkStore(store: Store, isFull = true): string[] {
  const { db } = store;
  const problems: string[] = [];
  const runCheck = (label: string, findProblem: () => string | undefined): void => {
    try {
      const problem = findProblem();
      if (problem) problems.push(`${label}: ${problem}`);
    } catch (error) {
      if (!(error instanceof PilcrowError)) throw error;
      problems.push(`${label}: ${error.message}`);
    }
  };
  runCheck("SQLite", () => {
    if (!isFull) return undefined;
    const result = db.get<{ integrity_check: string }>("PRAGMA integrity_check(1)")?.integrity_check;
    if (result !== "ok") return result;
    return db.get("PRAGMA foreign_key_check") ? "a row refers to one that is missing" : undefined;
  });
  if (problems.length) return problems;
  // One read transaction, so that concurrent appends and deletions are not reported as corruption.
  db.run("BEGIN");
  try {
    for (const { id } of db.all<{ id: string }>("SELECT id FROM sessions WHERE NOT partial")) {
      runCheck(`session ${id}`, () => findSessionProblem(store, id, isFull));
    }
    const blobs = isFull ? db.all<{ key: number; hash: Buffer }>("SELECT key, hash FROM blobs") : [];
    for (const { key, hash } of blobs) {
      runCheck(`stored text ${key}`, () =>
        hash.equals(hashText(getBlob(db, key))) ? undefined : "its content has changed",
      );
    }
  } finally {
    db.run("ROLLBACK");
  }
  return problems;
}

function findSessionProblem(store: Store, id: string, isFull: boolean): string | undefined {
  const log = store.read(id);
  const after = isFull ? 0 : Math.max(0, log.info.entries - TAIL_ENTRY_COUNT);
  let expectedId = after + 1;
  for (const entry of log.entries({ after })) {
    if (entry.id !== expectedId) break;
    const parsed = entrySchema.safeParse(entry);
    if (!parsed.success) return `item ${entry.id}: ${describeIssues(parsed.error)}`;
    expectedId++;
  }
  return expectedId <= log.info.entries ? `item ${expectedId} is missing` : undefined;
}
