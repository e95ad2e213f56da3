// Renders user messages, thinking and context edits as rows.

import { type EntryOf, formatCount, splitUserMessage } from "@pilcrow/core";
import { describeEdit } from "../../output/format.ts";
import {
  type Block,
  createPrefixedBlock,
  prefixRows,
  prefixWithLogo,
  sanitizeText,
  toSanitizedLine,
  truncateToWidth,
  wrapText,
} from "../lines.ts";
import { style } from "../style.ts";
import type { RenderedBlock } from "./calls.ts";

const COLLAPSED_MESSAGE_LIMITS = { rows: 16, chars: 4000 };

export function renderUserMessage(text: string, width: number, isExpanded: boolean): RenderedBlock {
  const { typedText, fileNames: files } = splitUserMessage(text);
  const visibleText = isExpanded ? typedText : typedText.slice(0, COLLAPSED_MESSAGE_LIMITS.chars);
  const allRows = typedText ? wrapText(sanitizeText(visibleText).trimEnd(), width - 2) : [];
  const visibleRows = isExpanded ? allRows : allRows.slice(0, COLLAPSED_MESSAGE_LIMITS.rows);
  const isCollapsed = visibleText.length < typedText.length || visibleRows.length < allRows.length;
  const rows = [
    ...visibleRows.map((row) => style.bold(row)),
    ...(isCollapsed ? [style.dim(`… ${formatCount(typedText.split("\n").length, "line")} in all (ctrl+o)`)] : []),
    ...files.map((name) => style.dim(truncateToWidth(`attached ${toSanitizedLine(name)}`, width - 2))),
  ];
  return { rows: prefixRows(rows, `${style.accent(style.bold("❯"))} `), isCollapsed };
}

export function renderThinking(text: string, width: number, isExpanded: boolean): RenderedBlock {
  const applyStyle = (row: string): string => style.dim(style.italic(row));
  if (isExpanded)
    return { rows: createPrefixedBlock(style.dim("∴"), text.trim(), applyStyle)(width), isCollapsed: false };
  const line = toSanitizedLine(text);
  const row = truncateToWidth(line, Math.min(width, 120) - 11);
  const isCollapsed = row !== line;
  return { rows: [`${style.dim("∴")} ${applyStyle(row)}${isCollapsed ? style.dim(" (ctrl+o)") : ""}`], isCollapsed };
}

/** Describes what a notice adds to the context, or returns undefined if the notice is not announced. */
export function describeNotice({ kind, details: { name, memories } = {} }: EntryOf<"notice">): string | undefined {
  if (Array.isArray(memories)) return `${formatCount(memories.length, "note")} from memory`;
  if (kind === "skill") return `the skill ${name}`;
  return kind === "attachment" && !String(name).startsWith("$ ") ? String(name) : undefined;
}

export const createContextBlock =
  (text: string): Block =>
  (width) =>
    prefixWithLogo(wrapText(sanitizeText(text), width - 2).map((row) => style.accent(row)));

export const createEditBlock = (entry: EntryOf<"edit">): Block => createContextBlock(describeEdit(entry));
