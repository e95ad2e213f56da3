import { UsageError } from "../errors.ts";
import type { ModelInfo, Prices } from "../model.ts";

/** The default cap on the context window, because answer quality declines in larger contexts. */
const MAX_DEFAULT_WINDOW = 320_000;

export interface BudgetSettings {
  /** `80000`, `80k` or `45%` of the window. */
  contextBudget?: string;
  reserveTokens?: number;
  keepRecentTokens?: number;
  summaryTokens?: number;
  /** False lets the cache expire during a long command or approval. */
  cacheKeepAlive?: boolean;
}

/** Sizes are in the model's tokens. */
export interface Budget {
  /** The effective window. */
  window: number;
  /** The maximum size of a request. */
  limit: number;
  reserve: number;
  /** The size of the recent tail that a summary or reset retains. */
  keep: number;
  /** True if the user set `keep`, which then also applies to strategies that would retain less. */
  isKeepRecentExplicit: boolean;
  summaryTokens: number;
  /** Tokens left unused to absorb estimation error. */
  margin: number;
  maxOutput: number;
  prices: Prices;
  cacheTtlMs?: number;
}

/**
 * `maxDefaultLimit` is the strategy's cap on the default limit. `acceptedWindow` is the window that the endpoint was
 * found to accept: if it is below the declared window, `settings` are scaled down in proportion.
 */
export function computeBudget(
  model: ModelInfo,
  settings: BudgetSettings,
  maxDefaultLimit = Infinity,
  acceptedWindow = Infinity,
): Budget {
  const declaredWindow = model.isWindowExplicit ? model.window : Math.min(model.window, MAX_DEFAULT_WINDOW);
  const window = Math.min(declaredWindow, acceptedWindow);
  const scaleToWindow = (tokens: number | undefined) =>
    tokens === undefined ? tokens : (tokens * window) / declaredWindow;
  const margin = Math.min(4096, Math.floor(window / 32));
  const reserve = Math.floor(scaleToWindow(settings.reserveTokens) ?? Math.min(64_000, window / 5));
  const maxLimit = window - Math.max(reserve, 2 * margin);
  const limit = settings.contextBudget
    ? Math.min(parseTokens(settings.contextBudget, window), window < declaredWindow ? maxLimit : window - 2 * margin)
    : Math.min(maxLimit, maxDefaultLimit, (model.priceTier ?? Infinity) - margin);
  return {
    window,
    limit,
    reserve,
    keep: Math.floor(scaleToWindow(settings.keepRecentTokens) ?? Math.min(40_000, window / 8, limit / 4)),
    isKeepRecentExplicit: settings.keepRecentTokens !== undefined,
    summaryTokens: Math.floor(Math.min(settings.summaryTokens ?? Math.min(8000, limit / 6), model.maxOutput)),
    margin,
    maxOutput: model.maxOutput,
    prices: model.prices,
    cacheTtlMs: model.cacheTtlMs,
  };
}

/** Returns the output limit for a request of `tokens`. */
export function getMaxOutputTokens(budget: Budget, tokens: number): number {
  return Math.max(1, Math.min(budget.maxOutput, budget.window - tokens - budget.margin));
}

/** Parses `80000`, `80,000`, `80k`, `1.5m` or, if `percentBase` is given, `45%`. */
export function parseTokens(text: string, percentBase?: number): number {
  const [, digits = "", unit = ""] = /^(\d{1,3}(?:[,_]\d{3})+|\d+(?:\.\d+)?) ?([km%]?)$/i.exec(text.trim()) ?? [];
  const factor = { k: 1e3, m: 1e6, "%": (percentBase ?? 0) / 100 }[unit.toLowerCase()] ?? 1;
  const amount = Number(digits.replace(/[,_]/g, ""));
  const tokens = Math.round(amount * factor);
  if (tokens > 0 && (unit !== "%" || amount <= 100)) return tokens;
  throw new UsageError(
    `"${text}" is not a number of tokens. Write it like 80000${percentBase ? ", 80k or 45%" : " or 80k"}.`,
  );
}

/** Returns an error message if `budget` is unusable. `setupTokens` is the size of the system prompt and tools. */
export function validateBudget(budget: Budget, setupTokens: number): string | undefined {
  const { window, reserve, limit, keep } = budget;
  if (limit <= 0) return `compaction.reserveTokens (${reserve}) leaves nothing of the window (${window}). Lower it.`;
  if (keep >= limit) {
    return `compaction.keepRecentTokens (${keep}) must be below the context budget (${limit}). Lower it, or raise the budget.`;
  }
  if (setupTokens > limit * 0.85) {
    return (
      `The system prompt, project instructions and tools take about ${setupTokens} tokens of a context budget of ${limit}. ` +
      "Shorten them, choose fewer --tools, or raise --context-budget or the model's window."
    );
  }
  return undefined;
}
