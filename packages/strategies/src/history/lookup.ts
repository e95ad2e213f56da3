// Reads the raw text of history items, and formats search matches.
import { type LogReader, type Match, type ToolOutput, takeFirstBytes } from "@pilcrow/core";
import type { PageLine } from "../paging.ts";
import { formatEntryLabel } from "./listing.ts";

export function readItem(
  log: LogReader,
  id: number,
  { offset = 0, limit = Infinity, maxBytes }: { offset?: number; limit?: number; maxBytes: number },
): ToolOutput {
  const entry = log.get(id);
  if (!entry) throw new Error(`There is no item ${id}. list_items and search_contents give ids.`);
  const fullText = log.getFullText(id) ?? "";
  if (offset < 0 || offset > fullText.length)
    throw new Error(`offset must be from 0 to ${fullText.length} for item ${id}.`);
  const from = alignToCharacter(fullText, offset);
  const text = takeFirstBytes(fullText.slice(from, alignToCharacter(fullText, from + Math.max(2, limit))), maxBytes);
  const to = from + text.length;
  const extent = text.length === fullText.length ? "" : `, characters ${from} to ${to} of ${fullText.length}`;
  const continuationHint = to < fullText.length ? `\n[More: repeat the call with offset: ${to}]` : "";
  return {
    text: `[item ${id}, ${formatEntryLabel(entry)}${extent}]\n${text}${continuationHint}`,
    images: "images" in entry && from === 0 ? entry.images : undefined,
  };
}

const alignToCharacter = (text: string, index: number) =>
  (text.charCodeAt(index) & 0xfc00) === 0xdc00 ? index - 1 : index;

export function* formatMatchLines(matches: Iterable<Match>): Generator<PageLine> {
  for (const match of matches) yield { offset: match.entry.id, text: describeMatch(match) };
}

export function describeMatch({ entry, lines, total }: Match): string {
  const heading = `item ${entry.id} (${formatEntryLabel(entry)}, window ${entry.window})`;
  const shown = lines.map(({ offset, text }) => `  offset ${offset}: ${text}`);
  const omittedLines = total > lines.length ? [`  and ${total - lines.length} more lines`] : [];
  return [heading, ...shown, ...omittedLines].join("\n");
}
