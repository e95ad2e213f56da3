// Reads a project's `.pi` and `.claude` directories in place.
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { getErrorMessage } from "@pilcrow/core";
import { readClaudeSettings } from "./claude-settings.ts";
import { readSettings, type SettingsFile } from "./settings.ts";

const CLAUDE_SETTINGS_NAMES = ["settings.json", "settings.local.json"];
const TRUST_GATED_NAMES = {
  ".pi": ["settings.json", "SYSTEM.md", "APPEND_SYSTEM.md", "mcp.json", "skills", "prompts"],
  ".claude": [...CLAUDE_SETTINGS_NAMES, "skills", "commands"],
};

export type ForeignDirectory = keyof typeof TRUST_GATED_NAMES;

/** Returns the directories that exist in `cwd`. In the user's home directory they are not a project's. */
export function listForeignDirectories(cwd: string, userHome = homedir()): ForeignDirectory[] {
  const names = ([".pi", ".claude"] as const).filter((name) => existsSync(path.join(cwd, name)));
  return names.length && existsSync(userHome) && realpathSync.native(userHome) === cwd ? [] : names;
}

export const listForeignGatedFiles = (cwd: string, directories: readonly ForeignDirectory[]): string[] =>
  directories
    .flatMap((directory) => TRUST_GATED_NAMES[directory].map((name) => `${directory}/${name}`))
    .filter((name) => existsSync(path.join(cwd, name)));

/** One invalid file must not disable the deny rules of the other. */
function listRestrictionsIfValid(file: string): string[] {
  try {
    return readClaudeSettings(file, ".")?.restrictions ?? [];
  } catch {
    return [];
  }
}

/**
 * Returns the settings of each file, which need not exist. An invalid file causes a warning and has no settings. Unless
 * the project `isTrusted`, only Claude Code's deny and ask rules apply, because they allow nothing.
 */
export function readForeignSettings(
  cwd: string,
  origin: ForeignDirectory,
  isTrusted: boolean,
  warn: (message: string) => void,
): SettingsFile[] {
  if (origin === ".pi" && !isTrusted) return [];
  const files = (origin === ".pi" ? ["settings.json"] : CLAUDE_SETTINGS_NAMES).map((name) =>
    path.join(cwd, origin, name),
  );
  return files.map((file) => {
    try {
      if (origin === ".pi") {
        const { extensions: _extensions, ...settings } = readSettings(file, () => {}).settings;
        return { file, origin, settings };
      }
      const claudeSettings = readClaudeSettings(file, ".", files.flatMap(listRestrictionsIfValid));
      if (!claudeSettings) return { file, origin, settings: {} };
      const { hooks, allow, deny, ask, unenforced, skippedHooks } = claudeSettings;
      if (isTrusted && skippedHooks.length) warn(`${file}: Skipped ${skippedHooks.join(", ")}.`);
      if (unenforced.length) warn(`${file}: Pilcrow cannot enforce ${unenforced.join(", ")}.`);
      if (!isTrusted) return { file, origin, settings: { deny, ask } };
      return { file, origin, settings: { allow, deny, ask, ...(Object.keys(hooks).length > 0 && { hooks }) } };
    } catch (error) {
      warn(`Ignoring ${file}. ${getErrorMessage(error)}`);
      return { file, origin, settings: {} };
    }
  });
}
