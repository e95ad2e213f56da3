import {
  type Entry,
  type EntryOf,
  type EntryQuery,
  type LogReader,
  type Match,
  type Row,
  type SearchQuery,
  type Snapshot,
  UsageError,
} from "@pilcrow/core";
import { type CompressedText, decompressText, getBlob } from "./blobs.ts";
import type { Database } from "./database.ts";
import { type InfoRecord, SELECT_INFO, type SessionInfo, toSessionInfo } from "./info.ts";
import { createMatcher, type EntryWithText, getFullRowText, type Matcher } from "./matcher.ts";
import { type EntryRecord, hasTextInBody, RECORD_COLUMNS, toEntry, toRow, toSerializedRow } from "./records.ts";

/** The page size doubles from `initial` to `max`, so that reading one entry and reading all are both efficient. */
const PAGE_SIZE = { initial: 8, max: 256 };
/** The most adjacent candidate ranges and characters that a search matches, and entries that it reads, in one batch. */
const SEARCH_BATCH = { ranges: 8, entries: 1024, chars: 1_000_000 };
const FILTERS_PER_PAGE = 64;
const SELECT_FILTERS = `SELECT after, through FROM sieves WHERE session = ? AND through <= ? AND through > ?
  ORDER BY through DESC LIMIT ${FILTERS_PER_PAGE}`;
const MAX_ENTRY_ID = Number.MAX_SAFE_INTEGER;

interface Range {
  after: number;
  through: number;
}

interface RecordQuery<Type extends Entry["type"] = Entry["type"]> extends EntryQuery<Type> {
  /** Skips the entries whose JSON matches none of these LIKE patterns. An entry with a blob is never skipped. */
  bodyPatterns?: readonly string[];
}

export class SessionReader implements LogReader {
  protected readonly db: Database;
  /** The row key of the session, for this package's own modules. */
  readonly key: number;

  constructor(db: Database, key: number) {
    this.db = db;
    this.key = key;
  }

  get info(): SessionInfo {
    const record = this.db.get<InfoRecord>(`${SELECT_INFO} WHERE key = ?`, this.key);
    if (!record) throw new UsageError("The session has been removed.");
    return toSessionInfo(record);
  }

  get(id: number): Entry | undefined {
    const record = this.#readRecord(id);
    return record && toEntry(this.db, record);
  }

  getFullText(id: number): string | undefined {
    const record = this.#readRecord(id);
    if (!record) return undefined;
    return record.whole === null ? getFullRowText(toRow(this.db, record)) : getBlob(this.db, record.whole);
  }

  *entries<Type extends Entry["type"]>(query: RecordQuery<Type> = {}): IterableIterator<EntryOf<Type>> {
    for (const record of this.#readRecords(query)) yield toEntry(this.db, record) as EntryOf<Type>;
  }

  /** Yields entries with their untruncated texts. */
  *rows(query: RecordQuery = {}): IterableIterator<Row> {
    for (const record of this.#readRecords(query)) yield toRow(this.db, record);
  }

  /** Yields the result of `serializeRow` for each of `rows(query)`, several times as fast. */
  *serializedRows(query: EntryQuery = {}): IterableIterator<string> {
    const columns = `${RECORD_COLUMNS}, json_valid(body) AS isValidJson`;
    for (const record of this.#readRecords<EntryRecord & { isValidJson: number }>(query, columns))
      yield toSerializedRow(this.db, record);
  }

  /** Returns the number of entries of `type` in the range, without reading them. */
  countEntries(type: Entry["type"], { after, through }: Range): number {
    const sql = "SELECT count(*) AS count FROM entries WHERE session = ? AND type = ? AND id > ? AND id <= ?";
    return this.db.get<{ count: number }>(sql, this.key, type, after, through)?.count ?? 0;
  }

  search(query: SearchQuery): IterableIterator<Match> {
    return this.findMatches(query, createMatcher(query));
  }

  /** Like `search`, with a matcher that several sessions can share. */
  *findMatches(query: SearchQuery, { bodyPatterns, bodyRegex, mayMatch, match }: Matcher): IterableIterator<Match> {
    const through = (query.before ?? MAX_ENTRY_ID) - 1;
    // Statement overhead dominates a search of many sessions, so the range is queried only for a window.
    const range =
      query.window === undefined ? { after: 0, through } : this.#resolveRange({ window: query.window, through });
    for (const part of mergeAdjacentRanges(this.#findCandidateRanges(range, mayMatch))) {
      let batch: EntryWithText[] = [];
      let chars = 0;
      for (const record of this.#readRecordsInReverse(part, bodyPatterns)) {
        if (bodyRegex && hasTextInBody(record) && !bodyRegex.test(record.body)) continue;
        const row = toRow(this.db, record);
        const text = getFullRowText(row);
        batch.push({ entry: row.entry, text });
        chars += text.length;
        if (chars < SEARCH_BATCH.chars) continue;
        yield* match(batch);
        [batch, chars] = [[], 0];
      }
      yield* match(batch);
    }
  }

  snapshot(through: number = MAX_ENTRY_ID): Snapshot | undefined {
    const saved = this.db.get<CompressedText & { through: number }>(
      "SELECT through, packed, data FROM snapshots WHERE session = ? AND through <= ? ORDER BY through DESC LIMIT 1",
      this.key,
      through,
    );
    return saved && { through: saved.through, data: this.db.runWithStoreErrors(() => decompressText(saved)) };
  }

  /** Returns the id of the last entry that a Bloom filter covers. */
  protected getLastIndexedId(): number {
    return this.#queryId("SELECT max(through) AS id FROM sieves WHERE session = ?");
  }

  /** Yields the subranges of `range` that may contain a match, newest first. */
  *#findCandidateRanges(range: Range, mayMatch: Matcher["mayMatch"]): IterableIterator<Range> {
    const clampRange = ({ after, through }: Range) => ({
      after: Math.max(after, range.after),
      through: Math.min(through, range.through),
    });
    const readFilterPage = (through: number) => this.db.all<Range>(SELECT_FILTERS, this.key, through, range.after);
    let filters = readFilterPage(MAX_ENTRY_ID);
    const lastIndexedId = filters[0]?.through ?? 0;
    if (lastIndexedId < range.through) yield clampRange({ after: lastIndexedId, through: MAX_ENTRY_ID });
    while (filters.length) {
      for (const filter of filters) {
        const readFilter = (table: string) =>
          this.db.get<{ bits: Buffer }>(
            `SELECT bits FROM ${table} WHERE session = ? AND through = ?`,
            this.key,
            filter.through,
          )?.bits;
        if (filter.after < range.through && mayMatch(readFilter)) yield clampRange(filter);
      }
      const nextPageEndId = filters.at(-1)?.after ?? 0;
      filters = nextPageEndId > range.after ? readFilterPage(nextPageEndId) : [];
    }
  }

  #queryId(sql: string, ...values: unknown[]): number {
    return this.db.get<{ id: number | null }>(sql, this.key, ...values)?.id ?? 0;
  }

  /** Returns the id range that a query covers now. Entries appended later are not iterated. */
  #resolveRange({ after = 0, through = MAX_ENTRY_ID, window }: EntryQuery): Range {
    if (window === undefined) {
      return { after, through: Math.min(through, this.#queryId("SELECT entries AS id FROM sessions WHERE key = ?")) };
    }
    const getWindowBound = (aggregate: string): number =>
      this.#queryId(
        `SELECT ${aggregate}(id) AS id FROM entries INDEXED BY entries_by_window WHERE session = ? AND window = ?`,
        window,
      );
    return { after: Math.max(after, getWindowBound("min") - 1), through: Math.min(through, getWindowBound("max")) };
  }

  #readRecord(id: number): EntryRecord | undefined {
    return this.db.get(`SELECT ${RECORD_COLUMNS} FROM entries WHERE session = ? AND id = ?`, this.key, id);
  }

  /** Yields the records of `range` newest first. Each span is read oldest first, since the OS reads ahead only forwards. */
  *#readRecordsInReverse(range: Range, bodyPatterns: RecordQuery["bodyPatterns"]): IterableIterator<EntryRecord> {
    const lastId = Math.min(range.through, this.#resolveRange({}).through);
    for (let through = lastId; through > range.after; through -= SEARCH_BATCH.entries) {
      const after = Math.max(range.after, through - SEARCH_BATCH.entries);
      yield* [...this.#readRecords({ after, through, bodyPatterns })].reverse();
    }
  }

  *#readRecords<Selected extends EntryRecord>(
    query: RecordQuery,
    columns = RECORD_COLUMNS,
  ): IterableIterator<Selected> {
    const types = query.types && [...new Set(query.types)];
    if (types?.length === 0) return;
    const { bodyPatterns = [] } = query;
    const likeConditions = bodyPatterns.map((_, index) => `body LIKE @pattern${index}`);
    const bodyCondition = likeConditions.length
      ? `AND (bulk IS NOT NULL OR whole IS NOT NULL OR ${likeConditions.join(" OR ")})`
      : "";
    const buildSelect = (index: string): string =>
      `SELECT ${columns} FROM entries INDEXED BY ${index}
       WHERE session = @key AND id > @after AND id <= @through ${bodyCondition}`;
    // One indexed select for each type, which SQLite merges in order.
    const selects = types?.map(() => `${buildSelect("entries_by_type")} AND type = ?`) ?? [
      buildSelect("entries_by_id"),
    ];
    const sql = `${selects.join(" UNION ALL ")} ORDER BY id ${query.newestFirst ? "DESC" : "ASC"}`;
    const patterns = Object.fromEntries(bodyPatterns.map((pattern, index) => [`pattern${index}`, pattern]));
    const range = { key: this.key, ...patterns, ...this.#resolveRange(query) };
    for (let size = PAGE_SIZE.initial; range.after < range.through; size = Math.min(size * 2, PAGE_SIZE.max)) {
      const page = this.db.all<Selected>(`${sql} LIMIT ${size}`, range, ...(types ?? []));
      yield* page;
      const lastRecord = page[size - 1];
      if (!lastRecord) return;
      if (query.newestFirst) range.through = lastRecord.id - 1;
      else range.after = lastRecord.id;
    }
  }
}

/** Joins up to `SEARCH_BATCH.ranges` adjacent `ranges`, which are ordered newest first. */
function* mergeAdjacentRanges(ranges: Iterable<Range>): IterableIterator<Range> {
  let merged: Range | undefined;
  let mergedCount = 0;
  for (const range of ranges) {
    if (merged?.after === range.through && mergedCount++ < SEARCH_BATCH.ranges) merged.after = range.after;
    else {
      if (merged) yield merged;
      [merged, mergedCount] = [{ ...range }, 1];
    }
  }
  if (merged) yield merged;
}
