import { PilcrowError } from "@pilcrow/core";
import Sqlite from "better-sqlite3";
import { isBusy, isDiskFull, toStoreError } from "./failures.ts";
import { createPrivateFile, getFileIdentity, isOnNetworkDisk } from "./files.ts";
import { MIGRATIONS } from "./migrations.ts";
import { allocateReserve, shrinkReserve } from "./reserve.ts";

export const IN_MEMORY = ":memory:";
const BUSY_TIMEOUT_MS = 60_000;
/** How long a truncating checkpoint waits for other connections. It holds the write lock while it waits for readers. */
const CHECKPOINT_TIMEOUT_MS = 10;
const CACHE_KB = 2000;
const WAL_SIZE_LIMIT_BYTES = 16 * 1024 * 1024;

export function sleepSync(ms: number): void {
  if (ms > 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

/** Opens the database at `path`. On a full disk, it takes the space for SQLite's temporary files and migrations from the reserve. */
export function openDatabase(path: string): Database {
  for (;;) {
    try {
      return new Database(path);
    } catch (error) {
      if (!isDiskFull(error) || !shrinkReserve(path)) throw error;
    }
  }
}

/** A SQLite connection that caches prepared statements and converts failures to user-facing errors. */
export class Database {
  readonly path: string;
  readonly #sqlite: Sqlite.Database;
  readonly #fileIdentity: string | undefined;
  readonly #statements = new Map<string, Sqlite.Statement>();

  constructor(path: string, migrations: readonly string[] = MIGRATIONS) {
    this.path = path;
    this.#sqlite = this.runWithStoreErrors(() => {
      if (path !== IN_MEMORY) createPrivateFile(path);
      return new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
    });
    this.#fileIdentity = getFileIdentity(path);
    try {
      this.#initializeSchema(migrations);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  get isInMemory(): boolean {
    return this.path === IN_MEMORY;
  }

  /** Returns true if `path` no longer names the file that this connection writes to. */
  isDetached(): boolean {
    return !this.isInMemory && getFileIdentity(this.path) !== this.#fileIdentity;
  }

  get<Row>(sql: string, ...values: unknown[]): Row | undefined {
    return this.runWithStoreErrors(() => this.#getStatement(sql).get(...values) as Row | undefined);
  }

  all<Row>(sql: string, ...values: unknown[]): Row[] {
    return this.runWithStoreErrors(() => this.#getStatement(sql).all(...values) as Row[]);
  }

  run(sql: string, ...values: unknown[]): Sqlite.RunResult {
    return this.runWithStoreErrors(() => this.#getStatement(sql).run(...values));
  }

  exec(sql: string): void {
    this.runWithStoreErrors(() => this.#sqlite.exec(sql));
  }

  /** Returns the value of the numeric pragma `name`. */
  getPragma(name: string): number {
    return this.get<Record<string, number>>(`PRAGMA ${name}`)?.[name] ?? 0;
  }

  /** Copies the write-ahead log into the main file. Returns false if another connection prevented any of it. */
  checkpoint(mode: "PASSIVE" | "TRUNCATE"): boolean {
    this.exec(`PRAGMA busy_timeout = ${CHECKPOINT_TIMEOUT_MS}`);
    try {
      const result = this.get<{ busy: number; log: number; checkpointed: number }>(`PRAGMA wal_checkpoint(${mode})`);
      return result?.busy === 0 && result.log === result.checkpointed;
    } finally {
      this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  allocateReserve(): void {
    if (this.isInMemory) return;
    allocateReserve(
      this.path,
      (length) => this.get<{ bytes: Buffer }>("SELECT randomblob(?) AS bytes", length)?.bytes ?? Buffer.alloc(length),
    );
  }

  /** Runs `action` in an immediate transaction. Upgrading a read transaction later would fail without waiting for the lock. */
  transaction<Value>(action: () => Value): Value {
    if (this.#sqlite.inTransaction) return action();
    this.run("BEGIN IMMEDIATE");
    try {
      const value = action();
      this.run("COMMIT");
      return value;
    } finally {
      if (this.#sqlite.inTransaction) this.run("ROLLBACK");
    }
  }

  runWithStoreErrors<Value>(action: () => Value): Value {
    try {
      return action();
    } catch (error) {
      throw toStoreError(error, this.path);
    }
  }

  close(): void {
    this.#sqlite.close();
  }

  #getStatement(sql: string): Sqlite.Statement {
    return this.#statements.getOrInsertComputed(sql, () => this.#sqlite.prepare(sql));
  }

  #initializeSchema(migrations: readonly string[]): void {
    const storedVersion = this.#readVersion(migrations.length);
    if (storedVersion === 0) this.#execWithRetry("PRAGMA auto_vacuum = INCREMENTAL");
    if (this.isInMemory) this.exec("PRAGMA temp_store = MEMORY");
    // WAL needs shared memory, which is not available between machines on a network file system.
    else
      this.#execWithRetry(
        `PRAGMA journal_mode = ${this.runWithStoreErrors(() => isOnNetworkDisk(this.path)) ? "DELETE" : "WAL"}`,
      );
    this.exec(
      `PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA journal_size_limit = ${WAL_SIZE_LIMIT_BYTES}`,
    );
    // The OS caches the file too, and a long session would fill a larger cache with pages that it never reads again.
    this.exec(`PRAGMA cache_size = -${CACHE_KB}`);
    if (storedVersion === migrations.length) return;
    this.transaction(() => {
      for (const migration of migrations.slice(this.#readVersion(migrations.length))) this.exec(migration);
      this.exec(`PRAGMA user_version = ${migrations.length}`);
    });
  }

  #readVersion(latestVersion: number): number {
    const version = this.getPragma("user_version");
    if (version <= latestVersion) return version;
    throw new PilcrowError(
      `The session store ${this.path} was written by a newer Pilcrow (format ${version}; this one reads up to ${latestVersion}). ` +
        "Update Pilcrow, or set PILCROW_HOME to another directory.",
    );
  }

  /** Retries `sql` on SQLITE_BUSY, for pragmas that ignore the busy timeout when another process runs them too. */
  #execWithRetry(sql: string): void {
    const deadline = Date.now() + BUSY_TIMEOUT_MS;
    for (;;) {
      try {
        this.#sqlite.exec(sql);
        return;
      } catch (error) {
        if (!isBusy(error) || Date.now() > deadline) throw toStoreError(error, this.path);
        sleepSync(1 + Math.random() * 10);
      }
    }
  }
}
