import type { Budget } from "../context/budget.ts";
import type { ToolContext } from "../tools/tool.ts";
import { BYTES_PER_TOKEN } from "../view/estimate.ts";
import { getLoopBudget, type LoopContext } from "./loop-context.ts";

export const MAX_PARALLEL_CALLS = 8;
const MAX_SHOWN_BYTES = 50 * 1024;

export function getMaxOutputBytes({ limit }: Budget): number {
  return Math.floor(Math.min(MAX_SHOWN_BYTES, (limit / 3) * BYTES_PER_TOKEN));
}

export function createToolContext(
  loop: LoopContext,
  signal: AbortSignal,
  onOutput: ToolContext["onOutput"],
): ToolContext {
  const { view, log, now } = loop.journal;
  const budget = getLoopBudget(loop);
  return { signal, maxBytes: getMaxOutputBytes(budget), onOutput, view, budget, log, now: now() };
}
