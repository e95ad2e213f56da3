// Builds the placeholders that replace evicted items.

import { describeCall, getAssistantText, getByteLength, oneLine, truncateMiddle } from "../text.ts";
import { changesFile, getFilePath } from "../tools/call-metadata.ts";
import { type Item, idsOf, type Result } from "../view/view.ts";
import type { Placeholder } from "./strategy.ts";

/** Returns the head and tail of `text` within about `bytes`, with the `history` call that reads the rest. */
export function excerpt(id: number, text: string, bytes: number): string {
  return truncateMiddle(
    text,
    bytes,
    (from) => `[… cut; history read_item {item: ${id}, offset: ${from}} has the rest]`,
  );
}

export function idRange(ids: readonly number[]): string {
  const first = ids.reduce((a, b) => Math.min(a, b));
  const last = ids.reduce((a, b) => Math.max(a, b));
  return first === last ? `item ${first}` : `items ${first}-${last}`;
}

/** Returns the last `phrases` that fit in `bytes`, preceded by the count of the omitted ones. */
export function takeLastPhrases(phrases: readonly string[], bytes: number): string[] {
  let remainingBytes = bytes;
  const from = phrases.findLastIndex((phrase) => {
    remainingBytes -= getByteLength(phrase) + 2;
    return remainingBytes < 0;
  });
  return from < 0 ? [...phrases] : [`(${from + 1} more)`, ...phrases.slice(from + 1)];
}

/** The activity in a range of entries. It is stored in `details.facts`, so that placeholders can be merged. */
interface Activity {
  ids: number[];
  changed: string[];
  read: string[];
  ran: string[];
  answer?: string;
}

const MAX_LISTED_COUNT = 20;

const getLabel = (phrase: string): string => phrase.replace(/ \(item \d+\)$/, "");

/** Returns the last of `phrases` for each file or command. */
const selectNewest = (phrases: readonly string[]): string[] => [
  ...new Map(phrases.map((phrase) => [getLabel(phrase), phrase])).values(),
];

function collectActivity(results: readonly Result[]): Activity {
  const facts: Activity = { ids: results.map(({ id }) => id), changed: [], read: [], ran: [] };
  for (const { id, call, isError } of results) {
    const path = isError ? undefined : getFilePath(call);
    if (path !== undefined) facts[changesFile(call) ? "changed" : "read"].push(`${abbreviatePath(path)} (item ${id})`);
    else facts.ran.push(`${describeCall(call, 60)}${isError ? " (failed)" : ""} (item ${id})`);
  }
  return facts;
}

/** Returns `path` without the leading directories of a long absolute path. */
function abbreviatePath(path: string): string {
  const directories = path.split("/");
  return oneLine(path.startsWith("/") && directories.length > 5 ? `…/${directories.slice(-3).join("/")}` : path, 200);
}

function describeActivity(facts: Activity, bytes: number): string {
  const changedLabels = new Set(facts.changed.map(getLabel));
  const read = facts.read.filter((phrase) => !changedLabels.has(getLabel(phrase)));
  const groups = Object.entries({ changed: facts.changed, read, ran: facts.ran }).filter(([, { length }]) => length);
  const descriptions = groups.map(
    ([verb, phrases]) => `${verb} ${takeLastPhrases(selectNewest(phrases), bytes / groups.length).join(", ")}`,
  );
  return [...descriptions, ...(facts.answer ? [`answered "${facts.answer}"`] : [])].join("; ");
}

/** Returns the files changed, the files read and the other calls of `results`, each with its newest id, within about `bytes`. */
export const describeResults = (results: readonly Result[], bytes: number): string =>
  describeActivity(collectActivity(results), bytes);

/** Returns one placeholder for the entries `ids`, positioned after the last. It merges any placeholders among them. */
export function createPlaceholder(items: readonly Item[], ids: readonly number[], bytes = 400): Placeholder {
  const evictedIds = new Set(ids);
  const affectedItems = items.filter((item) => idsOf(item).some((id) => evictedIds.has(id)));
  const parts = affectedItems.map((item): Activity => {
    if (item.type !== "step") {
      return (
        (item.type === "notice" && (item.details?.facts as Activity)) || { ...collectActivity([]), ids: [item.slot] }
      );
    }
    const isStepEvicted = evictedIds.has(item.id);
    const facts = collectActivity(item.results.filter(({ id }) => isStepEvicted || evictedIds.has(id)));
    const answer = item.isAnswer ? oneLine(getAssistantText(item.parts), 200) : undefined;
    return isStepEvicted ? { ...facts, ids: [item.id, ...facts.ids], answer } : facts;
  });
  const allIds = parts.flatMap((part) => part.ids).sort((a, b) => a - b);
  const listLatest = (key: "changed" | "read" | "ran") =>
    selectNewest(parts.flatMap((part) => part[key])).slice(-MAX_LISTED_COUNT);
  const facts: Activity = {
    ids: [allIds[0] ?? 0, allIds.at(-1) ?? 0],
    changed: listLatest("changed"),
    read: listLatest("read"),
    ran: listLatest("ran"),
    answer: parts.findLast(({ answer }) => answer)?.answer,
  };
  const descriptions = describeActivity(facts, bytes);
  const text = `[${idRange(facts.ids)} moved to history${descriptions && `: ${descriptions}`}]`;
  return { after: affectedItems.at(-1)?.id ?? 0, text, details: { facts } };
}
