// Tracks the line ranges of evicted reads, to detect when the model reads them again.
import type { ToolCall } from "../log/schema.ts";
import { getFilePath, getToolCallKind } from "../tools/call-metadata.ts";
import type { ReadRange } from "./view.ts";

const MAX_TRACKED_READS = 300;

interface CallResult {
  call: ToolCall;
  isError: boolean;
  shortened?: boolean;
}

const isIntactRead = ({ call, isError, shortened }: CallResult): boolean =>
  getToolCallKind(call) === "read" && !isError && !shortened;

function getReadRange({ call }: CallResult): ReadRange {
  const from = Number(call.args.offset) || 1;
  return { path: getFilePath(call), from, to: from + (Number(call.args.limit) || Number.MAX_SAFE_INTEGER) };
}

/** Returns `evictedReads` with the reads in `resultsBefore` that no read in `resultsAfter` covers. */
export function addEvictedReads(
  evictedReads: readonly ReadRange[],
  resultsBefore: readonly CallResult[],
  resultsAfter: readonly CallResult[],
): readonly ReadRange[] {
  const retainedRanges = Map.groupBy(resultsAfter.filter(isIntactRead).map(getReadRange), ({ path }) => path);
  const isRetained = ({ path, from, to }: ReadRange): boolean =>
    retainedRanges.get(path)?.some((range) => range.from <= from && range.to >= to) ?? false;
  const newlyEvicted = resultsBefore
    .filter(isIntactRead)
    .map(getReadRange)
    .filter((range) => !isRetained(range));
  return [...evictedReads, ...newlyEvicted].slice(-MAX_TRACKED_READS);
}

/** Returns `evictedReads` without the ranges that `result` overlaps, so that each eviction is counted at most once. */
export function removeRereadRanges(evictedReads: readonly ReadRange[], result: CallResult): readonly ReadRange[] {
  if (!isIntactRead(result)) return evictedReads;
  const { path, from, to } = getReadRange(result);
  const overlaps = (range: ReadRange): boolean => range.path === path && range.to > from && range.from < to;
  return evictedReads.some(overlaps) ? evictedReads.filter((range) => !overlaps(range)) : evictedReads;
}
