import { type Budget, getMaxOutputTokens } from "../context/budget.ts";
import { createEditEntries } from "../context/edits.ts";
import { createFallbackEdit } from "../context/fallback.ts";
import { previewEntries } from "../log/journal.ts";
import type { LogReader } from "../log/log.ts";
import type { Stop, Usage } from "../log/schema.ts";
import type { Model } from "../model.ts";
import { MIN_THINKING_OUTPUT_TOKENS } from "../model.ts";
import { getAssistantText } from "../text.ts";
import { buildPrompt } from "../view/build-prompt.ts";
import { estimateMessage } from "../view/estimate.ts";
import { scaled, tokensOf, type View } from "../view/view.ts";

export interface SummaryJob {
  /** A `summary` replaces part of the context; a `memory` summarises a closed window. */
  purpose: "summary" | "memory";
  view: View;
  /** Items after this one need not be covered. */
  through: number;
  prompt: string;
  maxTokens: number;
  log: LogReader;
  signal: AbortSignal;
}

export interface Summary {
  text: string;
  /** Anything but `stop` is rejected. */
  stop: Stop;
  model: string;
  usage: Usage;
  error?: string;
  /** The ids of user messages that did not fit in the summary request. */
  omittedUserIds?: number[];
}

export type Summariser = (job: SummaryJob) => Promise<Summary>;

/** Appends `job.prompt` to the view, so that on the session's own model everything before it is a cache read. */
export async function requestSummary(model: Model, budget: Budget, job: SummaryJob): Promise<Summary> {
  async function sendSummaryRequest(window: number) {
    const maxTokens = Math.min(job.maxTokens, Math.floor(window / 4));
    const maxInputTokens = window - budget.margin - maxTokens - scaled(job.view, estimateMessage(job.prompt));
    const { view } = previewEntries(
      reduceViewToTokens(job, maxInputTokens),
      [{ type: "notice", kind: "ask", text: job.prompt }],
      job.log,
      0,
    );
    // Reasoning counts against the output limit, so the limit is doubled where the window allows.
    // With manual thinking, a lower limit than the turn's would change `budget_tokens` and invalidate the cache.
    const outputLimit = model.info.usesManualThinking ? Infinity : Math.max(maxTokens * 2, MIN_THINKING_OUTPUT_TOKENS);
    const allowance = Math.min(outputLimit, getMaxOutputTokens({ ...budget, window }, tokensOf(view)));
    const reply = await model.complete(
      { ...buildPrompt(view), purpose: job.purpose, maxTokens: allowance },
      job.signal,
    );
    return { reply, view };
  }

  let { reply, view } = await sendSummaryRequest(budget.window);
  if (reply.stop === "overflow") {
    ({ reply, view } = await sendSummaryRequest(Math.min(reply.overflow?.limit ?? Infinity, tokensOf(view) * 0.75)));
  }
  const sentIds = new Set(view.items.map(({ id }) => id));
  const omittedUserIds = job.view.items.flatMap(({ type, id }) => (type === "user" && !sentIds.has(id) ? id : []));
  const stop = reply.parts.some(({ type }) => type === "call") ? "toolUse" : reply.stop;
  return {
    text: getAssistantText(reply.parts).trim(),
    stop,
    model: model.info.ref,
    usage: reply.usage,
    error: reply.error,
    omittedUserIds,
  };
}

/** Returns `view` reduced to `maxInputTokens`. Items after `through`, which the summary need not cover, are removed first. */
function reduceViewToTokens({ view, through, log }: SummaryJob, maxInputTokens: number): View {
  let reducedView = view;
  for (const item of view.items.toReversed()) {
    if (tokensOf(reducedView) <= maxInputTokens || item.slot <= through) break;
    reducedView = { ...reducedView, items: reducedView.items.slice(0, -1), size: reducedView.size - item.size };
  }
  if (tokensOf(reducedView) <= maxInputTokens) return reducedView;
  return previewEntries(
    reducedView,
    createEditEntries(reducedView, createFallbackEdit(reducedView, maxInputTokens, "overflow"), log),
    log,
    0,
  ).view;
}
