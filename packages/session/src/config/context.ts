// Converts settings to the loop's inputs: strategies and budget settings.
import { type BudgetSettings, type Strategy, UsageError } from "@pilcrow/core";
import { createBuiltInStrategies, DEFAULT_REMINDERS } from "@pilcrow/strategies";
import type { Workspace } from "../workspace.ts";
import type { Settings } from "./settings.ts";

const DEFAULT_MODE = "auto";

export function createConfiguredStrategies({ auto, window, graph }: Settings): Strategy[] {
  const hard = window?.hardReminder ?? DEFAULT_REMINDERS.hard;
  const soft = window?.softReminder ?? Math.min(hard, DEFAULT_REMINDERS.soft);
  if (soft > hard)
    throw new UsageError(`window.softReminder (${soft}) must not be above window.hardReminder (${hard}).`);
  return createBuiltInStrategies({ auto, reminders: { soft, hard }, graph });
}

/** Returns the strategy called `name`, or the one that the settings select. */
export function findStrategy(
  strategies: readonly Strategy[],
  name: string | undefined,
  workspace: Workspace,
): Strategy {
  const { contextMode, compaction } = workspace.settings;
  const requestedName = name ?? contextMode ?? (compaction?.enabled === false ? "off" : DEFAULT_MODE);
  const matchingStrategy = strategies.find(
    (strategy) => strategy.name.toLowerCase() === requestedName.trim().toLowerCase(),
  );
  if (matchingStrategy) return matchingStrategy;
  const source = name ? undefined : workspace.settingsFiles.findLast(({ settings }) => settings.contextMode);
  const modes = strategies.map((strategy) => strategy.name).join(", ");
  throw new UsageError(
    `${source ? `${source.file}: contextMode: ` : ""}"${requestedName}" is not a context mode. Use ${modes}.`,
  );
}

export function getBudgetSettings(
  { compaction, contextBudget, cacheKeepAlive }: Settings,
  model: string,
  budget?: string,
): BudgetSettings {
  const { reserveTokens, keepRecentTokens, summaryTokens } = { ...compaction, ...compaction?.modelOverrides?.[model] };
  return { contextBudget: budget ?? contextBudget, reserveTokens, keepRecentTokens, summaryTokens, cacheKeepAlive };
}

export function getDefaultModelRef({ defaultProvider, defaultModel }: Settings): string | undefined {
  if (!defaultProvider || defaultModel?.startsWith(`${defaultProvider}/`)) return defaultModel;
  return `${defaultProvider}/${defaultModel ?? ""}`;
}

/** Returns a warning for each setting that names an unknown model. */
export async function findUnknownModelOverrides({
  settings: effectiveSettings,
  settingsFiles,
  models,
}: Workspace): Promise<string[]> {
  const findModelInfo = (ref: string) => models.getInfo(ref).catch(() => undefined);
  const overrides = settingsFiles.flatMap(({ file, settings }) =>
    Object.keys(settings.compaction?.modelOverrides ?? {}).map(async (ref) =>
      (await findModelInfo(ref))?.ref === ref
        ? []
        : `${file}: compaction.modelOverrides["${ref}"] is not a known provider/model.`,
    ),
  );
  const checkModelSetting = async (key: string, getModelRef: (settings: Settings) => string | undefined) => {
    const ref = getModelRef(effectiveSettings);
    if (!ref || (await findModelInfo(ref))) return [];
    const source = settingsFiles.findLast(({ settings }) => getModelRef(settings));
    return `${source?.file}: ${key}: "${ref}" is not a known model.`;
  };
  const defaults = checkModelSetting(
    effectiveSettings.defaultModel ? "defaultModel" : "defaultProvider",
    getDefaultModelRef,
  );
  const summaries = checkModelSetting("compaction.model", ({ compaction }) => compaction?.model);
  return (await Promise.all([...overrides, defaults, summaries])).flat();
}
