// Replays a directory of transcripts through every mode and baseline, at two prices for a cache read.
// `auto` is cross-validated: each repository is replayed with weights that were fitted on the others.
// usage: node benchmarks/src/context.ts DIRECTORY [PAGE.html]
import { writeFile } from "node:fs/promises";
import {
  type Comparison,
  compareVariants,
  REFERENCE_MODEL,
  type ReplayVariant,
  renderReplayPage,
  type Score,
  sumScores,
} from "@pilcrow/analysis/replay";
import { formatTokens, type ModelInfo } from "@pilcrow/core";
import {
  createAutoStrategy,
  createBuiltInStrategies,
  createGraphStrategy,
  DEFAULT_RECOVERY_WEIGHT,
} from "@pilcrow/strategies";
import { BASELINES, PI_DEFAULT } from "./context/baselines.ts";
import { buildTrainingSet, fitReuseWeights, loadCorpus } from "./context/corpus.ts";
import { formatMarkdownTable } from "./markdown.ts";

const [directory, pageFile] = process.argv.slice(2);
if (!directory) throw new Error("usage: context.ts DIRECTORY [PAGE.html]");

const RECOVERY_WEIGHTS = [DEFAULT_RECOVERY_WEIGHT, DEFAULT_RECOVERY_WEIGHT / 2, DEFAULT_RECOVERY_WEIGHT * 2];
/** At $1 for a million input tokens, a cost in dollars is one in millions of uncached input tokens. */
const createModel = (cacheRead: number): ModelInfo => ({
  ...REFERENCE_MODEL,
  prices: { input: 1, output: 5, cacheRead, cacheWrite: 1.25 },
});
const USUAL_MODEL = createModel(0.1);
const CHEAP_READ_MODEL = createModel(0.05);
/** These ignore prices, so one replay gives their cost at both. */
const PRICE_INDEPENDENT_VARIANTS: ReplayVariant[] = [
  ...createBuiltInStrategies().flatMap((strategy) =>
    strategy.unmanaged || strategy.name === "auto" ? [] : { name: strategy.name, strategy },
  ),
  { name: "graph, actions first", strategy: createGraphStrategy({ order: "actions-first" }) },
  ...BASELINES,
];

const corpus = await loadCorpus(directory);
const trainingSet = buildTrainingSet(corpus);
const sessionsByRepository = Map.groupBy(corpus.sessions, ({ repository }) => repository);
if (sessionsByRepository.size < 2)
  throw new Error(`Cross-validation needs two repositories, and ${directory} has one.`);

const usualSessions: Comparison["sessions"] = [];
const cheapReadSessions: Comparison["sessions"] = [];
for (const [repository, sessions] of sessionsByRepository) {
  const reuseWeights = fitReuseWeights(trainingSet, repository);
  const autoVariants = RECOVERY_WEIGHTS.map((recoveryWeight) => ({
    name: recoveryWeight === DEFAULT_RECOVERY_WEIGHT ? "auto" : `auto, weight ${recoveryWeight}`,
    strategy: createAutoStrategy({ recoveryWeight, reuseWeights }),
  }));
  const loaders = sessions.map(({ recording }) => ({ name: recording.name, load: async () => recording }));
  const replay = async (variants: readonly ReplayVariant[], model: ModelInfo) =>
    (await compareVariants(loaders, variants, model, undefined, corpus.libraryIdentifiers)).sessions;
  const replayed = await replay([...autoVariants, ...PRICE_INDEPENDENT_VARIANTS], USUAL_MODEL);
  usualSessions.push(...replayed);
  cheapReadSessions.push(...(await replay(autoVariants, CHEAP_READ_MODEL)));
  const totals = sumByVariant(replayed);
  console.log(`${repository}: ${formatCells(totals[0] as Score, findPiScore(totals)).join(", ")}`);
}

const usualTotals = sumByVariant(usualSessions);
const cheapReadTotals = [
  ...sumByVariant(cheapReadSessions),
  ...usualTotals.slice(RECOVERY_WEIGHTS.length).map(repriceCacheReads),
];
const rows = usualTotals.map((score, index) => [
  score.mode,
  score.budget ? formatTokens(score.budget) : "",
  formatTokens(score.meanContext),
  ...formatCells(score, findPiScore(usualTotals)),
  ...formatCells(cheapReadTotals[index] as Score, findPiScore(cheapReadTotals)),
]);
const columns = ["cost", "whole bill", "recoveries", "misses"];
const { steps, edits, cost, outputCost } = findPiScore(usualTotals);
console.log(
  `\n${steps} steps and ${edits} edits. In millions of uncached input tokens, the replies cost ${outputCost.toFixed(1)},`,
);
console.log(
  `and Pi's default ${cost.toFixed(1)} at 0.1× and ${findPiScore(cheapReadTotals).cost.toFixed(1)} at 0.05×.\n`,
);
console.log(
  formatMarkdownTable(
    ["strategy", "budget", "mean context", ...columns, ...columns.map((name) => `${name} at 0.05×`)],
    rows,
  ),
);
if (pageFile)
  await writeFile(pageFile, renderReplayPage({ model: USUAL_MODEL, totals: usualTotals, sessions: usualSessions }));

function sumByVariant(sessions: Comparison["sessions"]): Score[] {
  return (sessions[0]?.results ?? []).flatMap((_, index) =>
    sumScores(sessions.flatMap(({ results }) => results[index] ?? [])),
  );
}

function findPiScore(totals: readonly Score[]): Score {
  return totals.find(({ mode }) => mode === PI_DEFAULT) as Score;
}

function repriceCacheReads(score: Score): Score {
  const saving = (score.cachedTokens * (USUAL_MODEL.prices.cacheRead - CHEAP_READ_MODEL.prices.cacheRead)) / 1e6;
  return { ...score, cost: score.cost - saving, totalCost: score.totalCost - saving };
}

/** Returns the cost and the whole bill relative to `baseline`, the recoveries per 100 steps, and the misses. */
function formatCells(score: Score, baseline: Score): string[] {
  return [
    `${(score.cost / baseline.cost).toFixed(2)}×`,
    `${(score.totalCost / baseline.totalCost).toFixed(2)}×`,
    ((100 * score.recoveries) / score.steps).toFixed(1),
    String(score.misses),
  ];
}
