// Adds packages to a settings file, and removes them.
import { existsSync, rmSync } from "node:fs";
import path from "node:path";
import { formatCount, UsageError } from "@pilcrow/core";
import { readSettings, type Workspace, writeConfigValue } from "@pilcrow/session";
import {
  type ConfiguredPackage,
  getPackageSource,
  getSourceText,
  listConfiguredPackages,
  type PackageEntry,
  readPackageResources,
} from "./configured.ts";
import { downloadPackage } from "./download.ts";
import { listPackageResources } from "./resources.ts";
import { type PackageSource, parseSource } from "./source.ts";

/** Splits the entries of `settingsFile` into those for the package `identity` and the others. */
function partitionEntries(
  settingsFile: string,
  identity: string,
  home: string,
): { matching: PackageEntry[]; others: PackageEntry[] } {
  const entries = readSettings(settingsFile, () => {}).settings.packages ?? [];
  const { matching = [], others = [] } = Object.groupBy(entries, (entry) =>
    getPackageSource({ settingsFile, entry }, home).identity === identity ? "matching" : "others",
  );
  return { matching, others };
}

/** Deletes the downloaded files of `entries`, unless they are `retained` or another settings file in use lists them. */
function deleteDownloads(
  workspace: Workspace,
  settingsFile: string,
  entries: PackageEntry[],
  retained?: PackageSource,
): void {
  const otherPackages = listConfiguredPackages(workspace).filter((each) => each.settingsFile !== settingsFile);
  for (const entry of entries) {
    const { type, directory } = getPackageSource({ settingsFile, entry }, workspace.home);
    const isShared = otherPackages.some((each) => getSourceText(each.entry) === getSourceText(entry));
    if (type === "path" || isShared || directory === retained?.directory) continue;
    rmSync(directory, { recursive: true, force: true });
  }
}

/** Installs `sourceText` and records it in `settingsFile`, in place of any other version. Its filters are preserved. */
export async function installPackage(
  workspace: Workspace,
  settingsFile: string,
  sourceText: string,
): Promise<ConfiguredPackage> {
  const { cwd, home, env } = workspace;
  const source = parseSource(sourceText, cwd, home);
  await downloadPackage(source, env);
  if (!existsSync(source.directory)) {
    throw new UsageError(`${source.directory} does not exist. For a registry package, write npm:NAME.`);
  }
  // An invalid manifest throws here, before the settings change.
  listPackageResources(source.directory);
  const { matching, others } = partitionEntries(settingsFile, source.identity, home);
  const storedText =
    source.type === "path" ? path.relative(path.dirname(settingsFile), source.directory) || "." : sourceText;
  const entry = typeof matching[0] === "object" ? { ...matching[0], source: storedText } : storedText;
  writeConfigValue(settingsFile, ["packages"], [...others, entry]);
  deleteDownloads(workspace, settingsFile, matching, source);
  return { settingsFile, entry };
}

export function removePackage(workspace: Workspace, settingsFile: string, sourceText: string): void {
  const { cwd, home } = workspace;
  const findEntries = (baseDirectory: string): ReturnType<typeof partitionEntries> =>
    partitionEntries(settingsFile, parseSource(sourceText, baseDirectory, home).identity, home);
  // `pilcrow list` prints a path as it is stored, relative to the settings file.
  const entries = [cwd, path.dirname(settingsFile)].map(findEntries).find(({ matching }) => matching.length);
  if (!entries) throw new UsageError(`${settingsFile} has no package ${sourceText}. \`pilcrow list\` prints them.`);
  writeConfigValue(settingsFile, ["packages"], entries.others);
  deleteDownloads(workspace, settingsFile, entries.matching);
}

export function updatePackage({ home, env }: Workspace, configuredPackage: ConfiguredPackage): Promise<void> {
  return downloadPackage(getPackageSource(configuredPackage, home), env);
}

export function describePackage({ home }: Workspace, configuredPackage: ConfiguredPackage): string {
  const { skills, prompts, extensions } = readPackageResources(configuredPackage, home);
  const { directory } = getPackageSource(configuredPackage, home);
  const counts = `${formatCount(skills.length, "skill")}, ${formatCount(prompts.length, "prompt")}`;
  const extensionNames = extensions.map((file) => path.relative(directory, file) || path.basename(file));
  return extensions.length
    ? `${counts}\n  Pi extensions, which Pilcrow cannot load: ${extensionNames.join(", ")}`
    : counts;
}
