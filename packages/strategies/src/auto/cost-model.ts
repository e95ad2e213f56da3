// Prices the three things that `auto` trades off: retaining a token, rewriting the cache, and a recovery.
import { type Budget, getEffectivePrices, type Prices, tokensOf, type View } from "@pilcrow/core";
import { HORIZON_STEPS } from "./reuse-model.ts";

export const DEFAULT_RECOVERY_WEIGHT = 6;
/** For a server that charges nothing, whose processing time has about these ratios. */
const DEFAULT_PRICES: Prices = { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25 };
/** A typical recovery is one more request, which reads the context from the cache and writes what it fetched. */
const RECOVERY_TOKENS = { read: 30_000, written: 500 };
/** In a smaller budget a retained token costs more, because it brings the next forced eviction or summary closer. */
const AMPLE_BUDGET_TOKENS = 100_000;
/** Above this share of any budget, text has to be `factor` times as likely to be used. */
const PRESSURE = { usage: 0.7, factor: 2 };

export const getPrices = ({ prices }: Budget): Prices => (prices.input ? getEffectivePrices(prices) : DEFAULT_PRICES);

export const isUnderPressure = (view: View, { limit }: Budget): boolean => tokensOf(view) > limit * PRESSURE.usage;

/** Returns how many times its cache reads a retained token counts, which is 1 while there is ample space. */
export const getScarcityFactor = ({ limit }: Budget): number => Math.max(1, AMPLE_BUDGET_TOKENS / limit);

/** Returns the reuse probability per token above which retaining text for the horizon is cheaper than evicting it. */
export function getBreakEvenDensity(view: View, budget: Budget, recoveryWeight: number): number {
  const { cacheRead, cacheWrite } = getPrices(budget);
  const retentionCost = cacheRead * HORIZON_STEPS + Math.max(0, cacheWrite - cacheRead);
  const recoveryCost = RECOVERY_TOKENS.read * cacheRead + RECOVERY_TOKENS.written * cacheWrite;
  const scarcity = getScarcityFactor(budget) * (isUnderPressure(view, budget) ? PRESSURE.factor : 1);
  return (retentionCost * scarcity) / (recoveryCost * recoveryWeight);
}
