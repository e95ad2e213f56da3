// The commands that edit and reload the configuration.
import { mkdirSync } from "node:fs";
import path from "node:path";
import { decodeText, getErrorMessage, PilcrowError, parseConfig } from "@pilcrow/core";
import { THINKING_LEVELS } from "@pilcrow/providers";
import {
  NOTIFICATION_METHODS,
  readOptionalFile,
  type Settings,
  settingsSchema,
  writeConfigValue,
} from "@pilcrow/session";
import { abbreviateHome, PERMISSION_MODES, resolveRealPath, writeFileAtomically } from "@pilcrow/tools";
import type { CommandHost } from "./host.ts";

const EDIT_FILE = "edit the file";
const DEFAULT_VALUE = "default";
const BOOLEANS = [true, false];

export async function handleReloadCommand(host: CommandHost): Promise<void> {
  host.requireIdle();
  if (host.options.ephemeral) throw new PilcrowError("A session that is not stored (--no-session) cannot be reloaded.");
  if (host.session.processes.listRunning().length)
    throw new PilcrowError("Reloading would end the background processes. Stop them with /ps, and then use /reload.");
  await host.runWithSpinner("Reloading", () => host.reloadSession());
  host.printInfo("Reloaded settings, keybindings, instructions, skills, templates, extensions and MCP servers.");
}

export async function handleSettingsCommand(host: CommandHost, args: string): Promise<void> {
  host.requireIdle();
  const { ui, workspace, session } = host;
  const file = path.join(workspace.home, "settings.json");
  const valuesByKey: Partial<Record<keyof Settings, readonly (string | boolean)[]>> = {
    contextMode: session.runtime.strategies.map(({ name }) => name),
    defaultThinkingLevel: THINKING_LEVELS,
    permissions: PERMISSION_MODES,
    notifications: NOTIFICATION_METHODS,
    terminalTitle: BOOLEANS,
    memory: BOOLEANS,
    cacheKeepAlive: BOOLEANS,
  };
  const getCurrentValue = (key: keyof Settings): unknown => workspace.settingsFiles[0]?.settings[key] ?? DEFAULT_VALUE;
  const keyOptions = (Object.keys(valuesByKey) as (keyof Settings)[]).map((key) => {
    const isOverridden = workspace.settingsFiles.slice(1).some(({ settings }) => key in settings);
    return {
      value: key,
      label: key,
      detail: `${getCurrentValue(key)}${isOverridden ? " · overridden by the project" : ""}`,
    };
  });
  const key = await ui.choose<keyof Settings | typeof EDIT_FILE>({
    title: `Settings in ${abbreviateHome(file)}`,
    text: "This session keeps its context mode, thinking level and permissions.",
    options: [...keyOptions, { value: EDIT_FILE, label: EDIT_FILE, detail: "every setting, in $EDITOR" }],
    query: args,
  });
  if (!key) return;
  if (key === EDIT_FILE) {
    if (!(await editSettingsFile(host, file))) return;
  } else {
    const options = [DEFAULT_VALUE, ...(valuesByKey[key] ?? [])].map((value) => ({ value, label: String(value) }));
    const value = await ui.choose<unknown>({ title: key, options, current: getCurrentValue(key) });
    if (value === undefined) return;
    writeConfigValue(file, [key], value === DEFAULT_VALUE ? undefined : value);
  }
  host.printInfo(`Saved ${abbreviateHome(file)}.`);
  if (!host.options.ephemeral) await handleReloadCommand(host);
}

/** Returns true if `file` was changed. Invalid text is never saved. */
async function editSettingsFile({ ui }: CommandHost, file: string): Promise<boolean> {
  const bytes = readOptionalFile(file);
  const originalText = bytes ? decodeText(bytes, file).replaceAll("\r\n", "\n").trimEnd() : "{}";
  let text = originalText;
  for (;;) {
    text = (await ui.editText(text)).trimEnd();
    if (text === originalText) return false;
    try {
      parseConfig(Buffer.from(text), file, settingsSchema);
      break;
    } catch (error) {
      const options = [
        { value: true, label: "Edit again" },
        { value: false, label: "Discard the changes" },
      ];
      if (!(await ui.choose({ title: "The settings are invalid", text: getErrorMessage(error), options })))
        return false;
    }
  }
  mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
  writeFileAtomically(resolveRealPath(file), `${text}\n`);
  return true;
}
