import type { Provider } from "@earendil-works/pi-ai";
import { CATALOG, findCatalogEntry } from "./catalog.ts";
import { listConfiguredModels, type ProviderConfig } from "./models-file.ts";
import type { ModelSpec } from "./spec.ts";

export interface LoadedProvider {
  /** Missing for a custom provider. */
  provider?: Provider;
  specs: readonly ModelSpec[];
}

/** All providers, custom ones first. A provider's catalog is loaded on first use. */
export interface Registry {
  ids: string[];
  load(id: string): Promise<LoadedProvider>;
}

export function openRegistry(
  configs: ReadonlyMap<string, ProviderConfig>,
  report: { file: string; warn(message: string): void },
): Registry {
  const loaded = new Map<string, Promise<LoadedProvider>>();
  const customIds = [...configs.keys()].filter((id) => !findCatalogEntry(id));
  const configureProvider = (id: string, provider?: Provider): LoadedProvider => {
    const config = configs.get(id);
    const builtIn = provider?.getModels() ?? [];
    return { provider, specs: config ? listConfiguredModels(id, config, builtIn, report) : builtIn };
  };
  for (const id of customIds) loaded.set(id, Promise.resolve(configureProvider(id)));
  return {
    ids: [...customIds, ...CATALOG.map(({ id }) => id)],
    load: (id) => loaded.getOrInsertComputed(id, async () => configureProvider(id, await findCatalogEntry(id)?.load())),
  };
}
