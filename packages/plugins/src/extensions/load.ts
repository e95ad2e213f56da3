// Finds and loads extensions.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { describeIssues, getErrorMessage, UsageError } from "@pilcrow/core";
import type { Plugin, Workspace } from "@pilcrow/session";
import { createRedactor, isResourceDisabled, listResourcePaths } from "@pilcrow/session";
import { createBuiltInStrategies } from "@pilcrow/strategies";
import { resolvePath } from "@pilcrow/tools";
import type { Extension } from "./api.ts";
import {
  formatHookFailure,
  HOOK_TIMEOUTS_MS,
  type HookGuard,
  type HookTimeouts,
  runWithTimeout,
} from "./hook-guard.ts";
import { createExtensionPlugin } from "./hooks.ts";
import { extensionSchema } from "./schemas.ts";
import { catchUncaughtErrors } from "./uncaught-errors.ts";

const SOURCE = /^[^.].*(?<!\.d|\.test)\.m?[jt]s$/;
const PI_INTERFACE = /\bpi\.\w+ is not a function|Cannot find module '(@[\w-]+\/pi-|(@sinclair\/)?typebox)/;
const INDEXES = ["index.ts", "index.js"];

/** Loads the `configured` extensions, skipping any that fails with a warning, and `files`, for which a failure throws. */
export async function loadExtensions(
  workspace: Workspace,
  files: readonly string[],
  configured: readonly string[] = listResourcePaths(workspace, "extensions"),
  timeouts: HookTimeouts = HOOK_TIMEOUTS_MS,
): Promise<Plugin[]> {
  const { cwd, warn } = workspace;
  const requiredFiles = files.flatMap((file) => {
    const extensionPath = resolvePath(cwd, file);
    const sources = existsSync(extensionPath) ? listSourceFiles(extensionPath) : [];
    if (sources.length === 0) throw new UsageError(`There is no extension at ${extensionPath}.`);
    return sources.map((source) => realpathSync(source));
  });
  const configuredFiles = configured
    .flatMap(listSourceFiles)
    .filter((file) => !isResourceDisabled(workspace, "extensions", file));
  const plugins: Plugin[] = [];
  const modes = new Set(createBuiltInStrategies().map(({ name }) => name));
  for (const file of new Set([...configuredFiles.map((source) => realpathSync(source)), ...requiredFiles])) {
    const guard: HookGuard = { file, timeouts: timeouts, warn, redact: createRedactor(workspace) };
    const release = catchUncaughtErrors(guard);
    try {
      const plugin = createExtensionPlugin(guard, await importExtension(guard, workspace));
      const names = (plugin.strategies ?? []).map(({ name }) => name.toLowerCase());
      const duplicateName = names.find((name) => modes.has(name));
      if (duplicateName) throw new Error(`there is already a context mode called ${duplicateName}`);
      for (const name of names) modes.add(name);
      plugins.push({ ...plugin, close: () => Promise.resolve(plugin.close?.()).finally(release) });
    } catch (error) {
      // Timers that it started before failing may still throw, so its uncaught-error handler stays installed.
      const cause = PI_INTERFACE.test(getErrorMessage(error)) ? "it is written for Pi, whose interface differs" : error;
      const failure = formatHookFailure(guard, "loading", cause);
      if (requiredFiles.includes(file)) {
        await Promise.all(plugins.map((plugin) => plugin.close?.()));
        throw new UsageError(failure);
      }
      warn(`${failure} Going on without it.`);
    }
  }
  return plugins;
}

/** Returns the source files of `extensionPath`: a file, a directory with an index file, or a directory of either. */
function listSourceFiles(extensionPath: string): string[] {
  const isDirectory = (each: string) => statSync(each, { throwIfNoEntry: false })?.isDirectory();
  const findIndexFile = (directory: string) => INDEXES.map((name) => path.join(directory, name)).find(existsSync);
  if (!isDirectory(extensionPath)) return [extensionPath];
  const index = findIndexFile(extensionPath);
  if (index) return [index];
  return readdirSync(extensionPath).flatMap((name) => {
    const inner = path.join(extensionPath, name);
    return (isDirectory(inner) ? findIndexFile(inner) : SOURCE.test(name) && existsSync(inner) && inner) || [];
  });
}

async function importExtension({ file, timeouts }: HookGuard, { cwd, home, warn }: Workspace): Promise<Extension> {
  const { importSource } = await import("./import-source.ts");
  const extension = await runWithTimeout(async () => {
    const exported = await importSource(file, path.join(home, "cache", "extensions"));
    if (typeof exported !== "function") return exported;
    return exported({ cwd, warn: (message: unknown) => warn(`Extension ${file}: ${getErrorMessage(message)}`) });
  }, timeouts.load);
  if (!extension) throw new Error("its default export must be an extension, or a function that returns one");
  const { error } = extensionSchema.safeParse(extension);
  if (error) throw new Error(describeIssues(error));
  return extension;
}
