import { applyEntry } from "../view/apply-entry.ts";
import { BYTES_PER_TOKEN } from "../view/estimate.ts";
import { skipForeignEntries } from "../view/foreign-entries.ts";
import { EMPTY_VIEW, type View } from "../view/view.ts";
import type { Log, LogReader, Row, Snapshot } from "./log.ts";
import type { Draft, Entry } from "./schema.ts";

/** Increment when `View` or `applyEntry` changes. Older snapshots are then ignored, and the view is rebuilt from the log. */
const SNAPSHOT_VERSION = 7;
/** The snapshot interval, which bounds how much of the log a resume reads. */
const SNAPSHOT_INTERVAL = { entries: 400, size: 1_000_000 / BYTES_PER_TOKEN };

export interface JournalOptions {
  now?: () => number;
  /** Called for each entry once it is committed. */
  onEntry?: (entry: Entry) => void;
}

/** Returns the view after entry `through`, or the current view. */
export function loadViewAt(log: LogReader, through?: number): View {
  return applyLaterEntries(log, loadSnapshotView(log, through), through);
}

export const createSnapshot = (view: View): Snapshot => ({
  through: view.lastId,
  data: JSON.stringify({ version: SNAPSHOT_VERSION, view }),
});

function loadSnapshotView(log: LogReader, through?: number): View {
  const snapshot = log.snapshot(through);
  const saved: { version: number; view: View } | undefined = snapshot && JSON.parse(snapshot.data);
  return saved?.version === SNAPSHOT_VERSION ? saved.view : EMPTY_VIEW;
}

function applyLaterEntries(log: LogReader, start: View, through?: number): View {
  let view = start;
  for (const entry of log.entries({ after: start.lastId, through }))
    view = applyEntry(view, entry, (id) => log.get(id));
  return view;
}

/** A draft, or a function that receives the id of the next entry and returns its draft and any that follow it. */
export type DraftSource = Draft | ((id: number) => Draft | Draft[]);

/** Assigns ids to `drafts` and applies them to `view`, without committing them. */
export function previewEntries(
  view: View,
  drafts: readonly DraftSource[],
  log: Pick<LogReader, "get">,
  now: number,
): { view: View; rows: Row[] } {
  let next = view;
  const rows: Row[] = [];
  const getNextId = (): number => next.lastId + 1;
  for (const source of drafts) {
    for (const { whole, at = now, ...body } of [typeof source === "function" ? source(getNextId()) : source].flat()) {
      const entry = { id: getNextId(), at, window: next.window.number, ...body };
      next = applyEntry(next, entry, (id) => log.get(id));
      rows.push({ entry, whole });
    }
  }
  return { view: next, rows };
}

/** A log and its view. All entries are appended through it, which keeps the two consistent. */
export class Journal {
  readonly log: Log;
  readonly now: () => number;
  view: View;
  readonly #onEntry: JournalOptions["onEntry"];
  #snapshotId: number;
  #sizeSinceSnapshot = 0;

  constructor(log: Log, { now = Date.now, onEntry }: JournalOptions = {}) {
    const start = loadSnapshotView(log);
    this.log = log;
    this.now = now;
    this.view = applyLaterEntries(log, start);
    this.#onEntry = onEntry;
    this.#snapshotId = start.lastId;
  }

  /** Commits `drafts` in one transaction. */
  append(...drafts: DraftSource[]): Entry[] {
    if (drafts.length === 0) return [];
    const { view, rows } = previewEntries(
      skipForeignEntries(this.view, this.log.getLastId?.() ?? 0),
      drafts,
      this.log,
      this.now(),
    );
    this.log.append(rows);
    this.#sizeSinceSnapshot += Math.max(0, view.size - this.view.size);
    this.view = view;
    if (
      view.lastId - this.#snapshotId >= SNAPSHOT_INTERVAL.entries ||
      this.#sizeSinceSnapshot >= SNAPSHOT_INTERVAL.size
    ) {
      this.snapshot();
    }
    const entries = rows.map(({ entry }) => entry);
    for (const entry of entries) this.#onEntry?.(entry);
    return entries;
  }

  snapshot(): void {
    const { view } = this;
    this.log.saveSnapshot(createSnapshot(view));
    this.#snapshotId = view.lastId;
    this.#sizeSinceSnapshot = 0;
  }
}
