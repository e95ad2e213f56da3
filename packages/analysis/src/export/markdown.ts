import { stripControlSequences } from "@pilcrow/core";
import type { ExportSource } from "@pilcrow/store";
import { type Block, formatHeading, formatSubheading, toBlocks } from "./blocks.ts";

/** Markup that a viewer would execute or fetch: HTML and images. */
const ACTIVE_MARKUP = /<[a-z/!?]|!\[/i;

const escapeMarkup = (text: string) =>
  stripControlSequences(text)
    .replace(/\s+/g, " ")
    .replace(/[\\`*_[\]<>&#~|]/g, "\\$&");

function formatCodeBlock(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((maxLength, run) => Math.max(maxLength, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}\n${fence}`;
}

function formatBlock({ kind, label, images = [], ...block }: Block, id: number): string {
  const text = stripControlSequences(block.text).trimEnd();
  const heading = kind === "speech" ? `### ${label} (item ${id})` : `**${escapeMarkup(label).trim()}** (item ${id})`;
  // In a quote, a fence that the text leaves open ends with the text.
  const body =
    kind === "speech" && !ACTIVE_MARKUP.test(text) ? `> ${text.replaceAll("\n", "\n> ")}` : formatCodeBlock(text);
  const paragraphs = [heading, text && body, ...images.map(({ mimeType }) => `*(${escapeMarkup(mimeType)} left out)*`)];
  return `${paragraphs.filter(Boolean).join("\n\n")}\n\n`;
}

export function* renderMarkdownExport(log: ExportSource): IterableIterator<string> {
  yield `# ${escapeMarkup(formatHeading(log.info))}\n\n${escapeMarkup(formatSubheading(log.info))}\n\n`;
  let window = 0;
  for (const entry of log.entries()) {
    if (entry.window !== window) yield `## Window ${entry.window}\n\n`;
    window = entry.window;
    for (const block of toBlocks(entry)) yield formatBlock(block, entry.id);
  }
}
