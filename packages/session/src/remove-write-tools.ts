import type { ResolvedConfig } from "./resolve-config.ts";

/** Returns `config` without the tools that write files, for a read-only session. */
export function removeWriteTools(config: ResolvedConfig): ResolvedConfig {
  const tools = config.loopFields.tools.filter(({ effect }) => effect !== "write");
  const specs = config.draft.tools.filter((spec) => tools.some(({ name }) => name === spec.name));
  return { ...config, loopFields: { ...config.loopFields, tools }, draft: { ...config.draft, tools: specs } };
}
