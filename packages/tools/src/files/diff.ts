import { takeFirstBytes } from "@pilcrow/core";
import { structuredPatch } from "diff";
import { MB } from "../limits.ts";
import { type ByteRange, countLineBreaks, isBinary, LF } from "./bytes.ts";
import { type Chunks, getTotalLength, sliceChunks } from "./chunks.ts";

const CONTEXT_LINES = 3;
const MAX_COMPARED_BYTES = 4 * MB;
const TIMEOUT_MS = 200;
const MAX_DIFF_BYTES = 32 * 1024;
const MAX_LINE_BYTES = 1000;
const BLOCK_BYTES = 512;

/** Returns a unified diff for display, truncated to `MAX_DIFF_BYTES`. Undefined for binary, equal or too large input. */
export function createUnifiedDiff(name: string, before: Buffer, after: Buffer): string | undefined {
  return createRangeDiff(name, before, [after], findChangedRange(before, after));
}

/** Like `createUnifiedDiff`, for an `after` that differs from `before` only in `changedRange` of `before`. */
export function createRangeDiff(
  name: string,
  before: Buffer,
  after: Chunks,
  changedRange: ByteRange,
): string | undefined {
  let { start, end } = changedRange;
  for (let line = 0; line <= CONTEXT_LINES; line++) {
    start = start < 2 ? 0 : before.lastIndexOf(LF, start - 2) + 1;
    end = before.indexOf(LF, end) + 1 || before.length;
  }
  const newEnd = end + getTotalLength(after) - before.length;
  if (end - start + newEnd - start > MAX_COMPARED_BYTES) return undefined;
  const [oldBytes, newBytes] = [before.subarray(start, end), Buffer.concat(sliceChunks(after, start, newEnd))];
  if (isBinary(before) || isBinary(newBytes)) return undefined;
  const options = { context: CONTEXT_LINES, timeout: TIMEOUT_MS };
  const patch = structuredPatch(name, name, oldBytes.toString(), newBytes.toString(), "", "", options);
  if (!patch?.hunks.length) return undefined;

  const skippedLineCount = countLineBreaks(before.subarray(0, start));
  const formatRange = (first: number, count: number): string =>
    `${first + skippedLineCount - (count ? 0 : 1)},${count}`;
  const lines = patch.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${formatRange(oldStart, oldLines)} +${formatRange(newStart, newLines)} @@`,
    ...lines.map((line) => takeFirstBytes(line.replace(/\r$/, ""), MAX_LINE_BYTES)),
  ]);
  const fullDiff = `--- ${name}\n+++ ${name}\n${lines.join("\n")}\n`;
  const truncatedDiff = takeFirstBytes(fullDiff, MAX_DIFF_BYTES);
  return truncatedDiff === fullDiff
    ? fullDiff
    : `${truncatedDiff.slice(0, truncatedDiff.lastIndexOf("\n"))}\n\\ The rest of the diff is not shown\n`;
}

/** Returns a range of `a` that excludes the equal blocks at both ends of `a` and `b`. */
function findChangedRange(a: Buffer, b: Buffer): ByteRange {
  const minLength = Math.min(a.length, b.length);
  const isBlockEqual = (offsetA: number, offsetB: number): boolean =>
    a.compare(b, offsetB, offsetB + BLOCK_BYTES, offsetA, offsetA + BLOCK_BYTES) === 0;
  let start = 0;
  while (start + BLOCK_BYTES <= minLength && isBlockEqual(start, start)) start += BLOCK_BYTES;
  let end = a.length;
  const lengthDelta = b.length - a.length;
  const canShrink = (): boolean => Math.min(end, end + lengthDelta) - BLOCK_BYTES >= start;
  while (canShrink() && isBlockEqual(end - BLOCK_BYTES, end + lengthDelta - BLOCK_BYTES)) end -= BLOCK_BYTES;
  return { start, end };
}
