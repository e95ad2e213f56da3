// The items that `auto` never evicts for cost, because a model needs them to continue.
import {
  attachmentDetails,
  type Budget,
  getAssistantText,
  idsOf,
  memoizeWeak,
  type Notice,
  pendingRequests,
  protectedIds,
  type Result,
  type Step,
  scaled,
  stepsOf,
  type UserItem,
  type View,
} from "@pilcrow/core";
import { getCallKind } from "../call-kinds.ts";
import { isFailedCommand } from "./failures.ts";
import { countStepsSince } from "./features.ts";
import { PathMentionIndex } from "./paths.ts";
import { parsePlaceholder } from "./placeholder.ts";
import { getResultSource } from "./sources.ts";
import { findSupersededIds } from "./superseded.ts";

/** The recent tail is whichever of these holds more, counting steps with calls, and at most `budget.keep`. */
const TAIL = { steps: 3, tokens: 3000 };
/** Older results of an investigation that has had no outcome yet are left to the reuse model. */
const MAX_EXPLORATION_STEPS = 30;
const ANSWER_COUNT = 2;
const MAX_FIRST_RESULT_TOKENS = 4000;
/** How long nothing is evicted for cost after the user has restored items. */
const RESTORE_GRACE_STEPS = 30;
/** A longer notice shares some word with any request, so only its name is compared. */
const MAX_COMPARED_NOTICE_SIZE = 500;
const LIST_ITEM = /^\s*(?:\d+[.)]|[-*] \[[ x]\])\s/gm;
/** Extensions and MCP servers name their task lists freely. */
const PLANNING_TOOL = /todo|plan|^notes$/i;

/** The reasons, as `/context` shows them. */
export const RETENTION_REASONS = {
  pinned: "pinned",
  restored: "restored",
  recent: "in the last steps",
  exploration: "not yet acted on",
  answer: "a recent answer",
  plan: "the latest plan",
  failure: "the last failure",
  named: "named by the request",
  related: "shares a word with the request",
  first: "fetched first for the request",
  refetched: "fetched again after an eviction",
} as const;
export type RetentionReason = keyof typeof RETENTION_REASONS;

const getMentionedPaths = memoizeWeak(({ text }: UserItem) => new PathMentionIndex(text));
const statesPlan = memoizeWeak((step: Step) => (getAssistantText(step.parts).match(LIST_ITEM)?.length ?? 0) >= 2);

const isOutcome = (step: Step): boolean =>
  step.isAnswer || step.results.some(({ call, isError }) => !isError && getCallKind(call) === "change");

/** Returns the first applicable reason by the id of a result, of a notice, or of a step for its text. */
export function getRetentionReasons(
  view: View,
  budget: Budget,
  refetchedIds: readonly number[],
): Map<number, RetentionReason> {
  const steps = stepsOf(view);
  const supersededIds = findSupersededIds(steps.flatMap((step) => step.results));
  const results = steps.flatMap((step) => step.results).filter(({ id }) => !supersededIds.has(id));
  const reasons = new Map<number, RetentionReason>();
  const retain = (reason: RetentionReason, ids: readonly (number | undefined)[]): void => {
    for (const id of ids) if (id !== undefined && !supersededIds.has(id)) reasons.getOrInsert(id, reason);
  };

  for (const id of protectedIds(view)) reasons.set(id, "pinned");
  for (const id of steps.slice(-1).flatMap(idsOf)) reasons.getOrInsert(id, "recent");
  retain("recent", listTailSteps(view, budget, steps).flatMap(idsOf));
  const outcomeId = steps.findLast(isOutcome)?.id ?? 0;
  retain(
    "exploration",
    steps.filter(({ id }) => id > outcomeId && countStepsSince(view, id) < MAX_EXPLORATION_STEPS).flatMap(idsOf),
  );
  retain("answer", steps.flatMap(({ id, isAnswer }) => (isAnswer ? id : [])).slice(-ANSWER_COUNT));
  retain("plan", [steps.findLast(statesPlan)?.id, results.findLast(({ call }) => PLANNING_TOOL.test(call.name))?.id]);
  retain("failure", [results.findLast(isFailedCommand)?.id]);
  const requests = pendingRequests(view);
  retain(
    "named",
    results.flatMap((result) => (isNamedRead(result, requests) ? result.id : [])),
  );
  const firstResults = steps.find(({ id }) => id > (requests[0]?.id ?? Infinity))?.results ?? [];
  retain(
    "first",
    firstResults.flatMap(({ id, size }) => (scaled(view, size) <= MAX_FIRST_RESULT_TOKENS ? id : [])),
  );
  for (const item of view.items) {
    const isAppended = item.type === "notice" && item.slot === item.id && item.id > view.answeredThrough;
    if (parsePlaceholder(item)) retain("restored", isAppended && item.id > outcomeId ? [item.id] : []);
    else if (isAppended) retain("named", [item.id]);
    else if (item.type === "notice" && isRelatedNotice(item, requests)) retain("related", [item.id]);
  }
  retain("refetched", refetchedIds);
  if (view.lastRestoreId && countStepsSince(view, view.lastRestoreId) < RESTORE_GRACE_STEPS) {
    for (const id of view.items.flatMap(idsOf)) if (id < view.lastRestoreId) reasons.getOrInsert(id, "restored");
  }
  return reasons;
}

function listTailSteps(view: View, { keep, isKeepRecentExplicit }: Budget, steps: readonly Step[]): Step[] {
  let tokens = 0;
  let stepCount = 0;
  const lastExcludedIndex = steps.findLastIndex(({ size, results }) => {
    tokens += scaled(view, size);
    stepCount += Math.sign(results.length);
    const isAmongLastSteps = stepCount <= TAIL.steps;
    if (isKeepRecentExplicit) return tokens > keep && !isAmongLastSteps;
    return tokens > keep || (tokens > TAIL.tokens && !isAmongLastSteps);
  });
  return steps.slice(lastExcludedIndex + 1);
}

function isNamedRead(result: Result, requests: readonly UserItem[]): boolean {
  const { kind, label } = getResultSource(result);
  return kind === "read" && requests.some((request) => getMentionedPaths(request).find(label).length > 0);
}

const extractWords = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\d]{4,}/gu));
const getRequestWords = memoizeWeak(({ text }: UserItem) => extractWords(text));

/** A memory or an attachment is not appended again for a prompt while it is still shown, so it has to stay. */
function isRelatedNotice({ size, text, details }: Notice, requests: readonly UserItem[]): boolean {
  const words = extractWords(
    size <= MAX_COMPARED_NOTICE_SIZE ? text : (attachmentDetails.read({ details })?.name ?? ""),
  );
  return requests.some((request) => !words.isDisjointFrom(getRequestWords(request)));
}
