import {
  type Entry,
  type Log,
  oneLine,
  PilcrowError,
  type Row,
  type Snapshot,
  splitUserMessage,
  sum,
  unwrapEntry,
} from "@pilcrow/core";
import { compressText } from "./blobs.ts";
import { BLOOM_FILTER_CHARS, buildBloomFilter } from "./bloom-filter.ts";
import { foldCase } from "./case-fold.ts";
import type { Database } from "./database.ts";
import { getFullRowText } from "./matcher.ts";
import { SessionReader } from "./reader.ts";
import { insertRow } from "./records.ts";
import { buildWordFilter } from "./word-filter.ts";

const MAX_SNAPSHOTS = 3;
const TITLE_BYTES = 200;
const DELETE_SPOOLED = "DELETE FROM spool WHERE session = ? AND call IN (SELECT value FROM json_each(?))";

function formatTitle(promptText: string): string {
  const { typedText, fileNames } = splitUserMessage(promptText);
  return oneLine(typedText.trimStart() || fileNames.join(", "), TITLE_BYTES);
}

/** A writable session, locked by this process until `close`. */
export class SessionLog extends SessionReader implements Log {
  #onClose: (() => void) | undefined;
  #lastId: number;
  /** The texts of the latest entries, which no Bloom filter covers yet. */
  #unindexedTexts: string[];
  #unindexedChars: number;

  constructor(db: Database, key: number, onClose: () => void) {
    super(db, key);
    this.#onClose = onClose;
    this.#lastId = this.info.entries;
    this.#unindexedTexts = Array.from(this.rows({ after: this.getLastIndexedId() }), getFullRowText);
    this.#unindexedChars = sum(this.#unindexedTexts.map(({ length }) => length));
  }

  append(rows: readonly Row[]): void {
    const entries = rows.map(({ entry }) => entry);
    const outOfOrderEntry = entries.find(({ id }, index) => id !== this.#lastId + 1 + index);
    if (outOfOrderEntry)
      throw new Error(`Entry ${outOfOrderEntry.id} is out of order: the log ends at ${this.#lastId}.`);
    if (rows.length === 0) return;
    this.#runWriteTransaction(() => {
      for (const row of rows) insertRow(this.db, this.key, row);
      const callIds = entries.flatMap((entry) => (entry.type === "result" ? entry.callId : []));
      if (callIds.length) this.db.run(DELETE_SPOOLED, this.key, JSON.stringify(callIds));
      this.#updateSessionRow(entries);
    });
    for (const text of rows.map(getFullRowText)) {
      this.#lastId++;
      this.#unindexedTexts.push(text);
      this.#unindexedChars += text.length;
      if (this.#unindexedChars >= BLOOM_FILTER_CHARS) this.#writeBloomFilter();
    }
  }

  saveSnapshot({ through, data }: Snapshot): void {
    const saved = { key: this.key, through, ...compressText(data) };
    this.#runWriteTransaction(() => {
      this.db.run("INSERT OR REPLACE INTO snapshots VALUES (@key, @through, @packed, @data)", saved);
      this.db.run(
        `DELETE FROM snapshots WHERE session = @key AND through NOT IN
         (SELECT through FROM snapshots WHERE session = @key ORDER BY through DESC LIMIT ${MAX_SNAPSHOTS})`,
        { key: this.key },
      );
    });
  }

  spool(callId: string, text: string): void {
    this.#runWriteTransaction(() => this.db.run("INSERT INTO spool VALUES (?, ?, ?)", this.key, callId, text));
  }

  /** Discards output that was spooled under a `key` that no result has as its call id. */
  discardSpooled(key: string): void {
    this.#runWriteTransaction(() => this.db.run("DELETE FROM spool WHERE session = ? AND call = ?", this.key, key));
  }

  spooled(callId: string): string {
    const sql = "SELECT text FROM spool WHERE session = ? AND call = ? ORDER BY rowid";
    return this.db
      .all<{ text: string }>(sql, this.key, callId)
      .map(({ text }) => text)
      .join("");
  }

  /** Returns true if the store's file was deleted or replaced, so that no later process will find appended entries. */
  isStoreDetached(): boolean {
    return this.db.isDetached();
  }

  /** Sets the session name. An empty `name` clears it. */
  rename(name: string): void {
    this.#runWriteTransaction(() =>
      this.db.run("UPDATE sessions SET name = nullif(?, '') WHERE key = ?", name.trim(), this.key),
    );
  }

  close(): void {
    if (!this.#onClose) return;
    if (this.#unindexedTexts.length) this.#writeBloomFilter();
    this.#onClose();
    this.#onClose = undefined;
  }

  #runWriteTransaction(action: () => void): void {
    if (!this.#onClose) throw new Error("The session is closed.");
    this.db.transaction(action);
  }

  /** Updates the `sessions` row with the count, cost, title, model and mode from `entries`. */
  #updateSessionRow(entries: readonly Entry[]): void {
    const prompt = entries.find((entry) => entry.type === "user");
    const setup = entries.findLast((entry) => entry.type === "setup");
    this.db.run(
      `UPDATE sessions SET entries = entries + ?, updated_at = ?, cost = cost + ?,
         title = coalesce(title, ?), model = coalesce(?, model), mode = coalesce(?, mode) WHERE key = ?`,
      entries.length,
      entries.at(-1)?.at,
      sum(entries.map(unwrapEntry).map((entry) => ("usage" in entry && entry.usage.cost) || 0)),
      prompt && formatTitle(prompt.text),
      setup?.model,
      setup?.mode,
      this.key,
    );
  }

  #writeBloomFilter(): void {
    const after = this.#lastId - this.#unindexedTexts.length;
    const foldedTexts = foldCase(this.#unindexedTexts);
    const bits = buildBloomFilter(foldedTexts);
    const wordBits = buildWordFilter(foldedTexts);
    try {
      this.db.transaction(() => {
        this.db.run("INSERT INTO sieves VALUES (?, ?, ?, ?)", this.key, after, this.#lastId, bits);
        this.db.run("INSERT INTO word_filters VALUES (?, ?, ?)", this.key, this.#lastId, wordBits);
      });
      this.#unindexedTexts = [];
      this.#unindexedChars = 0;
      this.db.allocateReserve();
    } catch (error) {
      // The entries are committed, and are searched by a full scan until a filter can be written.
      if (!(error instanceof PilcrowError)) throw error;
    }
  }
}
