// Reads the `packages` setting. A session never downloads a package.
import { existsSync } from "node:fs";
import path from "node:path";
import { getErrorMessage, UsageError } from "@pilcrow/core";
import type { Settings, Workspace } from "@pilcrow/session";
import { listPackageResources, type PackageResources } from "./resources.ts";
import { type PackageSource, parseSource } from "./source.ts";

export type PackageEntry = NonNullable<Settings["packages"]>[number];

export interface ConfiguredPackage {
  settingsFile: string;
  entry: PackageEntry;
}

export const getSourceText = (entry: PackageEntry): string => (typeof entry === "string" ? entry : entry.source);

/** Returns the user's packages, and then those of a trusted project. */
export function listConfiguredPackages({ settingsFiles }: Workspace): ConfiguredPackage[] {
  return settingsFiles.flatMap(({ file, settings }) =>
    (settings.packages ?? []).map((entry) => ({ settingsFile: file, entry })),
  );
}

export function getPackageSource({ settingsFile, entry }: ConfiguredPackage, home: string): PackageSource {
  return parseSource(getSourceText(entry), path.dirname(settingsFile), home);
}

/** Throws if the package is not installed, or its source or manifest is invalid. */
export function readPackageResources(configuredPackage: ConfiguredPackage, home: string): PackageResources {
  const { entry } = configuredPackage;
  const { type, directory } = getPackageSource(configuredPackage, home);
  if (!existsSync(directory)) {
    throw new UsageError(
      type === "path" ? `${directory} does not exist.` : "It is not installed. Run `pilcrow install`.",
    );
  }
  return listPackageResources(directory, typeof entry === "string" ? {} : entry);
}

/** Returns the skills and prompts of all packages. A project's entry replaces the user's entry for the same package. */
export function listPackagePaths(workspace: Workspace): Record<"skills" | "prompts", string[]> {
  const { home, warn } = workspace;
  const resourcesByIdentity = new Map<string, PackageResources>();
  for (const configuredPackage of listConfiguredPackages(workspace)) {
    try {
      const { identity } = getPackageSource(configuredPackage, home);
      resourcesByIdentity.set(identity, readPackageResources(configuredPackage, home));
    } catch (error) {
      warn(`Skipped the package ${getSourceText(configuredPackage.entry)}. ${getErrorMessage(error)}`);
    }
  }
  const resources = [...resourcesByIdentity.values()];
  return { skills: resources.flatMap(({ skills }) => skills), prompts: resources.flatMap(({ prompts }) => prompts) };
}
