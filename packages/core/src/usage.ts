import type { Usage } from "./log/schema.ts";
import type { Prices } from "./model.ts";

export const NO_USAGE: Usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, reasoning: 0, cost: 0 };

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    input: a.input + b.input,
    output: a.output + b.output,
    cacheRead: a.cacheRead + b.cacheRead,
    cacheWrite: a.cacheWrite + b.cacheWrite,
    reasoning: a.reasoning + b.reasoning,
    cost: a.cost + b.cost,
  };
}

export const countPromptTokens = (usage: Usage): number => usage.input + usage.cacheRead + usage.cacheWrite;

export const getCacheHitRate = (usage: Usage): number => usage.cacheRead / (countPromptTokens(usage) || 1);

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** Returns the billed prices. In the catalog, a cache price of 0 means that the input price applies. */
export function getEffectivePrices({ input, output, cacheRead, cacheWrite }: Prices): Prices {
  return { input, output, cacheRead: cacheRead || input, cacheWrite: cacheWrite || input };
}
