// Tracks the ids that belong to other views of the log, so that they do not count towards the age of this view's items.
import { sum } from "../usage.ts";
import type { View } from "./view.ts";

const MAX_RANGE_COUNT = 200;

/** Returns `view` advanced to `lastId`, with the ids in between recorded as belonging to another view. */
export function skipForeignEntries(view: View, lastId: number): View {
  if (lastId <= view.lastId) return view;
  const lastRange = view.foreignRanges.at(-1);
  const foreignRanges =
    lastRange?.through === view.lastId
      ? view.foreignRanges.with(-1, { after: lastRange.after, through: lastId })
      : [...view.foreignRanges, { after: view.lastId, through: lastId }].slice(-MAX_RANGE_COUNT);
  return { ...view, lastId, foreignRanges };
}

/** Returns the number of this view's own entries after entry `id`. */
export function countEntriesSince({ lastId, foreignRanges }: View, id: number): number {
  return lastId - id - sum(foreignRanges.map(({ after, through }) => Math.max(0, through - Math.max(after, id))));
}
