// A sub-agent's log is a view of its parent's: each of its entries is stored there inside a `child` entry of the same id.
import type { View } from "../view/view.ts";
import { createSnapshot, type Journal } from "./journal.ts";
import type { EntryQuery, Log, Match, Row, SearchQuery, Snapshot } from "./log.ts";
import type { Entry, EntryOf } from "./schema.ts";
import { unwrapEntry } from "./unwrap-entry.ts";

export class ChildLog implements Log {
  /** The id of the child's first entry, which identifies it. It is 0 until that entry is appended. */
  threadId = 0;
  readonly #parent: Journal;
  readonly #initialView: View;
  readonly #isFork: boolean;
  readonly #spooledTexts = new Map<string, string>();

  /** A fork also reads the parent's entries up to `initialView.lastId`. */
  constructor(parent: Journal, initialView: View, isFork: boolean) {
    this.#parent = parent;
    this.#initialView = initialView;
    this.#isFork = isFork;
  }

  getLastId(): number {
    return this.#parent.view.lastId;
  }

  append(rows: readonly Row[]): void {
    this.threadId ||= rows[0]?.entry.id ?? 0;
    const drafts = rows.map(({ entry, whole }) => ({
      type: "child" as const,
      thread: this.threadId,
      entry: unwrapEntry(entry),
      at: entry.at,
      whole,
    }));
    this.#parent.append(...drafts);
    for (const { entry } of rows) if (entry.type === "result") this.#spooledTexts.delete(entry.callId);
  }

  get(id: number): Entry | undefined {
    const entry = this.#parent.log.get(id);
    return entry && unwrapEntry(entry);
  }

  getFullText(id: number): string | undefined {
    return this.#parent.log.getFullText(id);
  }

  *entries<Type extends Entry["type"]>(query: EntryQuery<Type> = {}): IterableIterator<EntryOf<Type>> {
    const { after = 0, through = Number.MAX_SAFE_INTEGER, types, window, newestFirst } = query;
    const { log } = this.#parent;
    const forkId = this.#initialView.lastId;
    const inherited =
      this.#isFork && after < forkId ? log.entries({ ...query, through: Math.min(through, forkId) }) : [];
    const own = Iterator.from(log.entries({ after: Math.max(after, forkId), through, newestFirst, types: ["child"] }))
      .filter(({ thread, entry }) => thread === this.threadId && (window ?? entry.window) === entry.window)
      .map(({ entry }) => entry as EntryOf<Type>)
      .filter(({ type }) => types?.includes(type as Type) ?? true);
    for (const entries of newestFirst ? [own, inherited] : [inherited, own]) yield* entries;
  }

  search(query: SearchQuery): IterableIterator<Match> {
    return this.#parent.log.search(query);
  }

  snapshot(): Snapshot {
    return createSnapshot(this.#initialView);
  }

  /** A child is never resumed, so it needs no snapshot. */
  saveSnapshot(): void {}

  spool(callId: string, text: string): void {
    this.#spooledTexts.set(callId, this.spooled(callId) + text);
  }

  spooled(callId: string): string {
    return this.#spooledTexts.get(callId) ?? "";
  }
}
