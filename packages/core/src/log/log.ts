import type { Entry, EntryOf } from "./schema.ts";

export interface Row {
  entry: Entry;
  /** The full text, if `entry.text` is truncated. */
  whole?: string;
}

export interface EntryQuery<Type extends Entry["type"] = Entry["type"]> {
  /** Ids greater than this. */
  after?: number;
  /** Ids up to and including this. */
  through?: number;
  types?: readonly Type[];
  window?: number;
  newestFirst?: boolean;
}

export interface SearchQuery {
  /** Matched case-insensitively, within one line. */
  query: string;
  regex?: boolean;
  window?: number;
  /** Only ids below this, for paging. */
  before?: number;
}

export interface Match {
  entry: Entry;
  /** The first few matching lines, each truncated around its match. `offset` is the position of `text` in the full text. */
  lines: { number: number; offset: number; text: string }[];
  /** The count of all matching lines. */
  total: number;
}

/** A serialised view, so that a resume need not read the full log. It is a cache and can be discarded. */
export interface Snapshot {
  through: number;
  data: string;
}

/** Read access to one session. Iterators are lazy, and the log may be appended to while one is open. */
export interface LogReader {
  get(id: number): Entry | undefined;
  /** Returns the untruncated text of entry `id`. */
  getFullText(id: number): string | undefined;
  entries<Type extends Entry["type"] = Entry["type"]>(query?: EntryQuery<Type>): IterableIterator<EntryOf<Type>>;
  /** Searches the full texts, newest first, excluding calls to `history` and their results. */
  search(query: SearchQuery): IterableIterator<Match>;
  /** Returns the latest snapshot taken at or before entry `through`. */
  snapshot(through?: number): Snapshot | undefined;
}

/** Write access to one session. A session has one writer at a time. */
export interface Log extends LogReader {
  /** Commits `rows` in one transaction. A result also discards the spooled output of its call. */
  append(rows: readonly Row[]): void;
  /** Set if other views append to the same log. Returns the id of the log's last entry. */
  getLastId?(): number;
  saveSnapshot(snapshot: Snapshot): void;
  /** Adds to the output of a running call, so that a crash does not lose it. */
  spool(callId: string, text: string): void;
  spooled(callId: string): string;
}
