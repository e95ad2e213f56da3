// Published ways to manage a context, each on the same interface as the built-in modes.
import type { ReplayVariant } from "@pilcrow/analysis/replay";
import { type Strategy, scaled, stepsOf, tokensOf } from "@pilcrow/core";
import { compactStrategy } from "@pilcrow/strategies";

/** Observation masking: all but the last `retainedCount` results become a placeholder. */
const createMaskingStrategy = (retainedCount: number): Strategy => ({
  name: "masking",
  plan(view) {
    const old = stepsOf(view)
      .flatMap(({ results }) => results)
      .slice(0, -retainedCount);
    const shorten = old.filter(({ shortened }) => !shortened).map(({ id }) => ({ id, text: `[item ${id} masked]` }));
    return shorten.length ? { edit: { reason: "threshold", description: "masked old results", shorten } } : undefined;
  },
});

/** Drops the oldest steps until the request is just under the budget. */
const slidingWindowStrategy: Strategy = {
  name: "sliding-window",
  plan(view, { limit }) {
    let excess = tokensOf(view) - limit + 100;
    const old = view.items.slice(0, -1).filter((item) => {
      if (excess <= 0 || item.type === "user") return false;
      excess -= scaled(view, item.size);
      return true;
    });
    const hide = old.map(({ id }) => id);
    return hide.length ? { edit: { reason: "threshold", description: "dropped the oldest steps", hide } } : undefined;
  },
};

const PI_SETTINGS = { reserveTokens: 16_384, keepRecentTokens: 20_000 };
export const PI_DEFAULT = "Pi's default";

export const BASELINES: ReplayVariant[] = [
  { name: "no management", strategy: { name: "off", unmanaged: true, plan: () => undefined } },
  { name: PI_DEFAULT, strategy: compactStrategy, settings: PI_SETTINGS },
  ...["120k", "80k", "50k"].map((contextBudget) => ({
    name: "Pi's rule, lower",
    strategy: compactStrategy,
    settings: { ...PI_SETTINGS, contextBudget },
  })),
  { name: "masking, last 10", strategy: createMaskingStrategy(10) },
  { name: "sliding window", strategy: slidingWindowStrategy, settings: { contextBudget: "50k" } },
];
