// Sends one recording through the real loop, under one strategy.
import {
  type BudgetSettings,
  countPromptTokens,
  getLoopBudget,
  Journal,
  type LoopContext,
  type ModelInfo,
  memoizeWeak,
  requestSummary,
  runTurn,
  type Strategy,
  SummaryScheduler,
  sum,
  toToolSpec,
  type View,
} from "@pilcrow/core";
import { BASE_PROMPT } from "@pilcrow/session";
import { openMemoryStore } from "@pilcrow/store";
import { createHistoryTool } from "@pilcrow/strategies";
import { createTools } from "@pilcrow/tools";
import type { Recording } from "./recording.ts";
import { RecordingPlayer } from "./recording-player.ts";
import { findDependencies } from "./recoveries.ts";
import { createSimulatedModel } from "./simulated-model.ts";

export interface ReplayOptions {
  strategy: Strategy;
  model: ModelInfo;
  settings?: BudgetSettings;
  /** Identifiers that a model knows without being shown them, such as those of a standard library. */
  knownIdentifiers?: ReadonlySet<string>;
  /** Sees the view that each recorded reply was given. */
  onRequest?(view: View, position: number): void;
}

export interface ReplayResult {
  /** US dollars for all input, and for the output that managing the context took. */
  cost: number;
  /** US dollars for the recorded replies themselves, which are the same in every mode. */
  outputCost: number;
  /** `cost` plus `outputCost`: the whole bill. */
  totalCost: number;
  budget: number;
  requests: number;
  promptTokens: number;
  cachedTokens: number;
  meanContext: number;
  peakContext: number;
  /** Summaries, working memories, and replies that only reset the window. */
  managementCalls: number;
  contextChanges: number;
  /** The recorded replies, and how many of them needed a recovery first. */
  steps: number;
  recoveries: number;
  edits: number;
  misses: number;
  /** The size of the context at each recorded reply. */
  contextSizes: number[];
  /** Why it did not reach the end. */
  stopped?: string;
}

const getDependencies = memoizeWeak(findDependencies);

export async function replayRecording(recording: Recording, options: ReplayOptions): Promise<ReplayResult> {
  const { strategy, model: info, settings = {} } = options;
  const player = new RecordingPlayer(getDependencies(recording), options.knownIdentifiers ?? new Set());
  const sizes: number[] = [];
  const contextSizes: number[] = [];
  const counts = { summaries: 0, contextChanges: 0 };
  const store = openMemoryStore();
  const journal = new Journal(store.create({ cwd: "/" }), {
    now: () => player.now,
    onEntry(entry) {
      if (entry.type === "edit") counts.contextChanges++;
      if (entry.type === "request") counts.summaries++;
      if (entry.type !== "assistant") return;
      sizes.push(countPromptTokens(entry.usage));
      if (contextSizes.length < player.position) contextSizes.push(countPromptTokens(entry.usage));
    },
  });
  const model = createSimulatedModel(
    info,
    (request) => player.reply(request),
    () => player.now,
  );
  const control = strategy.unmanaged ? [] : [createHistoryTool(), ...(strategy.tools ?? [])];
  const loop: LoopContext = {
    journal,
    model,
    strategy,
    settings,
    tools: [...player.toolsFor(recording), ...control],
    summaries: new SummaryScheduler(journal, (job) => requestSummary(model, getLoopBudget(loop), job)),
    redact: (text) => text,
    emit: ({ type }) => type === "request" && options.onRequest?.(journal.view, player.position),
  };
  const system = [BASE_PROMPT, strategy.guidance].filter(Boolean).join("\n\n");
  const tools = [...createTools({ cwd: "/", env: {} }).tools, ...control].map(toToolSpec);
  journal.append({ type: "setup", mode: strategy.name, model: info.ref, system, tools, choices: {} });

  let stopped: string | undefined;
  for (const turn of recording.turns) {
    player.begin(turn);
    journal.append({ type: "user", text: turn.prompt });
    stopped = (await runTurn(loop, new AbortController().signal)).error;
    if (stopped) break;
  }
  loop.summaries.flushCompleted();
  loop.summaries.close();
  store.close();

  const { usage } = journal.view;
  const { steps, recoveries, edits, misses, resets, recordedOutputTokens } = player.tally;
  const outputCost = (recordedOutputTokens * info.prices.output) / 1e6;
  return {
    cost: usage.cost - outputCost,
    outputCost,
    totalCost: usage.cost,
    budget: getLoopBudget(loop).limit,
    requests: sizes.length,
    promptTokens: countPromptTokens(usage),
    cachedTokens: usage.cacheRead,
    meanContext: Math.round(sum(sizes) / (sizes.length || 1)),
    peakContext: sizes.reduce((a, b) => Math.max(a, b), 0),
    managementCalls: counts.summaries + resets,
    contextChanges: counts.contextChanges,
    steps,
    recoveries,
    edits,
    misses,
    contextSizes,
    stopped,
  };
}
