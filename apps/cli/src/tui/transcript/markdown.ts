// Renders Markdown as terminal rows.
import type { MarkedToken, Token, Tokens } from "marked";
import stringWidth from "string-width";
import { getMaxWidth, padToWidth, prefixRows, quoteRows, sanitizeText, wrapText } from "../lines.ts";
import { HAS_COLOR, style } from "../style.ts";
import { highlightCode } from "./highlight.ts";
import { lexMarkdown } from "./lexer.ts";

/** The maximum width of prose. Code and tables use the full terminal width. */
const MAX_PROSE_WIDTH = 120;
const MIN_COLUMN_WIDTH = 8;

function renderInline(tokens: readonly Token[] = []): string {
  return (tokens as MarkedToken[]).map(renderSpan).join("");
}

function renderSpan(token: MarkedToken): string {
  switch (token.type) {
    case "strong":
      // Identifiers like __init__ and globs like src/*.ts parse as emphasis, but are printed literally.
      return /^__\w+__$/.test(token.raw) ? token.raw : style.bold(renderInline(token.tokens));
    case "em":
      return /^[./]|\/$/.test(token.text)
        ? `${token.raw[0]}${renderInline(token.tokens)}${token.raw[0]}`
        : style.italic(renderInline(token.tokens));
    case "del":
      return token.raw.startsWith("~~") ? style.strikethrough(renderInline(token.tokens)) : sanitizeText(token.raw);
    case "codespan":
      return HAS_COLOR ? style.code(sanitizeText(token.text)) : sanitizeText(token.raw);
    case "checkbox":
      return "";
    case "br":
      return "\n";
    case "link":
    case "image": {
      const target = token.href.endsWith(token.text) ? "" : style.dim(` (${sanitizeText(token.href)})`);
      return style.underline(renderInline(token.tokens)) + target;
    }
    case "text":
      return token.tokens ? renderInline(token.tokens) : sanitizeText(token.text);
    case "escape":
      return sanitizeText(token.text);
    default:
      return sanitizeText(token.raw);
  }
}

/** Returns the wrapped rows of each line of a code block. */
export function renderCodeLines({ text, lang = "" }: Tokens.Code, width: number): string[][] {
  const language = lang.split(/\s/)[0]?.toLowerCase() ?? "";
  return highlightCode(sanitizeText(text), language).map((line) => prefixRows(wrapText(line, width - 2), "  "));
}

export function renderListItem({ raw, task, checked, tokens }: Tokens.ListItem, width: number): string[] {
  const number = /^\s*(\d+[.)])/.exec(raw)?.[1];
  const marker = `${task ? (checked ? "☑" : "☐") : (number ?? "•")} `;
  const rows = (tokens as MarkedToken[]).flatMap((token) => renderBlock(token, width - marker.length));
  return prefixRows(rows.length ? rows : [""], style.dim(marker));
}

function renderTable({ header, rows, align }: Tokens.Table, width: number): string[] {
  const titles = header.map((cell) => style.bold(renderInline(cell.tokens)));
  const body = rows.map((row) => row.map((cell) => renderInline(cell.tokens)));
  const widths = titles.map((title, index) => getMaxWidth([title, ...body.map((row) => row[index] ?? "")]));
  const getTableWidth = (maxColumnWidth: number): number =>
    widths.reduce((sum, columnWidth) => sum + Math.min(columnWidth, maxColumnWidth) + 2, -2);
  let maxColumnWidth = width;
  while (maxColumnWidth >= MIN_COLUMN_WIDTH && getTableWidth(maxColumnWidth) > width) maxColumnWidth--;
  if (maxColumnWidth < MIN_COLUMN_WIDTH) {
    const renderRecord = (row: string[]): string[] =>
      row.flatMap((cell, index) => wrapText(`${titles[index]}: ${cell}`, width));
    return body.flatMap((row, index) => [...(index ? [""] : []), ...renderRecord(row)]);
  }
  const columns = widths.map((columnWidth) => Math.min(columnWidth, maxColumnWidth));
  const alignCell = (text: string, column: number, index: number): string =>
    align[index] === "right" ? " ".repeat(Math.max(0, column - stringWidth(text))) + text : padToWidth(text, column);
  const renderRow = (row: string[]): string[] => {
    const cells = columns.map((column, index) => wrapText(row[index] ?? "", column));
    return Array.from({ length: Math.max(...cells.map(({ length }) => length)) }, (_, line) =>
      columns
        .map((column, index) => alignCell(cells[index]?.[line] ?? "", column, index))
        .join("  ")
        .trimEnd(),
    );
  };
  return [
    ...renderRow(titles),
    style.dim(columns.map((column) => "─".repeat(column)).join("  ")),
    ...body.flatMap(renderRow),
  ];
}

export function renderBlock(token: MarkedToken, width: number): string[] {
  const proseWidth = Math.min(width, MAX_PROSE_WIDTH);
  switch (token.type) {
    case "space":
    case "checkbox":
      return [];
    case "heading":
      return wrapText(
        style.bold(token.depth <= 2 ? style.accent(renderInline(token.tokens)) : renderInline(token.tokens)),
        proseWidth,
      );
    case "paragraph":
    case "text":
      return wrapText(token.tokens ? renderInline(token.tokens) : sanitizeText(token.text), proseWidth);
    case "code":
      return renderCodeLines(token, width).flat();
    case "list":
      return token.items.flatMap((item) => renderListItem(item, width));
    case "blockquote":
      return quoteRows(renderBlocks(token.tokens as MarkedToken[], width - 2));
    case "table":
      return renderTable(token, width);
    case "hr":
      return [style.dim("─".repeat(Math.max(1, Math.min(width, 40))))];
    default:
      return wrapText(sanitizeText(token.raw).trimEnd(), proseWidth);
  }
}

function renderBlocks(tokens: readonly MarkedToken[], width: number): string[] {
  const blocks = tokens.map((token) => renderBlock(token, width)).filter(({ length }) => length);
  return blocks.flatMap((rows, index) => (index ? ["", ...rows] : rows));
}

export const renderMarkdown = (source: string, width: number): string[] =>
  renderBlocks(lexMarkdown(sanitizeText(source)), width);
