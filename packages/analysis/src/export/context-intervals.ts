// The contents of every request, as one interval per item, so that their size is linear in the length of the session.
import { describeCall, EMPTY_VIEW, getAssistantText, type Item, idsOf, oneLine, sum, type View } from "@pilcrow/core";

const LABEL_BYTES = 100;

interface ContextItem {
  id: number;
  kind: "setup" | "user" | "notice" | "assistant" | "result";
  /** The estimate before calibration. The page scales the sizes of a request to its token count. */
  size: number;
  /** Items are ordered by slot, then by id. */
  slot: number;
  isShortened?: boolean;
}

/** An item that was in the requests `from` to `to`, inclusive, with the same size. */
export interface ContextInterval extends ContextItem {
  label: string;
  from: number;
  to: number;
}

export class ContextIntervalRecorder {
  readonly #intervals: ContextInterval[] = [];
  /** The intervals that reach the last recorded request, by item id. Their `to` is set when they are closed. */
  readonly #openById = new Map<number, ContextInterval>();
  #previousView: View = EMPTY_VIEW;
  #requestCount = 0;

  /** Records `view` as the contents of the next request. The prefix that it shares with the previous one is skipped. */
  recordRequest(view: View): void {
    const { setup, setupSize, items } = view;
    const { setup: previousSetup, items: previousItems } = this.#previousView;
    let sharedCount = 0;
    while (sharedCount < items.length && items[sharedCount] === previousItems[sharedCount]) sharedCount++;
    const removedIds = new Set(previousItems.slice(sharedCount).flatMap(idsOf));
    if (previousSetup) removedIds.add(previousSetup.id);
    const recordItem: ItemVisitor = (item, getLabel) => {
      removedIds.delete(item.id);
      const open = this.#openById.get(item.id);
      if (open?.size === item.size && open.isShortened === item.isShortened) return;
      this.#closeInterval(item.id);
      const { id, slot, kind, size, isShortened } = item;
      const from = this.#requestCount + 1;
      // A literal takes a fraction of the memory of a spread copy that is then extended.
      const interval = { id, slot, kind, size, isShortened, label: getLabel(), from, to: from };
      this.#openById.set(item.id, interval);
      this.#intervals.push(interval);
    };
    if (setup) recordItem({ id: setup.id, kind: "setup", size: setupSize, slot: 0 }, () => "System prompt and tools");
    for (const item of items.slice(sharedCount)) visitContextItems(item, recordItem);
    for (const id of removedIds) this.#closeInterval(id);
    this.#previousView = view;
    this.#requestCount++;
  }

  finishIntervals(): ContextInterval[] {
    for (const id of this.#openById.keys()) this.#closeInterval(id);
    return this.#intervals;
  }

  #closeInterval(id: number): void {
    const interval = this.#openById.get(id);
    if (interval) interval.to = this.#requestCount;
    this.#openById.delete(id);
  }
}

type ItemVisitor = (item: ContextItem, getLabel: () => string) => void;

/** Calls `visit` for `item`, and for each of its results. */
function visitContextItems(item: Item, visit: ItemVisitor): void {
  const { id, slot } = item;
  if (item.type !== "step") {
    const prefix = item.type === "user" ? "You" : `Notice (${item.kind})`;
    const content = { id, slot, kind: item.type, size: item.size, isShortened: item.shortened };
    visit(content, () => `${prefix}: ${oneLine(item.text, LABEL_BYTES)}`);
    return;
  }
  const size = Math.max(0, item.size - sum(item.results.map((result) => result.size)));
  const getLabel = (): string => `Assistant: ${oneLine(getAssistantText(item.parts), LABEL_BYTES) || "(no text)"}`;
  visit({ id, slot, kind: "assistant", size }, getLabel);
  for (const { id, size, shortened: isShortened, call } of item.results) {
    visit({ id, slot, kind: "result", size, isShortened }, () => describeCall(call));
  }
}
