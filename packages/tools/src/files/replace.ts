// Matching works on byte strings (one Latin-1 character per byte), so bytes outside a match are never re-encoded.
import { isAscii, isUtf8 } from "node:buffer";
import { PilcrowError } from "@pilcrow/core";
import { diffArrays } from "diff";
import { MB } from "../limits.ts";
import type { Replacement } from "../parameters.ts";
import { findApproximateMatches } from "./approximate-match.ts";
import { type ByteRange, countLineBreaks, isBinary, LF } from "./bytes.ts";
import type { Chunks } from "./chunks.ts";
import { REDACTED_KEY } from "./redacted.ts";

const CR = 0x0d;
const SEARCH_BLOCK_BYTES = 32 * 1024;
const MAX_LISTED_MATCHES = 5;
const MAX_APPROXIMATE_FILE_BYTES = 4 * MB;

/** `start` and `end` are byte offsets in the file after CRLF is normalized to LF. */
interface Match {
  /** Both texts are bytes, one Latin-1 character each. */
  oldText: string;
  newText: string;
  isApproximate?: boolean;
  label: string;
  start: number;
  end: number;
}

const toByteString = (text: string): string => Buffer.from(text).toString("latin1");
const normalizeLineEnds = (text: string): string => text.replaceAll("\r\n", "\n");
const createEditError = (reason: string): PilcrowError => new PilcrowError(`Nothing was changed: ${reason}`);

export interface EditResult {
  /** Shares the memory of the unchanged parts with the original. */
  after: Chunks;
  /** The range of the original that contains every replacement. */
  changedRange: ByteRange;
  replacementCount: number;
  /** True if an `oldText` matched only when whitespace and typography were ignored. */
  isApproximate: boolean;
}

/** Applies `edits` to `file`. LF and CRLF match each other, and inserted lines take the adjacent line ending. */
export function applyReplacements(file: Buffer, edits: readonly Replacement[]): EditResult {
  const matches = edits
    .flatMap((edit, index) => findMatches(file, edit, edits.length > 1 ? `edits[${index}].oldText` : "oldText"))
    .sort((a, b) => a.start - b.start);

  const toFileOffset = createOffsetMapper(file);
  const isUtf8File = isUtf8(file);
  const chunks: Buffer[] = [];
  let copiedOffset = 0;
  for (const [index, match] of matches.entries()) {
    const next = matches[index + 1];
    if (next && next.start < match.end)
      throw createEditError(`${match.label} and ${next.label} overlap. Merge them into one.`);
    const { start, end, inserted, verbatim: isVerbatim } = trimCommonAffixes(match);
    const from = toFileOffset(start);
    const to = toFileOffset(end);
    const bytes = Buffer.from(isVerbatim ? inserted : restoreLineEnds(inserted, file, from, to), "latin1");
    if (!isAscii(bytes) && !isUtf8File)
      throw createEditError(
        "the file is not UTF-8, so newText would mix two encodings. Keep to ASCII, or use bash and iconv.",
      );
    chunks.push(file.subarray(copiedOffset, from), bytes);
    copiedOffset = to;
  }
  return {
    after: [...chunks, file.subarray(copiedOffset)],
    changedRange: { start: chunks[0]?.length ?? 0, end: copiedOffset },
    replacementCount: matches.length,
    isApproximate: matches.some(({ isApproximate }) => isApproximate),
  };
}

/** Yields the offsets of `searchText` in the LF-normalized `file`, at least `step` apart. It copies at most a block. */
function* findOffsets(file: Buffer, searchText: string, step: number): Generator<number> {
  if (!searchText) return yield 0;
  if (!file.includes("\r\n")) {
    const findNext = (offset: number): number => file.indexOf(searchText, offset, "latin1");
    for (let offset = findNext(0); offset >= 0; offset = findNext(offset + step)) yield offset;
    return;
  }
  let window = "";
  let windowOffset = 0;
  let searchIndex = 0;
  for (let start = 0, end = 0; start < file.length; start = end) {
    end = start + Math.max(SEARCH_BLOCK_BYTES, searchText.length);
    if (file[end - 1] === CR && file[end] === LF) end++;
    window += normalizeLineEnds(file.toString("latin1", start, end));
    for (
      let index = window.indexOf(searchText, searchIndex);
      index >= 0;
      index = window.indexOf(searchText, searchIndex)
    ) {
      yield windowOffset + index;
      searchIndex = index + step;
    }
    // Keep only the suffix in which a match can still start.
    const droppedLength = Math.max(searchIndex, window.length - searchText.length + 1);
    window = window.slice(droppedLength);
    windowOffset += droppedLength;
    searchIndex = 0;
  }
}

function findMatches(file: Buffer, edit: Replacement, label: string): Match[] {
  const [oldText, newText] = [toByteString(edit.oldText), toByteString(edit.newText)];
  const searchText = normalizeLineEnds(oldText);
  if (!searchText && file.length > 0)
    throw createEditError(`${label} is empty. To insert, give a neighbouring line and repeat it in newText.`);
  // Overlapping occurrences make a single replacement ambiguous, while `replaceAll` skips them.
  const [step, maxCount] = edit.replaceAll ? [searchText.length, Infinity] : [1, MAX_LISTED_MATCHES];
  const exactMatches = findOffsets(file, searchText, step)
    .take(maxCount)
    .map((start): Match => ({ oldText, newText, label, start, end: start + searchText.length }))
    .toArray();
  if (edit.replaceAll && exactMatches.length > 0) return exactMatches;

  const matches = exactMatches.length > 0 ? exactMatches : findFallbackMatches(file, edit, label);
  if (matches.length === 0) throw createEditError(`${label} is not in the file. ${formatNoMatchHint(file, edit)}`);
  if (matches.length === 1) return matches;
  const lines = [...new Set(matches.map((match) => getLineNumber(file, createOffsetMapper(file)(match.start))))].join(
    ", ",
  );
  throw createEditError(
    exactMatches.length > 0
      ? `${label} occurs more than once (line ${lines}). Add neighbouring text to make it unique, or set replaceAll.`
      : `${label} is not in the file, and similar text occurs more than once (line ${lines}). Copy the text exactly.`,
  );
}

function findFallbackMatches(file: Buffer, edit: Replacement, label: string): Match[] {
  if (file.length > MAX_APPROXIMATE_FILE_BYTES || isBinary(file)) return [];
  // Latin-1 maps each byte of a file that is not UTF-8 to one character and back.
  const encoding = isUtf8(file) ? "utf8" : "latin1";
  const decodeBytes = (bytes: string): string => Buffer.from(bytes, "latin1").toString(encoding);
  const encodeText = (decoded: string): string => Buffer.from(decoded, encoding).toString("latin1");
  const fileText = normalizeLineEnds(file.toString(encoding));
  const [oldText, newText] = [
    decodeBytes(toByteString(normalizeLineEnds(edit.oldText))),
    decodeBytes(toByteString(normalizeLineEnds(edit.newText))),
  ];
  return findApproximateMatches(fileText, oldText, newText, MAX_LISTED_MATCHES).map((match) => {
    const start = Buffer.byteLength(fileText.slice(0, match.index), encoding);
    const end = start + Buffer.byteLength(match.oldText, encoding);
    return {
      oldText: encodeText(match.oldText),
      newText: encodeText(match.newText),
      isApproximate: true,
      label,
      start,
      end,
    };
  });
}

const getLineNumber = (file: Buffer, offset: number): number => countLineBreaks(file.subarray(0, offset)) + 1;

/** Returns the line of the only occurrence of `text` in `file`. */
function findUniqueLine(file: Buffer, text: string): number | undefined {
  const index = file.indexOf(text);
  return index >= 0 && index === file.lastIndexOf(text) ? getLineNumber(file, index) : undefined;
}

function formatNoMatchHint(file: Buffer, { oldText, newText }: Replacement): string {
  if (isBinary(file)) return "The file is binary: use bash.";
  if (oldText.includes("\ufffd")) return "\ufffd stands for bytes that are not UTF-8: choose text beside it.";
  if (oldText.includes(REDACTED_KEY))
    return `${REDACTED_KEY} stands for a key that you are not shown: choose text beside it.`;
  const lines = oldText.split("\n").flatMap((line) => line.trim() || []);
  const anchorLine = lines
    .values()
    .take(20)
    .map((line) => findUniqueLine(file, line))
    .find(Boolean);
  const rereadHint = `Read the file again${anchorLine ? ` near line ${anchorLine}` : ""} and copy the text exactly, with its whitespace.`;
  // The `newText` of a deletion is in the file beforehand too.
  const appliedLine = oldText.includes(newText) ? undefined : findUniqueLine(file, newText);
  return appliedLine
    ? `${rereadHint} newText is already at line ${appliedLine}: if this edit was made before, do not repeat it.`
    : rereadHint;
}

/** Removes the common prefix and suffix of `oldText` and `newText`, so that context lines keep their line endings. */
function trimCommonAffixes({ start, end, oldText, newText }: Match) {
  const [normalizedOld, normalizedNew] = [normalizeLineEnds(oldText), normalizeLineEnds(newText)];
  const onlyLineEndsChange = normalizedOld === normalizedNew && oldText !== newText;
  if (onlyLineEndsChange) return { start, end, inserted: newText, verbatim: true };
  const minLength = Math.min(normalizedOld.length, normalizedNew.length);
  let prefixLength = 0;
  while (prefixLength < minLength && normalizedOld[prefixLength] === normalizedNew[prefixLength]) prefixLength++;
  let suffixLength = 0;
  while (
    prefixLength + suffixLength < minLength &&
    normalizedOld.at(-1 - suffixLength) === normalizedNew.at(-1 - suffixLength)
  )
    suffixLength++;
  return {
    start: start + prefixLength,
    end: end - suffixLength,
    inserted: normalizedNew.slice(prefixLength, normalizedNew.length - suffixLength),
    verbatim: false,
  };
}

/** Returns a function that maps offsets in the LF-normalized text, in ascending order, to offsets in `file`. */
function createOffsetMapper(file: Buffer): (position: number) => number {
  let removedCrCount = 0;
  let next = file.indexOf("\r\n");
  return (position) => {
    for (; next >= 0 && next - removedCrCount < position; next = file.indexOf("\r\n", next + 2)) removedCrCount++;
    return position + removedCrCount;
  };
}

/**
 * Converts the LF line ends of `inserted`, which replaces the bytes of `file` between `from` and `to`. An unchanged line
 * keeps its own line end, and any other takes that of the line at `from`.
 */
function restoreLineEnds(inserted: string, file: Buffer, from: number, to: number): string {
  if (!inserted.includes("\n")) return inserted;
  const lineEnd = endsInCrlf(file, from) ? "\r\n" : "\n";
  const convertLineEnds = (text: string): string => text.replaceAll("\n", lineEnd);
  const replaced = file.toString("latin1", from, to);
  if (convertLineEnds(normalizeLineEnds(replaced)) === replaced) return convertLineEnds(inserted);
  const oldLines = replaced.split(/(?<=\n)/);
  return diffArrays(oldLines.map(normalizeLineEnds), inserted.split(/(?<=\n)/))
    .map(({ added, removed, count, value }) => {
      if (added) return convertLineEnds(value.join(""));
      const original = oldLines.splice(0, count).join("");
      return removed ? "" : original;
    })
    .join("");
}

function endsInCrlf(file: Buffer, position: number): boolean {
  const next = file.indexOf(LF, position);
  return file[(next < 0 ? file.lastIndexOf(LF) : next) - 1] === CR;
}
