// Loads skills, templates, extensions and MCP servers, each only if the user has any.
import { existsSync } from "node:fs";
import type { Plugin, SessionOptions, Workspace } from "@pilcrow/session";
import { listMcpConfigFiles, listResourcePaths } from "@pilcrow/session";

export async function loadConfiguredPlugins(workspace: Workspace, options: SessionOptions): Promise<Plugin[]> {
  const { extensions: requiredExtensions = [], mcpServers = {}, discovery = {} } = options;
  const hasPackages = workspace.settingsFiles.some(({ settings }) => settings.packages?.length);
  const packagePaths: Record<string, string[]> = hasPackages
    ? (await import("@pilcrow/plugins/packages")).listPackagePaths(workspace)
    : {};
  const discoverPaths = (kind: "extensions" | "skills" | "prompts"): string[] =>
    discovery[kind] === false ? [] : [...(packagePaths[kind] ?? []), ...listResourcePaths(workspace, kind)];
  const extensionPaths = discoverPaths("extensions");
  const skills = [...discoverPaths("skills"), ...(options.skillPaths ?? [])];
  const templates = [...discoverPaths("prompts"), ...(options.templatePaths ?? [])];
  const offersNoTools = options.tools?.length === 0;
  const plugins: Plugin[] = [];
  // Loading an extension can fail the start, so it precedes starting any MCP server.
  if (requiredExtensions.length || extensionPaths.length) {
    const extensions = await (await import("@pilcrow/plugins/extensions")).loadExtensions(
      workspace,
      requiredExtensions,
      extensionPaths,
    );
    plugins.push(...extensions.map((plugin) => (offersNoTools ? { ...plugin, tools: [] } : plugin)));
  }
  if (skills.length) plugins.push((await import("@pilcrow/plugins/skills")).createSkillsPlugin(workspace, skills));
  if (
    !offersNoTools &&
    discovery.mcp !== false &&
    (Object.keys(mcpServers).length || listMcpConfigFiles(workspace).some((file) => existsSync(file)))
  ) {
    plugins.push(await (await import("@pilcrow/plugins/mcp")).createMcpPlugin(workspace, mcpServers));
  }
  if (templates.length)
    plugins.push((await import("@pilcrow/plugins/templates")).createTemplatesPlugin(workspace, templates));
  if (workspace.settingsFiles.some(({ settings }) => settings.hooks)) {
    plugins.push((await import("@pilcrow/plugins/hooks")).createHooksPlugin(workspace));
  }
  return plugins;
}
