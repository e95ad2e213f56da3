// Combines the retention rules and the reuse model into a decision for each source and notice in a view.
import { type Budget, type Item, isEvictionIndex, isSummaryNotice, isUserAuthoredItem, type View } from "@pilcrow/core";
import { FILE_CHANGED_KIND } from "../shown-file-text.ts";
import { getBreakEvenDensity } from "./cost-model.ts";
import { countStepsSince } from "./features.ts";
import { buildInventory } from "./inventory.ts";
import { parsePlaceholder } from "./placeholder.ts";
import { findRefetches } from "./refetches.ts";
import { getRetentionReasons, type RetentionReason } from "./retention.ts";
import { predictReuse, type ReuseWeights } from "./reuse-model.ts";
import { type Selection, type SelectionInput, selectExcerpts } from "./selection.ts";

/** How long a notice without sources, such as the git status or an attachment of an answered request, is retained. */
const NOTICE_TTL_STEPS = 30;

export interface AutoOptions {
  /** How many times its own price a recovery counts. A higher value retains more. */
  recoveryWeight: number;
  reuseWeights: ReuseWeights;
}

export interface Assessment extends SelectionInput {
  reasons: Map<number, RetentionReason>;
  noticeTtlSteps: number;
}

/** What a batch evicts from `view.items`, from `startIndex` on. */
export interface Batch extends Selection {
  startIndex: number;
  expiredNotices: Set<Item>;
}

export function assessView(view: View, budget: Budget, options: AutoOptions): Assessment {
  const inventory = buildInventory(view);
  const { idsInRequest, rates } = findRefetches(inventory);
  return {
    inventory,
    prediction: predictReuse(inventory, options.reuseWeights),
    refetchRates: rates,
    minDensity: getBreakEvenDensity(view, budget, options.recoveryWeight),
    tokenLimit: budget.limit,
    reasons: getRetentionReasons(view, budget, idsInRequest),
    noticeTtlSteps: NOTICE_TTL_STEPS,
  };
}

export function selectBatch(assessment: Assessment, startIndex: number): Batch {
  const { reasons, noticeTtlSteps } = assessment;
  const { view } = assessment.inventory;
  const selection = selectExcerpts(
    assessment,
    ({ source, item, itemIndex }) =>
      itemIndex >= startIndex && !reasons.has(item.type === "step" ? source.id : item.id),
  );
  const expiredNotices = view.items
    .slice(startIndex)
    .filter(
      (item) => isExpirableNotice(item) && !reasons.has(item.id) && countStepsSince(view, item.id) >= noticeTtlSteps,
    );
  return { ...selection, startIndex, expiredNotices: new Set(expiredNotices) };
}

function isExpirableNotice(item: Item): boolean {
  if (item.type !== "notice" || item.kind === FILE_CHANGED_KIND || parsePlaceholder(item)) return false;
  return !(isSummaryNotice(item) || isEvictionIndex(item) || isUserAuthoredItem(item));
}
