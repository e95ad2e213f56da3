// Decides when a batch is worth its cache rewrite, and where in the context it starts.
import { type Budget, type Item, removeThinking, scaled, sum, tokensOf, type View } from "@pilcrow/core";
import type { Batch } from "./assessment.ts";
import { getPrices, getScarcityFactor, isUnderPressure } from "./cost-model.ts";
import { countStepsSince } from "./features.ts";
import { type Inventory, listItemSources } from "./inventory.ts";
import { estimateExcerpt } from "./selection.ts";
import { listSourceLines } from "./sources.ts";

/** Each is a number of tokens, and its largest share of the budget. */
const MIN_CONTEXT = { tokens: 20_000, share: 0.4 };
/** Every edit drops the model's reasoning, so a small batch is skipped even when it is free. */
const MIN_BATCH = { tokens: 6000, share: 0.2 };
/** The context is assessed at this interval, and whenever it has grown by a minimal batch, or by half of one under pressure. */
const ASSESSMENT_INTERVAL_STEPS = 12;
/**
 * The steps of cache reads that evicting an item now, and not in a later batch, is credited with. The credit grows with
 * the item's age, so that the older part of the context is rewritten rarely and the newer part often.
 */
const SAVED_STEPS = { base: 4, perStepOfAge: 0.2 };

const getThreshold = ({ tokens, share }: typeof MIN_BATCH, { limit }: Budget): number =>
  Math.min(tokens, limit * share);

const findNewestStepIndex = ({ items }: View): number => items.findLastIndex(({ type }) => type === "step");

const isCacheExpired = (view: View, budget: Budget, now: number): boolean =>
  now - view.lastRequestAt > (budget.cacheTtlMs ?? Infinity);

/** Returns false on an ordinary step, without looking at any text. */
export function isAssessmentDue(view: View, budget: Budget, now: number): boolean {
  const newItems = view.items.slice(Math.max(0, findNewestStepIndex(view)));
  const isEditedSinceReply = view.lastEditId > (newItems[0]?.id ?? 0);
  if (isEditedSinceReply || tokensOf(view) < getThreshold(MIN_CONTEXT, budget)) return false;
  const interval = getThreshold(MIN_BATCH, budget) / (isUnderPressure(view, budget) ? 2 : 1);
  const previousSize = view.size - sum(newItems.map(({ size }) => size));
  return (
    Math.floor(view.size / interval) > Math.floor(previousSize / interval) ||
    view.requests % ASSESSMENT_INTERVAL_STEPS === 0 ||
    newItems.some(({ type }) => type === "user") ||
    isCacheExpired(view, budget, now)
  );
}

/** Returns the estimated tokens of `item` that `batch` frees. */
export function estimateFreedSize(item: Item, { excerpts, expiredNotices }: Batch): number {
  if (expiredNotices.has(item)) return item.size;
  const evictedSources = listItemSources(item).filter((source) => excerpts.has(source));
  const sizeBefore = sum(
    evictedSources.map((source) => (item.type === "step" ? source.size : estimateExcerpt(source))),
  );
  return sizeBefore - sum(evictedSources.map((source) => estimateExcerpt(excerpts.get(source))));
}

/**
 * Returns the index from which evicting saves the most, net of rewriting the cache from there on, or undefined if no
 * index saves anything. `fullBatch` is what a batch from index 0 would evict.
 */
export function findBatchStart(
  inventory: Inventory,
  fullBatch: Batch,
  budget: Budget,
  now: number,
): number | undefined {
  const { view } = inventory;
  const { cacheRead, cacheWrite } = getPrices(budget);
  const retentionPrice = cacheRead * getScarcityFactor(budget);
  const rewritePrice = isCacheExpired(view, budget, now) ? 0 : Math.max(0, cacheWrite - cacheRead);
  const newestStepIndex = findNewestStepIndex(view);
  const lastStartIndex = findLastStartIndex(inventory, fullBatch);
  let best: { startIndex: number; saving: number } | undefined;
  let saving = 0;
  let totalFreedSize = 0;
  for (const [index, item] of [...view.items.entries()].reverse()) {
    const sizeWithoutThinking = removeThinking([item])[0]?.size ?? 0;
    const freedSize = Math.max(
      estimateFreedSize(item, fullBatch),
      hasThinking(item) ? item.size - sizeWithoutThinking : -Infinity,
    );
    totalFreedSize += freedSize;
    saving +=
      freedSize * retentionPrice * (SAVED_STEPS.base + SAVED_STEPS.perStepOfAge * countStepsSince(view, item.id));
    if (index < newestStepIndex) saving -= (item.size - freedSize) * rewritePrice;
    // Adjacent notices and user messages are sent as one message, so the cached prefix can end only after a step.
    const isMessageStart = index === 0 || view.items[index - 1]?.type === "step";
    const isLargeEnough = scaled(view, totalFreedSize) >= getThreshold(MIN_BATCH, budget);
    if (isMessageStart && isLargeEnough && index <= lastStartIndex && saving >= (best?.saving ?? 0)) {
      best = { startIndex: index, saving };
    }
  }
  return best?.startIndex;
}

const hasThinking = (item: Item): boolean => item.type === "step" && item.parts.some(({ type }) => type === "thinking");

/** A batch has to cover all reasoning, which any edit drops, and each excerpt that a write or another process outdated. */
function findLastStartIndex({ view, sources, outdatedLines }: Inventory, { excerpts }: Batch): number {
  const writeIds = new Set(sources.flatMap(({ source }) => (source.kind === "write" ? source.id : [])));
  const isReplaced = (changeId: number | undefined): boolean => changeId === 0 || writeIds.has(changeId ?? 0);
  const outdatedExcerpts = sources.filter(
    ({ source, item }) =>
      item.type === "notice" &&
      excerpts.has(source) &&
      listSourceLines(source).some((line) => isReplaced(outdatedLines.get(line))),
  );
  const thinkingIndex = view.items.findIndex(hasThinking);
  return Math.min(thinkingIndex < 0 ? Infinity : thinkingIndex, ...outdatedExcerpts.map(({ itemIndex }) => itemIndex));
}
