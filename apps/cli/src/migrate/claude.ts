// Lists what can be copied from Claude Code's configuration. Its credentials file and the keychain are never read.
import { globSync } from "node:fs";
import path from "node:path";
import { escapeTemplate } from "@pilcrow/providers";
import { type Env, readClaudeSettings, readConfig } from "@pilcrow/session";
import * as z from "zod";
import { type MigrationPlan, recordSchema } from "./plan.ts";

const settingsSchema = z.object({
  model: z.string().optional(),
  apiKeyHelper: z.string().optional(),
  env: z.object({ ANTHROPIC_API_KEY: z.string().optional(), ANTHROPIC_BASE_URL: z.string().optional() }).optional(),
});
const stateSchema = z.object({
  primaryApiKey: z.string().nullish(),
  oauthAccount: z.unknown().optional(),
  mcpServers: recordSchema.optional(),
  projects: z.record(z.string(), z.object({ mcpServers: recordSchema.optional() })).optional(),
});

export function collectClaudeItems(plan: MigrationPlan, directory: string, env: Env): void {
  const settingsFile = path.join(directory, "settings.json");
  const stateFile = path.join(env.CLAUDE_CONFIG_DIR ? directory : path.dirname(directory), ".claude.json");
  let state: z.infer<typeof stateSchema> | undefined;
  plan.collectOrNote(() => plan.addInstructions(path.join(directory, "CLAUDE.md"), "CLAUDE.md"));
  plan.collectOrNote(() => {
    state = readConfig(stateFile, stateSchema);
    plan.addMcpServers(stateFile, state?.mcpServers);
    for (const [project, { mcpServers = {} }] of Object.entries(state?.projects ?? {})) {
      for (const name of Object.keys(mcpServers))
        plan.notes.push(`mcp: ${name} is local to ${project}. Add it there with \`pilcrow mcp add --local\`.`);
    }
  });
  plan.collectOrNote(() => {
    const { model, apiKeyHelper, env: variables } = readConfig(settingsFile, settingsSchema) ?? {};
    const literalKey = variables?.ANTHROPIC_API_KEY || state?.primaryApiKey;
    const template = literalKey ? escapeTemplate(literalKey) : apiKeyHelper && `!${apiKeyHelper}`;
    // A gateway's key must not be sent to Anthropic.
    if (variables?.ANTHROPIC_BASE_URL || (template && env.ANTHROPIC_BASE_URL))
      plan.notes.push("keys: ANTHROPIC_BASE_URL is set. Add that server and its key to models.json.");
    else if (template) plan.addApiKey("anthropic", template);
    else if (state?.oauthAccount) plan.notes.push("keys: the Claude sign-in is not an API key. Use /login.");
    if (model) plan.addDefaultModel(`anthropic/${model}`);
  });
  plan.collectOrNote(() => {
    const settings = readClaudeSettings(settingsFile, directory);
    if (settings) plan.addHooksAndRules(settings);
  });
  for (const name of globSync("rules/**/*.md", { cwd: directory }).sort())
    plan.addCopy("instructions", path.join(directory, name), name);
  plan.addMatches("skills", directory, "skills/*", "skills");
  plan.addMatches("commands", directory, "commands/**/*.md", "prompts");
  plan.addMatches("agents", directory, "agents/**/*.md", "agents");
  plan.addTranscripts(directory, "projects/*/*.jsonl");
}
