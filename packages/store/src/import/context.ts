// The context edits of an import: compactions, branch switches, and evictions that bound memory use.
import {
  applyEditToItems,
  type ContextEdit,
  createEditEntries,
  createRestoreEdit,
  currentRequest,
  digest,
  type EditReason,
  EMPTY_VIEW,
  formatCount,
  type Item,
  idRange,
  idsOf,
  oneLine,
  SUMMARY_SEPARATOR,
  tailStart,
} from "@pilcrow/core";
import type { BatchWriter } from "./writer.ts";

/** Above any model's context window: a view that exceeds these was compacted without a record in the transcript. */
const VIEW_LIMITS = { size: 1_500_000, items: 5000, imageChars: 30_000_000 };
const RETAINED = { tokens: 100_000, items: 1000, itemsWithImages: 4 };
const SUMMARY_BYTES = 4000;
const TITLE_BYTES = 200;

export interface Compaction {
  summary: string;
  reason: EditReason;
  at?: number;
  tokensBefore?: number;
}

export class ImportedContext {
  readonly #writer: BatchWriter;
  /** The item ids in the view after each edit. With the subsequent entries, they reconstruct the view at any entry. */
  readonly #editSnapshots: { id: number; show: Int32Array; shorten: ContextEdit["shorten"] }[] = [];
  #imageChars = 0;

  constructor(writer: BatchWriter) {
    this.#writer = writer;
  }

  applyEdit(applyEdit: ContextEdit, { at, tokensBefore }: Pick<Compaction, "at" | "tokensBefore"> = {}): void {
    const writer = this.#writer;
    const [draft, ...notices] = createEditEntries(writer.view, applyEdit, writer);
    const id = writer.append({ ...draft, at, tokensBefore: tokensBefore || draft.tokensBefore });
    const { show = [], shorten } = createRestoreEdit(EMPTY_VIEW, writer.view, "");
    this.#editSnapshots.push({ id, show: Int32Array.from(show), shorten });
    for (const notice of notices) writer.append(notice);
  }

  /** Replaces the items before entry `firstKeptId` with `summary`. */
  compactItems(firstKeptId: number, { summary, reason, ...metadata }: Compaction): void {
    const { view } = this.#writer;
    const retainedItems = currentRequest(view);
    const evictedItems = view.items.filter(
      (item) => item.slot < firstKeptId && !retainedItems.some(({ id }) => id === item.id),
    );
    this.applyEdit({ reason, ...createClosingEdit(evictedItems, "summary", summary) }, metadata);
  }

  /** Restores the view as it was after entry `lastEntryId`. */
  rewindView(lastEntryId: number, at?: number): void {
    const writer = this.#writer;
    const { id = 0, show = [], shorten = [] } = this.#editSnapshots.findLast((edit) => edit.id <= lastEntryId) ?? {};
    const laterIds = Array.from({ length: lastEntryId - id }, (_, index) => id + 1 + index);
    const items = applyEditToItems([], { hide: [], show: [...show, ...laterIds], shorten: [...shorten] }, (each) =>
      writer.get(each),
    );
    this.applyEdit(createRestoreEdit(writer.view, { items }, `went back to item ${lastEntryId}, for another branch`), {
      at,
    });
  }

  /** Evicts old items if the view exceeds `VIEW_LIMITS`. Call between steps; `imageChars` is the size of new images. */
  enforceViewLimits(imageChars: number): void {
    const { view } = this.#writer;
    this.#imageChars += imageChars;
    if (this.#imageChars > VIEW_LIMITS.imageChars)
      this.#imageChars = view.items.reduce((total, item) => total + countImageChars(item), 0);
    const exceedsImageLimit = this.#imageChars > VIEW_LIMITS.imageChars;
    if (view.size <= VIEW_LIMITS.size && view.items.length <= VIEW_LIMITS.items && !exceedsImageLimit) return;
    const retainedCount = exceedsImageLimit ? RETAINED.itemsWithImages : RETAINED.items;
    const lastIndex = view.items.length - 1;
    const evictedItems = view.items.slice(
      0,
      Math.max(tailStart(view, RETAINED.tokens), view.items.length - retainedCount) || lastIndex,
    );
    if (evictedItems.length > 1)
      this.applyEdit({
        reason: "threshold",
        ...createClosingEdit(evictedItems, "digest", digest(evictedItems, SUMMARY_BYTES)),
      });
  }
}

function countImageChars(item: Item): number {
  const images = (item.type === "step" ? item.results : [item]).flatMap((each) => each.images ?? []);
  return images.reduce((chars, { data }) => chars + data.length, 0);
}

function createClosingEdit(
  evictedItems: readonly Item[],
  kind: string,
  summaryText: string,
): Omit<ContextEdit, "reason"> {
  const range = evictedItems.length ? idRange(evictedItems.flatMap(idsOf)) : "earlier items";
  const request = evictedItems.find((item) => item.type === "user");
  return {
    description: `replaced ${formatCount(evictedItems.length, "item")} with a ${kind}`,
    hide: evictedItems.map(({ id }) => id),
    closes: { abstract: oneLine(request?.text ?? summaryText, TITLE_BYTES) },
    traces: [
      {
        after: evictedItems.at(-1)?.id ?? 0,
        kind,
        text: `[${range} moved to history; a ${kind} follows]${SUMMARY_SEPARATOR}${summaryText}`,
      },
    ],
  };
}
