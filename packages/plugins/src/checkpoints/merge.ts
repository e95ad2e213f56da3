// A three-way merge by lines.
import { diff3Merge } from "node-diff3";
import { isText } from "./text-content.ts";

/** Bounds the time of the merge, which is quadratic in repeated lines. */
const MAX_MERGED_LINES = 20_000;

/** Returns `current` with the change from `base` to `target` applied, or undefined if the two changes overlap. */
export function mergeContents(current: Buffer, base: Buffer, target: Buffer): Buffer | undefined {
  if (![current, base, target].every(isText)) return undefined;
  const splitLines = (content: Buffer): string[] => content.toString("latin1").split(/(?<=\n)/);
  const versions = [splitLines(current), splitLines(base), splitLines(target)] as const;
  if (versions.some(({ length }) => length > MAX_MERGED_LINES)) return undefined;
  const regions = diff3Merge(...versions);
  if (regions.some(({ conflict }) => conflict)) return undefined;
  return Buffer.from(regions.flatMap(({ ok }) => ok ?? []).join(""), "latin1");
}
