// Converts between entries and rows of the `entries` table.
import type { Entry, Row } from "@pilcrow/core";
import { getBlob, MIN_BLOB_LENGTH, putBlob } from "./blobs.ts";
import type { Database } from "./database.ts";
import { createCorruptionError } from "./failures.ts";

/** Fields that can be large. They are stored separately, so that two reads of the same file share one blob. */
const LARGE_FIELDS = new Set(["text", "images", "parts", "system", "tools", "hide", "show", "shorten", "entry"]);

export const RECORD_COLUMNS = "id, at, window, type, bulk, whole, body";
const INSERT_ENTRY = `INSERT INTO entries (session, ${RECORD_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)`;
/** The types of entry for which `getEntryText` returns the `text` field. */
const TEXT_FIELD_TYPES: ReadonlySet<Entry["type"]> = new Set(["user", "result", "notice", "note"]);

export interface EntryRecord extends Pick<Entry, "id" | "at" | "window" | "type"> {
  bulk: number | null;
  whole: number | null;
  body: string;
}

export function insertRow(db: Database, session: number, { entry, whole }: Row): void {
  const { id, at, window, type, ...fields } = entry;
  const serializeFields = (isLargeField: boolean): string =>
    JSON.stringify(
      Object.fromEntries(Object.entries(fields).filter(([name]) => LARGE_FIELDS.has(name) === isLargeField)),
    );
  const json = JSON.stringify(fields);
  const isLarge = json.length >= MIN_BLOB_LENGTH;
  const largeFieldsKey = isLarge ? putBlob(db, serializeFields(true)) : null;
  const fullTextKey = whole === undefined ? null : putBlob(db, whole);
  const values = [session, id, at, window, type, largeFieldsKey, fullTextKey, isLarge ? serializeFields(false) : json];
  db.run(INSERT_ENTRY, ...values);
}

/** Returns true if the searchable text of `record` is one string of its `body`. */
export const hasTextInBody = ({ type, bulk, whole }: EntryRecord): boolean =>
  bulk === null && whole === null && TEXT_FIELD_TYPES.has(type);

export function toEntry(db: Database, { id, at, window, type, bulk, body }: EntryRecord): Entry {
  const largeFieldsJson = bulk === null ? undefined : getBlob(db, bulk);
  try {
    return Object.assign({ id, at, window, type }, JSON.parse(body), largeFieldsJson && JSON.parse(largeFieldsJson));
  } catch {
    throw createCorruptionError(db.path, `item ${id} cannot be read`);
  }
}

export function toRow(db: Database, record: EntryRecord): Row {
  return { entry: toEntry(db, record), whole: record.whole === null ? undefined : getBlob(db, record.whole) };
}

/** Returns the JSON of `entry`, with any untruncated text in the `whole` field. */
export const serializeRow = ({ entry, whole }: Row): string => JSON.stringify({ ...entry, whole });

export function parseRow(json: string): Row {
  const { whole, ...entry } = JSON.parse(json);
  return { entry, whole };
}

/** Returns the result of `serializeRow` for `record`. Unless it has a blob, `body` is copied without being parsed. */
export function toSerializedRow(db: Database, record: EntryRecord & { isValidJson: number }): string {
  const { id, at, window, type, bulk, whole, body, isValidJson } = record;
  if (bulk !== null || whole !== null || !isValidJson || !body.startsWith('{"')) return serializeRow(toRow(db, record));
  return `${JSON.stringify({ id, at, window, type }).slice(0, -1)},${body.slice(1)}`;
}
