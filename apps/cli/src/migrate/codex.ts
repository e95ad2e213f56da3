// Lists what can be copied from Codex's home directory.
import { existsSync, globSync } from "node:fs";
import path from "node:path";
import { describeIssues, UsageError } from "@pilcrow/core";
import { escapeTemplate, THINKING_LEVELS } from "@pilcrow/providers";
import { readClaudeSettings, readConfig, readText } from "@pilcrow/session";
import { parse as parseToml, TomlError } from "smol-toml";
import * as z from "zod";
import { convertCodexRules } from "./codex-rules.ts";
import type { MigrationPlan } from "./plan.ts";

const textSchema = z.string().optional();
const stringMapSchema = z.record(z.string(), z.string()).optional();
const namesSchema = z.array(z.string()).optional();
const headerFields = { http_headers: stringMapSchema, env_http_headers: stringMapSchema };
const serverSchema = z.object({
  command: textSchema,
  args: namesSchema,
  env: stringMapSchema,
  env_vars: namesSchema.catch(undefined),
  cwd: textSchema,
  url: textSchema,
  bearer_token_env_var: textSchema,
  enabled: z.boolean().optional(),
  tool_timeout_sec: z.number().optional(),
  enabled_tools: namesSchema,
  disabled_tools: namesSchema,
  ...headerFields,
});
const configSchema = z.object({
  model: textSchema,
  model_provider: z.string().default("openai"),
  model_reasoning_effort: textSchema,
  model_context_window: z.number().optional(),
  openai_base_url: textSchema,
  model_providers: z
    .record(z.string(), z.object({ base_url: textSchema, env_key: textSchema, wire_api: textSchema, ...headerFields }))
    .default({}),
  mcp_servers: z.record(z.string(), z.unknown()).default({}),
});
const authSchema = z.object({ OPENAI_API_KEY: z.string().nullish(), tokens: z.unknown().optional() });
const agentSchema = z.object({
  name: textSchema,
  description: z.string(),
  developer_instructions: z.string(),
  sandbox_mode: textSchema,
});

type Config = z.infer<typeof configSchema>;

function readToml<Value>(file: string, schema: z.ZodType<Value>): Value {
  try {
    return schema.parse(parseToml(readText(file) ?? ""));
  } catch (error) {
    // The message of a `TomlError` quotes lines of the file, which may contain credentials.
    if (error instanceof TomlError) throw new UsageError(`${file}:${error.line}:${error.column}: invalid TOML.`);
    throw error instanceof z.ZodError ? new UsageError(`${file}: ${describeIssues(error)}`) : error;
  }
}

export function collectCodexItems(plan: MigrationPlan, directory: string): void {
  const getPath = (name: string): string => path.join(directory, name);
  const instructionsName = existsSync(getPath("AGENTS.override.md")) ? "AGENTS.override.md" : "AGENTS.md";
  plan.collectOrNote(() => plan.addInstructions(getPath(instructionsName), "AGENTS.md"));
  plan.collectOrNote(() => {
    const config = readToml(getPath("config.toml"), configSchema);
    for (const [name, entry] of Object.entries(config.mcp_servers)) {
      const { data: server, error } = serverSchema.safeParse(entry);
      if (server) plan.addMcpServers(getPath("config.toml"), { [name]: convertServer(server) });
      else plan.notes.push(`mcp: ${name}: ${describeIssues(error)}`);
    }
    collectModel(plan, config);
    const { OPENAI_API_KEY: key, tokens } = readConfig(getPath("auth.json"), authSchema) ?? {};
    // A key that is stored beside `tokens` was issued by the sign-in.
    if (tokens) plan.notes.push("keys: the ChatGPT sign-in is not an API key. Use /login.");
    else if (key && (config.openai_base_url || config.model_provider !== "openai"))
      plan.notes.push("keys: OPENAI_API_KEY may belong to another server. Add it to models.json.");
    else if (key) plan.addApiKey("openai", escapeTemplate(key));
  });
  plan.collectOrNote(() => {
    const settings = readClaudeSettings(getPath("hooks.json"), directory);
    if (settings) plan.addHooksAndRules(settings);
  });
  plan.collectOrNote(() => {
    const source = globSync("rules/*.rules", { cwd: directory }).map((name) => readText(getPath(name)));
    plan.addHooksAndRules({ hooks: {}, skippedHooks: [], ...convertCodexRules(source.join("\n")) });
  });
  for (const name of globSync("agents/*.toml", { cwd: directory }))
    plan.collectOrNote(() => plan.addTextFile("agents", name.replace(/toml$/, "md"), convertAgent(getPath(name))));
  plan.addMatches("skills", directory, "skills/*", "skills");
  plan.addMatches("commands", directory, "prompts/*.md", "prompts");
  plan.addTranscripts(directory, "sessions/**/*.jsonl");
}

const formatReference = (variable: string): string => `\${${variable}}`;

function convertHeaders({
  http_headers: literals,
  env_http_headers: variables = {},
}: Partial<z.infer<typeof serverSchema>>): Record<string, string> {
  const references = Object.entries(variables).map(([name, variable]) => [name, formatReference(variable)]);
  return { ...literals, ...Object.fromEntries(references) };
}

function convertServer(server: z.infer<typeof serverSchema>): object {
  const { command, args, cwd, url, enabled, enabled_tools: enabledTools, bearer_token_env_var: tokenVariable } = server;
  const omitIfEmpty = (value: object): object | undefined => (Object.keys(value).length ? value : undefined);
  const forwardedVariables = (server.env_vars ?? []).map((name) => [name, formatReference(`${name}:-`)]);
  const exposures = [
    ...(enabledTools ?? []).map((name) => [name, "direct"]),
    ...(server.disabled_tools ?? []).map((name) => [name, "hidden"]),
  ];
  return {
    command,
    args,
    cwd,
    url,
    enabled,
    timeout: server.tool_timeout_sec,
    env: omitIfEmpty({ ...Object.fromEntries(forwardedVariables), ...server.env }),
    headers: omitIfEmpty({
      ...convertHeaders(server),
      ...(tokenVariable && { Authorization: `Bearer ${formatReference(tokenVariable)}` }),
    }),
    exposure: enabledTools && "hidden",
    toolExposure: omitIfEmpty(Object.fromEntries(exposures)),
  };
}

function collectModel(plan: MigrationPlan, config: Config): void {
  const { model, model_provider: providerId, model_reasoning_effort: effort } = config;
  const thinkingLevel = THINKING_LEVELS.find((level) => level === (effort === "none" ? "off" : effort));
  if (thinkingLevel) plan.addValue("settings", "settings.json", ["defaultThinkingLevel"], thinkingLevel);
  if (!model) return;
  const provider = config.model_providers[providerId];
  if (provider?.base_url) {
    plan.addValue("models", "models.json", ["providers", providerId], {
      baseUrl: provider.base_url,
      api: provider.wire_api === "chat" ? "openai-completions" : "openai-responses",
      apiKey: provider.env_key ? formatReference(provider.env_key) : "none",
      headers: convertHeaders(provider),
      models: [{ id: model, contextWindow: config.model_context_window }],
    });
  }
  plan.addDefaultModel(`${providerId}/${model}`);
}

function convertAgent(file: string): string {
  const {
    name,
    description,
    developer_instructions: instructions,
    sandbox_mode: sandboxMode,
  } = readToml(file, agentSchema);
  const tools = sandboxMode === "read-only" ? "read, grep, find, ls" : undefined;
  const fields = Object.entries({ name, description, tools }).flatMap(([key, value]) =>
    value ? `${key}: ${JSON.stringify(value)}\n` : [],
  );
  return `---\n${fields.join("")}---\n${instructions.trim()}\n`;
}
