// Counts how often and how recently the session has shown or written each identifier and each file.
import { getAssistantText, type Item, memoizeWeak, type Result } from "@pilcrow/core";
import { createLines, type Line } from "./lines.ts";
import { parsePlaceholder } from "./placeholder.ts";
import { getResultSource, isFileChange, listSourceLines, listStrings } from "./sources.ts";

export interface TermUsage {
  /** How many entries showed the term, and in how many lines. */
  entryCount: number;
  lineCount: number;
  /** How many entries the model wrote it in. For a file, how many changed it. */
  writeCount: number;
  lastSeenId: number;
  lastWrittenId: number;
  /** The last user message or assistant text that mentioned an identifier. */
  lastMentionId: number;
  /** The last read of a file, or the last write of all of it. */
  lastReadId: number;
}

/** Keyed by identifier, or by `getFileKey`. */
export type UsageIndex = Map<string, TermUsage>;

export const UNUSED: TermUsage = {
  entryCount: 0,
  lineCount: 0,
  writeCount: 0,
  lastSeenId: 0,
  lastWrittenId: 0,
  lastMentionId: 0,
  lastReadId: 0,
};
/** The order in which a placeholder stores the fields. Add new ones at the end. */
const STORED_FIELDS = Object.keys(UNUSED) as (keyof TermUsage)[];
const FILE_KEY_PREFIX = "file ";

export const getFileKey = (path: string): string => FILE_KEY_PREFIX + path;

export const isFileKey = (term: string): boolean => term.startsWith(FILE_KEY_PREFIX);

function createUsage(id: number, isWritten: boolean): TermUsage {
  return { ...UNUSED, entryCount: 1, writeCount: Number(isWritten), lastSeenId: id, lastWrittenId: isWritten ? id : 0 };
}

function countIdentifiers(lines: readonly Line[], initialUsage: TermUsage): UsageIndex {
  const index: UsageIndex = new Map();
  for (const { identifiers } of lines) {
    for (const identifier of identifiers)
      index.getOrInsertComputed(identifier, () => ({ ...initialUsage })).lineCount++;
  }
  return index;
}

export const getResultUsage: (result: Result) => UsageIndex = memoizeWeak((result: Result) => {
  const source = getResultSource(result);
  const { id, kind, path } = source;
  const usage = createUsage(id, isFileChange(source));
  const index = countIdentifiers(listSourceLines(source), usage);
  if (path !== undefined) return index.set(getFileKey(path), { ...usage, lastReadId: kind === "edit" ? 0 : id });
  const argumentLines = createLines(listStrings(result.call.args).join("\n").split("\n"), 0);
  return new Map([...index, ...countIdentifiers(argumentLines, createUsage(id, true))]);
});

/** Returns the usage in the item's own text, which for a step excludes its results. */
export const getTextUsage: (item: Item) => UsageIndex = memoizeWeak((item: Item) => {
  const placeholder = parsePlaceholder(item);
  if (placeholder) return deserializeUsage(placeholder.usage);
  const { id, type } = item;
  const lines = createLines((type === "step" ? getAssistantText(item.parts) : item.text).split("\n"), 0);
  return countIdentifiers(
    lines,
    type === "notice" ? createUsage(id, false) : { ...createUsage(id, true), lastMentionId: id },
  );
});

export const listItemUsage = (item: Item): UsageIndex[] => [
  getTextUsage(item),
  ...(item.type === "step" ? item.results.map(getResultUsage) : []),
];

export const addTermUsage = (first: TermUsage, second: TermUsage): TermUsage => ({
  entryCount: first.entryCount + second.entryCount,
  lineCount: first.lineCount + second.lineCount,
  writeCount: first.writeCount + second.writeCount,
  lastSeenId: Math.max(first.lastSeenId, second.lastSeenId),
  lastWrittenId: Math.max(first.lastWrittenId, second.lastWrittenId),
  lastMentionId: Math.max(first.lastMentionId, second.lastMentionId),
  lastReadId: Math.max(first.lastReadId, second.lastReadId),
});

export function mergeUsage(indexes: readonly UsageIndex[]): UsageIndex {
  const merged: UsageIndex = new Map();
  for (const index of indexes) {
    for (const [term, usage] of index) {
      const previous = merged.get(term);
      merged.set(term, previous ? addTermUsage(previous, usage) : usage);
    }
  }
  return merged;
}

/** Returns `entries` in the compact form that a placeholder stores. */
export function serializeUsage(entries: readonly [string, TermUsage][]): Record<string, number[]> {
  return Object.fromEntries(entries.map(([term, usage]) => [term, STORED_FIELDS.map((field) => usage[field])]));
}

function deserializeUsage(serialized: Record<string, number[]>): UsageIndex {
  const index: UsageIndex = new Map();
  for (const [term, values] of Object.entries(serialized)) {
    const usage = { ...UNUSED };
    for (const [fieldIndex, field] of STORED_FIELDS.entries()) usage[field] = values[fieldIndex] ?? 0;
    index.set(term, usage);
  }
  return index;
}
