import type { Strategy, Tool } from "@pilcrow/core";
import { createTools, type Toolbox } from "@pilcrow/tools";
import { createConfiguredStrategies } from "./config/context.ts";
import type { SessionOptions } from "./options.ts";
import { Approvals } from "./permissions.ts";
import type { Plugin } from "./plugin.ts";
import { createChildEnv } from "./secrets.ts";
import type { Workspace } from "./workspace.ts";

export type PluginLoader = (workspace: Workspace, options: SessionOptions) => Promise<Plugin[]>;

/** What the sessions of one run share: settings, credentials, the store, plugins with their servers, and approvals. */
export interface Runtime {
  workspace: Workspace;
  options: SessionOptions;
  plugins: Plugin[];
  strategies: Strategy[];
  /** The built-in tools, before `--tools` selects among them. */
  tools: Tool[];
  /** Runs commands, and tracks background processes. */
  toolbox: Toolbox;
  approvals: Approvals;
  /** Stops the tools' processes and closes the plugins. The workspace stays open. */
  close(): Promise<void>;
}

export async function createRuntime(
  workspace: Workspace,
  options: SessionOptions,
  loadPlugins: PluginLoader,
): Promise<Runtime> {
  const { cwd, settings } = workspace;
  const { shellPath, shellCommandPrefix } = settings;
  const builtInStrategies = createConfiguredStrategies(settings);
  const approvals = new Approvals(workspace, options);
  // The test for a sandbox runs while the plugins and the model load.
  void approvals.sandbox.getStatus();
  const plugins = await loadPlugins(workspace, options);
  const toolbox = createTools({
    cwd,
    env: createChildEnv(workspace),
    shellPath,
    shellCommandPrefix,
    sandbox: approvals.sandbox,
    denyRules: approvals.restrictions.deny,
  });
  const strategies = [...builtInStrategies, ...plugins.flatMap((plugin) => plugin.strategies ?? [])];
  async function close(): Promise<void> {
    toolbox.close();
    await Promise.allSettled(plugins.map(async (plugin) => plugin.close?.()));
  }
  return { workspace, options, plugins, strategies, tools: toolbox.tools, toolbox, approvals, close };
}
