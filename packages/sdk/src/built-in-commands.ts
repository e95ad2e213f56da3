// The built-in commands that need packages above `session`.

import { existsSync } from "node:fs";
import { formatTokens, tokensOf, UsageError } from "@pilcrow/core";
import type { CommandContext, CommandResult, Plugin } from "@pilcrow/session";
import { abbreviateHome } from "@pilcrow/tools";

async function handleContextCommand(_args: string, { host }: CommandContext): Promise<CommandResult> {
  const { loadRequestSnapshot } = await import("@pilcrow/analysis/inspect");
  const { view, budget, mode, log } = host;
  const heading = `Context: ${formatTokens(tokensOf(view))} of ${formatTokens(budget.limit)} tokens, ${mode}, window ${view.window.number}`;
  const lines = loadRequestSnapshot(log).breakdown.map(
    ({ part, tokens }) => `${formatTokens(tokens).padStart(6)}  ${part}`,
  );
  return { message: [heading, ...lines].join("\n") };
}

async function handleExportCommand(args: string, { host, ui }: CommandContext): Promise<CommandResult> {
  const { createRedactedSession, exportToFile, resolveExportPath } = await import("@pilcrow/analysis/export");
  const { workspace, id } = host;
  const file = resolveExportPath(workspace.cwd, args || `pilcrow-${id}.html`);
  const displayPath = abbreviateHome(file);
  if (existsSync(file)) {
    if (!ui) throw new UsageError(`${displayPath} exists. Remove it, or give another name.`);
    if (!(await ui.confirm({ title: `Replace ${displayPath}?` }, "No", "Yes, replace it"))) return undefined;
  }
  await exportToFile(await createRedactedSession(workspace, host.log), file);
  return { message: `Wrote ${displayPath}.` };
}

export const builtInCommandsPlugin: Plugin = {
  commands: [
    { name: "context", description: "see what fills the context", group: "Context", run: handleContextCommand },
    {
      name: "export",
      argumentHint: "[file]",
      description: "save as .html, .md or .jsonl",
      group: "Session",
      progressLabel: "Exporting",
      run: handleExportCommand,
    },
    // The MCP plugin's command precedes this one if a server is configured.
    {
      name: "mcp",
      description: "list MCP servers and their tools",
      group: "Setup",
      run: () => ({ message: "No MCP server is configured. `pilcrow mcp add` adds one." }),
    },
  ],
};
