// Detects that the model read or searched for something again after it was evicted.
import { currentRequest } from "@pilcrow/core";
import type { Inventory, LocatedSource } from "./inventory.ts";
import { listSourceLines, type Source } from "./sources.ts";

/** The number of evictions without a re-fetch that a session's rate starts from. */
const PRIOR_EVICTION_COUNT = 5;

export interface Refetches {
  /** The ids of the results that repeat a source that was evicted during the current request. */
  idsInRequest: number[];
  /** The share, from 0 to 1, of the listed evictions of each kind that the model fetched again. */
  rates: Map<Source["kind"], number>;
}

function isOverlapping({ range: first }: Source, { range: second }: Source): boolean {
  return !first || !second || (first[0] <= second[1] && second[0] <= first[1]);
}

function getFetchKey({ source, file }: LocatedSource): string | undefined {
  if (source.kind === "read") return file;
  return source.isSearch ? source.label : undefined;
}

export function findRefetches({ view, sources, outdatedLines }: Inventory): Refetches {
  const requestId = currentRequest(view)[0]?.id ?? Infinity;
  // A few lines that were read in order to change them have served their purpose once they are changed.
  const isConsumed = (source: Source): boolean =>
    source.range !== undefined && listSourceLines(source).some((line) => outdatedLines.has(line));
  const idsInRequest: number[] = [];
  const counts = new Map<Source["kind"], { evicted: number; refetched: number }>();
  for (const [key, fetches] of Map.groupBy(sources, getFetchKey)) {
    if (key === undefined) continue;
    for (const { source } of fetches) {
      const { kind, evictedAt } = source;
      if (evictedAt === undefined) continue;
      const repeats = fetches.filter((later) => later.source.id > evictedAt && isOverlapping(source, later.source));
      if (evictedAt >= requestId)
        idsInRequest.push(...repeats.flatMap((repeat) => (isConsumed(repeat.source) ? [] : repeat.source.id)));
      const count = counts.getOrInsert(kind, { evicted: PRIOR_EVICTION_COUNT, refetched: 0 });
      count.evicted++;
      count.refetched += Math.sign(repeats.length);
    }
  }
  return {
    idsInRequest,
    rates: new Map(counts.entries().map(([kind, count]) => [kind, count.refetched / count.evicted])),
  };
}
