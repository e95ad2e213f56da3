import type { SimpleStreamOptions } from "@earendil-works/pi-ai";
import { clampThinkingLevel } from "@earendil-works/pi-ai/models";
import type { ModelSpec } from "./spec.ts";

export const THINKING_LEVELS = ["off", "minimal", "low", "medium", "high", "xhigh", "max"] as const;
export type ThinkingLevel = (typeof THINKING_LEVELS)[number];

/** Anthropic rejects a smaller budget. */
const MIN_BUDGET_TOKENS = 1024;
/** Just under half of the output tokens that the default context budget reserves. */
const MAX_BUDGET_WINDOW_RATIO = 0.082;
const OUTPUT_CAP_TOLERANCE = 1.25;

/** Splits `model:high`. Other colons belong to the id, as in `qwen3:8b`. */
export function splitThinking(ref: string): { name: string; thinking?: ThinkingLevel } {
  const thinking = THINKING_LEVELS.find((level) => ref.toLowerCase().endsWith(`:${level}`));
  return { name: thinking ? ref.slice(0, -thinking.length - 1) : ref, thinking };
}

/** Returns whether requests at `level` use Claude's manual thinking, which has a `budget_tokens`. */
export function usesManualThinking(spec: ModelSpec, level: ThinkingLevel): boolean {
  const isAdaptive = !!spec.compat && "forceAdaptiveThinking" in spec.compat && spec.compat.forceAdaptiveThinking;
  const isClaude = spec.api === "anthropic-messages" || /claude/i.test(spec.id);
  return isClaude && !isAdaptive && clampThinkingLevel(spec, level) !== "off";
}

/**
 * Returns the supported level nearest to `requestedLevel`, with budgets of at most about half of `maxTokens`. A changed budget
 * invalidates Anthropic's cache, so budgets are also capped at a share of the window that is free even in a full context.
 */
export function getThinkingOptions(
  spec: ModelSpec,
  requestedLevel: ThinkingLevel,
  maxTokens: number,
): SimpleStreamOptions {
  const halfMaxTokens = Math.floor(maxTokens / 2);
  const reasoning = clampThinkingLevel(spec, halfMaxTokens < MIN_BUDGET_TOKENS ? "off" : requestedLevel);
  if (reasoning === "off") return {};
  const windowCap = Math.max(MIN_BUDGET_TOKENS, Math.floor(spec.contextWindow * MAX_BUDGET_WINDOW_RATIO));
  // A summary's instructions can take the request slightly past the context budget, which must not change the cap.
  const outputCap = windowCap <= halfMaxTokens * OUTPUT_CAP_TOLERANCE ? windowCap : halfMaxTokens;
  const capBudget = (tokens: number): number => Math.min(tokens, outputCap);
  return {
    reasoning,
    thinkingBudgets: {
      minimal: capBudget(1024),
      low: capBudget(2048),
      medium: capBudget(8192),
      high: capBudget(16_384),
    },
  };
}
