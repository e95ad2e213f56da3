// Resolves a `SessionConfig` to the model, strategy, tools and system prompt of later requests.

import {
  computeBudget,
  type Draft,
  EMPTY_VIEW,
  estimateText,
  type LoopContext,
  type Model,
  requestSummary,
  resolveSessionBudget,
  type Strategy,
  type Summariser,
  toToolSpec,
  UsageError,
  validateBudget,
} from "@pilcrow/core";
import { createHistoryTool } from "@pilcrow/strategies";
import { findStrategy, getBudgetSettings, getDefaultModelRef } from "./config/context.ts";
import { loadInstructions, readPromptFile } from "./config/instructions.ts";
import { isMemoryEnabled, openEarlierSessions } from "./earlier-sessions.ts";
import { BASE_PROMPT, formatInstructionsSection } from "./prompts.ts";
import type { Runtime } from "./runtime.ts";
import { createRedactor } from "./secrets.ts";
import { selectTools } from "./select-tools.ts";
import type { PersistedSessionConfig, SessionConfig } from "./session-config.ts";

export interface ResolvedConfig {
  config: SessionConfig;
  loopFields: Pick<LoopContext, "model" | "strategy" | "tools" | "settings" | "redact">;
  summariser: Summariser;
  draft: Draft<"setup">;
}

export async function resolveConfig(
  runtime: Runtime,
  config: SessionConfig,
  getSessionId: () => string | undefined,
): Promise<ResolvedConfig> {
  const { workspace, plugins } = runtime;
  const strategy = findStrategy(runtime.strategies, config.contextMode, workspace);
  const getEarlierSessions = isMemoryEnabled(workspace, runtime.options)
    ? () => openEarlierSessions(workspace, getSessionId())
    : undefined;
  const controlTools = strategy.unmanaged ? [] : [createHistoryTool(getEarlierSessions), ...(strategy.tools ?? [])];
  const selectedTools = selectTools(runtime, config.tools);
  const tools = [
    ...selectedTools,
    ...controlTools.filter(({ name }) => !selectedTools.some((tool) => tool.name === name)),
  ];
  const model = await resolveModel(runtime, config, getSessionId);
  const summaryRef = runtime.options.customModel ? undefined : workspace.settings.compaction?.model;
  const summaryModel = summaryRef
    ? await resolveModel({ ...runtime, options: {} }, { model: summaryRef }, getSessionId)
    : model;
  const settings = getBudgetSettings(workspace.settings, model.info.ref, config.contextBudget);
  const redact = createRedactor(workspace, runtime.options.mcpServers);
  const system = redact(buildSystemPrompt(runtime, config, strategy));
  const specs = JSON.stringify(tools.map(toToolSpec));
  const setupTokens = estimateText(system) + estimateText(specs);
  const budgetError = validateBudget(resolveSessionBudget(EMPTY_VIEW, model.info, strategy, settings), setupTokens);
  if (budgetError) throw new UsageError(budgetError);

  const { model: _, contextMode: __, ...rest } = config;
  const persistedConfig: PersistedSessionConfig = { ...rest, hadBaseUrl: runtime.options.baseUrl ? true : undefined };
  return {
    config: { ...config, model: model.info.ref, contextMode: strategy.name },
    loopFields: { model, strategy, tools, settings, redact },
    summariser: plugins.reduce<Summariser>(
      (next, plugin) => plugin.wrapSummariser?.(next) ?? next,
      (job) => {
        const budget = summaryRef
          ? computeBudget(summaryModel.info, {})
          : resolveSessionBudget(job.view, model.info, strategy, settings);
        return requestSummary(summaryModel, budget, job);
      },
    ),
    draft: {
      type: "setup",
      mode: strategy.name,
      model: model.info.ref,
      system,
      tools: JSON.parse(specs),
      choices: JSON.parse(redact(JSON.stringify(persistedConfig))),
    },
  };
}

function resolveModel(
  { workspace, options }: Runtime,
  config: SessionConfig,
  getSessionId: () => string | undefined,
): Model | Promise<Model> {
  const { settings, models } = workspace;
  const { baseUrl, customModel, isRequestImminent } = options;
  if (customModel) return customModel;
  return models.resolve(config.model ?? (baseUrl ? undefined : getDefaultModelRef(settings)), {
    thinking: config.thinking ?? settings.defaultThinkingLevel,
    baseUrl,
    isRequestImminent,
    retry: settings.retry,
    idleTimeoutMs: settings.httpIdleTimeoutMs === "disabled" ? 0 : settings.httpIdleTimeoutMs,
    getSessionId,
  });
}

function buildSystemPrompt(
  { workspace, plugins, options }: Runtime,
  config: SessionConfig,
  strategy: Strategy,
): string {
  const instructions = options.discovery?.instructions === false ? [] : loadInstructions(workspace);
  return [
    config.systemPrompt ?? readPromptFile(workspace, "SYSTEM.md") ?? BASE_PROMPT,
    strategy.guidance,
    ...plugins.map(({ guidance }) => guidance),
    config.appendSystemPrompt ?? readPromptFile(workspace, "APPEND_SYSTEM.md"),
    ...instructions.map(({ file, text }) => formatInstructionsSection(file, text)),
    `Working directory: ${workspace.cwd} (${process.platform}). Give paths relative to it.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
