// Formats history listings: a line for each window, and a window's summary with a line for each item.
import {
  describeCall,
  type Entry,
  excerpt,
  getAssistantText,
  getEntryText,
  getToolCalls,
  isSummaryKind,
  type LogReader,
  oneLine,
  type View,
} from "@pilcrow/core";
import type { PageLine } from "../paging.ts";

/** A window summary written in the background may arrive this many windows late. */
const MAX_SUMMARY_DELAY_WINDOWS = 5;

/** Newest first, from the window that entry `from` closed. */
export function* formatWindowLines(log: LogReader, view: View, from?: number): Generator<PageLine> {
  const { number, firstId } = view.window;
  if (!from) yield { offset: 0, text: `window ${number} (current), from item ${firstId}` };
  for (const { id, window, closes } of log.entries({
    types: ["edit"],
    through: from || undefined,
    newestFirst: true,
  })) {
    if (closes) yield { offset: id, text: `window ${window}, up to item ${id - 1}: ${closes.abstract}` };
  }
}

export function* formatItemLines(log: LogReader, window: number, from = 0): Generator<PageLine> {
  const types = ["user", "assistant", "result", "notice"] as const;
  for (const entry of log.entries({ window, after: Math.max(0, from - 1), types })) {
    if (entry.type === "notice" && entry.kind === "status") continue;
    yield { offset: entry.id, text: `item ${entry.id} ${formatEntryLabel(entry)}: ${formatPreview(entry)}` };
  }
}

/** Returns the window's summary or working memory, or else the notes that it was closed with. */
export function readWindowSummary(log: LogReader, window: number, maxBytes: number): string {
  const listNotices = (number: number) => Iterator.from(log.entries({ window: number, types: ["notice"] }));
  const laterWindows = Array.from({ length: MAX_SUMMARY_DELAY_WINDOWS }, (_, index) => window + 1 + index);
  const found =
    laterWindows
      .values()
      .flatMap(listNotices)
      .find((notice) => notice.overviewOf === window) ??
    listNotices(window + 1).find(({ kind }) => isSummaryKind(kind));
  return found ? `Overview (item ${found.id}):\n${excerpt(found.id, found.text, maxBytes)}\n\nItems:\n` : "";
}

export function formatEntryLabel(entry: Entry): string {
  if (entry.type === "child") return `sub-agent ${entry.thread}, ${formatEntryLabel(entry.entry)}`;
  if (entry.type === "result") return `${entry.tool} ${entry.isError ? "error" : "result"}`;
  if (entry.type === "note") return `note ${entry.path}`;
  return entry.type === "notice" ? entry.kind : entry.type;
}

function formatPreview(entry: Entry): string {
  if (entry.type !== "assistant") return oneLine(getEntryText(entry), 100);
  const calls = getToolCalls(entry.parts).map((call) => `<${describeCall(call, 60)}>`);
  return oneLine([oneLine(getAssistantText(entry.parts), 100), ...calls].join(" "), 300);
}
