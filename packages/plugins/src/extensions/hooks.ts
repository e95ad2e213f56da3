// Converts an extension to a plugin. A failing hook is reported with its file and affects no other hook.

import {
  addUsage,
  idsOf,
  NO_USAGE,
  PilcrowError,
  resolveCallTarget,
  type Strategy,
  type Summariser,
  type Summary,
  toPublicView,
} from "@pilcrow/core";
import type { Plugin, SlashCommand } from "@pilcrow/session";
import type { Command, Extension, Strategy as ExtensionStrategy } from "./api.ts";
import { wrapEventHooks } from "./events.ts";
import {
  cloneDeepFrozen,
  createReadOnlyLog,
  formatHookFailure,
  type HookGuard,
  runSyncWithTimeout,
  runWithTimeout,
  validateHookResult,
} from "./hook-guard.ts";
import { commandResultSchema, optionalText, planSchema } from "./schemas.ts";
import { wrapExtensionTool } from "./tool.ts";

export function createExtensionPlugin(guard: HookGuard, extension: Extension): Plugin {
  return {
    ...wrapEventHooks(guard, extension),
    guidance: extension.guidance,
    tools: extension.tools?.map((tool) => wrapExtensionTool(guard, tool)),
    commands: extension.commands?.map((command) => wrapCommand(guard, command)),
    strategies: extension.strategies?.map((strategy) => wrapExtensionStrategy(guard, strategy)),
    beforeToolCall: extension.checkCall && wrapCallCheck(guard, extension),
    wrapSummariser: extension.summarise && ((next) => wrapSummariser(guard, extension, next)),
    close: () =>
      runWithTimeout(() => extension.close?.(), guard.timeouts.close).catch((error) =>
        guard.warn(formatHookFailure(guard, "close", error)),
      ),
  };
}

const failedStrategies = new WeakSet<Strategy>();

/** Returns true if the `plan` of an extension's strategy has failed, after which it is not called again. */
export const hasStrategyFailed = (strategy: Strategy): boolean => failedStrategies.has(strategy);

function wrapExtensionStrategy(guard: HookGuard, strategy: ExtensionStrategy): Strategy {
  const { name, guidance, maxBudget, unmanaged } = strategy;
  const wrappedStrategy: Strategy = {
    name,
    guidance,
    maxBudget,
    unmanaged,
    tools: strategy.tools?.map((tool) => wrapExtensionTool(guard, tool)),
    plan(view, budget, now) {
      if (hasStrategyFailed(wrappedStrategy)) return undefined;
      try {
        const copy = cloneDeepFrozen(toPublicView(view));
        const hookResult = runSyncWithTimeout(
          () => strategy.plan(copy, cloneDeepFrozen(budget), now),
          guard.timeouts.plan,
        );
        if (hookResult instanceof Promise) {
          hookResult.catch(() => {});
          throw new Error("it must not be async");
        }
        const plan = validateHookResult(guard, planSchema, hookResult);
        if (!plan?.edit?.show) return plan;
        // Restoring a step that is already in the view would remove its unlisted results, including pinned ones.
        const present = new Set(view.items.flatMap(idsOf));
        return { ...plan, edit: { ...plan.edit, show: [...new Set(plan.edit.show).difference(present)] } };
      } catch (error) {
        failedStrategies.add(wrappedStrategy);
        guard.warn(`${formatHookFailure(guard, `strategy ${name}`, error)} It is not asked again in this run.`);
        return undefined;
      }
    },
  };
  return wrappedStrategy;
}

function wrapCallCheck(guard: HookGuard, extension: Extension): Plugin["beforeToolCall"] {
  return async (pendingCall, { signal: stop }) => {
    const call = cloneDeepFrozen({ ...resolveCallTarget(pendingCall), effect: pendingCall.tool.effect });
    try {
      const hookResult = await runWithTimeout(
        (signal) => extension.checkCall?.(call, signal),
        guard.timeouts.checkCall,
        stop,
      );
      const reason = validateHookResult(guard, optionalText, hookResult);
      return reason && `Not run: ${reason}`;
    } catch (error) {
      if (stop.aborted) return "Not run: the turn was interrupted.";
      const failure = formatHookFailure(guard, "checkCall", error);
      guard.warn(`${failure} The call to ${call.name} was refused.`);
      return `Not run: a check could not be made. ${failure}`;
    }
  };
}

function wrapSummariser(guard: HookGuard, extension: Extension, next: Summariser): Summariser {
  return async (job) => {
    let totalUsage: Pick<Summary, "model" | "usage"> = { model: "extension", usage: NO_USAGE };
    async function summariseAndRecordUsage(prompt: string, signal: AbortSignal): Promise<Summary> {
      const summary = await next({ ...job, prompt, signal });
      totalUsage = { model: summary.model, usage: addUsage(totalUsage.usage, summary.usage) };
      return { ...summary, ...totalUsage };
    }
    function summarise(signal: AbortSignal) {
      async function ask(prompt: string): Promise<string> {
        const { text, stop, error } = await summariseAndRecordUsage(prompt, signal);
        if (stop !== "stop") throw new Error(error ?? `the model's reply ended with "${stop}"`);
        return text;
      }
      return extension.summarise?.({
        ...job,
        view: cloneDeepFrozen(toPublicView(job.view)),
        log: createReadOnlyLog(job.log),
        signal,
        ask,
      });
    }
    try {
      const text = validateHookResult(
        guard,
        optionalText,
        await runWithTimeout(summarise, guard.timeouts.summarise, job.signal),
      );
      if (text) return { text, stop: "stop", ...totalUsage };
    } catch (error) {
      if (job.signal.aborted) return { text: "", stop: "aborted", ...totalUsage };
      guard.warn(`${formatHookFailure(guard, "summarise", error)} The usual summariser takes over.`);
    }
    return summariseAndRecordUsage(job.prompt, job.signal);
  };
}

function wrapCommand(guard: HookGuard, command: Command): SlashCommand {
  const { name, description } = command;
  return {
    name,
    description,
    async run(args, { host: session }) {
      const context = {
        view: cloneDeepFrozen(toPublicView(session.view)),
        budget: cloneDeepFrozen(session.budget),
        log: createReadOnlyLog(session.log),
      };
      try {
        const hookResult = await runWithTimeout(
          (signal) => command.run(args, { ...context, signal }),
          guard.timeouts.run,
        );
        return validateHookResult(guard, commandResultSchema, hookResult);
      } catch (error) {
        throw new PilcrowError(formatHookFailure(guard, `/${name}`, error));
      }
    },
  };
}
