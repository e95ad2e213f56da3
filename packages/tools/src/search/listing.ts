import { getByteLength } from "@pilcrow/core";

/** Returns at most the first `limit` of `lines`, within `maxBytes`. */
export function takeLinesWithinLimit(lines: readonly string[], limit: number, maxBytes: number): string[] {
  let remainingBytes = maxBytes;
  const firstExcludedIndex = lines.findIndex((line, index) => {
    remainingBytes -= getByteLength(line) + 1;
    return index >= limit || remainingBytes < 0;
  });
  return lines.slice(0, firstExcludedIndex < 0 ? undefined : firstExcludedIndex);
}

/** Joins `lines`, followed by each non-empty note in brackets. */
export function formatListing(lines: readonly string[], ...notes: (string | false)[]): string {
  return [...lines, ...notes.flatMap((note) => (note ? [`[${note}]`] : []))].join("\n");
}
