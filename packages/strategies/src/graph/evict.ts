// Strips chunks level by level, until the view is within a target size.
import {
  type ContextEdit,
  estimateMessage,
  formatCount,
  protectedIds,
  type Result,
  removeThinking,
  sum,
  type View,
} from "@pilcrow/core";
import { type CallKind, getCallKind } from "../call-kinds.ts";
import { mergeOldPlaceholders } from "../merge-placeholders.ts";
import type { Chunk } from "./chunks.ts";
import { createEvictedPlaceholder, createStrippedPlaceholder } from "./placeholders.ts";

/** The levels between reasoning, which every edit drops, and the whole chunk. */
const LEVELS: readonly CallKind[] = ["search", "command", "read"];
const LEVEL_NAMES: Partial<Record<CallKind, string>> = { search: "searches", command: "commands", read: "reads" };

/** Returns the edit that evicts from `chunks`, in their order, until `targetTokens` remain. */
export function createChunkEvictionEdit(
  view: View,
  chunks: readonly Chunk[],
  targetTokens: number,
): ContextEdit | undefined {
  const items = removeThinking(view.items);
  const retainedIds = protectedIds(view);
  // The model has not yet seen the results of its last step.
  const newestStep = items.findLast((item) => item.type === "step");
  for (const { id } of newestStep?.results.length ? [newestStep, ...newestStep.results] : []) retainedIds.add(id);
  const textSizes = new Map(
    items.map((item) => [item.id, item.type === "step" ? item.size - sum(item.results.map(({ size }) => size)) : 0]),
  );
  const merged = mergeOldPlaceholders(view, targetTokens / 4);
  const hide = new Set(merged.hide);
  const traces = [...merged.traces];
  const sizeWithoutThinking = view.setupSize + sum(items.map(({ size }) => size));
  let excessSize = sizeWithoutThinking - merged.freed - targetTokens / view.scale;
  const counts = { evicted: 0, stripped: 0 };

  for (const chunk of chunks) {
    if (excessSize <= 0) break;
    const results = chunk.results.filter(({ id }) => !retainedIds.has(id));
    const { level, stripped } = findSufficientLevel(results, excessSize);
    const evictedResults = level ? stripped : results;
    for (const { id } of evictedResults) hide.add(id);
    const steps = level
      ? []
      : chunk.steps.filter((step) => !retainedIds.has(step.id) && step.results.every(({ id }) => hide.has(id)));
    if (!evictedResults.length && !steps.length) continue;
    const placeholder = level
      ? createStrippedPlaceholder(chunk, LEVEL_NAMES[level] ?? level, evictedResults)
      : createEvictedPlaceholder(chunk, evictedResults, steps);
    const replacedPlaceholders = level ? [] : chunk.traces;
    for (const { id } of [...steps, ...replacedPlaceholders]) hide.add(id);
    traces.push(placeholder);
    counts[level ? "stripped" : "evicted"]++;
    excessSize -=
      sum([...evictedResults, ...replacedPlaceholders].map(({ size }) => size)) +
      sum(steps.map(({ id }) => textSizes.get(id) ?? 0));
    excessSize += estimateMessage(placeholder.text);
  }
  if (hide.size === 0 && sizeWithoutThinking === view.size) return undefined;
  const actions = [
    counts.evicted && `evicted ${formatCount(counts.evicted, "chunk")}`,
    counts.stripped && "stripped one",
  ];
  return {
    reason: "threshold",
    description: actions.filter(Boolean).join(" and ") || "dropped reasoning and old placeholders",
    hide: [...hide],
    traces,
  };
}

/** Returns the first level at which `excess` is freed, with the results to strip. Without a level, the chunk is evicted. */
function findSufficientLevel(results: readonly Result[], excessSize: number): { level?: CallKind; stripped: Result[] } {
  const stripped: Result[] = [];
  for (const level of LEVELS) {
    stripped.push(...results.filter(({ call }) => getCallKind(call) === level));
    if (sum(stripped.map(({ size }) => size)) >= excessSize) return { level, stripped };
  }
  return { stripped };
}
