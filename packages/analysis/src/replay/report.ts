// The words and figures that every form of the report shares.
import { formatCount, formatTokens, getEffectivePrices } from "@pilcrow/core";
import type { Comparison, Score } from "./compare.ts";

export const SCORE_HEADER: string[] = [
  "mode",
  "budget",
  "cost",
  "whole bill",
  "prompt tokens",
  "mean",
  "peak",
  "cache hits",
  "management calls",
  "recoveries",
  "misses",
];

const formatDollars = (cost: number): string => `$${cost.toFixed(cost < 0.1 ? 4 : 2)}`;

export function formatScoreRow(score: Score): (string | number)[] {
  return [
    score.mode,
    score.budget ? formatTokens(score.budget) : "-",
    formatDollars(score.cost),
    formatDollars(score.totalCost),
    formatTokens(score.promptTokens),
    formatTokens(score.meanContext),
    formatTokens(score.peakContext),
    `${Math.round(score.cacheHitRate * 100)}%`,
    score.managementCalls,
    score.recoveries,
    score.misses,
  ];
}

/** What a reader must know to trust the figures. */
export function listCaveats({ model, totals, sessions }: Comparison): string[] {
  const { input, output, cacheRead, cacheWrite } = getEffectivePrices(model.prices);
  const { steps = 0, edits = 0, outputCost = 0 } = totals[0] ?? {};
  const expiry = Number.isFinite(model.cacheTtlMs)
    ? `expires after ${Number(model.cacheTtlMs) / 1000} idle seconds`
    : "never expires";
  const stops = sessions.flatMap(({ name, results }) =>
    results.flatMap(({ mode, stopped }) =>
      stopped ? `${name} did not finish in ${mode}, so its figures are too low: ${stopped}` : [],
    ),
  );
  return [
    `${formatCount(sessions.length, "session")} at the prices of ${model.ref}, per million tokens: $${input} in, $${output} out, $${cacheRead} to read and $${cacheWrite} to write the cache, which ${expiry}.`,
    `Cost leaves out the recorded replies, which cost $${outputCost.toFixed(2)} in every mode. The whole bill includes them.`,
    `A recovery is one of ${formatCount(steps, "step")} that used an identifier or old text that had been evicted. It is charged one more request.`,
    `A miss is one of ${formatCount(edits, "edit")} whose old text had been evicted.`,
    "new_context and delimiter calls are synthesised by rule, and summaries are stand-ins of 1,500 tokens.",
    "The recorded model acts the same whatever it is shown, so this measures cost, not how well a task gets done.",
    ...(totals.some(({ budget }) => !budget) ? ["An unmanaged mode is replayed with no limit on its window."] : []),
    ...stops,
  ];
}
