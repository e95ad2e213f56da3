// Runs one hook command, and interprets its exit code and output by Claude Code's conventions.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { isDeepStrictEqual } from "node:util";
import { getErrorMessage, oneLine, raceAbort } from "@pilcrow/core";
import { createChildEnv, type HookCommand, type Workspace } from "@pilcrow/session";
import { signalGroup } from "@pilcrow/tools";
import { hookOutputSchema } from "./claude-format.ts";

const DEFAULT_TIMEOUT_SECONDS = 60;
const MAX_OUTPUT_CHARS = 1024 * 1024;
const BLOCKING_EXIT_CODE = 2;
/** The time to wait for output after the hook has exited, in case a background process holds the pipes. */
const DRAIN_TIMEOUT_MS = 200;

export interface HookResult {
  /** Set if the hook blocks the event. */
  blockReason?: string;
  /** Set if the hook requires the user's approval of a call. */
  approvalReason?: string;
  /** Set if the hook ends the turn. */
  stopReason?: string;
  additionalContext?: string;
  /** Output that is not JSON. */
  plainOutput?: string;
}

async function spawnHook(
  workspace: Workspace,
  { command, timeout = DEFAULT_TIMEOUT_SECONDS }: HookCommand,
  input: object,
  signal: AbortSignal,
): Promise<{ exitCode: number | null; stdout: string; stderr: string }> {
  const { cwd } = workspace;
  const env = { ...createChildEnv(workspace), CLAUDE_PROJECT_DIR: cwd, PILCROW_PROJECT_DIR: cwd };
  const child = spawn("bash", ["-c", command], { cwd, env, detached: true });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text: string) => {
      if (output[name].length < MAX_OUTPUT_CHARS) output[name] += text;
    });
  }
  // A hook may exit without reading its input.
  child.stdin.on("error", () => {}).end(JSON.stringify(input));
  const closed = once(child, "close").catch(() => {});
  const exit = await raceAbort(once(child, "exit"), AbortSignal.any([signal, AbortSignal.timeout(timeout * 1000)]));
  if (!exit && child.pid) signalGroup(child.pid, "SIGKILL");
  await raceAbort(closed, AbortSignal.timeout(DRAIN_TIMEOUT_MS));
  for (const stream of [child.stdout, child.stderr]) stream.destroy();
  if (!exit) throw new Error(`it exceeded its timeout of ${timeout} s`);
  return { exitCode: exit[0], ...output };
}

function parseHookOutput(stdout: string, toolInput: unknown, warn: (message: string) => void): HookResult {
  if (!/^\s*\{/.test(stdout)) return { plainOutput: stdout.trim() };
  const { hookSpecificOutput = {}, ...output } = hookOutputSchema.parse(JSON.parse(stdout));
  const { permissionDecision, permissionDecisionReason, additionalContext, updatedInput } = hookSpecificOutput;
  if (output.systemMessage) warn(output.systemMessage);
  const reason = permissionDecisionReason ?? output.reason ?? "no reason was given";
  const isBlocked = output.decision === "block" || permissionDecision === "deny";
  const isRewritten = Object.entries(updatedInput ?? {}).some(
    ([key, value]) => !isDeepStrictEqual(value, Object(toolInput)[key]),
  );
  // Running the original call would bypass the hook's intent.
  const rewriteReason = isRewritten ? `use these arguments instead: ${JSON.stringify(updatedInput)}` : undefined;
  return {
    blockReason: isBlocked ? reason : rewriteReason,
    approvalReason: permissionDecision === "ask" ? reason : undefined,
    stopReason: output.continue === false ? (output.stopReason ?? "A hook stopped the turn.") : undefined,
    additionalContext,
  };
}

/** A failure other than exit code 2 is reported as a warning, and blocks nothing. */
export async function runHook(
  workspace: Workspace,
  hook: HookCommand,
  input: object,
  signal: AbortSignal,
): Promise<HookResult> {
  try {
    const { exitCode, stdout, stderr } = await spawnHook(workspace, hook, input, signal);
    if (exitCode === BLOCKING_EXIT_CODE) return { blockReason: stderr.trim() || "no reason was given" };
    if (exitCode !== 0) throw new Error(`exit code ${exitCode}${stderr.trim() && `: ${stderr}`}`);
    return parseHookOutput(stdout, Object(input).tool_input, workspace.warn);
  } catch (error) {
    if (!signal.aborted)
      workspace.warn(`Hook "${oneLine(hook.command, 80)}" failed: ${oneLine(getErrorMessage(error), 400)}`);
    return {};
  }
}
