// Finds a provider's key: in auth.json, then models.json, then the environment.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Provider, ProviderHeaders } from "@earendil-works/pi-ai";
import { UsageError } from "@pilcrow/core";
import {
  isOwnOAuthCredential,
  type OwnOAuthCredential,
  readAuthFile,
  type StoredCredential,
  writeAuthFile,
} from "./auth-file.ts";
import { findCatalogEntry } from "./catalog.ts";
import type { ProviderConfig } from "./models-file.ts";
import { isGenericEnvVariable, isSecretHeader, Secrets } from "./secrets.ts";
import type { Env, ModelSpec } from "./spec.ts";
import { escapeTemplate, findUnsetVariable, interpolateTemplate, isCommand, runTemplateCommand } from "./templates.ts";

export type KeySource = "--api-key" | "env" | "auth.json" | "models.json";

/** The values that authenticate a request. */
export interface RequestCredentials {
  apiKey?: string;
  headers?: ProviderHeaders;
  env?: Record<string, string>;
  /** Set for the access token of a subscription. */
  expiresAtMs?: number;
}

/** Returns the entry that replaces `entry`, or undefined to remove it. */
export type CredentialUpdate = (entry: StoredCredential | undefined) => Promise<StoredCredential | undefined>;

export class Credentials {
  readonly secrets: Secrets;
  readonly #home: string;
  readonly #env: Env;
  readonly #configs: ReadonlyMap<string, ProviderConfig>;
  readonly #file: string;
  readonly #commandOutputs = new Map<string, string>();
  readonly #keyOverrides = new Map<string, string>();
  #storedCredentials: Map<string, StoredCredential>;
  #secretsModifiedAtMs?: number;

  constructor(home: string, env: Env, configs: ReadonlyMap<string, ProviderConfig>) {
    this.#home = home;
    this.#env = env;
    this.#configs = configs;
    this.#file = join(home, "auth.json");
    this.#storedCredentials = readAuthFile(this.#file);
    this.secrets = new Secrets(env, this.#storedCredentials.values(), configs.values());
  }

  /** Returns the source of the key of `provider`, without running key commands. A custom provider may have no key. */
  getKeySource(provider: string): KeySource | undefined {
    const configuredKey = this.#getConfiguredKey(provider);
    if (configuredKey)
      return findUnsetVariable(configuredKey.template, this.#getProviderEnv(provider))
        ? undefined
        : configuredKey.source;
    if (!findCatalogEntry(provider)) return this.#configs.has(provider) ? "models.json" : undefined;
    return this.#findKeyVariable(provider) ? "env" : undefined;
  }

  /** Returns an error message if the configured key of `provider` references an unset environment variable. */
  getKeyError(provider: string): string | undefined {
    const configuredKey = this.#getConfiguredKey(provider);
    return (
      configuredKey &&
      formatUnsetVariableError(configuredKey.template, this.#getProviderEnv(provider), configuredKey.location)
    );
  }

  /** Returns true if the only key of `provider` is a general-purpose variable, such as `HF_TOKEN`. */
  usesGenericEnvVariable(provider: string): boolean {
    return this.getKeySource(provider) === "env" && isGenericEnvVariable(this.#findKeyVariable(provider) ?? "");
  }

  /** Returns true if provider `id` has credentials, including provider-specific ones such as a cloud profile. */
  async isAvailable(id: string, provider: Provider | undefined): Promise<boolean> {
    return this.#getConfiguredKey(id) || !provider
      ? !!this.getKeySource(id)
      : !!(await this.#resolveProviderAuth(provider, undefined));
  }

  /** Resolves the credentials for `spec`; undefined if a catalog provider has none. `refresh` renews tokens and reruns key commands. */
  async resolveCredentials(
    spec: ModelSpec,
    provider: Provider | undefined,
    refresh = false,
  ): Promise<RequestCredentials | undefined> {
    const id = spec.provider;
    const staleTokens = refresh && this.#getTokens(id);
    if (staleTokens && provider) await this.#refreshTokens(provider, staleTokens);
    const env = this.#getProviderEnv(id);
    const configuredKey = this.#getConfiguredKey(id);
    const key =
      configuredKey && (await this.#resolveTemplate(configuredKey.template, env, configuredKey.location, refresh));
    const headers: ProviderHeaders = {};
    for (const [name, template] of Object.entries(spec.headerTemplates ?? {})) {
      const location = `${join(this.#home, "models.json")}: providers.${id}: header ${name}`;
      headers[name] = await this.#resolveTemplate(template, env, location, refresh);
    }
    const resolved = provider
      ? await this.#resolveProviderAuth(provider, key)
      : { auth: { apiKey: key }, env: undefined };
    if (!resolved && !Object.keys(headers).some(isSecretHeader)) return undefined;
    const { apiKey, headers: providerHeaders }: RequestCredentials = resolved?.auth ?? {};
    for (const value of [apiKey, providerHeaders?.Authorization]) validateKey(id, value ?? "");
    if (apiKey && this.#configs.get(id)?.authHeader) headers.Authorization = `Bearer ${apiKey}`;
    return {
      apiKey,
      headers: { ...providerHeaders, ...headers },
      env: { ...this.#storedCredentials.get(id)?.env, ...resolved?.env },
      expiresAtMs: this.#getTokens(id)?.expires,
    };
  }

  /** Uses the literal `key` for `provider` instead of any configured key, without storing it. */
  overrideKey(provider: string, key: string): void {
    this.#keyOverrides.set(provider, escapeTemplate(key));
  }

  /** Stores `key` in auth.json. It is a `!command`, or else a literal. */
  async login(provider: string, key: string): Promise<void> {
    if (!key) throw new UsageError("The key is empty.");
    if (!isCommand(key)) validateKey(provider, key);
    const template = isCommand(key) ? key : escapeTemplate(key);
    await this.updateEntry(provider, async (entry) => ({ type: "api_key", key: template, env: entry?.env }));
  }

  async logout(provider: string): Promise<boolean> {
    if (!this.readEntry(provider)) return false;
    await this.updateEntry(provider, async () => undefined);
    return true;
  }

  /** Returns the secret values, including the tokens that another process has stored since the last call. */
  listSecrets(): string[] {
    const hasTokens = this.#storedCredentials.values().some(({ type }) => type !== "api_key");
    const modifiedAtMs = hasTokens ? statSync(this.#file, { throwIfNoEntry: false })?.mtimeMs : undefined;
    if (modifiedAtMs !== this.#secretsModifiedAtMs) {
      this.#secretsModifiedAtMs = modifiedAtMs;
      try {
        this.secrets.addStoredCredentials(readAuthFile(this.#file).values());
      } catch {
        // Redaction continues with the known values. The next refresh or start reports the invalid file.
      }
    }
    return this.secrets.listValues();
  }

  readEntry(id: string): StoredCredential | undefined {
    this.#setEntries(readAuthFile(this.#file));
    return this.#storedCredentials.get(id);
  }

  /** Replaces or removes the entry `id` of auth.json. The file is read and written under a lock that all processes share. */
  async updateEntry(id: string, getReplacement: CredentialUpdate): Promise<void> {
    const { runWithFileLock } = await import("./file-lock.ts");
    await runWithFileLock(`${this.#file}.mutex`, async () => {
      const entry = this.readEntry(id);
      const replacement = await getReplacement(entry);
      if (replacement === entry) return;
      const entries = new Map(this.#storedCredentials);
      if (replacement) entries.set(id, replacement);
      else entries.delete(id);
      writeAuthFile(this.#file, entries);
      this.#setEntries(entries);
    });
  }

  #setEntries(entries: Map<string, StoredCredential>): void {
    this.#storedCredentials = entries;
    this.secrets.addStoredCredentials(entries.values());
  }

  /** Returns the subscription tokens of `provider`, unless its key is overridden. */
  #getTokens(provider: string): OwnOAuthCredential | undefined {
    const entry = this.#storedCredentials.get(provider);
    return isOwnOAuthCredential(entry) && !this.#keyOverrides.has(provider) ? entry : undefined;
  }

  /** Refreshes `staleTokens`, unless another process has already replaced them with tokens that have not expired. */
  async #refreshTokens(provider: Provider, staleTokens: OwnOAuthCredential): Promise<void> {
    const { refreshTokens } = await import("./oauth.ts");
    await this.updateEntry(provider.id, async (entry) => {
      if (!isOwnOAuthCredential(entry)) return entry;
      const isCurrent = entry.access !== staleTokens.access && entry.expires > Date.now();
      return isCurrent ? entry : refreshTokens(provider, entry, this.#env);
    });
  }

  #findKeyVariable(provider: string): string | undefined {
    return findCatalogEntry(provider)?.envNames.find((name) => this.#env[name]?.trim());
  }

  #getProviderEnv(provider: string): Env {
    const storedEnv = this.#storedCredentials.get(provider)?.env;
    return storedEnv ? { ...this.#env, ...storedEnv } : this.#env;
  }

  #getConfiguredKey(provider: string): { template: string; source: KeySource; location: string } | undefined {
    const override = this.#keyOverrides.get(provider);
    if (override) return { template: override, source: "--api-key", location: "--api-key" };
    const stored = this.#storedCredentials.get(provider);
    if (isOwnOAuthCredential(stored)) {
      return { template: escapeTemplate(stored.access), source: "auth.json", location: `${this.#file}: ${provider}` };
    }
    if (stored?.type === "api_key" && stored.key) {
      return { template: stored.key, source: "auth.json", location: `${this.#file}: ${provider}.key` };
    }
    const template = this.#configs.get(provider)?.apiKey;
    const location = `${join(this.#home, "models.json")}: providers.${provider}.apiKey`;
    return template ? { template, source: "models.json", location } : undefined;
  }

  async #resolveProviderAuth(provider: Provider, key: string | undefined) {
    const env = this.#getProviderEnv(provider.id);
    return provider.auth.apiKey?.resolve({
      credential: key ? { type: "api_key", key } : undefined,
      signal: new AbortController().signal,
      ctx: {
        // pi-ai prefers the subscription token when both variables are set.
        env: async (name) => (name === "ANTHROPIC_OAUTH_TOKEN" && env.ANTHROPIC_API_KEY ? "" : env[name]?.trim()),
        fileExists: async (path) => existsSync(path.replace(/^~/, env.HOME ?? "~")),
      },
    });
  }

  async #resolveTemplate(template: string, env: Env, location: string, refresh: boolean): Promise<string> {
    const errorMessage = formatUnsetVariableError(template, env, location);
    if (errorMessage) throw new UsageError(errorMessage);
    if (!isCommand(template)) return interpolateTemplate(template, env);
    const output =
      (!refresh && this.#commandOutputs.get(template)) ||
      (await runTemplateCommand(template, env, this.#home, location));
    this.#commandOutputs.set(template, output);
    this.secrets.add(output);
    return output;
  }
}

function formatUnsetVariableError(template: string, env: Env, location: string): string | undefined {
  const unsetVariable = findUnsetVariable(template, env);
  return unsetVariable && `${location}: the environment variable ${unsetVariable} is not set`;
}

function validateKey(provider: string, key: string): void {
  if (key.includes("sk-ant-oat")) {
    throw new UsageError(
      `The ${provider} key is a Claude subscription token (sk-ant-oat…), which works only for a client that poses ` +
        "as Claude Code. Pilcrow does not. Use an API key from the Anthropic Console.",
    );
  }
  if (/[^ -~]/.test(key)) {
    throw new UsageError(`The ${provider} key holds a line break or a character that is not ASCII. Copy it again.`);
  }
}
