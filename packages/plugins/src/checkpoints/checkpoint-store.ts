// Reads and writes one project's checkpoints. Several processes may share them.
import { hash } from "node:crypto";
import { constants, zstdCompressSync, zstdDecompressSync } from "node:zlib";
import { PilcrowError } from "@pilcrow/core";
import type Sqlite from "better-sqlite3";
import { openDatabase } from "./database.ts";
import type { FileChange } from "./file-state.ts";
import { MB } from "./limits.ts";

const MIN_COMPRESSED_BYTES = 512;
const COMPRESSION_OPTIONS = { params: { [constants.ZSTD_c_compressionLevel]: 1 } };
const MAX_BATCH_BYTES = 2 * MB;

/** The changes between two checkpoints. */
export interface Delta {
  session: string;
  /** The log entry of the prompt or rewind that made the changes. */
  id: number;
  /** The last log entry before the second checkpoint. */
  through: number;
  at: number;
  changes: FileChange[];
}

export interface OpenPrompt {
  session: string;
  id: number;
  /** The root tree of its latest checkpoint. */
  tree: string;
  /** When its process was last known to be alive. */
  activeAt: number;
}

export interface CachedDirectory {
  signature: string;
  tree: string;
}

export const computeHash = (data: Buffer | string): string => hash("sha256", data, "base64url").slice(0, 27);

/** A garbage collection has run since a batch began, and may have deleted objects that the batch refers to. */
export class StaleBatchError extends PilcrowError {
  constructor() {
    super("Another process removed checkpoints during this operation. Try again.");
  }
}

export class CheckpointStore {
  readonly database: Sqlite.Database;
  readonly #statements = new Map<string, Sqlite.Statement>();

  /** Without `path`, nothing outlasts the process. */
  constructor(path?: string) {
    this.database = openDatabase(path);
  }

  prepare<Row>(sql: string): Sqlite.Statement<unknown[], Row> {
    const statement = this.#statements.getOrInsertComputed(sql, () => this.database.prepare(sql));
    return statement as Sqlite.Statement<unknown[], Row>;
  }

  readObject(objectHash: string): Buffer {
    const sql = "SELECT is_compressed AS isCompressed, data FROM objects WHERE hash = ?";
    const row = this.prepare<{ isCompressed: number; data: Buffer }>(sql).get(objectHash);
    const data = row && (row.isCompressed ? zstdDecompressSync(row.data) : row.data);
    if (data && computeHash(data) === objectHash) return data;
    throw new PilcrowError(`Object ${objectHash} in ${this.database.name} is missing or corrupt.`);
  }

  /** Returns the latest listing of each directory, by its relative path. */
  readDirectoryCache(): Map<string, CachedDirectory> {
    const rows = this.prepare<CachedDirectory & { path: string }>("SELECT * FROM directories").all();
    return new Map(rows.map((row) => [row.path, row]));
  }

  /** Returns the deltas of `session`, or of all sessions, oldest first. */
  listDeltas(session?: string, firstId = 0): Delta[] {
    const sql = `SELECT * FROM deltas WHERE ${session ? "session = @session AND" : ""} id >= @firstId ORDER BY rowid`;
    const rows = this.prepare<Omit<Delta, "changes"> & { changes: string }>(sql).all({ session, firstId });
    return rows.map((row) => ({ ...row, changes: JSON.parse(row.changes) }));
  }

  addDelta(delta: Delta): void {
    if (delta.changes.length === 0) return;
    const sql = "INSERT INTO deltas VALUES (@session, @id, @through, @at, @changes)";
    this.prepare(sql).run({ ...delta, changes: JSON.stringify(delta.changes) });
  }

  /** Replaces the changes of a rewind, which has one delta. */
  updateDelta({ session, id, changes }: Delta): void {
    this.prepare("UPDATE deltas SET changes = ? WHERE session = ? AND id = ?").run(
      JSON.stringify(changes),
      session,
      id,
    );
  }

  /** Returns the open prompts of `session`, or of all sessions. */
  listOpenPrompts(session?: string): OpenPrompt[] {
    const sql =
      "SELECT session, id, tree, active_at AS activeAt FROM open_prompts WHERE session = coalesce(?, session)";
    return this.prepare<OpenPrompt>(sql).all(session);
  }

  saveOpenPrompt(prompt: OpenPrompt): void {
    this.prepare("REPLACE INTO open_prompts VALUES (@session, @id, @tree, @activeAt)").run(prompt);
  }

  touchOpenPrompt(session: string, id: number): void {
    this.prepare("UPDATE open_prompts SET active_at = ? WHERE session = ? AND id = ?").run(Date.now(), session, id);
  }

  deleteOpenPrompt(session: string, id: number): void {
    this.prepare("DELETE FROM open_prompts WHERE session = ? AND id = ?").run(session, id);
  }

  /** Gives `fork` the records of the first `entryCount` log entries of `parent`. */
  copySession(parent: string, fork: string, entryCount: number): void {
    const values = { parent, fork, entryCount };
    const source = "WHERE session = @parent AND id <= @entryCount";
    this.runTransaction(() => {
      if (this.listOpenPrompts(fork).length || this.prepare("SELECT 1 FROM deltas WHERE session = ?").get(fork)) return;
      const copyDeltas = `INSERT INTO deltas SELECT @fork, id, through, at, changes FROM deltas ${source} ORDER BY rowid`;
      this.prepare(copyDeltas).run(values);
      this.prepare(`INSERT INTO open_prompts SELECT @fork, id, tree, active_at FROM open_prompts ${source}`).run(
        values,
      );
    });
  }

  getGeneration(): number | undefined {
    return this.prepare<{ number: number }>("SELECT number FROM generation").get()?.number;
  }

  runTransaction<Result>(operation: () => Result): Result {
    return this.database.transaction(operation).immediate();
  }

  close(): void {
    this.database.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }
}

/** Buffers new objects and cache rows, so that the database is never locked while files are read. */
export class WriteBatch {
  readonly #store: CheckpointStore;
  readonly #generation: number | undefined;
  readonly #objects = new Map<string, [isCompressed: number, data: Buffer]>();
  readonly #directories = new Map<string, CachedDirectory>();
  #byteCount = 0;

  constructor(store: CheckpointStore) {
    this.#store = store;
    this.#generation = store.getGeneration();
  }

  /** Returns the hash of `data`, which can be read after the next commit. */
  addObject(data: Buffer): string {
    const objectHash = computeHash(data);
    const isStored = this.#store.prepare("SELECT 1 FROM objects WHERE hash = ?").get(objectHash);
    if (isStored || this.#objects.has(objectHash)) return objectHash;
    const isCompressed = data.length >= MIN_COMPRESSED_BYTES;
    this.#objects.set(objectHash, isCompressed ? [1, zstdCompressSync(data, COMPRESSION_OPTIONS)] : [0, data]);
    this.#byteCount += data.length;
    if (this.#byteCount >= MAX_BATCH_BYTES) this.commit();
    return objectHash;
  }

  cacheDirectory(path: string, directory: CachedDirectory): void {
    this.#directories.set(path, directory);
  }

  /** Writes the buffered rows and runs `operation` in one transaction. Throws `StaleBatchError`. */
  commit(operation?: () => void): void {
    const store = this.#store;
    store.runTransaction(() => {
      if (store.getGeneration() !== this.#generation) throw new StaleBatchError();
      for (const [objectHash, row] of this.#objects)
        store.prepare("INSERT OR IGNORE INTO objects VALUES (?, ?, ?)").run(objectHash, ...row);
      for (const [path, { signature, tree }] of this.#directories)
        store.prepare("REPLACE INTO directories VALUES (?, ?, ?)").run(path, signature, tree);
      operation?.();
    });
    this.#objects.clear();
    this.#directories.clear();
    this.#byteCount = 0;
  }
}
