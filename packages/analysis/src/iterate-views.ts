import { applyEntry, EMPTY_VIEW, type Entry, type EntryOf, type LogReader, type View } from "@pilcrow/core";

/** Yields each entry of `log`, with the view before and after it. */
export function* iterateViews(
  log: Pick<LogReader, "get" | "entries">,
): IterableIterator<{ entry: Entry; before: View; after: View }> {
  let after = EMPTY_VIEW;
  for (const entry of log.entries()) {
    const before = after;
    after = applyEntry(before, entry, (id) => log.get(id));
    yield { entry, before, after };
  }
}

/** Returns true for the reply to, or the failure of, a request whose purpose is `turn`. */
export function isTurn(entry: EntryOf<"assistant" | "request">): boolean {
  return entry.type === "assistant" || entry.purpose === "turn";
}

export function getEntryModel(entry: EntryOf<"assistant" | "request">): string {
  return entry.type === "request" ? entry.model : `${entry.origin.provider}/${entry.origin.model}`;
}
