// Opens the SQLite file that holds one project's checkpoints.
import { hash } from "node:crypto";
import { join } from "node:path";
import { PilcrowError } from "@pilcrow/core";
import { createPrivateFile, isOnNetworkDisk } from "@pilcrow/store";
import Sqlite from "better-sqlite3";

const FORMAT = 1;
const BUSY_TIMEOUT_MS = 60_000;
const SCHEMA = `
  -- File contents and directory listings, addressed by hash.
  CREATE TABLE objects (hash TEXT NOT NULL UNIQUE, is_compressed INTEGER NOT NULL, data BLOB NOT NULL);
  -- The latest listing of each directory, with a hash of its children's metadata.
  CREATE TABLE directories (path TEXT PRIMARY KEY, signature TEXT NOT NULL, tree TEXT NOT NULL) WITHOUT ROWID;
  -- The latest checkpoint of each prompt that has not ended.
  CREATE TABLE open_prompts (
    session TEXT NOT NULL, id INTEGER NOT NULL, tree TEXT NOT NULL, active_at INTEGER NOT NULL, PRIMARY KEY (session, id)
  );
  -- The changes between two checkpoints of prompt or rewind "id". "through" is the last log entry before the second.
  CREATE TABLE deltas (
    session TEXT NOT NULL, id INTEGER NOT NULL, through INTEGER NOT NULL, at INTEGER NOT NULL, changes TEXT NOT NULL
  );
  CREATE INDEX deltas_by_session ON deltas (session, id);
  -- Incremented by each garbage collection.
  CREATE TABLE generation (number INTEGER NOT NULL);
  INSERT INTO generation VALUES (0);
  PRAGMA user_version = ${FORMAT};`;

export const getCheckpointDirectory = (home: string): string => join(home, "checkpoints");

export const getDatabasePath = (home: string, cwd: string): string =>
  join(getCheckpointDirectory(home), `${hash("sha256", cwd).slice(0, 32)}.db`);

/** Without `path`, the database is an unlinked temporary file. */
export function openDatabase(path?: string): Sqlite.Database {
  if (path) createPrivateFile(path);
  const database = new Sqlite(path ?? "", { timeout: BUSY_TIMEOUT_MS });
  try {
    const readFormat = (): number => Number(database.pragma("user_version", { simple: true }));
    if (readFormat() > FORMAT) throw new PilcrowError(`${path} was written by a newer version of Pilcrow.`);
    if (readFormat() === 0) {
      // An empty database has nothing to lose, and each fsync would delay the first tool call.
      database.pragma("synchronous = OFF");
      database.transaction(() => readFormat() === 0 && database.exec(SCHEMA)).immediate();
    }
    if (path && !isOnNetworkDisk(path)) enableWriteAheadLog(database);
    database.pragma("synchronous = NORMAL");
    database.pragma("cache_size = -2000");
    database.pragma(`journal_size_limit = ${4 * 1024 * 1024}`);
    return database;
  } catch (error) {
    database.close();
    throw error;
  }
}

function enableWriteAheadLog(database: Sqlite.Database): void {
  try {
    database.pragma("journal_mode = WAL");
  } catch (error) {
    // This pragma ignores the busy timeout. The mode is persistent, so the competing process or a later one sets it.
    if (!(error instanceof Sqlite.SqliteError && error.code.startsWith("SQLITE_BUSY"))) throw error;
  }
}
