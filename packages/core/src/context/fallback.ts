// The model-free reduction that every managed mode uses when its strategy does not meet the budget.

import type { EditReason } from "../log/schema.ts";
import { digest, isSummaryNotice, SUMMARY_SEPARATOR } from "../summaries/digest.ts";
import { formatCount } from "../text.ts";
import { sum } from "../usage.ts";
import { BYTES_PER_TOKEN, estimateMessage } from "../view/estimate.ts";
import { applyEditToItems } from "../view/items.ts";
import {
  type Content,
  currentRequest,
  getItemContents,
  type Item,
  idsOf,
  pendingRequests,
  protectedIds,
  stepsOf,
  type View,
} from "../view/view.ts";
import { hideableIds } from "./edits.ts";
import { addEvictionIndex, isEvictionIndex } from "./eviction-index.ts";
import { excerpt, idRange } from "./placeholders.ts";
import type { ContextEdit, Placeholder } from "./strategy.ts";
import { describeRequestStatus, isUserAuthoredItem } from "./user-messages.ts";

/** The target fraction of the limit. A target just under the limit would invalidate the cache on the next request. */
const LOW_WATER = 0.7;
/** The estimated size of the line that refers to the rest of a truncated text. */
const POINTER_SIZE = 32;
/** The fraction of the limit that the newest results retain before any user message is evicted. */
const MIN_UNSEEN_SHARE = 0.05;

const isWrittenSummary = (item: Item) => isSummaryNotice(item) && item.type === "notice" && item.kind !== "digest";
const estimateContentSize = ({ text, images, density }: Content): number => estimateMessage(text, images, density);

/**
 * Returns an edit that brings the view under `limit` tokens, or as near as the pending request and the pins allow.
 * Answered user messages are evicted last, and the eviction index then lists them.
 */
export function createFallbackEdit(view: View, limit: number, reason: EditReason): ContextEdit {
  const maxSize = limit / view.scale;
  const digestBytes = Math.min(1200, maxSize / 16) * BYTES_PER_TOKEN;
  const retainedIds = protectedIds(view);
  const userItemIds = new Set(view.items.filter(isUserAuthoredItem).map(({ id }) => id));
  const hiddenIds = new Set<number>();
  const shortenedTexts = new Map<number, string>();

  function buildEdit(): ContextEdit {
    const evictedItems = view.items.filter(({ id }) => hiddenIds.has(id));
    const evictedIds = hiddenIds.union(new Set(evictedItems.flatMap(idsOf)));
    const shorten = [...shortenedTexts].filter(([id]) => !evictedIds.has(id)).map(([id, text]) => ({ id, text }));
    const changes = [
      shorten.length && `cut ${formatCount(shorten.length, "long text")}`,
      hiddenIds.size && `dropped ${formatCount(hiddenIds.size, "old item")}`,
    ];
    const description = changes.filter(Boolean).join(" and ") || "dropped reasoning";
    const traces = hiddenIds.size ? [createDigestPlaceholder(view, evictedItems, [...evictedIds], digestBytes)] : [];
    return addEvictionIndex(view, { reason, description, hide: [...hiddenIds], shorten, traces }, limit);
  }

  function previewEdit(): { items: Item[]; size: number } {
    const { hide = [], shorten = [], traces = [] } = buildEdit();
    const items = applyEditToItems(view.items, { hide, show: [], shorten }, () => undefined);
    const placeholderSize = sum(traces.map(({ text }) => estimateMessage(text)));
    return { items, size: view.setupSize + sum(items.map(({ size }) => size)) + placeholderSize };
  }

  function shortenLargest(canShorten: (id: number) => boolean, targetSize: number, minSize: number): void {
    const { items, size } = previewEdit();
    const contents = items.flatMap(getItemContents).filter(({ id }) => canShorten(id));
    const cap = Math.max(minSize, findSizeCap(contents.map(estimateContentSize), size - targetSize));
    for (const { id } of contents.filter((content) => estimateContentSize(content) > cap + POINTER_SIZE)) {
      const original = originalContents.get(id);
      if (original)
        shortenedTexts.set(id, truncateContent(original, (cap * BYTES_PER_TOKEN) / (original.density ?? 1)));
    }
  }

  /** Repeats because each eviction can enlarge the digest and the index. */
  function hideOldest(canHide: (item: Item) => boolean, targetSize: number): void {
    for (let previousCount = -1; hiddenIds.size > previousCount;) {
      previousCount = hiddenIds.size;
      const { items, size } = previewEdit();
      let excessSize = size - targetSize;
      for (const item of items.filter((each) => canHide(each) && !isEvictionIndex(each))) {
        if (excessSize <= 0) break;
        const isRetained = retainedIds.has(item.id);
        for (const id of isRetained ? hideableIds(view, [item]) : [item.id]) hiddenIds.add(id);
        if (!isRetained) excessSize -= item.size;
      }
    }
  }

  const originalContents = new Map(view.items.flatMap(getItemContents).map((content) => [content.id, content]));
  const isOverLimit = (): boolean => previewEdit().size > maxSize;
  const isOutput = (id: number): boolean => !retainedIds.has(id) && !userItemIds.has(id);
  const newestStep = stepsOf(view).at(-1);
  const firstUnseenSlot = Math.max(newestStep?.id ?? 0, view.answeredThrough);
  const isOldOutput = (item: Item): boolean => item.slot < firstUnseenSlot && !userItemIds.has(item.id);
  shortenLargest(isOutput, maxSize * LOW_WATER, maxSize / 10);
  hideOldest((item) => isOldOutput(item) && !isWrittenSummary(item), maxSize * LOW_WATER);
  const unseenResultSize = (maxSize * MIN_UNSEEN_SHARE) / Math.max(1, newestStep?.results.length ?? 0);
  if (isOverLimit()) shortenLargest(isOutput, maxSize * 0.9, unseenResultSize);
  // Evicting user messages cannot help if the newest step's own call arguments are what does not fit.
  const newestStepSize = previewEdit().items.find(({ id }) => id === newestStep?.id)?.size ?? 0;
  const isNewestStepOversized = newestStepSize > maxSize * MIN_UNSEEN_SHARE * 3;
  if (isOverLimit() && isNewestStepOversized) hideOldest(({ id }) => !userItemIds.has(id), maxSize * 0.9);
  if (isOverLimit()) hideOldest(({ type }) => type === "user", maxSize * LOW_WATER);
  if (isOverLimit()) shortenLargest(isOutput, maxSize * 0.9, 0);
  if (isOverLimit()) hideOldest(({ id }) => !userItemIds.has(id), maxSize * 0.9);
  if (isOverLimit()) hideOldest(() => true, maxSize * 0.9);
  if (isOverLimit()) {
    // A pending request that a later one superseded is truncated last. Otherwise it could block the session permanently.
    const currentIds = new Set([...view.pins, ...currentRequest(view).map(({ id }) => id)]);
    const supersededIds = new Set(pendingRequests(view).map(({ id }) => id)).difference(currentIds);
    shortenLargest((id) => supersededIds.has(id), maxSize * 0.9, 0);
  }
  return buildEdit();
}

/** Returns an edit that removes the images of every item but the newest that has any, or of that item if it is the only one. */
export function createImageRemovalEdit(view: View): ContextEdit | undefined {
  const retainedIds = new Set([...view.pins, ...currentRequest(view).map(({ id }) => id)]);
  const imageContents = view.items
    .flatMap(getItemContents)
    .filter(({ id, images }) => images?.length && !retainedIds.has(id));
  if (imageContents.length === 0) return undefined;
  const shorten = imageContents.slice(0, Math.max(1, imageContents.length - 1)).map((each) => ({
    id: each.id,
    text: truncateContent(each, Infinity, ": the provider refused a request with them"),
  }));
  return { reason: "overflow", description: `dropped the images of ${formatCount(shorten.length, "item")}`, shorten };
}

function truncateContent({ id, text, images }: Content, bytes: number, reasonSuffix = ""): string {
  return `${excerpt(id, text, bytes)}${images?.length ? `\n[the images of item ${id} moved to history${reasonSuffix}]` : ""}`;
}

function createDigestPlaceholder(
  view: View,
  evictedItems: readonly Item[],
  ids: number[],
  maxBytes: number,
): Placeholder {
  const lastItem = evictedItems.at(-1);
  const header = `[${idRange(ids)} moved to history, for lack of room. ${describeRequestStatus(view, lastItem?.slot ?? 0)}]`;
  const outputItems = evictedItems.filter(({ type }) => type !== "user");
  const text = header + SUMMARY_SEPARATOR + digest(outputItems, maxBytes);
  return { after: lastItem?.id ?? ids.at(-1) ?? 0, kind: "digest", text };
}

/** Returns the largest cap such that truncating every one of `sizes` to it frees `excess`. */
function findSizeCap(sizes: readonly number[], excess: number): number {
  if (excess <= 0) return Infinity;
  const sorted = sizes.toSorted((a, b) => b - a);
  let total = 0;
  for (const [index, size] of sorted.entries()) {
    total += size;
    const cap = (total - excess) / (index + 1) - POINTER_SIZE;
    if (cap >= (sorted[index + 1] ?? 0)) return cap;
  }
  return 0;
}
