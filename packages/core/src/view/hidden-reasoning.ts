// Sizes reasoning that the client receives only as a summary or a signature, but that the provider may bill in full.

import type { EntryOf, Part } from "../log/schema.ts";
import { sum } from "../usage.ts";
import { estimateParts } from "./estimate.ts";
import type { Item, ReasoningBilling, Step, View } from "./view.ts";

const BILLING_RULES: readonly ReasoningBilling[] = ["allTurns", "currentTurn", "none"];
/** Below this ratio of hidden to visible size, estimation error is too large to distinguish the billing rules. */
const MIN_HIDDEN_RATIO = 0.1;

/** Returns whether `parts` send reasoning back to the provider. Gemini attaches it to the signature of a call. */
export function carriesReasoning(parts: readonly Part[]): boolean {
  return parts.some((part) => part.type === "thinking" || (part.type === "call" && part.signature));
}

/** Returns `step` with the hidden reasoning that `usage` reports: the billed reasoning less its visible text. */
export function addHiddenReasoning(view: View, step: Step, { usage }: EntryOf<"assistant">): Step {
  if (!carriesReasoning(step.parts)) return step;
  // Without a reasoning count, all output that the visible parts do not account for is reasoning.
  const countedParts = usage.reasoning ? step.parts.filter(({ type }) => type === "thinking") : step.parts;
  const size = Math.floor((usage.reasoning || usage.output) / view.scale) - estimateParts(countedParts);
  if (!(size > 0)) return step;
  return setBilled({ ...step, hiddenReasoning: { size, isBilled: false } }, view.reasoningBilling !== "none");
}

/**
 * Returns `view` with its steps sized under the billing rule that best explains `reportedTokens`, the provider's count
 * for a request of `view`. The best rule implies the scale nearest to `view.baselineScale`.
 */
export function reconcileHiddenReasoning(view: View, reportedTokens: number): View {
  const { items, baselineScale } = view;
  const hiddenSize = sumHiddenSizes(items);
  if (hiddenSize === 0) return { ...view, baselineScale: reportedTokens / view.size };
  const visibleSize = view.size - sum(items.map(getBilledHiddenSize));
  if (hiddenSize < visibleSize * MIN_HIDDEN_RATIO) return view;

  const turnStartIndex = items.findLastIndex(({ type }) => type !== "step") + 1;
  const firstBilledIndexes = { allTurns: 0, currentTurn: turnStartIndex, none: items.length };
  const getSize = (rule: ReasoningBilling) => visibleSize + sumHiddenSizes(items.slice(firstBilledIndexes[rule]));
  const getError = (rule: ReasoningBilling) => Math.abs(Math.log(reportedTokens / getSize(rule) / baselineScale));
  const bestRule = BILLING_RULES.reduce((best, rule) => (getError(rule) < getError(best) ? rule : best));
  return {
    ...view,
    reasoningBilling: bestRule,
    size: getSize(bestRule),
    items: items.map((item, index) =>
      item.type === "step" ? setBilled(item, index >= firstBilledIndexes[bestRule]) : item,
    ),
  };
}

/** Returns the part of `item.size` that is hidden reasoning. */
export function getBilledHiddenSize(item: Item): number {
  return item.type === "step" && item.hiddenReasoning?.isBilled ? item.hiddenReasoning.size : 0;
}

function sumHiddenSizes(items: readonly Item[]): number {
  return items.reduce((total, item) => total + (item.type === "step" ? (item.hiddenReasoning?.size ?? 0) : 0), 0);
}

function setBilled(step: Step, isBilled: boolean): Step {
  if (!step.hiddenReasoning || step.hiddenReasoning.isBilled === isBilled) return step;
  const { size } = step.hiddenReasoning;
  return { ...step, hiddenReasoning: { size, isBilled }, size: step.size + (isBilled ? size : -size) };
}
