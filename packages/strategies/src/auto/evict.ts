// Turns a batch into a context edit, with one placeholder in each turn from which something is evicted.
import { type ContextEdit, type EditReason, formatCount, type Item, type Placeholder, type View } from "@pilcrow/core";
import { listItemPassages, parseFileChangedNotice } from "../shown-file-text.ts";
import type { Assessment, Batch } from "./assessment.ts";
import { countStepsSince, MAX_IDLE_STEPS } from "./features.ts";
import { listItemSources } from "./inventory.ts";
import { formatPlaceholder, parsePlaceholder } from "./placeholder.ts";
import { formatEvictionHeader } from "./prompts.ts";
import { isFileChange, type Source } from "./sources.ts";
import { getResultUsage, getTextUsage, isFileKey, mergeUsage, serializeUsage, type UsageIndex } from "./usage.ts";

/** What a batch evicts from one item. */
interface ItemEviction {
  item: Item;
  hiddenIds: number[];
  excerpts: Source[];
  unlistedIds: number[];
  usage: UsageIndex[];
}

export function createEvictionEdit({ inventory, reasons }: Assessment, batch: Batch, reason: EditReason): ContextEdit {
  const { view } = inventory;
  const items = view.items.slice(batch.startIndex);
  const turns: ItemEviction[][] = [[]];
  for (const item of items) {
    if (item.type === "user") turns.push([]);
    else if (item.type === "step" || !reasons.has(item.id)) turns.at(-1)?.push(...describeEviction(item, batch));
  }
  const evictions = turns.flat();
  const hiddenIds = new Set(evictions.flatMap((eviction) => eviction.hiddenIds));
  const placeholders = turns.filter(({ length }) => length).map((turn) => createPlaceholder(view, turn, batch));
  const resultCount = evictions
    .flatMap(({ item }) => (item.type === "step" ? item.results : []))
    .filter(({ id }) => hiddenIds.has(id)).length;
  return {
    reason,
    description: `evicted ${resultCount ? formatCount(resultCount, "old result") : formatCount(hiddenIds.size, "old item")}`,
    hide: [...hiddenIds, ...listObsoleteChangeNoticeIds(view, items, hiddenIds)],
    traces: placeholders.map((placeholder, index) =>
      index === placeholders.length - 1
        ? { ...placeholder, details: { ...placeholder.details, isCacheBreakpoint: true } }
        : placeholder,
    ),
  };
}

function describeEviction(item: Item, batch: Batch): ItemEviction[] {
  const sources = listItemSources(item).filter((source) => batch.excerpts.has(source));
  const excerpts = sources.flatMap((source) => {
    const excerpt = batch.excerpts.get(source);
    return excerpt && item.type === "step" && isFileChange(source) ? { ...excerpt, replyId: item.id } : (excerpt ?? []);
  });
  const unlistedIds = sources.flatMap((source) =>
    (batch.excerpts.get(source)?.isUnlisted ?? !batch.excerpts.get(source)) && source.kind !== "remark"
      ? source.id
      : [],
  );
  if (item.type === "step") {
    const hiddenIds = sources.map(({ id }) => id);
    const usage = item.results.filter(({ id }) => hiddenIds.includes(id)).map(getResultUsage);
    if (hiddenIds.includes(item.id)) usage.push(getTextUsage(item));
    return hiddenIds.length ? [{ item, hiddenIds, excerpts, unlistedIds, usage }] : [];
  }
  const placeholder = parsePlaceholder(item);
  if (!placeholder && !batch.expiredNotices.has(item)) return [];
  unlistedIds.push(...(placeholder?.unlistedIds ?? [item.id]));
  return [{ item, hiddenIds: [item.id], excerpts, unlistedIds, usage: [getTextUsage(item)] }];
}

function createPlaceholder(view: View, evictions: readonly ItemEviction[], { shownIdentifiers }: Batch): Placeholder {
  const sources = evictions.flatMap(({ excerpts }) => excerpts).sort((first, second) => first.id - second.id);
  const ids = evictions.flatMap((eviction) => eviction.unlistedIds);
  if (ids.length === 0 && sources.length === 0) ids.push(...evictions.flatMap(({ hiddenIds }) => hiddenIds));
  const unlistedIds = ids.length ? [Math.min(...ids), Math.max(...ids)] : [];
  const usageEntries = [...mergeUsage(evictions.flatMap(({ usage }) => usage))].filter(([term, { lastSeenId }]) =>
    isFileKey(term) ? countStepsSince(view, lastSeenId) < MAX_IDLE_STEPS : shownIdentifiers.has(term),
  );
  const content = { sources, unlistedIds, usage: serializeUsage(usageEntries) };
  const after = evictions.at(-1)?.item.id ?? 0;
  return { after, ...formatPlaceholder(formatEvictionHeader(sources, unlistedIds), content, view.lastId) };
}

/** Returns the ids of the `file_changed` notices among `items` whose passages are all evicted. */
function listObsoleteChangeNoticeIds(view: View, items: readonly Item[], hiddenIds: ReadonlySet<number>): number[] {
  const retainedKeys = new Set(
    view.items.flatMap(listItemPassages).flatMap(({ id, key }) => (hiddenIds.has(id) ? [] : key)),
  );
  return items
    .filter((item) => parseFileChangedNotice(item)?.staleKeys.every((key) => !retainedKeys.has(key)))
    .map(({ id }) => id);
}
