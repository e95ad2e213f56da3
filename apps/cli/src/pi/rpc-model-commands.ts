// The RPC commands that read or change the model and its settings.
import { UsageError } from "@pilcrow/core";
import { type ModelDescription, THINKING_LEVELS, type ThinkingLevel } from "@pilcrow/providers";
import { cycleModel, listModelPatterns, type Session } from "@pilcrow/session";
import * as z from "zod";
import { printRecord, splitModelRef } from "./messages.ts";
import { defineRpcCommand, type RpcCommand } from "./rpc-command.ts";

export async function describeCurrentModel({ workspace, model, runtime }: Session): Promise<ModelDescription> {
  const description = await workspace.models.describe(model.ref);
  if (description) return description;
  // A model that was discovered on the `--base-url` server is not in the registry.
  const { provider, id } = splitModelRef(model.ref);
  return {
    id,
    name: id,
    provider,
    api: "openai-completions",
    baseUrl: runtime.options.baseUrl ?? "",
    reasoning: false,
    input: model.acceptsImages ? ["text", "image"] : ["text"],
    contextWindow: model.window,
    maxTokens: model.maxOutput,
    cost: model.prices,
    thinkingLevels: ["off"],
  };
}

export function getThinkingLevel({ config, workspace }: Session): ThinkingLevel {
  return config.thinking ?? workspace.settings.defaultThinkingLevel ?? "medium";
}

async function setThinkingLevel(session: Session, level: ThinkingLevel): Promise<void> {
  await session.configure({ thinking: level });
  printRecord({ type: "thinking_level_changed", level });
}

export const MODEL_COMMANDS: Record<string, RpcCommand> = {
  set_model: defineRpcCommand({ provider: z.string(), modelId: z.string() }, async ({ session }, fields) => {
    // Another provider's key would be sent to the `--base-url` server.
    if (session.runtime.options.baseUrl) throw new UsageError("The model cannot change in a run with --base-url.");
    await session.configure({ model: `${fields.provider}/${fields.modelId}` });
    return describeCurrentModel(session);
  }),
  async cycle_model({ session }) {
    if (!(await cycleModel(session))) return null;
    const isScoped = listModelPatterns(session.runtime).length > 0;
    return { model: await describeCurrentModel(session), thinkingLevel: getThinkingLevel(session), isScoped };
  },
  async get_available_models({ session }) {
    const { models } = session.workspace;
    const availableModels = (await models.list()).filter(({ available }) => available);
    return { models: await Promise.all(availableModels.map(({ ref }) => models.describe(ref))) };
  },
  set_thinking_level: defineRpcCommand({ level: z.enum(THINKING_LEVELS) }, ({ session }, { level }) =>
    setThinkingLevel(session, level),
  ),
  async cycle_thinking_level({ session }) {
    const { reasoning, thinkingLevels } = await describeCurrentModel(session);
    const level = thinkingLevels[(thinkingLevels.indexOf(getThinkingLevel(session)) + 1) % thinkingLevels.length];
    if (!reasoning || !level) return null;
    await setThinkingLevel(session, level);
    return { level };
  },
  get_available_thinking_levels: async ({ session }) => ({
    levels: (await describeCurrentModel(session)).thinkingLevels,
  }),
  set_auto_compaction: defineRpcCommand({ enabled: z.boolean() }, async ({ session }, { enabled }) => {
    if (enabled === (session.mode !== "off")) return;
    const configuredMode = session.runtime.options.contextMode ?? session.workspace.settings.contextMode;
    const managedMode = configuredMode && configuredMode !== "off" ? configuredMode : "auto";
    await session.configure({ contextMode: enabled ? managedMode : "off" });
  }),
  set_auto_retry: defineRpcCommand({ enabled: z.boolean() }, ({ session }, { enabled }) => {
    const { settings } = session.workspace;
    settings.retry = { ...settings.retry, enabled };
    return session.configure({});
  }),
};
