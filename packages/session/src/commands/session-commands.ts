// Commands that name, describe or configure the session.
import path from "node:path";
import { formatTokens, PilcrowError } from "@pilcrow/core";
import { THINKING_LEVELS } from "@pilcrow/providers";
import { PERMISSION_MODES, type PermissionMode } from "@pilcrow/tools";
import { writeConfigValue } from "../config/files.ts";
import type { CommandContext, CommandResult } from "../plugin.ts";
import type { Session } from "../session.ts";
import { listSessionFacts } from "../session-facts.ts";
import { selectOption } from "./select-option.ts";

type Context = CommandContext<Session>;

const PERMISSION_DESCRIPTIONS: Record<PermissionMode, string> = {
  "read-only": "nothing is changed",
  ask: "what cannot be undone asks first",
  auto: "only leaving the sandbox asks",
};

export async function handleNameCommand(args: string, { host: { log }, ui }: Context): Promise<CommandResult> {
  if (!args && !ui) return { message: log.info.name ?? "This session has no name." };
  const name = args || (await ui?.askText({ title: "Name this session", initial: log.info.name }));
  if (name === undefined) return undefined;
  log.rename(name);
  return { message: name ? `This session is now "${name}".` : "This session has no name now." };
}

export function handleSessionCommand(_args: string, { host }: Context): CommandResult {
  const lines = listSessionFacts(host).map(([label, value]) => `${label}: ${value}`);
  return { message: lines.join("\n") };
}

export async function handleProcessesCommand(args: string, { host: { processes } }: Context): Promise<CommandResult> {
  if (args) {
    const id = /^stop\s+(\d+)$/.exec(args)?.[1];
    if (!id) throw new PilcrowError("Give no arguments, or stop and an id, as in /ps stop 1.");
    const process = processes.listRunning().find((candidate) => candidate.id === Number(id));
    if (!process) throw new PilcrowError(`Process ${id} is not running.`);
    await process.stop();
  }
  return { message: processes.formatList() };
}

/** In an interactive front end, the model also becomes the default for new sessions. */
export async function handleModelCommand(args: string, { host, ui }: Context): Promise<CommandResult> {
  const { workspace } = host;
  if (!args && !ui) return { message: `The model is ${host.model.ref}.` };
  // Another provider's key would be sent to the `--base-url` server.
  if (host.runtime.options.baseUrl) {
    throw new PilcrowError("This run is tied to its --base-url. Start without it to change the model.");
  }
  const models = (await workspace.models.list()).filter(({ available }) => available);
  const options = models.map(({ ref, window, prices }) => ({
    value: ref,
    label: ref,
    detail: `${formatTokens(window)}${prices.input ? ` · $${prices.input} in, $${prices.output} out` : ""}`,
  }));
  const isFullName = args.includes("/") || models.some(({ ref }) => ref.endsWith(`/${args}`));
  const text = "Those of providers with a key. /login adds one.";
  const ref =
    isFullName || !ui ? args : await ui.choose({ title: "Model", text, options, current: host.model.ref, query: args });
  if (!ref) return undefined;
  const thinking = THINKING_LEVELS.find((level) => ref.endsWith(`:${level}`)) ?? host.config.thinking;
  await host.configure({ model: ref, thinking });
  if (!ui) return { message: `The model is ${host.model.ref}.` };
  const settingsFile = path.join(workspace.home, "settings.json");
  const { defaultProvider } = workspace.settingsFiles[0]?.settings ?? {};
  if (defaultProvider) writeConfigValue(settingsFile, ["defaultProvider"], host.model.ref.split("/")[0]);
  writeConfigValue(settingsFile, ["defaultModel"], host.model.ref);
  return { message: `The model is ${host.model.ref}, also for new sessions.` };
}

export async function handleThinkingCommand(args: string, { host, ui }: Context): Promise<CommandResult> {
  const current = host.config.thinking ?? host.workspace.settings.defaultThinkingLevel ?? "medium";
  const options = THINKING_LEVELS.map((value) => ({ value, label: value }));
  const level = await selectOption(ui, args, { title: "Thinking", options, current });
  if (!level) return undefined;
  await host.configure({ thinking: level });
  return { message: `Thinking is ${level}, or the nearest level that the model has.` };
}

/** Without `ui` the mode can only be tightened, because the prompt may be piped text that the user did not write. */
export async function handlePermissionsCommand(args: string, { host, ui }: Context): Promise<CommandResult> {
  const allowedModes = ui
    ? PERMISSION_MODES
    : PERMISSION_MODES.slice(0, PERMISSION_MODES.indexOf(host.permissions) + 1);
  const options = allowedModes.map((value) => ({ value, label: value, detail: PERMISSION_DESCRIPTIONS[value] }));
  const mode = await selectOption(ui, args, { title: "Permissions", options, current: host.permissions });
  if (!mode) return undefined;
  host.setPermissions(mode);
  return { message: `Permissions are ${mode} for this run: ${PERMISSION_DESCRIPTIONS[mode]}.` };
}
