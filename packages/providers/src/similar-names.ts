import { distance } from "fastest-levenshtein";

/** Returns up to four `candidates` whose names contain `input` or are within a small edit distance of it, best first. */
export function findSimilarNames<Value>(
  input: string,
  candidates: readonly Value[],
  getName: (value: Value) => string,
): Value[] {
  const query = input.toLowerCase().slice(0, 200);
  return candidates
    .map((value) => {
      const name = getName(value).toLowerCase();
      return { value, slips: name.includes(query) ? 0.5 : distance(query, name) };
    })
    .filter(({ slips: editDistance }) => editDistance <= Math.max(2, query.length / 3))
    .sort((a, b) => a.slips - b.slips)
    .slice(0, 4)
    .map(({ value }) => value);
}
