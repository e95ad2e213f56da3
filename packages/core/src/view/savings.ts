// Estimates what context management has saved, against a baseline session that only compacts at the default threshold.
import type { EntryOf } from "../log/schema.ts";
import type { Prices } from "../model.ts";
import { countPromptTokens, getEffectivePrices } from "../usage.ts";

/** The assumed length of the baseline's summary. */
const BASELINE_SUMMARY_TOKENS = 2000;

export interface Savings {
  /** In US dollars. Negative if the edits have cost more than they saved. */
  amount: number;
  /** The size of the baseline's context minus that of the actual one. */
  extraTokens: number;
  /** The size of the last request. */
  lastPromptTokens: number;
  /** Set by an edit until the next request: the tokens that this request would have written to the cache anyway. */
  appendedTokens?: number;
  /** The cost of the last request, until a result that is not a re-read shows that the request was needed. */
  unattributedCost: number;
  rereadCount: number;
  /** Undefined until an edit has recorded prices. */
  baseline?: { prices: Prices; threshold: number; keep: number };
}

export const NO_SAVINGS: Savings = {
  amount: 0,
  extraTokens: 0,
  lastPromptTokens: 0,
  unattributedCost: 0,
  rereadCount: 0,
};

export function recordEditSavings(savings: Savings, { facts, tokensBefore, tokensAfter }: EntryOf<"edit">): Savings {
  if (!facts?.prices) return savings;
  return {
    ...savings,
    extraTokens: savings.extraTokens + tokensBefore - tokensAfter,
    appendedTokens: savings.appendedTokens ?? Math.max(0, tokensBefore - savings.lastPromptTokens),
    baseline: { prices: getEffectivePrices(facts.prices), threshold: facts.window - facts.reserve, keep: facts.keep },
  };
}

export function recordReplySavings(savings: Savings, { usage }: EntryOf<"assistant">): Savings {
  const promptTokens = countPromptTokens(usage);
  const { baseline, appendedTokens, ...counters } = savings;
  const next = { ...counters, baseline, lastPromptTokens: promptTokens, unattributedCost: usage.cost };
  if (!baseline || promptTokens === 0) return next;
  const { prices, threshold, keep } = baseline;
  const rewritePrice = prices.cacheWrite - prices.cacheRead;
  let microdollars = 0;
  if (appendedTokens !== undefined)
    microdollars -= Math.max(0, promptTokens - usage.cacheRead - appendedTokens) * rewritePrice;
  if (promptTokens + next.extraTokens > threshold) {
    const compactedTokens = keep + BASELINE_SUMMARY_TOKENS;
    microdollars +=
      threshold * prices.cacheRead + BASELINE_SUMMARY_TOKENS * prices.output + compactedTokens * rewritePrice;
    next.extraTokens = compactedTokens - promptTokens;
  }
  microdollars += next.extraTokens * prices.cacheRead;
  return { ...next, amount: next.amount + microdollars / 1e6 };
}

export function recordSummaryCost(savings: Savings, { purpose, usage }: EntryOf<"request">): Savings {
  return purpose === "summary" || purpose === "memory" ? { ...savings, amount: savings.amount - usage.cost } : savings;
}

/** A re-read is charged its cache write and, if it is the first result of its step, the request that asked for it. */
export function recordResultSavings(savings: Savings, tokens: number, isReread: boolean): Savings {
  if (!isReread) return savings.unattributedCost ? { ...savings, unattributedCost: 0 } : savings;
  if (!savings.baseline) return { ...savings, rereadCount: savings.rereadCount + 1 };
  return {
    ...savings,
    amount: savings.amount - savings.unattributedCost - (tokens * savings.baseline.prices.cacheWrite) / 1e6,
    extraTokens: savings.extraTokens - tokens,
    unattributedCost: 0,
    rereadCount: savings.rereadCount + 1,
  };
}
