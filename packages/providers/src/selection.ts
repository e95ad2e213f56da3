// Resolves a model name, or selects the default model.
import { UsageError } from "@pilcrow/core";
import { findCatalogEntry } from "./catalog.ts";
import type { Credentials } from "./credentials.ts";
import type { Registry } from "./registry.ts";
import { formatModelRef, type ModelSpec, SERVER_PROVIDER } from "./spec.ts";

/** No model was named and no provider has credentials. */
export class NoModelError extends UsageError {}

/** Returns the providers with credentials: first those in models.json, then auth.json, then the environment. */
export function listAuthenticatedProviders(registry: Registry, credentials: Credentials): string[] {
  return (["--api-key", "models.json", "auth.json", "env"] as const).flatMap((source) =>
    registry.ids.filter((id) => credentials.getKeySource(id) === source && !credentials.usesGenericEnvVariable(id)),
  );
}

async function getDefaultModel(registry: Registry, provider: string): Promise<ModelSpec | undefined> {
  const { specs } = await registry.load(provider);
  return findSpecById(specs, findCatalogEntry(provider)?.defaultModel ?? "") ?? specs[0];
}

export async function selectDefaultModel(
  registry: Registry,
  credentials: Credentials,
  warn: (message: string) => void,
): Promise<ModelSpec> {
  const keyError = registry.ids.map((id) => credentials.getKeyError(id)).find(Boolean);
  for (const id of listAuthenticatedProviders(registry, credentials)) {
    const spec = await getDefaultModel(registry, id);
    if (!spec) continue;
    if (keyError && credentials.getKeySource(id) === "env") warn(`${keyError}, so using ${formatModelRef(spec)}.`);
    return spec;
  }
  if (keyError) throw new UsageError(keyError);
  throw new NoModelError(
    "No model is set up. Set a key such as ANTHROPIC_API_KEY, run `pilcrow auth login`, or pass --base-url.",
  );
}

/** Returns the model that `provider/id` names exactly, if any. `provider/` names that provider's default. */
export async function findQualifiedModel(registry: Registry, name: string): Promise<ModelSpec | undefined> {
  const provider = findProviderPrefix(registry, name);
  if (!provider) return undefined;
  const id = name.slice(provider.length + 1);
  return id ? findSpecById((await registry.load(provider)).specs, id) : getDefaultModel(registry, provider);
}

export async function findNamedModel(registry: Registry, credentials: Credentials, name: string): Promise<ModelSpec> {
  const qualified = await findQualifiedModel(registry, name);
  if (qualified) return qualified;
  const authenticatedIds = listAuthenticatedProviders(registry, credentials);
  const namedProvider = findProviderPrefix(registry, name);
  const searchedSpecs: ModelSpec[] = [];
  for (const id of new Set([...authenticatedIds, ...registry.ids])) {
    const { specs } = await registry.load(id);
    const spec = findSpecById(specs, name);
    // Gateways have ids like `openai/gpt-oss-120b`. Without a key for the gateway, the prefix is read as the provider.
    if (spec && (!namedProvider || authenticatedIds.includes(id))) return spec;
    if (!namedProvider || id === namedProvider) searchedSpecs.push(...specs);
  }
  if (!namedProvider && name.startsWith(`${SERVER_PROVIDER}/`))
    throw new UsageError(`${name} needs its server's --base-url.`);
  const { findSimilarNames } = await import("./similar-names.ts");
  const similarRefs = findSimilarNames(
    namedProvider ? name.slice(namedProvider.length + 1) : name,
    searchedSpecs,
    ({ id }) => id,
  ).map(formatModelRef);
  const hint = similarRefs.length ? ` Did you mean ${similarRefs.join(", ")}?` : "";
  throw new UsageError(`Unknown model "${name}".${hint} \`pilcrow models --all\` lists them; models.json adds more.`);
}

export function findProviderPrefix({ ids }: Registry, name: string): string | undefined {
  return ids.find((id) => name.toLowerCase().startsWith(`${id.toLowerCase()}/`));
}

function findSpecById(specs: readonly ModelSpec[], id: string): ModelSpec | undefined {
  return specs.find((spec) => spec.id === id) ?? specs.find((spec) => spec.id.toLowerCase() === id.toLowerCase());
}
