import { createCheckpointsPlugin } from "@pilcrow/plugins/checkpoints";
import { createOutputSchemaPlugin, createUntilPlugin } from "@pilcrow/plugins/completion";
import { createFetchPlugin } from "@pilcrow/plugins/fetch";
import { createNestedInstructionsPlugin } from "@pilcrow/plugins/instructions";
import { loadMemoryPlugins } from "@pilcrow/plugins/memory";
import { createPlanPlugin } from "@pilcrow/plugins/plan";
import { createSubagentsPlugin } from "@pilcrow/plugins/subagents";
import { todoPlugin } from "@pilcrow/plugins/todo";
import type { Plugin, SessionOptions, Workspace } from "@pilcrow/session";
import { builtInCommandsPlugin } from "./built-in-commands.ts";
import { loadConfiguredPlugins } from "./configured-plugins.ts";

/** Each loader imports its feature only if the user has configured it, so that the others cost no start-up time. */
type Loader = (workspace: Workspace, options: SessionOptions) => Promise<Plugin[]>;

const LOADERS: Loader[] = [loadConfiguredPlugins, loadMemoryPlugins];

export async function loadPlugins(workspace: Workspace, options: SessionOptions): Promise<Plugin[]> {
  const loaded = await Promise.all(LOADERS.map((load) => load(workspace, options)));
  return [
    createPlanPlugin(options),
    // First, so that its checkpoint precedes any hook that changes files.
    createCheckpointsPlugin(options),
    ...loaded.flat(),
    createFetchPlugin(workspace),
    todoPlugin,
    await createSubagentsPlugin(workspace),
    ...(options.discovery?.instructions === false ? [] : [await createNestedInstructionsPlugin(workspace)]),
    ...(options.plugins ?? []),
    createUntilPlugin(options),
    createOutputSchemaPlugin(),
    builtInCommandsPlugin,
  ];
}
