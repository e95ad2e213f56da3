// Runs the commands that `hooks` in settings.json lists.
import { type Draft, oneLine, type PendingCall, PilcrowError, resolveCallTarget } from "@pilcrow/core";
import { HOOK_EVENTS, type HookContext, type HookEvent, type Plugin, type Workspace } from "@pilcrow/session";
import type { PermissionMode } from "@pilcrow/tools";
import { matchesName, toClaudeCall } from "./claude-format.ts";
import { type HookResult, runHook } from "./run-hook.ts";

const MAX_STOP_BLOCKS = 8;
const CLAUDE_MODES: Record<PermissionMode, string> = { "read-only": "plan", ask: "default", auto: "bypassPermissions" };

const joinField = (results: readonly HookResult[], ...fields: (keyof HookResult)[]): string =>
  results.flatMap((result) => fields.flatMap((field) => result[field] || [])).join("\n");

function createNotices(results: readonly HookResult[]): Draft<"notice">[] {
  const text = joinField(results, "additionalContext", "plainOutput");
  return text ? [{ type: "notice", kind: "hook", text: `[Output of the user's hook]\n${text}` }] : [];
}

export function createHooksPlugin(workspace: Workspace): Plugin {
  for (const { file, settings } of workspace.settingsFiles) {
    const unsupportedEvents = new Set(Object.keys(settings.hooks ?? {})).difference(new Set(HOOK_EVENTS));
    for (const event of unsupportedEvents)
      workspace.warn(`${file}: hooks.${event} is not supported. The events are ${HOOK_EVENTS.join(", ")}.`);
  }
  let stopBlockCount = 0;
  let hasStarted = false;

  /** Runs the hooks of `event` whose matcher accepts one of `names`, the user's first and one at a time. */
  async function runEvent(
    event: HookEvent,
    fields: object,
    { host, signal }: HookContext,
    names: string[] = [],
  ): Promise<HookResult[]> {
    const groups = workspace.settingsFiles.flatMap(({ settings }) => settings.hooks?.[event] ?? []);
    const hooks = groups.flatMap(({ matcher, hooks }) => (matchesName(matcher, names) ? hooks : []));
    const common = {
      session_id: host.id,
      transcript_path: "",
      cwd: workspace.cwd,
      permission_mode: CLAUDE_MODES[host.permissions],
    };
    const input = { ...common, hook_event_name: event, ...fields };
    const results = await Array.fromAsync(hooks, (hook) => runHook(workspace, hook, input, signal));
    const stopReason = joinField(results, "stopReason");
    if (stopReason) host.abort(stopReason);
    return results;
  }

  /** Throws if a hook rejects `prompt`. */
  async function runPromptEvent(prompt: string, context: HookContext): Promise<HookResult[]> {
    const results = await runEvent("UserPromptSubmit", { prompt }, context);
    const blockReason = joinField(results, "blockReason", "stopReason");
    if (blockReason) throw new PilcrowError(`A hook rejected the prompt: ${blockReason}`);
    return results;
  }

  function runToolEvent(
    event: HookEvent,
    call: PendingCall,
    fields: object,
    context: HookContext,
  ): Promise<HookResult[]> {
    const claudeCall = toClaudeCall(call, workspace.cwd);
    const { name } = resolveCallTarget(call);
    // Claude Code's `Task` is also named `Agent`.
    const names = [claudeCall.tool_name, name, ...(name === "subagent" ? ["Agent"] : [])];
    return runEvent(event, { ...claudeCall, ...fields }, context, names);
  }

  return {
    async beforePrompt(prompt, context) {
      const source = context.host.view.requests ? "resume" : "startup";
      const startResults = hasStarted ? [] : await runEvent("SessionStart", { source }, context, [source]);
      const results = await runPromptEvent(prompt, context);
      [hasStarted, stopBlockCount] = [true, 0];
      return createNotices([...startResults, ...results]);
    },
    beforeSteering: async (prompt, context) => createNotices(await runPromptEvent(prompt, context)),
    async beforeToolCall(call, context) {
      const results = await runToolEvent("PreToolUse", call, {}, context);
      const blockReason = joinField(results, "blockReason");
      if (blockReason) return `Not run: a hook denied it: ${blockReason}`;
      const text = joinField(results, "approvalReason");
      if (!text || (await context.host.requestApproval(call, text, context.signal))) return undefined;
      return `Not run: a hook requires the user's approval, which was not given: ${text}`;
    },
    async afterToolCall(call, output, context) {
      const response = {
        success: !output.isError,
        stdout: output.text,
        stderr: "",
        filePath: call.metadata.changedPaths?.[0],
      };
      const results = output.isError
        ? await runToolEvent("PostToolUseFailure", call, { error: output.text }, context)
        : await runToolEvent("PostToolUse", call, { tool_response: response }, context);
      const text = joinField(results, "blockReason", "additionalContext");
      return text ? { ...output, text: `${output.text}\n[Output of the user's hook]\n${text}` } : undefined;
    },
    async beforeContextEdit({ closes, reason }, context) {
      const trigger = reason === "manual" ? "manual" : "auto";
      if (closes) await runEvent("PreCompact", { trigger, custom_instructions: "" }, context, [trigger]);
    },
    async afterTurn({ status, answer }, context) {
      if (status !== "done") return undefined;
      const fields = { stop_hook_active: stopBlockCount > 0, last_assistant_message: answer };
      const blockReason = joinField(await runEvent("Stop", fields, context), "blockReason");
      if (!blockReason) return undefined;
      if (++stopBlockCount <= MAX_STOP_BLOCKS)
        return {
          feedback: `[The user's hook says that the work is not finished]\n${blockReason}`,
          summary: `A Stop hook continues the turn: ${oneLine(blockReason, 200)}`,
        };
      return {
        outcome: {
          status: "limit",
          answer,
          error: `A Stop hook still blocks after ${MAX_STOP_BLOCKS} attempts: ${blockReason}`,
        },
      };
    },
  };
}
