// Renders a tool call with its output or diff, collapsed or expanded.
import { describeCall, fileDetails, formatCount, getToolCallKind, type ToolCall, type ToolKind } from "@pilcrow/core";
import {
  prefixRows,
  quoteRows,
  sanitizeText,
  takeLastRows,
  toSanitizedLine,
  truncateToWidth,
  wrapText,
  wrapWithHangingIndent,
} from "../lines.ts";
import { style } from "../style.ts";

const COLLAPSED_ROWS = { output: 5, diff: 24 };
/** The number of characters read from a line of collapsed output, which is truncated to one row anyway. */
const MAX_ROW_CHARS = 1000;
/** Tool kinds for which the collapsed form shows only the line count. */
const SUMMARY_ONLY_KINDS: ReadonlySet<ToolKind> = new Set(["read", "search", "list", "history", "control"]);

export interface CallResult {
  text: string;
  isError?: boolean;
  details?: Record<string, unknown>;
}

/** `folded` is true if the expanded form has more content than `rows`. */
export interface RenderedBlock {
  rows: string[];
  isCollapsed: boolean;
}

/** Splits `text` into lines, keeping only the text after the last carriage return of each, as a terminal would. */
function splitOutputLines(text: string): string[] {
  const lines = text.trimEnd().split(/\r*\n/);
  return text.trim() ? lines.map((line) => line.slice(line.lastIndexOf("\r") + 1)) : [];
}

const truncateLines = (lines: string[], width: number): string[] =>
  lines.map((line) => truncateToWidth(sanitizeText(line.slice(0, MAX_ROW_CHARS)), width));
const formatHiddenCount = (count: number, qualifier: string): string =>
  style.dim(`… ${formatCount(count, `${qualifier} line`)} (ctrl+o)`);

function formatCallArguments(call: ToolCall): string {
  const { action, pattern, path, command, cwd } = call.args;
  if (typeof command === "string") return typeof cwd === "string" ? `${command} (in ${cwd})` : command;
  if (typeof action === "string")
    return Object.values(call.args)
      .filter((value) => typeof value !== "object")
      .join(" ");
  if (typeof pattern === "string" && typeof path === "string") return `${pattern} in ${path}`;
  return describeCall(call, 600).slice(call.name.length + 1);
}

function renderHeading(symbol: string, call: ToolCall, suffix: string, width: number, isExpanded: boolean): string[] {
  const name = style.bold(toSanitizedLine(call.name));
  const argumentText = formatCallArguments(call).trim();
  if (isExpanded)
    return wrapWithHangingIndent(`${symbol} `, `${name} ${sanitizeText(argumentText)}`.trimEnd() + suffix, width);
  // Newlines are shown as ↵, so that two lines of a script are not mistaken for one command.
  const row = `${symbol} ${name} ${toSanitizedLine(argumentText.replaceAll("\n", " ↵ "))}`.trimEnd();
  return [truncateToWidth(row, width - sanitizeText(suffix).length) + suffix];
}

export function renderRunningCall(
  symbol: string,
  call: ToolCall,
  output: string,
  width: number,
  height: number,
): string[] {
  const rows = truncateLines(takeLastRows(splitOutputLines(output), height), width - 4).map((row) => style.dim(row));
  return [...renderHeading(symbol, call, "", width, false), ...quoteRows(rows, "  ")];
}

/** Returns the lines that a read returned, or undefined for any other result. */
function formatLineRange(result: CallResult): string | undefined {
  const { firstLine, lastLine, totalLines } = fileDetails.read(result) ?? {};
  if (firstLine === undefined || lastLine === undefined) return undefined;
  if (lastLine < firstLine) return "empty";
  const range = firstLine === lastLine ? `line ${firstLine}` : `lines ${firstLine}-${lastLine}`;
  return totalLines && (firstLine > 1 || lastLine < totalLines) ? `${range} of ${totalLines}` : range;
}

export function renderFinishedCall(
  call: ToolCall,
  result: CallResult,
  width: number,
  isExpanded: boolean,
): RenderedBlock {
  const symbol = result.isError ? style.error("✗") : style.success("●");
  const diff = result.details?.diff;
  if (typeof diff === "string") return renderDiff(call, diff, width, isExpanded);
  const lines = splitOutputLines(result.text);
  const isSummaryOnly = SUMMARY_ONLY_KINDS.has(getToolCallKind(call)) && !result.isError;
  const extent = formatLineRange(result) ?? (lines.length > 1 && formatCount(lines.length, "line"));
  const suffix = isSummaryOnly && extent ? style.dim(`  ${extent}`) : "";
  const headingRows = renderHeading(symbol, call, suffix, width, isExpanded);
  const wrapLines = (sourceLines: string[]): string[] =>
    sourceLines.flatMap((line) => wrapText(sanitizeText(line), width - 4));
  if (isExpanded) return { rows: [...headingRows, ...quoteRows(wrapLines(lines), "  ")], isCollapsed: false };
  if (isSummaryOnly) return { rows: headingRows, isCollapsed: lines.length > 0 };
  const visibleLines = lines.length > COLLAPSED_ROWS.output + 1 ? lines.slice(-COLLAPSED_ROWS.output) : lines;
  // A short error is wrapped instead of truncated.
  const isShortError = result.isError && result.text.length < 400;
  const body = isShortError ? wrapLines(visibleLines) : truncateLines(visibleLines, width - 4);
  const hiddenCount = lines.length - visibleLines.length;
  const rows = [
    ...(hiddenCount ? [formatHiddenCount(hiddenCount, "earlier")] : []),
    ...body.map((row) => style.dim(row)),
  ];
  const isTruncated = [...headingRows, ...body].some((row) => row.includes("…"));
  return { rows: [...headingRows, ...quoteRows(rows, "  ")], isCollapsed: hiddenCount > 0 || isTruncated };
}

function renderDiff(call: ToolCall, diff: string, width: number, isExpanded: boolean): RenderedBlock {
  const lines = numberDiffLines(diff);
  const countLines = (symbol: string): number => lines.filter(({ text }) => text.startsWith(symbol)).length;
  const suffix = `  ${style.success(`+${countLines("+")}`)} ${style.error(`-${countLines("-")}`)}`;
  const visibleLines =
    isExpanded || lines.length <= COLLAPSED_ROWS.diff + 1 ? lines : lines.slice(0, COLLAPSED_ROWS.diff);
  const digits = Math.max(...visibleLines.map(({ number }) => number.length));
  const rows = visibleLines.flatMap(({ number, text }) => {
    const applyStyle = { "+": style.success, "-": style.error }[text[0] ?? ""] ?? style.dim;
    const body = wrapText(sanitizeText(text.slice(1)), width - digits - 5).map((row) => applyStyle(row));
    return prefixRows(body, `  ${style.dim(number.padStart(digits))} ${applyStyle(text[0] ?? " ")} `);
  });
  const hiddenCount = lines.length - visibleLines.length;
  const overflowRows = hiddenCount ? [`  ${formatHiddenCount(hiddenCount, "more")}`] : [];
  return {
    rows: [...renderHeading(style.success("●"), call, suffix, width, isExpanded), ...rows, ...overflowRows],
    isCollapsed: hiddenCount > 0,
  };
}

/** Returns the lines of a unified diff. Removed lines have their old line number, and all others their new one. */
function numberDiffLines(diff: string): { number: string; text: string }[] {
  let [oldLineNumber, newLineNumber] = [0, 0];
  const lines = diff.replace(/\n$/, "").split("\n").slice(2);
  return lines.flatMap((text, index) => {
    const hunk = /^@@ -(\d+),\d+ \+(\d+),/.exec(text);
    if (hunk) {
      [oldLineNumber, newLineNumber] = [Number(hunk[1]), Number(hunk[2])];
      return index ? [{ number: "⋮", text: " " }] : [];
    }
    if (text.startsWith("\\")) return text.includes("No newline") ? [] : [{ number: "", text: text.slice(1) }];
    const number = text.startsWith("-") ? oldLineNumber : newLineNumber;
    if (!text.startsWith("+")) oldLineNumber++;
    if (!text.startsWith("-")) newLineNumber++;
    return [{ number: String(number), text }];
  });
}
