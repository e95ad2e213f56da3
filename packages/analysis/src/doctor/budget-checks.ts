// Checks the window, reserve and budget settings of one model.
import {
  type BudgetSettings,
  computeBudget,
  EMPTY_VIEW,
  type ModelInfo,
  resolveSessionBudget,
  type Strategy,
  validateBudget,
} from "@pilcrow/core";

/** Enough tokens for a long answer with its reasoning. For small windows a fraction of the window applies instead. */
const SUFFICIENT_OUTPUT_TOKENS = { tokens: 32_000, share: 1 / 8 };
/** Remaining tokens beyond this multiple of the output limit are unusable. */
const MAX_OUTPUT_MULTIPLE = 1.5;

export interface Finding {
  /** A `problem` prevents Pilcrow from working. */
  level: "ok" | "warning" | "problem";
  topic: string;
  message: string;
  /** The setting to change. */
  fix?: string;
}

export interface ModelBudgetReport {
  model: string;
  mode: string;
  window: number;
  reserve: number;
  keep: number;
  margin: number;
  maxOutput: number;
  /** The window minus the reserve. `room` is the output that a request of that size allows. */
  threshold: number;
  room: number;
  /** The maximum request size in this mode: the threshold, unless the mode, a price tier or a setting lowers it. */
  budget: number;
  priceTier?: number;
}

export const formatTokenCount = (count: number): string => count.toLocaleString("en-US");

export function getWindowSettingName(ref: string, key: "contextWindow" | "maxTokens"): string {
  const [provider, ...id] = ref.split("/");
  return `providers.${provider}.modelOverrides["${id.join("/")}"].${key} in models.json`;
}

/** Returns the effective key for this model's reserve or keep: the model's override if there is one. */
export type SettingName = (key: "reserveTokens" | "keepRecentTokens") => string;

export function createBudgetReport(info: ModelInfo, strategy: Strategy, settings: BudgetSettings): ModelBudgetReport {
  const budget = resolveSessionBudget(EMPTY_VIEW, info, strategy, settings);
  const { window, reserve, keep, margin, maxOutput } = budget;
  const uncapped = { ...info, window, isWindowExplicit: true, priceTier: undefined };
  const threshold = computeBudget(uncapped, { reserveTokens: reserve }).limit;
  const sizes = { window, reserve, keep, margin, maxOutput, threshold, room: window - threshold - margin };
  return { model: info.ref, mode: strategy.name, ...sizes, budget: budget.limit, priceTier: info.priceTier };
}

/** Returns the window and reserve, rounded to thousands, for `history` input tokens and about `generation` output tokens. */
export function computeRequiredSizes(history: number, generation: number): { window: number; reserve: number } {
  let reserve = generation;
  // The margin depends on the window, so it is found by iteration.
  for (let round = 0; round < 4; round++)
    reserve = generation + computeBudget(createPlaceholderModel(history + reserve), {}).margin;
  if (generation >= 10_000) reserve = Math.round(reserve / 1000) * 1000;
  return { window: history + reserve, reserve };
}

/** Returns a model that has only a `window`, for size calculations. */
export function createPlaceholderModel(window: number): ModelInfo {
  const prices = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
  return {
    ref: "",
    window,
    isWindowExplicit: true,
    maxOutput: Infinity,
    prices,
    acceptsImages: false,
    mayTruncate: false,
  };
}

export function checkBudgetSettings(
  info: ModelInfo,
  strategy: Strategy,
  settings: BudgetSettings,
  name: SettingName,
): Finding[] {
  const problem = validateBudget(resolveSessionBudget(EMPTY_VIEW, info, strategy, settings), 0);
  if (problem) return [{ level: "problem", topic: "budget", message: problem }];
  if (strategy.unmanaged) return [];
  const { window, reserve, margin, maxOutput, threshold, room, budget, priceTier } = createBudgetReport(
    info,
    strategy,
    settings,
  );
  const findings: Finding[] = [];
  const addWarning = (topic: string, message: string, fix: string) =>
    findings.push({ level: "warning", topic, message, fix });
  const sufficientTokens = Math.floor(
    Math.min(maxOutput, SUFFICIENT_OUTPUT_TOKENS.tokens, window * SUFFICIENT_OUTPUT_TOKENS.share),
  );
  const remainingTokens = window - budget - margin;
  if (remainingTokens < sufficientTokens) {
    addWarning(
      "room",
      `A full request leaves only ${formatTokenCount(remainingTokens)} tokens for reasoning and reply, so long ones get cut off.`,
      settings.contextBudget
        ? `Lower contextBudget to ${window - margin - sufficientTokens}.`
        : `Raise ${name("reserveTokens")} to ${sufficientTokens + margin} or more.`,
    );
  }
  if (room > maxOutput * MAX_OUTPUT_MULTIPLE && (settings.reserveTokens !== undefined || budget === threshold)) {
    addWarning(
      "output limit",
      `The model writes at most ${formatTokenCount(maxOutput)} tokens, so ${formatTokenCount(room - maxOutput)} of the reserve of ${formatTokenCount(reserve)} are never used.`,
      `Lower ${name("reserveTokens")} to ${maxOutput + margin}, or raise ${getWindowSettingName(info.ref, "maxTokens")} if the model can write more.`,
    );
  }
  if (priceTier !== undefined && budget > priceTier) {
    const message = `Requests of over ${formatTokenCount(priceTier)} tokens cost more, and the budget is ${formatTokenCount(budget)}.`;
    addWarning("price tier", message, `Lower contextBudget to ${priceTier - margin}.`);
  }
  return findings;
}
