import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { getSupportedThinkingLevels } from "@earendil-works/pi-ai/models";
import { type Model, type ModelInfo, UsageError } from "@pilcrow/core";
import { isSentToBaseUrl, loadStreams } from "./apis.ts";
import type { StoredCredential } from "./auth-file.ts";
import { findCatalogEntry } from "./catalog.ts";
import { Credentials, type CredentialUpdate, type KeySource } from "./credentials.ts";
import { createHttpClient, readProxyVariables } from "./http.ts";
import { createModel } from "./model.ts";
import { filterByGlob, findBySubstring, isGlob } from "./model-patterns.ts";
import { isHttpUrl, readModelsFile } from "./models-file.ts";
import { openRegistry } from "./registry.ts";
import type { RetrySettings } from "./retry.ts";
import {
  findNamedModel,
  findProviderPrefix,
  findQualifiedModel,
  listAuthenticatedProviders,
  selectDefaultModel,
} from "./selection.ts";
import { SIGN_IN_METHODS, type SignInPrompt } from "./sign-in-methods.ts";
import { type Env, formatModelRef, type ModelSpec, toModelInfo } from "./spec.ts";
import { splitThinking, type ThinkingLevel } from "./thinking.ts";

export interface ResolveOptions {
  /** Default: `medium`. A `:level` suffix of the ref takes precedence. */
  thinking?: ThinkingLevel;
  baseUrl?: string;
  retry?: RetrySettings;
  /** The maximum time without output from the server. 0 disables the timeout. */
  idleTimeoutMs?: number;
  /** Lets providers route a session's requests to the machine that holds its cache. */
  getSessionId?(): string | undefined;
  /** Calls `Model.preconnect` before the provider's SDK loads. */
  isRequestImminent?: boolean;
}

export type ListedModel = ModelInfo & { name: string; available: boolean; reasoning: boolean };

export type ModelDescription = Pick<
  ModelSpec,
  "id" | "name" | "api" | "provider" | "baseUrl" | "reasoning" | "input" | "contextWindow" | "maxTokens" | "cost"
> & { thinkingLevels: ThinkingLevel[] };

/** A key that is not stored. It is for the provider of `model`, or without `model` for the server at `baseUrl`. */
export interface KeyOverride {
  key: string;
  model?: string;
}

interface ModelsOptions {
  home: string;
  env: Env;
  warn(message: string): void;
  keyOverride?: KeyOverride;
}

export interface ProviderStatus {
  id: string;
  envNames: string[];
  source: KeySource | undefined;
}

export interface Models {
  /** `ref` is `provider/id` or a bare id, with an optional `:thinking` level. */
  resolve(ref: string | undefined, options?: ResolveOptions): Promise<Model>;
  /** Needs no credentials. */
  getInfo(ref: string): Promise<ModelInfo>;
  /** Returns undefined unless `ref` is the exact `provider/id` of a known model. */
  describe(ref: string): Promise<ModelDescription | undefined>;
  /** Returns the refs that an exact name, a glob or a part of a name selects, each with the `:level` of `pattern`. */
  match(pattern: string): Promise<string[]>;
  list(): Promise<ListedModel[]>;
  listProviders(): Promise<ProviderStatus[]>;
  login(provider: string, key: string): Promise<void>;
  /** Runs the browser sign-in of `provider`, and stores its result in place of any stored key. */
  signIn(provider: string, prompt: SignInPrompt): Promise<void>;
  /** Reads the entry `id` of auth.json. */
  readCredential(id: string): StoredCredential | undefined;
  /** Replaces the entry `id` of auth.json, under a lock. Its `key`, `access` and `refresh` are redacted from then on. */
  updateCredential(id: string, getReplacement: CredentialUpdate): Promise<void>;
  /** Removes the stored key of `provider`. Resolves to false if there was none. */
  logout(provider: string): Promise<boolean>;
  /** Returns every secret value resolved so far. */
  listSecrets(): string[];
  /** Returns the names of the environment variables to remove for child processes. */
  listSecretEnvNames(): string[];
}

export function openModels({ home, env, warn, keyOverride }: ModelsOptions): Models {
  const file = join(home, "models.json");
  const configs = readModelsFile(file, warn);
  const registry = openRegistry(configs, { file, warn });
  const credentials = new Credentials(home, env, configs);
  const { fetch, preconnect } = createHttpClient(env);
  credentials.secrets.add(keyOverride?.key);

  /** Assigns `keyOverride` to the provider that its `model` names, so that no other provider receives it. */
  async function applyKeyOverride(): Promise<void> {
    if (!keyOverride?.model) return;
    const { name } = splitThinking(keyOverride.model.trim());
    const provider = findProviderPrefix(registry, name) ?? (await findNamedModel(registry, credentials, name)).provider;
    credentials.overrideKey(provider, keyOverride.key);
  }

  async function matchSpecs(name: string): Promise<ModelSpec[]> {
    const exactSpec = isGlob(name)
      ? undefined
      : await findNamedModel(registry, credentials, name).catch(() => undefined);
    if (exactSpec) return [exactSpec];
    const listProviders = await Promise.all(
      listAuthenticatedProviders(registry, credentials).map((id) => registry.load(id)),
    );
    const specs = listProviders.flatMap((provider) => provider.specs);
    return isGlob(name) ? filterByGlob(specs, name) : [findBySubstring(specs, name) ?? []].flat();
  }

  /** Selects a model. `usesCredentials` is false for a `baseUrl` without a named provider, which is sent no key. */
  async function selectModel(
    name: string | undefined,
    baseUrl?: string,
  ): Promise<{ spec: ModelSpec; usesCredentials: boolean }> {
    if (baseUrl === undefined) {
      const spec = await (name
        ? findNamedModel(registry, credentials, name)
        : selectDefaultModel(registry, credentials, warn));
      return { spec, usesCredentials: true };
    }
    if (!isHttpUrl(baseUrl)) throw new UsageError(`The base URL must start with http:// or https://: ${baseUrl}`);
    const qualifiedSpec = name ? await findQualifiedModel(registry, name) : undefined;
    const { discoverServerModel } = await import("./server.ts");
    const { spec, isListed } = await discoverServerModel(baseUrl, name, fetch);
    // A local server may list a catalog name such as `google/gemma-…`. It must not receive that provider's key.
    return qualifiedSpec && !isListed
      ? { spec: { ...qualifiedSpec, baseUrl }, usesCredentials: true }
      : { spec, usesCredentials: false };
  }

  return {
    async resolve(ref, options = {}) {
      const { name, thinking = options.thinking ?? "medium" } = splitThinking(ref?.trim() ?? "");
      await applyKeyOverride();
      const { spec, usesCredentials } = await selectModel(name || undefined, options.baseUrl);
      const provider = usesCredentials ? (await registry.load(spec.provider)).provider : undefined;
      const resolveCredentials = async (refresh: boolean) => {
        if (options.baseUrl && keyOverride && !keyOverride.model) return { apiKey: keyOverride.key };
        const resolved = usesCredentials ? await credentials.resolveCredentials(spec, provider, refresh) : undefined;
        if (!resolved && options.baseUrl === undefined) throw createMissingKeyError(spec.provider);
        return resolved ?? {};
      };
      const initialCredentials = await resolveCredentials(false);
      const preconnectModel = async (): Promise<void> => (isSentToBaseUrl(spec) ? preconnect(spec.baseUrl) : undefined);
      if (options.isRequestImminent) await preconnectModel();
      const model = createModel({
        ...options,
        spec,
        thinking,
        fetch,
        proxyVariables: readProxyVariables(env),
        credentials: initialCredentials,
        renewCredentials: () => resolveCredentials(true),
        streams: await loadStreams(spec.api, provider),
        listSecrets: () => credentials.secrets.listValues(),
      });
      // The handshake advances only between iterations of the event loop.
      if (options.isRequestImminent) await setImmediate();
      return { ...model, preconnect: preconnectModel };
    },

    getInfo: async (ref) => toModelInfo(await findNamedModel(registry, credentials, splitThinking(ref.trim()).name)),

    async describe(ref) {
      const spec = await findQualifiedModel(registry, ref);
      if (!spec) return undefined;
      const { id, name, api, provider, baseUrl, reasoning, input, contextWindow, maxTokens, cost } = spec;
      const thinkingLevels = getSupportedThinkingLevels(spec);
      return { id, name, api, provider, baseUrl, reasoning, input, contextWindow, maxTokens, cost, thinkingLevels };
    },

    async match(pattern) {
      await applyKeyOverride();
      const { name, thinking } = splitThinking(pattern.trim());
      const specs = name ? await matchSpecs(name) : [];
      return specs.map((spec) => formatModelRef(spec) + (thinking ? `:${thinking}` : ""));
    },

    async list() {
      const lists = registry.ids.map(async (id) => {
        const { provider, specs } = await registry.load(id);
        const available = await credentials.isAvailable(id, provider);
        return specs.map((spec) => ({ ...toModelInfo(spec), name: spec.name, available, reasoning: spec.reasoning }));
      });
      return (await Promise.all(lists)).flat();
    },

    listProviders: async () =>
      registry.ids.map((id) => ({
        id,
        envNames: findCatalogEntry(id)?.envNames ?? [],
        source: credentials.getKeySource(id),
      })),

    async login(provider, key) {
      if (!registry.ids.includes(provider)) {
        throw new UsageError(`Unknown provider "${provider}". Choose from: ${registry.ids.join(", ")}.`);
      }
      await credentials.login(provider, key.trim());
    },

    async signIn(id, prompt) {
      const { provider } = SIGN_IN_METHODS.some((method) => method.provider === id) ? await registry.load(id) : {};
      if (!provider) throw new UsageError(`The provider ${id} has no browser sign-in. Use an API key.`);
      const credential = await (await import("./oauth.ts")).signIn(provider, prompt, home, env);
      await credentials.updateEntry(id, async () => credential);
    },

    readCredential: (id) => credentials.readEntry(id),
    updateCredential: (id, getReplacement) => credentials.updateEntry(id, getReplacement),
    logout: async (provider) => credentials.logout(provider),
    listSecrets: () => credentials.listSecrets(),
    listSecretEnvNames: () => credentials.secrets.listEnvNames(),
  };
}

function createMissingKeyError(provider: string): UsageError {
  const hint = provider.startsWith("cloudflare") ? " It also needs its account ids: see docs/models.md." : "";
  const variable = findCatalogEntry(provider)?.envNames[0];
  return new UsageError(`No key for ${provider}. Set ${variable}, or run \`pilcrow auth login ${provider}\`.${hint}`);
}
