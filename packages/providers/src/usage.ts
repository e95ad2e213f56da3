// Validates the usage that a provider reports, and estimates the cost of a reply that has none.
import type * as pi from "@earendil-works/pi-ai";
import { calculateCost } from "@earendil-works/pi-ai/models";
import {
  countPromptTokens,
  estimateMessage,
  estimateParts,
  estimateText,
  IMAGE_TOKENS,
  type Message,
  memoizeWeak,
  NO_USAGE,
  type Prompt,
  type Reply,
  sum,
  type Usage,
} from "@pilcrow/core";
import type { ModelSpec } from "./spec.ts";

/** Returns `reported` with every count a non-negative integer. Numeric strings are parsed; other values become 0. */
export function validateUsage(reported: pi.Usage, spec: ModelSpec): Usage {
  const usage = { ...NO_USAGE };
  let isValid = Number.isFinite(reported.cost.total) && reported.cost.total >= 0;
  for (const key of ["input", "output", "cacheRead", "cacheWrite", "reasoning"] as const) {
    const count = Math.round(Number(reported[key]));
    usage[key] = Number.isSafeInteger(count) && count > 0 ? count : 0;
    isValid &&= usage[key] === (reported[key] ?? 0);
  }
  return { ...usage, cost: isValid ? reported.cost.total : computeCost(usage, spec) };
}

/**
 * Returns the cost of `reply` with estimates for the input and output counts that it lacks, or undefined if it has both.
 * Estimated input is priced as uncached.
 */
export function estimateMissingCost(prompt: Prompt, { usage, parts }: Reply, spec: ModelSpec): number | undefined {
  const hasInputCount = countPromptTokens(usage) > 0;
  if (hasInputCount && (usage.output > 0 || parts.length === 0)) return undefined;
  const input = hasInputCount ? usage.input : estimatePromptTokens(prompt);
  return computeCost({ ...usage, input, output: usage.output || estimateParts(parts) }, spec);
}

function computeCost(usage: Usage, spec: ModelSpec): number {
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 };
  return calculateCost(spec, { ...usage, totalTokens: countPromptTokens(usage) + usage.output, cost }).total;
}

const estimateMessageTokens = memoizeWeak((message: Message) => {
  if (message.role === "assistant") return estimateParts(message.parts);
  if (message.role === "tool") return estimateMessage(message.text, message.images);
  return sum(message.content.map((block) => (block.type === "text" ? estimateMessage(block.text) : IMAGE_TOKENS)));
});

function estimatePromptTokens({ system, tools, messages }: Prompt): number {
  return estimateText(system + JSON.stringify(tools)) + sum(messages.map(estimateMessageTokens));
}
