import path from "node:path";
import { formatCount, oneLine, resolveCallTarget } from "@pilcrow/core";
import { createFetch } from "@pilcrow/providers";
import type { Plugin, SlashCommand, Workspace } from "@pilcrow/session";
import { createChildEnv, listMcpConfigFiles } from "@pilcrow/session";
import { connectMcp, type Mcp, type McpServerConfig, type McpServerStatus } from "@pilcrow/tools/mcp";
import { runContentCommand } from "./content-commands.ts";
import { createCredentialStore } from "./credential-store.ts";

/** Connects to the configured servers and to `addedServers`, which replace those of the same name. */
export function connectServers(workspace: Workspace, addedServers?: Record<string, McpServerConfig>): Promise<Mcp> {
  const { cwd, home, env: variables, warn } = workspace;
  const cacheDir = path.join(home, "cache", "mcp");
  return connectMcp({
    cwd,
    warn,
    cacheDir,
    editorServers: addedServers,
    variables,
    credentialStore: createCredentialStore(workspace.models),
    fetch: createFetch(variables),
    env: createChildEnv(workspace),
    files: listMcpConfigFiles(workspace),
  });
}

export async function createMcpPlugin(
  workspace: Workspace,
  addedServers: Record<string, McpServerConfig>,
): Promise<Plugin> {
  const mcp = await connectServers(workspace, addedServers);
  const { tools, getStatus, close } = mcp;
  const mcpCommand: SlashCommand = {
    name: "mcp",
    argumentHint: "[prompts|resources]",
    description: "list MCP servers and their tools",
    group: "Setup",
    run: async (args, { host }) =>
      args ? runContentCommand(mcp, args, host) : { message: describeServers(await getStatus()) },
  };
  return {
    tools,
    close,
    commands: [mcpCommand],
    // A forwarding tool could otherwise still call a tool that `--tools` removed.
    beforeToolCall(call, { host }) {
      const { name } = resolveCallTarget(call);
      const isRemoved =
        call.tool.resolveTarget && host.config.tools?.some((entry) => path.matchesGlob(`-${name}`, entry));
      return isRemoved ? `Not run: the user has turned ${name} off.` : undefined;
    },
  };
}

export function describeServers(servers: readonly McpServerStatus[]): string {
  const lines = servers.flatMap(({ name, target, state, error, tools }) => [
    `${name}: ${state}${state === "connected" ? `, ${formatCount(tools.length, "tool")}` : ""} (${oneLine(target, 100)})`,
    ...(error ? [`  ${error}`] : []),
    ...tools.map((tool) => `  ${oneLine(`${tool.name}${tool.description ? `: ${tool.description}` : ""}`, 110)}`),
  ]);
  return lines.join("\n") || "No MCP server is configured. `pilcrow mcp add` adds one.";
}
