import type { ToolOutput } from "@pilcrow/core";
import type { Confinement } from "@pilcrow/tools";
import type { PluginHost } from "./plugin.ts";
import type { Runtime } from "./runtime.ts";

/** The tool's maximum, because the user can interrupt the command. */
const TIMEOUT_SECONDS = 24 * 3600;

/** Runs a command that the user typed without a permission check or a log entry. */
export async function runUserCommand(
  { runtime }: PluginHost & { runtime: Runtime },
  command: string,
  signal: AbortSignal,
  onOutput: (text: string) => void,
  confinement: Confinement = "none",
): Promise<ToolOutput> {
  return runtime.toolbox.runCommand({ command, timeout: TIMEOUT_SECONDS }, confinement, { signal, onOutput });
}
