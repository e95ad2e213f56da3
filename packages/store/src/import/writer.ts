import {
  createSnapshot,
  type Draft,
  EMPTY_VIEW,
  type Entry,
  type Log,
  previewEntries,
  type Row,
  type View,
} from "@pilcrow/core";
import type { AppendWorker } from "./append-worker.ts";

const BATCH_LIMITS = { rows: 2000, chars: 2_000_000 };
const CHARS_PER_TOKEN = 4;

/** Like `Journal`, for bulk writes: commits in batches, through `worker` if given, and saves one snapshot at the end. */
export class BatchWriter {
  view: View = EMPTY_VIEW;
  readonly #log: Log;
  readonly #worker: AppendWorker | undefined;
  #rows: Row[] = [];
  #chars = 0;
  /** The timestamp of the previous entry, used for a draft that has none. */
  #timestampMs = Date.now();

  constructor(log: Log, worker?: AppendWorker) {
    this.#log = log;
    this.#worker = worker;
  }

  /** Returns entry `id`, whether or not it is committed. */
  get(id: number): Entry | undefined {
    for (const rows of [this.#rows, ...(this.#worker?.pendingBatches ?? [])]) {
      const row = rows?.[id - (rows[0]?.entry.id ?? 0)];
      if (row) return row.entry;
    }
    return this.#log.get(id);
  }

  /** Buffers `draft` and returns its entry id. */
  append(draft: Draft): number {
    this.#timestampMs = draft.at ?? this.#timestampMs;
    const { view, rows } = previewEntries(this.view, [draft], this, this.#timestampMs);
    this.#chars += Math.max(0, view.size - this.view.size) * CHARS_PER_TOKEN + countUnestimatedChars(draft);
    this.#rows.push(...rows);
    this.view = view;
    if (this.#rows.length >= BATCH_LIMITS.rows || this.#chars >= BATCH_LIMITS.chars) this.#flushRows();
    return view.lastId;
  }

  async finishWriting(): Promise<void> {
    this.#flushRows();
    await this.#worker?.finishAppending();
    this.#log.saveSnapshot(createSnapshot(this.view));
  }

  #flushRows(): void {
    (this.#worker ?? this.#log).append(this.#rows);
    this.#rows = [];
    this.#chars = 0;
  }
}

/** Returns the length of the images and untruncated text of `draft`, which the view's token estimate omits. */
function countUnestimatedChars(draft: Draft): number {
  const images = ("images" in draft && draft.images) || [];
  return images.reduce((chars, { data }) => chars + data.length, draft.whole?.length ?? 0);
}
