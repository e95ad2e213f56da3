// Tests a query's literals against the filters of the search index.
import { createMembershipTest } from "./bloom-filter.ts";
import { createWordTest } from "./word-filter.ts";

/** The smaller filter is first, so that the other is read only for the ranges that pass it. */
const FILTER_KINDS = [
  { table: "word_filters", createTest: createWordTest },
  { table: "sieves", createTest: createMembershipTest },
] as const;

type FilterTable = (typeof FILTER_KINDS)[number]["table"];

/** Returns false if a range contains none of the literals. `readFilter` returns the range's filter in `table`, if any. */
export type RangePredicate = (readFilter: (table: FilterTable) => Uint8Array | undefined) => boolean;

export function createRangePredicate(literals: readonly string[]): RangePredicate {
  const testsByLiteral = literals.map((literal) => FILTER_KINDS.map(({ createTest }) => createTest(literal)));
  return (readFilter) => {
    let candidates = testsByLiteral;
    for (const [index, { table }] of FILTER_KINDS.entries()) {
      const bits = candidates.some((tests) => tests[index]) && readFilter(table);
      if (bits) candidates = candidates.filter((tests) => tests[index]?.(bits) ?? true);
    }
    return candidates.length > 0;
  };
}
