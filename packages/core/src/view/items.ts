// Builds the view's items from entries, and applies context edits to them.

import type { Entry, EntryOf, Part } from "../log/schema.ts";
import { sum } from "../usage.ts";
import { estimateCall, estimateMessage, estimateParts, estimateText } from "./estimate.ts";
import { carriesReasoning, getBilledHiddenSize } from "./hidden-reasoning.ts";
import { getItemContents, getToolCalls, type Item, type Result, type Step } from "./view.ts";

export function createItem(entry: EntryOf<"user" | "notice" | "assistant">): Item {
  const { id, at } = entry;
  if (entry.type === "assistant") {
    const { parts, origin } = entry;
    const isAnswer = entry.stop === "stop" && getToolCalls(parts).length === 0;
    return { type: "step", id, at, slot: id, parts, origin, results: [], isAnswer, size: estimateParts(parts) };
  }
  const { text, images } = entry;
  const shared = { id, at, text, images, size: estimateMessage(text, images) };
  return entry.type === "user"
    ? { type: "user", slot: id, steer: entry.steer, ...shared }
    : { type: "notice", slot: entry.slot ?? id, kind: entry.kind, details: entry.details, ...shared };
}

/** Returns `step` with the result added, or unchanged if it has no unresolved call of that id. */
export function addResult(step: Step, entry: EntryOf<"result">): Step {
  const call = getUnresolvedCalls(step).find(({ id }) => id === entry.callId);
  if (!call) return step;
  const { id, text, images, isError, details } = entry;
  const size = estimateMessage(text, images);
  const result: Result = { id, call, text, images, isError, details, size: size + estimateCall(call) };
  return { ...step, results: [...step.results, result], size: step.size + size };
}

export function getUnresolvedCalls(step: Step): ReturnType<typeof getToolCalls> {
  return getToolCalls(step.parts).filter(({ id }) => !step.results.some(({ call }) => call.id === id));
}

export function insertBySlot(items: readonly Item[], item: Item): Item[] {
  return items.toSpliced(items.findLastIndex(({ slot }) => slot <= item.slot) + 1, 0, item);
}

/** Removes all thinking parts. Providers reject thinking whose preceding messages have changed. */
export function removeThinking(items: readonly Item[]): Item[] {
  return items.flatMap((item) => {
    if (item.type !== "step" || item.parts.every(({ type }) => type !== "thinking")) return [item];
    const parts = item.parts.filter(({ type }) => type !== "thinking");
    return rebuildStep(item, parts, item.results);
  });
}

export function applyEditToItems(
  items: readonly Item[],
  { hide, show, shorten }: Pick<EntryOf<"edit">, "hide" | "show" | "shorten">,
  lookUp: (id: number) => Entry | undefined,
): Item[] {
  const hiddenIds = new Set(hide);
  const texts = new Map(shorten.map(({ id, text }) => [id, text]));
  const shown = show.length ? restoreItems(items, show, lookUp) : items;
  const retainedItems = shown.flatMap((item): Item[] => {
    if (hiddenIds.has(item.id)) return [];
    if (item.type !== "step") return [shortenContent(item, texts.get(item.id), 0)];
    if (!item.results.some(({ id }) => hiddenIds.has(id) || texts.has(id))) return [item];
    const results = item.results
      .filter(({ id }) => !hiddenIds.has(id))
      .map((result) => shortenContent(result, texts.get(result.id), estimateCall(result.call)));
    return rebuildStep(item, removeUnansweredCalls(item.parts, results), results);
  });
  return removeThinking(retainedItems);
}

/** Restores the entries `show` from the log. A restored step has only those of its results that are in `show`. */
function restoreItems(items: readonly Item[], show: number[], lookUp: (id: number) => Entry | undefined): Item[] {
  const restoredItems: Item[] = [];
  for (const entry of show.toSorted((a, b) => a - b).map(lookUp)) {
    if (entry?.type === "user" || entry?.type === "notice" || entry?.type === "assistant")
      restoredItems.push(createItem(entry));
    const last = restoredItems.at(-1);
    if (entry?.type === "result" && last?.type === "step") restoredItems.splice(-1, 1, addResult(last, entry));
  }
  const ids = new Set(show);
  return restoredItems
    .flatMap((item) =>
      item.type === "step" ? rebuildStep(item, removeUnansweredCalls(item.parts, item.results), item.results) : [item],
    )
    .concat(items.filter(({ id }) => !ids.has(id)))
    .sort((a, b) => a.slot - b.slot || a.id - b.id);
}

function removeUnansweredCalls(parts: readonly Part[], results: readonly Result[]): Part[] {
  return parts.filter((part) => part.type !== "call" || results.some(({ call }) => call.id === part.id));
}

/** Returns `step` with `parts` and `results`, or no item if `parts` is empty. */
function rebuildStep(step: Step, parts: Part[], results: Result[]): Item[] {
  if (parts.length === 0) return [];
  const size =
    estimateParts(parts) + sum(results.map(({ text, images, density }) => estimateMessage(text, images, density)));
  if (carriesReasoning(parts)) return [{ ...step, parts, results, size: size + getBilledHiddenSize(step) }];
  const { hiddenReasoning: _, ...visibleStep } = step;
  return [{ ...visibleStep, parts, results, size }];
}

function shortenContent<Content extends { text: string; density?: number }>(
  content: Content,
  text: string | undefined,
  callSize: number,
): Content {
  if (text === undefined) return content;
  return {
    ...content,
    text,
    images: undefined,
    shortened: true,
    size: estimateMessage(text, undefined, content.density) + callSize,
  };
}

/** Returns `items` with the contents that `densities` lists resized by their ratio. */
export function applyDensities(items: readonly Item[], densities: EntryOf<"density">["items"]): Item[] {
  const ratios = new Map(densities.map(({ id, ratio }) => [id, ratio]));
  function resizeContent<Content extends Exclude<Item, Step> | Result>(content: Content): Content {
    const density = ratios.get(content.id);
    if (density === undefined) return content;
    const { text, images, size } = content;
    return {
      ...content,
      density,
      size: size + estimateMessage(text, images, density) - estimateMessage(text, images, content.density),
    };
  }
  return items.flatMap((item) => {
    if (item.type !== "step") return resizeContent(item);
    return item.results.some(({ id }) => ratios.has(id))
      ? rebuildStep(item, item.parts, item.results.map(resizeContent))
      : item;
  });
}

/** Returns the part of the size of `items` that their densities add to the byte estimate. */
export function sumDensityExcess(items: readonly Item[]): number {
  let excess = 0;
  for (const item of items) {
    for (const { text, density } of getItemContents(item)) if (density) excess += estimateText(text) * (density - 1);
  }
  return excess;
}
