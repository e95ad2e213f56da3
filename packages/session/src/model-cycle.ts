// Selects models by the patterns of `--model` and `--models`.
import { UsageError } from "@pilcrow/core";
import { THINKING_LEVELS } from "@pilcrow/providers";
import { getDefaultModelRef } from "./config/context.ts";
import type { Runtime } from "./runtime.ts";
import type { Session } from "./session.ts";
import type { SessionConfig } from "./session-config.ts";

/** Splits the `:level` suffix off `ref`. */
function toModelConfig(ref: string): Pick<SessionConfig, "model" | "thinking"> {
  const thinking = THINKING_LEVELS.find((level) => ref.endsWith(`:${level}`));
  return thinking ? { model: ref.slice(0, -thinking.length - 1), thinking } : { model: ref };
}

/** Returns the patterns of `--models`, or else those of the setting `enabledModels`. */
export const listModelPatterns = ({ workspace, options }: Runtime): string[] =>
  options.models?.length ? options.models : (workspace.settings.enabledModels ?? []);

/** Returns the refs that the patterns select, each with its `:level` if it has one, or else all available refs. */
async function listCycleModels(runtime: Runtime): Promise<string[]> {
  const { models } = runtime.workspace;
  const refs = (await Promise.all(listModelPatterns(runtime).map((pattern) => models.match(pattern)))).flat();
  if (refs.length) return [...new Set(refs)];
  return (await models.list()).flatMap(({ ref, available }) => (available ? ref : []));
}

/** Returns the model and thinking level that the options select for a session, which `isResumed` if it is stored. */
export async function selectInitialModel(runtime: Runtime, isResumed: boolean): Promise<SessionConfig> {
  const { workspace, options } = runtime;
  const { model, thinking } = options;
  const source = options.models?.length ? "--models" : "enabledModels";
  if (options.baseUrl || options.customModel) return { model, thinking };
  const cycleRefs: string[] = [];
  for (const pattern of listModelPatterns(runtime)) {
    const refs = await workspace.models.match(pattern);
    if (!refs.length) workspace.warn(`${source}: "${pattern}" matches no model that has a key.`);
    cycleRefs.push(...refs);
  }
  if (source === "--models" && !cycleRefs.length)
    throw new UsageError("--models matches no model. See `pilcrow models`.");
  const defaultRef = source === "enabledModels" ? getDefaultModelRef(workspace.settings) : undefined;
  const isDefault = (ref: string): boolean => `/${toModelConfig(ref).model}`.endsWith(`/${defaultRef}`);
  const firstRef = cycleRefs.find(isDefault) ?? cycleRefs[0];
  const ref = model ? ((await workspace.models.match(model))[0] ?? model) : isResumed ? undefined : firstRef;
  return { thinking, ...(ref && toModelConfig(ref)) };
}

/** Switches to the next model of the cycle, or with an `offset` of -1 to the previous. Returns false if there is no other. */
export async function cycleModel(session: Session, offset: 1 | -1 = 1): Promise<boolean> {
  // Another provider's key would be sent to the `--base-url` server.
  if (session.runtime.options.baseUrl) return false;
  const configs = (await listCycleModels(session.runtime)).map(toModelConfig);
  const hasCurrentModel = ({ model }: SessionConfig): boolean => model === session.model.ref;
  const exactIndex = configs.findIndex((each) => hasCurrentModel(each) && each.thinking === session.config.thinking);
  const currentIndex = exactIndex < 0 ? configs.findIndex(hasCurrentModel) : exactIndex;
  const nextConfig = currentIndex < 0 ? configs[0] : configs.at((currentIndex + offset) % configs.length);
  if (!nextConfig || nextConfig === configs[currentIndex]) return false;
  await session.configure(nextConfig);
  return true;
}
