// Maintains the one notice that lists evicted attachments, memories, notes and unsummarised user messages by name and id.

import * as z from "zod";
import { attachmentDetails, defineDetails, instructionsDetails } from "../log/details.ts";
import { getByteLength, oneLine } from "../text.ts";
import { BYTES_PER_TOKEN } from "../view/estimate.ts";
import type { Item, Notice, View } from "../view/view.ts";
import { idRange, takeLastPhrases } from "./placeholders.ts";
import type { ContextEdit } from "./strategy.ts";

const INDEX_KIND = "index";
/** Fractions of the token limit that the lines for user messages, and for all other items, may take. */
const INDEX_SHARE = { requests: 0.12, others: 0.02 };
const REQUEST_LABEL_BYTES = { min: 60, max: 400 };
const LINE_OVERHEAD_BYTES = 16;
const INLINE_ATTACHMENT = /^<file name=("(?:[^"\\]|\\.)*")>$/gm;

const indexEntrySchema = z.object({
  id: z.number(),
  kind: z.enum(["request", "attachment", "instructions", "recall"]),
  label: z.string(),
});
const indexDetailsSchema = z.object({
  entries: z.array(indexEntrySchema),
  notePaths: z.array(z.string()),
  /** The id range of entries that no longer fit in the index. */
  omittedIds: z.array(z.number()),
});
export type IndexEntry = z.infer<typeof indexEntrySchema>;
type IndexDetails = z.infer<typeof indexDetailsSchema>;
const indexDetails = defineDetails(indexDetailsSchema);

const EMPTY_INDEX: IndexDetails = { entries: [], notePaths: [], omittedIds: [] };

export const isEvictionIndex = (item: Item): item is Notice => item.type === "notice" && item.kind === INDEX_KIND;

export function readEvictionIndex(view: View): IndexDetails {
  return indexDetails.read(view.items.findLast(isEvictionIndex)) ?? EMPTY_INDEX;
}

/** Returns `edit` extended to replace the index, if it evicts the index or an item that the index must name. */
export function addEvictionIndex(view: View, edit: ContextEdit, tokenLimit: number): ContextEdit {
  const hiddenIds = new Set(edit.hide);
  if (hiddenIds.size === 0) return edit;
  const evictedItems = view.items.filter(({ id }) => hiddenIds.has(id));
  const isSummarized = edit.traces?.some(({ summary }) => summary) ?? false;
  const previous = readEvictionIndex(view);
  const added = evictedItems.flatMap(listIndexEntries).filter(({ kind }) => kind !== "request" || !isSummarized);
  const maxBytes = (tokenLimit / view.scale) * BYTES_PER_TOKEN;
  const details = fitIndex([...previous.entries, ...added], previous.omittedIds, view, maxBytes);
  const text = formatIndex(details);
  const isUnchanged = text === formatIndex(previous) && !evictedItems.some(isEvictionIndex);
  if (isUnchanged || text === formatIndex(EMPTY_INDEX)) return edit;
  const after = edit.traces?.at(-1)?.after ?? evictedItems.at(-1)?.id ?? 0;
  return {
    ...edit,
    hide: [...hiddenIds.union(new Set(view.items.filter(isEvictionIndex).map(({ id }) => id)))],
    traces: [...(edit.traces ?? []), { after, kind: INDEX_KIND, text, details }],
  };
}

function listIndexEntries(item: Item): IndexEntry[] {
  const { id } = item;
  if (item.type === "step") return [];
  if (item.type === "user") {
    const names = item.text.startsWith("<file name=") ? [...item.text.matchAll(INLINE_ATTACHMENT)] : [];
    const typedText = names.length ? item.text.slice(item.text.lastIndexOf("\n</file>") + 8) : item.text;
    const attachments = names.map(
      ([, name = ""]): IndexEntry => ({ id, kind: "attachment", label: name.slice(1, -1) }),
    );
    return [{ id, kind: "request", label: typedText }, ...attachments];
  }
  const { kind } = item;
  const { name = "", sourceId = id } = attachmentDetails.read(item) ?? {};
  if (kind === "attachment") return [{ id: sourceId, kind, label: name }];
  if (kind === "instructions") return [{ id, kind, label: instructionsDetails.read(item)?.path ?? "" }];
  return kind === "recall" ? [{ id, kind, label: "memories from earlier sessions" }] : [];
}

/** Shortens the labels, and then omits the oldest entries, until each group is within its share of `maxBytes`. */
function fitIndex(entries: IndexEntry[], omittedIds: number[], view: View, maxBytes: number): IndexDetails {
  const requests = entries.filter(({ kind }) => kind === "request");
  const requestBytes = maxBytes * INDEX_SHARE.requests;
  const { min, max } = REQUEST_LABEL_BYTES;
  const labelBytes = Math.min(max, Math.max(min, requestBytes / requests.length - LINE_OVERHEAD_BYTES));
  const others = entries.filter(({ kind }) => kind !== "request");
  const distinctOthers = new Map(
    others.map((entry) => [entry.kind === "recall" ? "recall" : entry.id + entry.label, entry]),
  );
  const groups = [
    splitAtByteLimit(requests, labelBytes, requestBytes),
    splitAtByteLimit([...distinctOthers.values()], 200, maxBytes * INDEX_SHARE.others),
  ];
  const allOmittedIds = [...omittedIds, ...groups.flatMap(({ omitted }) => omitted.map(({ id }) => id))];
  return {
    entries: groups.flatMap(({ retained }) => retained),
    notePaths: takeLastPhrases(
      view.notes.map(({ path }) => path),
      maxBytes * INDEX_SHARE.others,
    ),
    omittedIds: allOmittedIds.length ? [Math.min(...allOmittedIds), Math.max(...allOmittedIds)] : [],
  };
}

function splitAtByteLimit(
  entries: readonly IndexEntry[],
  labelBytes: number,
  maxBytes: number,
): { omitted: IndexEntry[]; retained: IndexEntry[] } {
  const shortened = entries.map((entry) => ({ ...entry, label: oneLine(entry.label, labelBytes) }));
  let remainingBytes = maxBytes;
  const lastOmittedIndex = shortened.findLastIndex(({ label }) => {
    remainingBytes -= getByteLength(label) + LINE_OVERHEAD_BYTES;
    return remainingBytes < 0;
  });
  return { omitted: shortened.slice(0, lastOmittedIndex + 1), retained: shortened.slice(lastOmittedIndex + 1) };
}

function formatIndex({ entries, notePaths, omittedIds }: IndexDetails): string {
  const formatLines = (isRequest: boolean): string[] =>
    entries
      .filter(({ kind }) => (kind === "request") === isRequest)
      .map(({ id, kind, label }) => `- item ${id}: ${isRequest || kind === "recall" ? "" : `${kind} `}${label}`);
  const requestLines = formatLines(true);
  return [
    "[In history; history read_item returns the full text.]",
    ...formatLines(false),
    ...(notePaths.length ? [`- notes files: ${notePaths.join(", ")}`] : []),
    ...(omittedIds.length ? [`- older messages and attachments, among ${idRange(omittedIds)}`] : []),
    ...(requestLines.length
      ? ["Earlier user messages, all answered. Rules in them still apply:", ...requestLines]
      : []),
  ].join("\n");
}
