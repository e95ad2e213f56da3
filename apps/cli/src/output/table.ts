import { stripControlSequences } from "@pilcrow/core";
import stringWidth from "string-width";

const NUMERIC = /^[-+$≤]?[\d.,]+ ?[kM%×s]?$|^-?$/;

/** Formats a table with control sequences stripped. Numeric columns are right-aligned. */
export function formatTable(header: readonly string[], body: readonly (readonly (string | number)[])[]): string {
  const rows = [header, ...body].map((row) =>
    row.map((cell) => stripControlSequences(String(cell)).replace(/\s/g, " ")),
  );
  const columns = header.map((_, index) => ({
    width: rows.reduce((maxWidth, row) => Math.max(maxWidth, stringWidth(row[index] ?? "")), 0),
    isRightAligned: body.length > 0 && rows.slice(1).every((row) => NUMERIC.test(row[index] ?? "")),
  }));
  const padCells = (row: string[]): string[] =>
    columns.map(({ width, isRightAligned }, index) => {
      const cell = row[index] ?? "";
      const padding = " ".repeat(width - stringWidth(cell));
      return isRightAligned ? padding + cell : cell + padding;
    });
  return rows.map((row) => `${padCells(row).join("  ").trimEnd()}\n`).join("");
}
