import {
  type Budget,
  BYTES_PER_TOKEN,
  type ContextEdit,
  digest,
  type EditReason,
  formatCount,
  hideableIds,
  isSummaryNotice,
  listExcessUserMessageIds,
  type Plan,
  type Strategy,
  scaled,
  sum,
  tailStart,
  tokensOf,
  type View,
} from "@pilcrow/core";
import { formatSummaryHeader, formatWindowTitle } from "../summary-header.ts";
import { buildSummaryPrompt, GUIDANCE } from "./prompts.ts";

const WORDS_PER_TOKEN = 0.4;
/** The minimum share of the budget that justifies a summary request. */
const MIN_SOURCE_SHARE = 0.1;

interface CompactionOptions {
  /** The user's instructions for the summary. */
  instructions?: string;
}

export const buildBudgetedSummaryPrompt = (budget: Budget, instructions?: string): string =>
  buildSummaryPrompt(Math.round(budget.summaryTokens * WORDS_PER_TOKEN), instructions);

/** Replaces all but the recent tail with a summary, if there is enough to replace. */
export function createCompactionEdit(
  view: View,
  budget: Budget,
  reason: EditReason,
  options: CompactionOptions = {},
): ContextEdit | undefined {
  const isManual = reason === "manual";
  const excessMessageIds = listExcessUserMessageIds(view, budget);
  const tailTokens = isManual ? Math.min(budget.keep, tokensOf(view) / 4) : budget.keep;
  const olderItems = view.items.slice(0, tailStart(view, excessMessageIds.length ? 0 : tailTokens));
  const hide = [...hideableIds(view, olderItems), ...excessMessageIds];
  const evictedItems = view.items.filter(({ id }) => hide.includes(id));
  const size = sum(evictedItems.map((item) => item.size));
  const unsummarizedSize = sum(evictedItems.filter((item) => !isSummaryNotice(item)).map((item) => item.size));
  const lastItem = evictedItems.at(-1);
  if (!lastItem || scaled(view, unsummarizedSize) <= (isManual ? 0 : budget.limit * MIN_SOURCE_SHARE)) return undefined;
  const outputItems = evictedItems.filter(({ type }) => type !== "user");
  const fallback = digest(outputItems, Math.min(budget.summaryTokens / 2, size / 4) * BYTES_PER_TOKEN);
  return {
    reason,
    description: `summarised ${formatCount(evictedItems.length, "item")}`,
    hide,
    traces: [
      {
        after: lastItem.id,
        kind: "summary",
        text: formatSummaryHeader(view, `Summary of the session up to window ${view.window.number}.`, evictedItems),
        summary: { prompt: buildBudgetedSummaryPrompt(budget, options.instructions), fallback },
      },
    ],
    closes: { abstract: formatWindowTitle(view) },
  };
}

export function planCompaction(view: View, budget: Budget): Plan | undefined {
  const remainingTokens = budget.limit - tokensOf(view);
  // The items appended after the summary request starts must fit in the retained tail.
  if (remainingTokens >= Math.min(budget.keep / 2, budget.limit / 10)) return undefined;
  const edit = createCompactionEdit(view, budget, "threshold");
  return edit && (remainingTokens < 0 ? { edit } : { prepare: buildBudgetedSummaryPrompt(budget) });
}

export const compactStrategy: Strategy = {
  name: "compact",
  guidance: GUIDANCE,
  plan: planCompaction,
};
