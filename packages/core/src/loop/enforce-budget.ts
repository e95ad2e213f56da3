// Reduces the view to the budget before each request: with the strategy first, and then with the shared fallback.

import type { Budget } from "../context/budget.ts";
import { createEditEntries, sanitizeEdit } from "../context/edits.ts";
import { addEvictionIndex } from "../context/eviction-index.ts";
import { createFallbackEdit } from "../context/fallback.ts";
import type { ContextEdit, Placeholder } from "../context/strategy.ts";
import { PilcrowError } from "../errors.ts";
import type { EntryOf } from "../log/schema.ts";
import { validateSummary } from "../summaries/summary-scheduler.ts";
import { sum } from "../usage.ts";
import { currentRequest, tokensOf } from "../view/view.ts";
import { countUncountedText } from "./count-tokens.ts";
import { getLoopBudget, type LoopContext } from "./loop-context.ts";

/** The maximum number of `plan` calls per request. `plan` is called again after each change. */
const MAX_PLAN_ROUNDS = 4;

type SummaryFacts = NonNullable<EntryOf<"edit">["facts"]>["summary"];

/** Passed after a rejected or truncated request. `limit` is the maximum size of the retry. */
export interface Retry {
  limit: number;
}

export async function enforceBudget(loop: LoopContext, signal: AbortSignal, retry?: Retry): Promise<Budget> {
  const { journal, strategy, summaries } = loop;
  const defaultBudget = getLoopBudget(loop);
  const budget = retry ? { ...defaultBudget, limit: Math.min(defaultBudget.limit, retry.limit) } : defaultBudget;
  await countUncountedText(loop, budget.limit);
  const appendedTexts = new Set<string>();
  for (let round = 0; round < MAX_PLAN_ROUNDS; round++) {
    const { edit, notices = [], prepare, warning } = strategy.plan(journal.view, budget, journal.now()) ?? {};
    if (prepare) summaries.prepareSummary(prepare, budget);
    const reason = retry && edit?.reason === "threshold" ? "overflow" : edit?.reason;
    const isEdited = edit && reason && (await applyEdit(loop, { ...edit, reason }, signal, Boolean(retry)));
    const newNotices = notices.filter(({ text }) => !appendedTexts.has(text));
    for (const { text } of newNotices) appendedTexts.add(text);
    journal.append(...newNotices.map((notice) => ({ type: "notice" as const, ...notice })));
    if (warning && (round === 0 || newNotices.length)) loop.emit({ type: "warning", message: warning });
    if (!isEdited && newNotices.length === 0) break;
  }
  if (tokensOf(journal.view) > budget.limit && !strategy.unmanaged) {
    const edit = createFallbackEdit(journal.view, budget.limit, retry ? "overflow" : "threshold");
    await loop.beforeContextEdit?.(edit, signal);
    const indexedCount = journal.view.items.filter(({ type, id }) => type === "user" && edit.hide?.includes(id)).length;
    if (commitEdit(loop, edit, { retried: Boolean(retry) }) && indexedCount) {
      const message =
        `Your messages alone exceed the context budget, so the oldest ${indexedCount} are now listed in the context ` +
        "by id and first words only. Pin any rule that must stay verbatim, or raise --context-budget.";
      loop.emit({ type: "warning", message });
    }
  }
  if (tokensOf(journal.view) > defaultBudget.limit) throw new PilcrowError(formatContextFullError(loop, defaultBudget));
  return defaultBudget;
}

/** Validates `proposedEdit`, requests its summaries and commits it. Returns true if it was committed. */
export async function applyEdit(
  loop: LoopContext,
  proposedEdit: ContextEdit,
  signal: AbortSignal,
  retried = false,
): Promise<boolean> {
  const edit = sanitizeEdit(loop.journal.view, proposedEdit);
  await loop.beforeContextEdit?.(edit, signal);
  const traces: Placeholder[] = [];
  const retainedIds = new Set<number>();
  let summary: SummaryFacts;
  for (const placeholder of edit.traces ?? []) {
    const writtenSummary = placeholder.summary && (await requestEditSummary(loop, edit, placeholder.summary, signal));
    summary = writtenSummary?.facts ?? summary;
    for (const id of writtenSummary?.unsummarizedUserIds ?? []) retainedIds.add(id);
    traces.push(writtenSummary ? { ...placeholder, text: placeholder.text + writtenSummary.text } : placeholder);
  }
  const { view } = loop.journal;
  const hide = edit.hide?.filter((id) => !retainedIds.has(id));
  const resolvedEdit = { ...edit, hide, traces };
  const isExplicitDrop = edit.reason === "manual" && !edit.closes;
  const finalEdit = isExplicitDrop ? resolvedEdit : addEvictionIndex(view, resolvedEdit, getLoopBudget(loop).limit);
  return commitEdit(loop, finalEdit, { retried, summary });
}

/** Commits `edit` without validation. One that frees no tokens is committed only if its reason is `manual` or `agent`. */
export function commitEdit(
  loop: LoopContext,
  edit: ContextEdit,
  editFacts: { retried?: boolean; summary?: SummaryFacts } = {},
): boolean {
  const { journal, model, strategy, summaries } = loop;
  const { view } = journal;
  const budget = getLoopBudget(loop);
  const { window, maxOutput, reserve, keep, limit, prices } = budget;
  const turnStart = currentRequest(view)[0]?.id ?? Infinity;
  const splitTurn = view.items.some(({ type, id }) => type === "step" && id > turnStart && edit.hide?.includes(id));
  const facts = {
    mode: strategy.name,
    model: model.info.ref,
    window,
    maxOutput,
    reserve,
    keep,
    limit,
    splitTurn,
    prices,
  };
  const drafts = createEditEntries(view, edit, journal.log, {
    ...facts,
    retried: editFacts.retried ?? false,
    summary: editFacts.summary,
  });
  const [{ tokensBefore, tokensAfter }] = drafts;
  if (tokensAfter >= tokensBefore && edit.reason !== "manual" && edit.reason !== "agent") return false;
  journal.append(...drafts);
  summaries.startWindowSummaries(budget, view);
  return true;
}

async function requestEditSummary(
  loop: LoopContext,
  { hide = [] }: ContextEdit,
  { prompt, fallback }: NonNullable<Placeholder["summary"]>,
  signal: AbortSignal,
): Promise<{ text: string; facts: SummaryFacts; unsummarizedUserIds?: number[] }> {
  const source = loop.journal.view.items.filter(({ id }) => hide.includes(id));
  loop.emit({ type: "summarising" });
  const summary = await loop.summaries.getSummary(prompt, source.at(-1)?.slot ?? 0, getLoopBudget(loop), signal);
  signal.throwIfAborted();
  const rejectionReason = validateSummary(summary, sum(source.map(({ size }) => size)));
  if (rejectionReason)
    loop.emit({
      type: "warning",
      message: `The summary was rejected (${rejectionReason}), so a digest stands in for it.`,
    });
  const userIds = source.flatMap(({ type, id }) => (type === "user" ? id : []));
  return {
    text: rejectionReason ? fallback : summary.text,
    facts: { stop: summary.stop, usage: summary.usage, accepted: !rejectionReason },
    unsummarizedUserIds: rejectionReason ? userIds : summary.omittedUserIds,
  };
}

function formatContextFullError({ journal, strategy }: LoopContext, { limit }: Budget): string {
  const size = `about ${tokensOf(journal.view)} tokens, and a request may hold ${limit}`;
  return strategy.unmanaged
    ? `The context is full: it holds ${size}. Context mode "${strategy.name}" removes nothing; go on with -c --context-mode auto, or /mode auto in the terminal.`
    : `The context cannot be made to fit: the system prompt, your request and what is pinned take ${size}. ` +
        "Shorten the request, unpin something, or raise --context-budget.";
}
