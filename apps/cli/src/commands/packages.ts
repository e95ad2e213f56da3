import path from "node:path";
import { getErrorMessage, stripControlSequences } from "@pilcrow/core";
import {
  type ConfiguredPackage,
  describePackage,
  getSourceText,
  installPackage,
  listConfiguredPackages,
  removePackage,
  updatePackage,
} from "@pilcrow/plugins/packages";
import { openWorkspace, type Workspace } from "@pilcrow/session";
import type { Command } from "commander";
import { EXIT_CODES, printWarning } from "../exit.ts";

interface PackageFlags {
  local?: boolean;
  approve?: boolean;
}

const LOCAL_OPTION = ["-l, --local", "in this project's .pilcrow/settings.json, not in your own"] as const;
const APPROVE_OPTION = ["-a, --approve", "trust this project's packages for this run"] as const;

const printLine = (text: string): void => console.log(stripControlSequences(text));

function getSettingsPath({ cwd, home }: Workspace, { local }: PackageFlags): string {
  return path.join(local ? path.join(cwd, ".pilcrow") : home, "settings.json");
}

export function registerInstallCommand(command: Command): void {
  command
    .argument("[source]", "npm:NAME[@VERSION], git:HOST/REPOSITORY[@REF], a git URL or a path (default: update all)")
    .option(...LOCAL_OPTION)
    .option(...APPROVE_OPTION)
    .action(async (source: string | undefined, flags: PackageFlags) => {
      const workspace = openWorkspace({ approve: flags.approve, warn: printWarning });
      if (!source) return printPackages(workspace, (each) => updatePackage(workspace, each));
      const installedPackage = await installPackage(workspace, getSettingsPath(workspace, flags), source);
      printLine(`Installed ${source}: ${describePackage(workspace, installedPackage)}`);
      if (flags.local && !workspace.trusted) printLine("It loads once this project is trusted, as with --approve.");
    });
}

export function registerRemoveCommand(command: Command): void {
  command
    .argument("<source>")
    .option(...LOCAL_OPTION)
    .action((source: string, flags: PackageFlags) => {
      const workspace = openWorkspace({ warn: printWarning });
      removePackage(workspace, getSettingsPath(workspace, flags), source);
      printLine(`Removed ${source}.`);
    });
}

export function registerListCommand(command: Command): void {
  command
    .option(...APPROVE_OPTION)
    .action(({ approve }: PackageFlags) => printPackages(openWorkspace({ approve, warn: printWarning })));
}

/** Prints each package after running `prepare` for it. A failure sets the exit code, and the others continue. */
async function printPackages(
  workspace: Workspace,
  prepare?: (each: ConfiguredPackage) => Promise<void>,
): Promise<void> {
  const packages = listConfiguredPackages(workspace);
  for (const name of workspace.ignoredUntrusted.filter((each) => each.startsWith('"packages"'))) {
    printWarning(`This project is not trusted, so ignoring ${name}. Use --approve to trust it.`);
  }
  if (!packages.length) printLine("No package is installed. `pilcrow install SOURCE` adds one.");
  for (const configuredPackage of packages) {
    const isUserPackage = configuredPackage.settingsFile === getSettingsPath(workspace, {});
    const label = `${getSourceText(configuredPackage.entry)} (${isUserPackage ? "user" : "project"})`;
    try {
      await prepare?.(configuredPackage);
      printLine(`${label}: ${describePackage(workspace, configuredPackage)}`);
    } catch (error) {
      printWarning(`${label}: ${getErrorMessage(error)}`);
      process.exitCode = EXIT_CODES.failed;
    }
  }
}
