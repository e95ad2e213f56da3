import { describeResults, takeLastPhrases } from "../context/placeholders.ts";
import { getAssistantText, getByteLength, oneLine, takeLastBytes, truncateMiddle } from "../text.ts";
import { sum } from "../usage.ts";
import type { Item } from "../view/view.ts";

/** Returns true for the kinds of notice that summarise earlier history. Each new one must include the previous one. */
export const isSummaryKind = (kind: string): boolean => ["summary", "handoff", "memory", "digest"].includes(kind);

export const isSummaryNotice = (item: Item): boolean => item.type === "notice" && isSummaryKind(item.kind);

/** Separates the header of a summary notice, which is regenerated each time, from its content. */
export const SUMMARY_SEPARATOR = "\n---\n";

/** Returns an extractive summary of `items` within about `bytes`. It calls no model. */
export function digest(items: readonly Item[], bytes: number): string {
  const steps = items.filter((item) => item.type === "step");
  const results = steps.flatMap((step) => step.results);
  const requests = items.filter((item) => item.type === "user");
  const perRequest = Math.max(160, (bytes * 0.25) / requests.length);
  const requestLines = requests.map(({ id, text }) => `- item ${id}: ${oneLine(text, perRequest)}`);
  const remarkLines = steps
    .filter(({ parts }) => getAssistantText(parts).trim())
    .map(({ id, parts }) => `- item ${id}: ${oneLine(getAssistantText(parts), Math.min(600, bytes * 0.12))}`);
  const lastFailure = results.slice(-10).findLast(({ isError }) => isError);
  const sections = [
    formatSection("Earlier requests from the user, all answered", takeLastPhrases(requestLines, bytes * 0.3)),
    formatSection("The assistant's latest remarks", takeLastPhrases(remarkLines, Math.min(2400, bytes * 0.15))),
    formatSection("Calls", results.length ? [describeResults(results, Math.min(1500, bytes * 0.1))] : []),
    formatSection(
      `End of the latest failure (item ${lastFailure?.id})`,
      lastFailure ? [takeLastBytes(lastFailure.text, Math.min(800, bytes * 0.08))] : [],
    ),
  ];
  const earlierSummaries = items
    .filter((item) => item.type === "notice")
    .filter(isSummaryNotice)
    .map(({ text }) => text.slice(text.indexOf(SUMMARY_SEPARATOR) + 1).replace(/^---\n/, ""));
  const remainingBytes = Math.max(0, bytes - sum(sections.map(getByteLength)));
  return [
    truncateMiddle(earlierSummaries.join("\n\n"), remainingBytes, () => "[… older details are in history]"),
    ...sections,
  ]
    .filter(Boolean)
    .join("\n\n");
}

const formatSection = (title: string, lines: readonly string[]) =>
  lines.length ? `${title}:\n${lines.join("\n")}` : "";
