import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import type { DatabaseSync } from "node:sqlite";
import { setTimeout as sleep } from "node:timers/promises";
import { getErrorMessage, PilcrowError } from "@pilcrow/core";

const LOCK_TIMEOUT_MS = 60_000;
const POLL_INTERVAL_MS = 25;
const SQLITE_BUSY = 5;

/** Runs `action` with an exclusive SQLite lock on `lockFile`, which the kernel releases if the process is killed. */
export async function runWithFileLock<Result>(lockFile: string, action: () => Promise<Result>): Promise<Result> {
  const sqlite = process.getBuiltinModule("node:sqlite");
  let database: DatabaseSync | undefined;
  try {
    try {
      mkdirSync(dirname(lockFile), { recursive: true, mode: 0o700 });
      database = new sqlite.DatabaseSync(lockFile);
      await acquireLock(database);
    } catch (error) {
      throw new PilcrowError(`${lockFile}: cannot be locked (${getErrorMessage(error)})`);
    }
    return await action();
  } finally {
    database?.close();
  }
}

async function acquireLock(database: DatabaseSync): Promise<void> {
  const deadlineMs = performance.now() + LOCK_TIMEOUT_MS;
  for (;;) {
    try {
      return database.exec("BEGIN IMMEDIATE");
    } catch (error) {
      if ((error as { errcode?: number }).errcode !== SQLITE_BUSY || performance.now() > deadlineMs) throw error;
      await sleep(POLL_INTERVAL_MS);
    }
  }
}
