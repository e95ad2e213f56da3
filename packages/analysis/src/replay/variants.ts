// Turns what the user asked of a replay into its model and its contenders.
import {
  EMPTY_VIEW,
  type ModelInfo,
  resolveSessionBudget,
  type Strategy,
  UsageError,
  validateBudget,
} from "@pilcrow/core";
import type { Workspace } from "@pilcrow/session";
import { createConfiguredStrategies, findStrategy, getBudgetSettings, getDefaultModelRef } from "@pilcrow/session";
import { REFERENCE_MODEL, type ReplayVariant } from "./compare.ts";

const USUAL_CACHE_TTL_MS = 5 * 60_000;
/** About what the system prompt and tools take. */
const OPENING_TOKENS = 2000;

/** The model named, else the user's default, else a reference. One without prices takes the reference's. */
export async function resolvePricedModel(workspace: Workspace, ref?: string, cacheTtlMs?: number): Promise<ModelInfo> {
  const name = ref ?? getDefaultModelRef(workspace.settings);
  const info = name ? await workspace.models.getInfo(name) : REFERENCE_MODEL;
  if (!info.prices.input) workspace.warn(`${info.ref} has no prices, so it is given those of a typical hosted model.`);
  return {
    ...info,
    prices: info.prices.input ? info.prices : REFERENCE_MODEL.prices,
    cacheTtlMs: cacheTtlMs ?? info.cacheTtlMs ?? USUAL_CACHE_TTL_MS,
    mayTruncate: false,
  };
}

/** Each of `modes` at each of `budgets`. `added` are strategies besides the built-in ones. */
export function createReplayVariants(
  workspace: Workspace,
  model: ModelInfo,
  { modes, budgets, added = [] }: { modes?: string[]; budgets?: string[]; added?: Strategy[] },
): ReplayVariant[] {
  const known = [...createConfiguredStrategies(workspace.settings), ...added];
  return (modes?.map((mode) => findStrategy(known, mode, workspace)) ?? known).flatMap((strategy) =>
    ((!strategy.unmanaged && budgets) || [undefined]).map((budget) => {
      const settings = getBudgetSettings(workspace.settings, model.ref, budget);
      const problem = validateBudget(resolveSessionBudget(EMPTY_VIEW, model, strategy, settings), OPENING_TOKENS);
      if (problem) throw new UsageError(problem);
      return { name: strategy.name, strategy, settings };
    }),
  );
}
