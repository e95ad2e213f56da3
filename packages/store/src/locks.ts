// A session's writer holds an exclusive lock on an empty SQLite file, which the OS releases when the process exits.
import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { PilcrowError } from "@pilcrow/core";
import Sqlite from "better-sqlite3";
import type { Database } from "./database.ts";
import { isBusy } from "./failures.ts";
import { createPrivateFile } from "./files.ts";

export class SessionBusyError extends PilcrowError {
  constructor(id: string) {
    super(`Session ${id} is in use by another Pilcrow process. Wait for it to end, or go on in a copy: --fork ${id}`);
  }
}

export class Locks {
  readonly #db: Database;
  readonly #heldLocks = new Map<string, Sqlite.Database | undefined>();

  constructor(db: Database) {
    this.#db = db;
  }

  acquire(id: string): void {
    if (this.#heldLocks.has(id)) throw new SessionBusyError(id);
    this.#heldLocks.set(id, this.#db.isInMemory ? undefined : this.#db.runWithStoreErrors(() => this.#lockFile(id)));
  }

  release(id: string): void {
    this.#heldLocks.get(id)?.close();
    this.#heldLocks.delete(id);
  }

  /** Deletes the lock file. Only for a deleted session: a new file of the same name would allow a second writer. */
  deleteLockFile(id: string): void {
    this.release(id);
    if (!this.#db.isInMemory) rmSync(this.#getLockPath(id), { force: true });
  }

  #getLockPath(id: string): string {
    return join(dirname(this.#db.path), "locks", id);
  }

  #lockFile(id: string): Sqlite.Database {
    createPrivateFile(this.#getLockPath(id));
    // The short timeout resolves a race between two processes that lock at the same time.
    const file = new Sqlite(this.#getLockPath(id), { timeout: 100 });
    try {
      return file.exec("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE");
    } catch (error) {
      file.close();
      throw isBusy(error) ? new SessionBusyError(id) : error;
    }
  }
}
