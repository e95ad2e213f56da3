const GENERATION_SIZE = 50_000;

/** A set of at most two generations of keys, which bounds memory in very long runs. */
export class RecentKeySet {
  #currentKeys = new Set<string>();
  #previousKeys = new Set<string>();

  add(key: string): void {
    if (this.#currentKeys.size >= GENERATION_SIZE)
      [this.#previousKeys, this.#currentKeys] = [this.#currentKeys, new Set()];
    this.#currentKeys.add(key);
  }

  has(key: string): boolean {
    return this.#currentKeys.has(key) || this.#previousKeys.has(key);
  }
}
