// Infers an endpoint's real context window from rejected or silently truncated requests.

import type { Draft } from "../log/schema.ts";
import type { ModelInfo, Reply } from "../model.ts";
import { countPromptTokens, sum } from "../usage.ts";
import { IMAGE_TOKENS } from "../view/estimate.ts";
import { removeThinking } from "../view/items.ts";
import { getItemContents, type Item, scaled, tokensOf, type View } from "../view/view.ts";

/** No known server has a smaller window, so a lower reported count is invalid. */
const MIN_WINDOW_TOKENS = 2000;

/** `attempt` counts consecutive rejections. The stated limit is used on the first one, and an estimate afterwards. */
export function inferLimitFromOverflow(
  view: View,
  info: ModelInfo,
  { overflow }: Reply,
  attempt: number,
): Draft<"limit"> {
  const endpoint = { type: "limit", model: info.ref, declared: info.window } as const;
  const sentTokens = overflow?.tokens ?? tokensOf(view);
  const knownLimit = view.limits.find(({ model }) => model === info.ref)?.accepts;
  if (overflow?.limit && (attempt === 1 || overflow.limit < (knownLimit ?? Infinity))) {
    const tokens = overflow.tokens ?? Math.max(sentTokens, overflow.limit);
    return { ...endpoint, source: "stated", accepts: overflow.limit, tokens };
  }
  const lastAccepted = view.reported?.tokens ?? 0;
  const accepts =
    attempt === 1 && lastAccepted > sentTokens * 0.7 && lastAccepted < sentTokens ? lastAccepted : sentTokens * 0.7;
  return { ...endpoint, source: "guessed", accepts: Math.floor(accepts), tokens: overflow?.tokens };
}

/** Detects a truncated request: the reported count is far below the estimate, or has stopped growing. */
export function inferLimitFromTruncation(view: View, info: ModelInfo, { usage }: Reply): Draft<"limit"> | undefined {
  const reportedTokens = countPromptTokens(usage);
  if (!info.mayTruncate || reportedTokens < MIN_WINDOW_TOKENS || reportedTokens > tokensOf(view) * 0.85)
    return undefined;
  const before = view.reported?.tokens;
  const uncounted = before === undefined ? 0 : view.items.findLastIndex(({ type }) => type === "step");
  const sentTokens = tokensOf(view) - scaled(view, estimateImageSize(view.items.slice(Math.max(0, uncounted))));
  if (reportedTokens > sentTokens * 0.85) return undefined;
  // Servers exclude old reasoning from their count, which is indistinguishable from truncation.
  if (view.items.some((item) => item.type === "step" && item.parts.some(({ type }) => type === "thinking"))) {
    if (reportedTokens > estimateSizeWithoutThinking(view) * 0.4) return undefined;
  } else if (
    before === undefined ? reportedTokens > sentTokens * 0.4 : reportedTokens > before + (sentTokens - before) * 0.05
  ) {
    return undefined;
  }
  return {
    type: "limit",
    model: info.ref,
    declared: info.window,
    source: "truncated",
    accepts: Math.max(reportedTokens, before ?? 0),
  };
}

/** Returns the estimated size of all images, which the provider may count as less, or as zero for a text-only model. */
const estimateImageSize = (items: readonly Item[]) =>
  IMAGE_TOKENS * items.flatMap(getItemContents).flatMap(({ images }) => images ?? []).length;

function estimateSizeWithoutThinking(view: View): number {
  return view.setupSize + sum(removeThinking(view.items).map(({ size }) => size)) - estimateImageSize(view.items);
}
