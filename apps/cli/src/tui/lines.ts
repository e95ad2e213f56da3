// Wraps, truncates and prefixes text for a given terminal width.
import { oneLine, stripControlSequences, truncateMiddle } from "@pilcrow/core";
import cliTruncate from "cli-truncate";
import stringWidth from "string-width";
import wrapAnsi from "wrap-ansi";
import { type StyleFunction, style } from "./style.ts";

const MAX_PRINTED_BYTES = 20_000;

/** Returns the rows of a block of output for a terminal of `width` columns. */
export type Block = (width: number) => string[];

/** Strips control sequences and expands tabs. All untrusted text must pass through this before it is styled. */
export const sanitizeText = (text: string): string => stripControlSequences(text).replaceAll("\t", "    ");

/** Removes the middle of `text` if it exceeds `MAX_PRINTED_BYTES`. */
export const truncateForPrinting = (text: string): string =>
  truncateMiddle(text, MAX_PRINTED_BYTES, (from, to) => `[… ${to - from} characters not shown]`);

export const toSanitizedLine = (text: string): string => oneLine(sanitizeText(text.slice(0, 2000)), 600);

/** Truncates `line` to `width` columns with an ellipsis. */
export const truncateToWidth = (line: string, width: number): string =>
  line.length * 2 <= width ? line : cliTruncate(line, Math.max(1, width));

export const padToWidth = (text: string, width: number): string =>
  text + " ".repeat(Math.max(0, width - stringWidth(text)));

export const getMaxWidth = (texts: readonly string[]): number =>
  texts.reduce((maxWidth, text) => Math.max(maxWidth, stringWidth(text)), 0);

/** Wraps `text` at word boundaries. Continuation rows repeat the indentation of their line. */
export function wrapText(text: string, width: number): string[] {
  return text.split("\n").flatMap((line) => {
    const availableWidth = Math.max(2, width);
    if (line.length * 2 <= availableWidth) return [line];
    const indent = " ".repeat(Math.min(line.length - line.trimStart().length, availableWidth >> 1));
    return wrapAnsi(line, availableWidth - indent.length, { hard: true })
      .split("\n")
      .map((row) => indent + row);
  });
}

/** Prepends `first` to the first row and `rest` to the other rows. */
export function prefixRows(
  rows: readonly string[],
  firstPrefix: string,
  continuationPrefix = " ".repeat(stringWidth(firstPrefix)),
): string[] {
  return rows.map((row, index) => (index ? continuationPrefix : firstPrefix) + row);
}

export function wrapWithHangingIndent(
  firstPrefix: string,
  text: string,
  width: number,
  continuationPrefix?: string,
): string[] {
  return prefixRows(wrapText(text, width - stringWidth(firstPrefix)), firstPrefix, continuationPrefix);
}

/** Returns a block of untrusted `text`, sanitized, wrapped and styled, with `sign` before its first row. */
export function createPrefixedBlock(symbol: string, text: string, applyStyle: StyleFunction = String): Block {
  return (width) =>
    prefixRows(
      wrapText(sanitizeText(text).trimEnd(), width - 2).map((row) => applyStyle(row)),
      `${symbol} `,
    );
}

export const createInfoBlock = (text: string): Block => createPrefixedBlock(style.dim("·"), text);
export const createWarningBlock = (text: string): Block => createPrefixedBlock(style.warning("▲"), text);
export const createErrorBlock = (text: string): Block => createPrefixedBlock(style.error("✗"), text, style.error);

/** Prepends the pilcrow symbol to the first row, and indents the other rows. */
export const prefixWithLogo = (rows: readonly string[]): string[] =>
  prefixRows(rows, `${style.accent(style.bold("¶"))} `);

export const quoteRows = (rows: readonly string[], indent = ""): string[] =>
  rows.map((row) => indent + style.dim("│ ") + row);

/** Formats `rows` of name and description as two columns. */
export function formatDefinitionList(
  rows: readonly (readonly [string, string])[],
  width: number,
  minNameWidth = 0,
): string[] {
  const nameWidth = Math.min(Math.max(minNameWidth, getMaxWidth(rows.map(([name]) => name))), width >> 1) + 2;
  return rows.flatMap(([name, text]) =>
    wrapWithHangingIndent(
      `  ${padToWidth(style.code(truncateToWidth(sanitizeText(name), nameWidth - 2)), nameWidth)}`,
      sanitizeText(text),
      width,
    ),
  );
}

/** Joins `parts` with `separator` into rows of at most `width` columns. */
export function packIntoRows(parts: readonly string[], separator: string, width: number): string[] {
  const rows: string[] = [];
  for (const part of parts) {
    const extendedRow = rows.length ? rows.at(-1) + separator + part : undefined;
    if (extendedRow && stringWidth(extendedRow) <= width) rows[rows.length - 1] = extendedRow;
    else rows.push(truncateToWidth(part, width));
  }
  return rows;
}

export const takeLastRows = (rows: readonly string[], count: number): string[] => (count > 0 ? rows.slice(-count) : []);
