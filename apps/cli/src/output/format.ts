import { type EditReason, type EntryOf, formatTokens } from "@pilcrow/core";

const REASON_LABELS: Record<EditReason, string> = {
  manual: "you asked",
  threshold: "over budget",
  overflow: "the provider refused the size",
  agent: "the model's choice",
  cost: "cheaper than keeping it",
};

/** Formats a context edit on one line: its description, the tokens before and after, and its reason. */
export function describeEdit({ description, tokensBefore, tokensAfter, reason }: EntryOf<"edit">): string {
  return `${description}: ${formatTokens(tokensBefore)} → ${formatTokens(tokensAfter)} tokens (${REASON_LABELS[reason]})`;
}

const BARS = "▁▂▃▄▅▆▇█";

/** Returns one bar per value, scaled so that `top` has full height. */
export function formatSparkline(values: readonly number[], maxValue: number): string {
  return values.map((value) => BARS[Math.min(BARS.length - 1, Math.floor((value / maxValue) * BARS.length))]).join("");
}
