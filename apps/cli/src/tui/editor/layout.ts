// Maps the characters of a buffer to terminal rows and columns.
import stringWidth from "string-width";
import { type CursorPosition, getScrollOffset } from "../frame.ts";
import { sanitizeText } from "../lines.ts";
import { graphemeSegmenter, type TextBuffer } from "./buffer.ts";

export interface BufferLayout {
  rows: string[];
  cursor: CursorPosition;
  hiddenRowCount: number;
}

interface RowRange {
  from: number;
  to: number;
}

const measureWidth = (text: string): number => stringWidth(sanitizeText(text));

/** Splits `text` into rows, breaking after a space where possible. The last column is reserved for the cursor. */
function splitIntoRows(text: string, width: number): RowRange[] {
  const rows: RowRange[] = [];
  let [from, usedWidth, breakIndex] = [0, 0, 0];
  for (const { segment, index } of graphemeSegmenter.segment(text)) {
    if (segment.endsWith("\n")) {
      rows.push({ from, to: index });
      [from, usedWidth] = [index + segment.length, 0];
      continue;
    }
    const segmentWidth = measureWidth(segment);
    while (usedWidth + segmentWidth >= width && index > from) {
      const to = breakIndex > from ? breakIndex : index;
      rows.push({ from, to });
      [from, usedWidth] = [to, measureWidth(text.slice(to, index))];
    }
    usedWidth += segmentWidth;
    if (segment === " ") breakIndex = index + 1;
  }
  return [...rows, { from, to: text.length }];
}

function locateCursor({ text, cursor }: TextBuffer, width: number): { rows: RowRange[]; x: number; y: number } {
  const rows = splitIntoRows(text, width);
  const y = rows.findLastIndex(({ from }) => from <= cursor);
  return { rows, y, x: measureWidth(text.slice(rows[y]?.from, cursor)) };
}

/** Returns at most `height` rows of `buffer` around the cursor. */
export function layOutBuffer(buffer: TextBuffer, width: number, height: number): BufferLayout {
  const { rows, x, y } = locateCursor(buffer, width);
  const start = getScrollOffset(y, rows.length, height);
  const visibleRows = rows
    .slice(start, start + height)
    .map(({ from, to }) => sanitizeText(buffer.text.slice(from, to)));
  return { rows: visibleRows, cursor: { x, y: y - start }, hiddenRowCount: rows.length - visibleRows.length };
}

/** Returns `buffer` with its cursor moved by `step` rows, or undefined if that row does not exist. */
export function moveByRow(buffer: TextBuffer, direction: -1 | 1, width: number): TextBuffer | undefined {
  const { rows, x, y } = locateCursor(buffer, width);
  const row = rows[y + direction];
  if (!row) return undefined;
  const graphemes = [...graphemeSegmenter.segment(buffer.text.slice(row.from, row.to))];
  let usedWidth = 0;
  const graphemeAtColumn = graphemes.find(({ segment }) => {
    usedWidth += measureWidth(segment);
    return usedWidth > x;
  });
  // The end index of a soft-wrapped row is the start of the next row, so the cursor stops one grapheme earlier.
  const isSoftWrapped = rows[y + direction + 1]?.from === row.to;
  const targetGrapheme = graphemeAtColumn ?? (isSoftWrapped ? graphemes.at(-1) : undefined);
  return { ...buffer, cursor: targetGrapheme ? row.from + targetGrapheme.index : row.to };
}
