import type { Api, Model } from "@earendil-works/pi-ai";
import type { ModelInfo } from "@pilcrow/core";

export type Env = Record<string, string | undefined>;

/** A model as pi-ai describes it, and where the description came from. */
export interface ModelSpec extends Model<Api> {
  /** Defined by the user, or found on the user's server. */
  custom?: boolean;
  isWindowExplicit?: boolean;
  /** From models.json, with variables and commands not yet resolved. */
  headerTemplates?: Record<string, string>;
}

/** The provider name of a model that `--base-url` points at. */
export const SERVER_PROVIDER = "local";

const DEFAULT_CONTEXT_WINDOW = 128_000;
const DEFAULT_MAX_OUTPUT = 16_384;

/** Returns a spec with default properties for a model outside the catalog. */
export function createCustomSpec(
  identity: Pick<ModelSpec, "provider" | "id" | "api" | "baseUrl">,
  contextWindow: number = DEFAULT_CONTEXT_WINDOW,
): ModelSpec {
  return {
    ...identity,
    name: identity.id,
    custom: true,
    reasoning: false,
    input: ["text"],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    contextWindow,
    maxTokens: Math.min(DEFAULT_MAX_OUTPUT, Math.ceil(contextWindow / 4)),
  };
}

export const formatModelRef = ({ provider, id }: ModelSpec): string => `${provider}/${id}`;

export function toModelInfo(spec: ModelSpec): ModelInfo {
  const { input, output, cacheRead, cacheWrite, tiers = [] } = spec.cost;
  const tierThresholds = tiers.filter((tier) => tier.input > input).map((tier) => tier.inputTokensAbove);
  const cacheSeconds = spec.promptCache?.short;
  return {
    ref: formatModelRef(spec),
    window: spec.contextWindow,
    isWindowExplicit: spec.isWindowExplicit ?? false,
    maxOutput: spec.maxTokens,
    prices: { input, output, cacheRead, cacheWrite },
    priceTier: tierThresholds.length ? Math.min(...tierThresholds) : undefined,
    cacheTtlMs: cacheSeconds && cacheSeconds * 1000,
    acceptsImages: spec.input.includes("image"),
    mayTruncate: spec.custom ?? false,
  };
}
