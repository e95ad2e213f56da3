// models.json, in Pi's format.
import { parseConfig, UsageError } from "@pilcrow/core";
import * as z from "zod";
import { APIS } from "./apis.ts";
import { findCatalogEntry } from "./catalog.ts";
import { readIfPresent } from "./files.ts";
import { createCustomSpec, type ModelSpec } from "./spec.ts";

function buildSchemas() {
  const text = z.string().min(1).optional();
  const tokens = z.int().positive().optional();
  const price = z.number().nonnegative();
  const fields = z.record(z.string(), z.unknown()).optional();
  const headers = z.record(z.string(), z.string()).optional();
  const rates = { input: price, output: price, cacheRead: price, cacheWrite: price };
  const baseUrl = z.string().refine(isHttpUrl, "expected a URL that starts with http:// or https://").optional();
  const override = z.looseObject({
    name: text,
    reasoning: z.boolean().optional(),
    thinkingLevelMap: z.record(z.string(), z.string().nullable()).optional(),
    input: z.array(z.enum(["text", "image"])).optional(),
    cost: z
      .object({ ...rates, tiers: z.array(z.object({ ...rates, inputTokensAbove: price })) })
      .partial()
      .optional(),
    promptCache: z.record(z.string(), price).optional(),
    contextWindow: tokens,
    maxTokens: tokens,
    samplingParams: fields,
    samplingParamsByThinkingLevel: fields,
    headers,
    compat: fields,
  });
  const model = z.looseObject({ ...override.shape, id: z.string().min(1), type: text, api: text, baseUrl });
  const provider = z.looseObject({
    baseUrl,
    api: text,
    apiKey: z.string().optional(),
    authHeader: z.boolean().optional(),
    headers,
    compat: fields,
    models: z.array(model).optional(),
    modelOverrides: z.record(z.string(), override).optional(),
  });
  return { override, model, provider, file: z.looseObject({ providers: z.record(z.string(), provider).optional() }) };
}

type Schemas = ReturnType<typeof buildSchemas>;
type Override = z.infer<Schemas["override"]>;
export type ProviderConfig = z.infer<Schemas["provider"]>;

/** Keys in Pi's format that are ignored without a warning. */
const IGNORED_KEYS = ["$schema", "name", "oauth", "inputLimits", "imageModelOverrides", "classifierModelOverrides"];

export const isHttpUrl = (text: string): boolean => /^https?:\/\//i.test(text) && URL.canParse(text);
const isChatModel = ({ type = "chat" }: { type?: string }): boolean => type === "chat";

export function readModelsFile(file: string, warn: (message: string) => void): Map<string, ProviderConfig> {
  const bytes = readIfPresent(file);
  if (!bytes) return new Map();
  const schemas = buildSchemas();
  const parsed = parseConfig(bytes, file, schemas.file);
  const warnOfUnknownKeys = (value: object, { shape }: { shape: object }, path: string): void => {
    for (const key of Object.keys(value)) {
      if (!(key in shape || IGNORED_KEYS.includes(key))) warn(`${file}: ${path}${key}: unknown key, ignored`);
    }
  };
  warnOfUnknownKeys(parsed, schemas.file, "");
  const providers = new Map(Object.entries(parsed.providers ?? {}));
  for (const [id, config] of providers) {
    warnOfUnknownKeys(config, schemas.provider, `providers.${id}.`);
    for (const [index, model] of (config.models ?? []).entries()) {
      if (isChatModel(model)) warnOfUnknownKeys(model, schemas.model, `providers.${id}.models[${index}].`);
    }
    for (const [model, override] of Object.entries(config.modelOverrides ?? {})) {
      warnOfUnknownKeys(override, schemas.override, `providers.${id}.modelOverrides.${model}.`);
    }
    if (!findCatalogEntry(id) && !config.models?.some(isChatModel)) {
      warn(`${file}: providers.${id}: not a built-in provider, and it lists no chat "models"`);
      providers.delete(id);
    }
  }
  return providers;
}

/** Returns the `builtIn` models of `provider` with the additions and overrides of `config`. */
export function listConfiguredModels(
  provider: string,
  config: ProviderConfig,
  builtIn: readonly ModelSpec[],
  { file, warn }: { file: string; warn(message: string): void },
): ModelSpec[] {
  const location = `${file}: providers.${provider}`;
  const providerOverride = { compat: config.compat, headers: config.headers };
  const specs = new Map(
    builtIn.map((spec) => [
      spec.id,
      applyOverride({ ...spec, baseUrl: config.baseUrl ?? spec.baseUrl }, providerOverride),
    ]),
  );
  for (const [index, model] of (config.models ?? []).entries()) {
    if (!isChatModel(model)) continue;
    const baseSpec = specs.get(model.id) ?? builtIn[0];
    const api = model.api ?? config.api ?? baseSpec?.api;
    const baseUrl = model.baseUrl ?? config.baseUrl ?? baseSpec?.baseUrl;
    if (baseUrl === undefined) throw new UsageError(`${location}.baseUrl: missing, and models[${index}] has none`);
    if (!api || !Object.hasOwn(APIS, api)) {
      const key = model.api ? `models[${index}].api` : "api";
      throw new UsageError(`${location}.${key}: expected one of ${Object.keys(APIS).join(", ")}`);
    }
    const defaultSpec = createCustomSpec({ provider, id: model.id, api, baseUrl }, model.contextWindow);
    specs.set(model.id, applyOverride(applyOverride(defaultSpec, providerOverride), model));
  }
  for (const [id, override] of Object.entries(config.modelOverrides ?? {})) {
    const spec = specs.get(id);
    if (spec) specs.set(id, applyOverride(spec, override));
    else warn(`${location}.modelOverrides.${id}: ${provider} has no such model, so the override does nothing`);
  }
  return [...specs.values()];
}

function applyOverride(spec: ModelSpec, override: Override): ModelSpec {
  const mergeFields = <Value>(old: Value, change: object | undefined): Value =>
    (change ? { ...old, ...change } : old) as Value;
  return {
    ...spec,
    name: override.name ?? spec.name,
    reasoning: override.reasoning ?? spec.reasoning,
    input: override.input ?? spec.input,
    contextWindow: override.contextWindow ?? spec.contextWindow,
    isWindowExplicit: spec.isWindowExplicit || override.contextWindow !== undefined,
    maxTokens: override.maxTokens ?? spec.maxTokens,
    cost: mergeFields(spec.cost, override.cost),
    compat: mergeFields(spec.compat, override.compat),
    promptCache: mergeFields(spec.promptCache, override.promptCache),
    thinkingLevelMap: mergeFields(spec.thinkingLevelMap, override.thinkingLevelMap),
    samplingParams: mergeFields(spec.samplingParams, override.samplingParams),
    samplingParamsByThinkingLevel: mergeFields(
      spec.samplingParamsByThinkingLevel,
      override.samplingParamsByThinkingLevel,
    ),
    headerTemplates: mergeFields(spec.headerTemplates, override.headers),
  };
}
