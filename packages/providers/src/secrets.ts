// Tracks the secret values to redact, and the environment variables to remove for child processes.
import type { StoredCredential } from "./auth-file.ts";
import { CATALOG } from "./catalog.ts";
import type { ProviderConfig } from "./models-file.ts";
import type { Env } from "./spec.ts";
import { findUnsetVariable, interpolateTemplate, isCommand, listVariables } from "./templates.ts";

/** Credentials that the user's own commands need. They remain in the environment, and do not select a default model. */
const GENERIC_ENV_VARIABLES = [
  "AWS_ACCESS_KEY_ID",
  "AWS_SECRET_ACCESS_KEY",
  "AWS_SESSION_TOKEN",
  "CLOUDFLARE_API_KEY",
  "GH_TOKEN",
  "GITHUB_TOKEN",
  "HF_TOKEN",
];
export const isGenericEnvVariable = (name: string): boolean =>
  GENERIC_ENV_VARIABLES.includes(name) || name.startsWith("AWS_");
export const isSecretHeader = (name: string): boolean => /auth|key|token|secret|cookie|password/i.test(name);

/** Excludes placeholder keys of local servers, such as `none` or `lm-studio`, whose redaction would corrupt ordinary text. */
const isLikelySecret = (value: string): boolean => value.length >= 16 || (value.length >= 8 && /\d/.test(value));

export class Secrets {
  readonly #env: Env;
  readonly #values = new Set<string>();
  readonly #envNames = new Set(["ANTHROPIC_OAUTH_TOKEN", ...CATALOG.flatMap(({ envNames }) => envNames)]);

  constructor(env: Env, stored: Iterable<StoredCredential>, configs: Iterable<ProviderConfig>) {
    this.#env = env;
    for (const name of [...this.#envNames, ...GENERIC_ENV_VARIABLES]) this.add(env[name]?.trim());
    this.addStoredCredentials(stored);
    for (const config of configs) {
      if (config.apiKey) this.addTemplate(config.apiKey);
      for (const { headers = {} } of [
        config,
        ...(config.models ?? []),
        ...Object.values(config.modelOverrides ?? {}),
      ]) {
        for (const [name, value] of Object.entries(headers)) if (isSecretHeader(name)) this.addTemplate(value);
      }
    }
  }

  listValues(): string[] {
    return [...this.#values];
  }

  listEnvNames(): string[] {
    return [...this.#envNames].filter((name) => !isGenericEnvVariable(name));
  }

  addStoredCredentials(stored: Iterable<StoredCredential>): void {
    for (const { key, access, refresh } of stored) {
      if (key) this.addTemplate(key);
      for (const token of [access, refresh]) if (typeof token === "string") this.add(token);
    }
  }

  addTemplate(template: string): void {
    if (isCommand(template)) return;
    for (const name of listVariables(template)) {
      this.#envNames.add(name);
      this.add(this.#env[name]);
    }
    if (!findUnsetVariable(template, this.#env)) this.add(interpolateTemplate(template, this.#env));
  }

  add(value = ""): void {
    const secret = value.replace(/^(Bearer|Basic) +/i, "");
    if (isLikelySecret(secret)) this.#values.add(secret);
  }
}
