// Adapts an extension's `beforePrompt`, `afterCall` and `afterTurn`. A failure in one is reported, and blocks nothing.
import { type Draft, PilcrowError, resolveCallTarget } from "@pilcrow/core";
import type { HookContext, Plugin } from "@pilcrow/session";
import type * as z from "zod";
import type { Extension } from "./api.ts";
import {
  cloneDeepFrozen,
  formatHookFailure,
  type HookGuard,
  runWithTimeout,
  validateHookResult,
} from "./hook-guard.ts";
import { optionalText, promptResultSchema } from "./schemas.ts";

const MAX_FEEDBACK_COUNT = 8;

export function wrapEventHooks(
  guard: HookGuard,
  extension: Extension,
): Pick<Plugin, "beforePrompt" | "beforeSteering" | "afterToolCall" | "afterTurn"> {
  let feedbackCount = 0;

  async function runHook<Value>(
    name: keyof Extension,
    schema: z.ZodType<Value>,
    signal: AbortSignal,
    invoke: (signal: AbortSignal) => unknown,
  ): Promise<Value | undefined> {
    if (!extension[name]) return undefined;
    try {
      return validateHookResult(guard, schema, await runWithTimeout(invoke, guard.timeouts.run, signal));
    } catch (error) {
      if (!signal.aborted) guard.warn(formatHookFailure(guard, name, error));
      return undefined;
    }
  }

  async function checkPrompt(text: string, { signal }: HookContext): Promise<Draft<"notice">[]> {
    const result = await runHook("beforePrompt", promptResultSchema, signal, (hookSignal) =>
      extension.beforePrompt?.(text, hookSignal),
    );
    if (result?.reject) throw new PilcrowError(`An extension rejected the prompt: ${result.reject}`);
    return result?.context ? [{ type: "notice", kind: "hook", text: result.context }] : [];
  }

  return {
    beforePrompt(text, context) {
      feedbackCount = 0;
      return checkPrompt(text, context);
    },
    beforeSteering: checkPrompt,
    async afterToolCall(call, output, { signal }) {
      const text = await runHook("afterCall", optionalText, signal, (hookSignal) => {
        const publicCall = cloneDeepFrozen({
          ...resolveCallTarget(call),
          changedPaths: call.metadata.changedPaths ?? [],
        });
        return extension.afterCall?.(publicCall, { text: output.text, isError: output.isError ?? false }, hookSignal);
      });
      return text ? { ...output, text: `${output.text}\n${text}` } : undefined;
    },
    async afterTurn({ status, answer }, { signal }) {
      if (status !== "done") return undefined;
      const feedback = await runHook("afterTurn", optionalText, signal, (hookSignal) =>
        extension.afterTurn?.(answer, hookSignal),
      );
      if (!feedback || ++feedbackCount <= MAX_FEEDBACK_COUNT) return { feedback };
      return {
        outcome: {
          status: "limit",
          answer,
          error: `An extension still rejects the answer after ${MAX_FEEDBACK_COUNT} attempts: ${feedback}`,
        },
      };
    },
  };
}
