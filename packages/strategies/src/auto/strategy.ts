import {
  type Budget,
  listExcessUserMessageIds,
  type Plan,
  type Strategy,
  scaled,
  sum,
  tokensOf,
  type View,
} from "@pilcrow/core";
import { planCompaction } from "../compact/strategy.ts";
import { notesTool } from "../notes/tool.ts";
import { planRequestedReset } from "../window/reset.ts";
import { newContextTool } from "../window/tools.ts";
import { type Assessment, type AutoOptions, assessView, selectBatch } from "./assessment.ts";
import { DEFAULT_RECOVERY_WEIGHT, isUnderPressure } from "./cost-model.ts";
import { createEvictionEdit } from "./evict.ts";
import { explainView } from "./explain.ts";
import { FITTED_WEIGHTS } from "./fitted-weights.ts";
import { GUIDANCE } from "./prompts.ts";
import { restoreNamedText } from "./restore.ts";
import type { RetentionReason } from "./retention.ts";
import { estimateFreedSize, findBatchStart, isAssessmentDue } from "./scheduling.ts";

/** Shares of the budget. */
const NEARLY_FULL = 0.9;
const LOW_WATER = 0.6;
const MAX_USAGE_AFTER_EVICTION = 0.75;
/** The share of the default `budget.keep` that follows a summary. All of it is written to the cache again. */
const SUMMARY_TAIL_SHARE = 0.5;
/** Over budget, the break-even density is raised by these factors in turn until the low-water mark is reached. */
const PRESSURE_FACTORS = [1, 2, 4, 16];
/** These retain an item against an eviction for cost, but not against one for space. */
const COST_ONLY_REASONS: ReadonlySet<RetentionReason> = new Set(["refetched", "restored", "related"]);

export function createAutoStrategy({
  recoveryWeight = DEFAULT_RECOVERY_WEIGHT,
  reuseWeights = FITTED_WEIGHTS,
}: Partial<AutoOptions> = {}): Strategy {
  const options = { recoveryWeight, reuseWeights };
  return {
    name: "auto",
    guidance: GUIDANCE,
    tools: [notesTool, newContextTool],
    maxBudget: 120_000,
    plan(view, budget, now) {
      const reset = planRequestedReset(view, budget);
      if (reset) return { edit: reset };
      const tokens = tokensOf(view);
      // Only a summary can evict user messages, and small batches between them would rewrite the cache again and again.
      if (isUnderPressure(view, budget) && listExcessUserMessageIds(view, budget).length)
        return planCompaction(view, budget);
      const isNearlyFull = tokens > budget.limit * NEARLY_FULL;
      const isDue = tokens <= budget.limit && isAssessmentDue(view, budget, now);
      if (!isDue && tokens <= budget.limit) return undefined;
      const assessment = assessView(view, budget, options);
      const costPlan = isDue ? planCostEviction(assessment, budget, now) : undefined;
      return costPlan ?? (isNearlyFull ? planForcedEviction(view, budget, assessment) : undefined);
    },
    restore: restoreNamedText,
    explain: (view, budget) => explainView(view, budget, options),
  };
}

function planCostEviction(assessment: Assessment, budget: Budget, now: number): Plan | undefined {
  const fullBatch = selectBatch(assessment, 0);
  const startIndex = findBatchStart(assessment.inventory, fullBatch, budget, now);
  if (startIndex === undefined) return undefined;
  return { edit: createEvictionEdit(assessment, startIndex ? selectBatch(assessment, startIndex) : fullBatch, "cost") };
}

/** Evicts the least probable text first. If that cannot free enough, a summary is the last resort. */
function planForcedEviction(view: View, budget: Budget, assessment: Assessment): Plan | undefined {
  const reasons = new Map(assessment.reasons.entries().filter(([, reason]) => !COST_ONLY_REASONS.has(reason)));
  const selectUnderPressure = (factor: number) => {
    const pressured = {
      ...assessment,
      reasons,
      noticeTtlSteps: assessment.noticeTtlSteps / factor,
      minDensity: assessment.minDensity * factor,
    };
    const batch = selectBatch(pressured, 0);
    const freedTokens = scaled(view, sum(view.items.map((item) => estimateFreedSize(item, batch))));
    return { pressured, batch, usage: (tokensOf(view) - freedTokens) / budget.limit };
  };
  const strictest = selectUnderPressure(Infinity);
  if (strictest.usage > MAX_USAGE_AFTER_EVICTION) {
    return planCompaction(
      view,
      budget.isKeepRecentExplicit ? budget : { ...budget, keep: budget.keep * SUMMARY_TAIL_SHARE },
    );
  }
  if (tokensOf(view) <= budget.limit) return undefined;
  const { pressured, batch } =
    PRESSURE_FACTORS.values()
      .map(selectUnderPressure)
      .find(({ usage }) => usage <= LOW_WATER) ?? strictest;
  return { edit: createEvictionEdit(pressured, batch, "threshold") };
}
