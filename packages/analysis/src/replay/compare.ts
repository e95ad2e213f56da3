// Replays several recordings under several settings, and adds up the results.
import { type BudgetSettings, type ModelInfo, type Strategy, sum } from "@pilcrow/core";
import type { RecordingLoader } from "./recording-loaders.ts";
import { type ReplayResult, replayRecording } from "./run.ts";

/** A strategy with its settings: one row of the comparison. */
export interface ReplayVariant {
  name: string;
  strategy: Strategy;
  settings?: BudgetSettings;
  /** In place of the model's own. */
  window?: number;
}

export type Score = Omit<ReplayResult, "contextSizes" | "stopped"> & { mode: string; cacheHitRate: number };

export interface Comparison {
  model: ModelInfo;
  totals: Score[];
  sessions: { name: string; results: (Score & Pick<ReplayResult, "contextSizes" | "stopped">)[] }[];
}

export const REFERENCE_MODEL: ModelInfo = {
  ref: "reference",
  window: 200_000,
  isWindowExplicit: true,
  maxOutput: 32_000,
  prices: { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 },
  acceptsImages: true,
  mayTruncate: false,
};

/** An unmanaged run would stop when its window is full, and its cost would then say nothing. */
const UNLIMITED_WINDOW = 1e9;

export async function compareVariants(
  sources: readonly RecordingLoader[],
  variants: readonly ReplayVariant[],
  model: ModelInfo,
  onProgress?: (done: number, total: number, name: string) => void,
  knownIdentifiers?: ReadonlySet<string>,
): Promise<Comparison> {
  const sessions: Comparison["sessions"] = [];
  for (const [index, source] of sources.entries()) {
    onProgress?.(index, sources.length, source.name);
    const recording = await source.load();
    if (!recording?.turns.length) continue;
    const results = [];
    for (const { name, strategy, settings, window = model.window } of variants) {
      const unlimited = { model: { ...model, window: UNLIMITED_WINDOW } };
      const result = await replayRecording(recording, {
        strategy,
        knownIdentifiers,
        ...(strategy.unmanaged ? unlimited : { model: { ...model, window }, settings }),
      });
      const budget = strategy.unmanaged ? 0 : result.budget;
      results.push({ mode: name, ...result, budget, cacheHitRate: result.cachedTokens / (result.promptTokens || 1) });
    }
    sessions.push({ name: recording.name, results });
  }
  const totals = variants.flatMap((_, index) => sumScores(sessions.flatMap(({ results }) => results[index] ?? [])));
  return { model, totals, sessions };
}

export function sumScores(scores: readonly Score[]): Score[] {
  const [first] = scores;
  if (!first) return [];
  const sumField = (key: Exclude<keyof Score, "mode">) => sum(scores.map((score) => score[key]));
  return [
    {
      mode: first.mode,
      budget: first.budget,
      totalCost: sumField("totalCost"),
      cost: sumField("cost"),
      outputCost: sumField("outputCost"),
      requests: sumField("requests"),
      promptTokens: sumField("promptTokens"),
      cachedTokens: sumField("cachedTokens"),
      cacheHitRate: sumField("cachedTokens") / (sumField("promptTokens") || 1),
      meanContext: Math.round(
        sum(scores.map(({ meanContext, requests }) => meanContext * requests)) / sumField("requests"),
      ),
      peakContext: scores.reduce((peak, { peakContext }) => Math.max(peak, peakContext), 0),
      managementCalls: sumField("managementCalls"),
      contextChanges: sumField("contextChanges"),
      steps: sumField("steps"),
      recoveries: sumField("recoveries"),
      edits: sumField("edits"),
      misses: sumField("misses"),
    },
  ];
}
