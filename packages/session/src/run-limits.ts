import { formatCount, NO_USAGE, type Usage, type View } from "@pilcrow/core";
import type { SessionOptions } from "./options.ts";

export interface RunUsage {
  /** Model replies, not counting summaries. */
  turns: number;
  usage: Usage;
}

export function getUsageBetween(before: View, after: View): RunUsage {
  const usage = { ...NO_USAGE };
  for (const key of Object.keys(usage) as (keyof Usage)[]) usage[key] = after.usage[key] - before.usage[key];
  return { turns: after.requests - before.requests, usage };
}

export function checkRunLimits(
  { maxTurns = Infinity, maxCost = Infinity }: SessionOptions,
  runUsage: RunUsage,
): string | undefined {
  if (runUsage.turns >= maxTurns) return `Stopped at the limit of ${formatCount(maxTurns, "turn")}.`;
  const { cost } = runUsage.usage;
  return cost >= maxCost ? `Stopped at the cost limit of $${maxCost}, having spent $${cost.toFixed(4)}.` : undefined;
}
