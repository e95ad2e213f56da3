import { realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { UsageError } from "@pilcrow/core";
import { type KeyOverride, type Models, openModels } from "@pilcrow/providers";
import { openStore, type Store } from "@pilcrow/store";
import { resolvePath } from "@pilcrow/tools";
import { listForeignDirectories, listForeignGatedFiles, readForeignSettings } from "./config/foreign-project.ts";
import { mergeSettings, readSettings, type Settings, type SettingsFile } from "./config/settings.ts";
import { filterUntrustedSettings, listTrustGatedFiles, readProjectDecisions } from "./config/trust.ts";

export type Env = Record<string, string | undefined>;

export interface WorkspaceOptions {
  /** Default: the process's working directory. */
  cwd?: string;
  /** Default: the process's environment. Its `PILCROW_HOME` selects the home directory. */
  env?: Env;
  /** Trusts the project's own settings, extensions and servers, for this run. False overrides recorded trust. */
  approve?: boolean;
  keyOverride?: KeyOverride;
  warn?: (message: string) => void;
}

/** A project directory with the user's settings, models and store. */
export interface Workspace {
  cwd: string;
  home: string;
  /** The project's `.pilcrow` directory, unless that is the home directory itself. */
  projectConfigDirectory?: string;
  env: Env;
  trusted: boolean;
  /** The project's files and settings that were ignored because it is not trusted. */
  ignoredUntrusted: string[];
  /** The project's settings merged over the user's. */
  settings: Settings;
  /** The settings of each file, the user's first. */
  settingsFiles: SettingsFile[];
  models: Models;
  /** Opened on first use. */
  store(): Store;
  warn(message: string): void;
  close(): void;
}

export function getHomeDirectory(env: Env): string {
  return env.PILCROW_HOME ? resolvePath(".", env.PILCROW_HOME) : path.join(env.HOME || homedir(), ".pilcrow");
}

export function openWorkspace(options: WorkspaceOptions = {}): Workspace {
  const { env = process.env, warn = () => {} } = options;
  const cwd = resolveWorkingDirectory(options.cwd ?? ".");
  const home = path.resolve(getHomeDirectory(env));
  const projectConfigDirectory = path.join(cwd, ".pilcrow") === home ? undefined : path.join(cwd, ".pilcrow");
  const trusted = options.approve ?? readProjectDecisions(home, cwd).trusted === true;
  const user = readSettings(path.join(home, "settings.json"), warn);
  const settingsFiles = [user];
  const ignoredUntrusted: string[] = [];
  if (projectConfigDirectory) {
    const foreignDirectories = listForeignDirectories(cwd, env.HOME);
    settingsFiles.push(...foreignDirectories.flatMap((name) => readForeignSettings(cwd, name, trusted, warn)));
    const project = readSettings(path.join(projectConfigDirectory, "settings.json"), warn);
    const allowed = trusted
      ? { ...project, ignoredKeys: [] }
      : filterUntrustedSettings(project.settings, user.settings);
    settingsFiles.push({ file: project.file, settings: allowed.settings });
    ignoredUntrusted.push(...allowed.ignoredKeys.map((key) => `"${key}" in .pilcrow/settings.json`));
    if (!trusted) ignoredUntrusted.push(...listTrustGatedFiles(cwd), ...listForeignGatedFiles(cwd, foreignDirectories));
  }
  let store: Store | undefined;
  return {
    cwd,
    home,
    projectConfigDirectory,
    env,
    trusted,
    ignoredUntrusted: ignoredUntrusted,
    settings: settingsFiles.map(({ settings }) => settings).reduce(mergeSettings),
    settingsFiles,
    models: openModels({ home, env, warn, keyOverride: options.keyOverride }),
    store() {
      store ??= openStore(home);
      return store;
    },
    warn,
    close() {
      store?.close();
      store = undefined;
    },
  };
}

function resolveWorkingDirectory(directory: string): string {
  try {
    return realpathSync.native(directory);
  } catch {
    throw new UsageError(`The working directory${directory === "." ? "" : ` ${directory}`} does not exist.`);
  }
}
