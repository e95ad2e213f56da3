/** `entryId` is the entry of a transcript node, or the next entry if it has none. `lastEntryId` ends the node's step. */
export interface EntryRange {
  entryId: number;
  lastEntryId: number;
}

const PRIME = 2 ** 45 - 55;

function hashKey(key: string): number {
  let hash = 0;
  for (let index = 0; index < key.length; index++) hash = (hash * 251 + key.charCodeAt(index)) % PRIME;
  return hash;
}

/** Stores only numbers, since a map of a million ids would dominate an import's memory. Lookups scan newest first. */
export class NodeIndex {
  readonly #hashes: number[] = [];
  readonly #entryIds: number[] = [];
  readonly #lastEntryIds: number[] = [];

  set(key: string, { entryId, lastEntryId }: EntryRange): void {
    this.#hashes.push(hashKey(key));
    this.#entryIds.push(entryId);
    this.#lastEntryIds.push(lastEntryId);
  }

  get(key: string): EntryRange | undefined {
    const index = this.#hashes.lastIndexOf(hashKey(key));
    return index < 0 ? undefined : { entryId: this.#entryIds[index] ?? 0, lastEntryId: this.#lastEntryIds[index] ?? 0 };
  }
}
