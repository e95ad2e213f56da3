// Lists what can be copied from Pi's agent directory.
import { existsSync } from "node:fs";
import path from "node:path";
import { readConfig, readSettings } from "@pilcrow/session";
import { resolvePath } from "@pilcrow/tools";
import * as z from "zod";
import { type MigrationPlan, recordSchema } from "./plan.ts";

const authSchema = z.record(
  z.string(),
  z.object({ type: z.string(), key: z.string().optional(), env: recordSchema.optional() }),
);
const modelsSchema = z.object({ providers: recordSchema.default({}) });
const mcpSchema = z.object({ mcpServers: recordSchema.optional() });

export function collectPiItems(plan: MigrationPlan, directory: string): void {
  const getPath = (name: string): string => path.join(directory, name);
  for (const name of ["AGENTS.md", "CLAUDE.md", "SYSTEM.md", "APPEND_SYSTEM.md"])
    plan.collectOrNote(() => plan.addInstructions(getPath(name), name));
  plan.collectOrNote(() => {
    for (const [provider, { type, key, env }] of Object.entries(readConfig(getPath("auth.json"), authSchema) ?? {})) {
      if (type === "api_key" && key) plan.addApiKey(provider, key, env);
      else plan.notes.push(`keys: ${provider} is not an API key. Use /login.`);
    }
  });
  plan.collectOrNote(() => {
    for (const [id, provider] of Object.entries(readConfig(getPath("models.json"), modelsSchema)?.providers ?? {}))
      plan.addValue("models", "models.json", ["providers", id], provider);
  });
  plan.collectOrNote(() => collectSettings(plan, directory));
  plan.collectOrNote(() =>
    plan.addMcpServers(getPath("mcp.json"), readConfig(getPath("mcp.json"), mcpSchema)?.mcpServers),
  );
  if (existsSync(getPath("keybindings.json")))
    plan.addCopy("settings", getPath("keybindings.json"), "keybindings.json");
  plan.addMatches("skills", directory, "skills/*", "skills");
  plan.addMatches("commands", directory, "prompts/*.md", "prompts");
  plan.addMatches("agents", directory, "agents/*.md", "agents");
  plan.addTranscripts(directory, "sessions/*/*.jsonl");
  if (existsSync(getPath("extensions"))) plan.notes.push("Pi's extensions use an API that Pilcrow does not have.");
}

function collectSettings(plan: MigrationPlan, directory: string): void {
  const file = path.join(directory, "settings.json");
  const {
    defaultProvider,
    defaultModel,
    extensions: _extensions,
    skills,
    prompts,
    ...settings
  } = readSettings(file, () => {}).settings;
  if (defaultModel) plan.addDefaultModel(defaultProvider ? `${defaultProvider}/${defaultModel}` : defaultModel);
  for (const [key, value] of Object.entries(settings)) {
    if (key !== "packages") plan.addValue("settings", "settings.json", [key], value);
  }
  for (const [category, key, entries = []] of [
    ["skills", "skills", skills],
    ["commands", "prompts", prompts],
  ] as const) {
    for (const entry of entries) {
      // An entry with a marker selects among the copied resources. Any other is a path relative to Pi's directory.
      const value = /^[!+-]/.test(entry) ? entry : resolvePath(directory, entry);
      plan.addListElement(category, [key], value, value);
    }
  }
  if ([readConfig(file, recordSchema)?.packages ?? []].flat().length)
    plan.notes.push("Pi's packages are not copied. Install each with `pilcrow install`.");
}
