import { join, resolve } from "node:path";
import { type EntryOf, UsageError } from "@pilcrow/core";
import { Database, IN_MEMORY, openDatabase } from "./database.ts";
import { type InfoRecord, SELECT_INFO, type SessionInfo, toSessionInfo } from "./info.ts";
import { Locks } from "./locks.ts";
import { SessionReader } from "./reader.ts";
import { type EntryRecord, RECORD_COLUMNS, toEntry } from "./records.ts";
import { SessionLog } from "./session-log.ts";

const NEW_ID = "lower(hex(randomblob(6)))";
const LISTED = "title IS NOT NULL AND NOT partial";
const NEWEST_FIRST = "ORDER BY updated_at DESC, key DESC";
const MAX_LISTED_CANDIDATES = 5;

export const openStore = (home: string): Store => new Store(openDatabase(join(resolve(home), "sessions.db")));

/** Opens an in-memory store, whose content is discarded on `close`. */
export const openMemoryStore = (): Store => new Store(new Database(IN_MEMORY));

export class Store {
  /** For this package's own modules. */
  readonly db: Database;
  readonly locks: Locks;
  readonly #writers = new Set<SessionLog>();

  constructor(db: Database) {
    this.db = db;
    this.locks = new Locks(db);
  }

  create({ cwd, name = "" }: { cwd: string; name?: string }): SessionLog {
    return this.#openWriter(this.#insertSession(cwd, name));
  }

  /** Creates a session that is not listed until its `partial` flag is cleared. It gets `id` if that is unused. */
  createPartial(cwd: string, id?: string): SessionLog {
    // Locked before the commit, or another process could delete it as an incomplete import.
    return this.db.transaction(() => {
      const key = this.#insertSession(cwd, "");
      this.db.run("UPDATE sessions SET partial = 1 WHERE key = ?", key);
      if (id) this.db.run("UPDATE OR IGNORE sessions SET id = ? WHERE key = ?", id, key);
      return this.#openWriter(key);
    });
  }

  /** Locks session `id` for writing, or throws `SessionBusyError`. */
  open(id: string): SessionLog {
    return this.#openWriter(this.#getSessionKey(id));
  }

  read(id: string): SessionReader {
    return new SessionReader(this.db, this.#getSessionKey(id));
  }

  /** Creates an independent copy of session `id` with the same entry ids, up to entry `through` if given. */
  fork(id: string, { cwd, through }: { cwd: string; through?: number }): SessionLog {
    const { db } = this;
    const key = db.transaction(() => {
      const parent = this.read(id);
      const { entries, title } = parent.info;
      const last = Math.max(0, Math.min(through ?? entries, entries));
      const [setup] = parent.entries({ types: ["setup"], through: last, newestFirst: true });
      const [prompt] = parent.entries({ types: ["user"], through: last });
      const copy = { from: this.#getSessionKey(id), to: this.#insertSession(cwd, ""), last };
      const copyRows = (table: string, columns: string, condition: string) =>
        db.run(
          `INSERT INTO ${table} SELECT @to, ${columns} FROM ${table} WHERE session = @from AND ${condition}`,
          copy,
        );
      copyRows("entries", RECORD_COLUMNS, "id <= @last ORDER BY id");
      copyRows("snapshots", "through, packed, data", "through <= @last ORDER BY through DESC LIMIT 1");
      copyRows("sieves", "after, through, bits", "through <= @last");
      copyRows("word_filters", "through, bits", "through <= @last");
      if (last === entries) copyRows("spool", "call, text", "true ORDER BY rowid");
      db.run(
        `UPDATE sessions SET parent = @id, entries = @last, inherited = @last, title = @title, model = @model, mode = @mode,
           cost = (SELECT total(body ->> '$.usage.cost') FROM entries WHERE session = @to)
         WHERE key = @to`,
        { ...copy, id, title: prompt && title, model: setup?.model, mode: setup?.mode },
      );
      return copy.to;
    });
    return this.#openWriter(key);
  }

  /** Finds a session by id, then name, then id prefix. Among several matches, those of project `cwd` take precedence. */
  find(idOrPrefixOrName: string, cwd?: string): SessionInfo {
    const text = idOrPrefixOrName.trim();
    const conditions = [
      "id = lower(@text) AND NOT partial",
      `name = @text AND ${LISTED}`,
      `name = @text COLLATE NOCASE AND ${LISTED}`,
      `@text <> '' AND instr(id, lower(@text)) = 1 AND ${LISTED}`,
    ];
    for (const condition of conditions) {
      const matches = this.#selectSessions(`${condition} ${NEWEST_FIRST}`, { text });
      const projectMatches = matches.filter((info) => info.cwd === cwd);
      const candidates = projectMatches.length ? projectMatches : matches;
      if (candidates.length > 1) {
        const lines = candidates
          .slice(0, MAX_LISTED_CANDIDATES)
          .map(({ id, title }) => `\n  ${id}  ${title.slice(0, 60)}`);
        throw new UsageError(`"${text}" matches ${candidates.length} sessions. Specify one by id:${lines.join("")}`);
      }
      if (candidates[0]) return candidates[0];
    }
    throw createNoSessionError(text);
  }

  findLatest(cwd: string): SessionInfo | undefined {
    return this.list({ cwd, limit: 1 })[0];
  }

  /** Returns the sessions that have a user message, most recently used first. */
  list({ cwd, limit = -1 }: { cwd?: string; limit?: number } = {}): SessionInfo[] {
    const selectKeys = `SELECT key FROM sessions WHERE ${LISTED} ${cwd === undefined ? "" : "AND cwd = @cwd"}`;
    return this.#selectSessions(`key IN (${selectKeys} ${NEWEST_FIRST} LIMIT @limit) ${NEWEST_FIRST}`, { cwd, limit });
  }

  /** Returns the context limit entries for `model` from all sessions since the timestamp `sinceMs`, oldest first. */
  listRecentLimits(model: string, sinceMs: number): EntryOf<"limit">[] {
    const sql = `SELECT ${RECORD_COLUMNS} FROM entries INDEXED BY limits_by_time
      WHERE type = 'limit' AND at >= ? AND body ->> '$.model' = ? ORDER BY at`;
    return this.db.all<EntryRecord>(sql, sinceMs, model).map((record) => toEntry(this.db, record) as EntryOf<"limit">);
  }

  close(): void {
    for (const log of this.#writers) log.close();
    this.db.close();
  }

  #selectSessions(condition: string, values: object): SessionInfo[] {
    return this.db.all<InfoRecord>(`${SELECT_INFO} WHERE ${condition}`, values).map(toSessionInfo);
  }

  #getSessionKey(id: string): number {
    const row = this.db.get<{ key: number }>("SELECT key FROM sessions WHERE id = ? AND NOT partial", id);
    if (!row) throw createNoSessionError(id);
    return row.key;
  }

  #insertSession(cwd: string, name: string): number {
    const { lastInsertRowid } = this.db.run(
      `INSERT INTO sessions (id, cwd, name, created_at, updated_at) VALUES (${NEW_ID}, @cwd, nullif(@name, ''), @now, @now)`,
      { cwd, name: name.trim(), now: Date.now() },
    );
    return Number(lastInsertRowid);
  }

  #openWriter(key: number): SessionLog {
    const { id } = new SessionReader(this.db, key).info;
    this.locks.acquire(id);
    try {
      const log: SessionLog = new SessionLog(this.db, key, () => {
        this.#writers.delete(log);
        this.locks.release(id);
      });
      this.#writers.add(log);
      return log;
    } catch (error) {
      this.locks.release(id);
      throw error;
    }
  }
}

const createNoSessionError = (text: string): UsageError =>
  new UsageError(`There is no session "${text}". See: pilcrow sessions list --all`);
