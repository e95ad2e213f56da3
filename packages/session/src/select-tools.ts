import { matchesGlob } from "node:path";
import { type Tool, UsageError } from "@pilcrow/core";
import { createHistoryTool } from "@pilcrow/strategies";
import type { Runtime } from "./runtime.ts";

/** Returns the built-in and plugin tools selected by `defaultTools` in each settings file, and then by `flag`. */
export function selectTools({ workspace, tools, plugins, options }: Runtime, flag: string[] | undefined): Tool[] {
  // A plugin's tool replaces a built-in tool of the same name.
  const allTools = [...tools, ...plugins.flatMap((plugin) => plugin.tools ?? [])];
  const builtInTools = [...tools, ...plugins.flatMap((plugin) => (plugin.hasBuiltInTools && plugin.tools) || [])];
  const byName = new Map(allTools.map((tool) => [tool.name.toLowerCase(), tool]));
  const selectedNames = new Set(byName.keys());

  function applySelection(
    list: string[] | undefined,
    replaceableTools: Tool[],
    onUnknown: (message: string) => void,
  ): void {
    if (!list) return;
    const replaces = !list.length || !list.every((entry) => /^[+-]/.test(entry));
    if (replaces) for (const { name } of replaceableTools) selectedNames.delete(name.toLowerCase());
    for (const entry of list) {
      const name = entry.replace(/^[+-]/, "").toLowerCase();
      const isPattern = name.includes("*");
      if (!isPattern && !byName.has(name) && name !== createHistoryTool().name) {
        onUnknown(
          `there is no tool "${name}". The tools are ${[...byName.values()].map((tool) => tool.name).join(", ")}.`,
        );
      }
      for (const matchedName of isPattern ? byName.keys().filter((each) => matchesGlob(each, name)) : [name]) {
        if (entry.startsWith("-")) selectedNames.delete(matchedName);
        else selectedNames.add(matchedName);
      }
    }
  }

  // Settings shared with Pi may name tools that only it has.
  for (const { file, settings } of workspace.settingsFiles) {
    applySelection(settings.defaultTools, builtInTools, (message) =>
      workspace.warn(`${file}: defaultTools: ${message}`),
    );
  }
  if (options.discovery?.builtinTools === false) {
    for (const [name, tool] of byName) if (builtInTools.includes(tool)) selectedNames.delete(name);
  }
  const replaceableTools = allTools.filter((tool) => tool.effect !== "control" || builtInTools.includes(tool));
  applySelection(flag, replaceableTools, (message) => {
    throw new UsageError(`--tools: ${message}`);
  });
  return [...byName].filter(([name]) => selectedNames.has(name)).map(([, tool]) => tool);
}
