import {
  estimateMessage,
  idsOf,
  scaled,
  sum,
  type Tool,
  type ToolContext,
  type ToolOutput,
  toPublicView,
  toToolSpec,
} from "@pilcrow/core";
import { createNoteDraft } from "@pilcrow/strategies";
import { downscaleImage, toImage } from "@pilcrow/tools";
import * as z from "zod";
import type { ToolOutput as ExtensionOutput, Tool as ExtensionTool } from "./api.ts";
import {
  cloneDeepFrozen,
  createReadOnlyLog,
  formatHookFailure,
  type HookGuard,
  runSyncWithTimeout,
  runWithTimeout,
  validateHookResult,
} from "./hook-guard.ts";
import { outputSchema, pathsSchema } from "./schemas.ts";

/** The maximum fraction of the budget that pinned items may take. */
const PINNED_SHARE = 0.5;

export function wrapExtensionTool(guard: HookGuard, tool: ExtensionTool): Tool {
  const { name, description, parameters: jsonSchema } = toToolSpec(tool);
  if (jsonSchema.type !== "object") throw new Error(`the parameters of ${name} must be a z.object`);
  return {
    name,
    description,
    jsonSchema,
    effect: tool.effect,
    kind: tool.kind,
    concurrency: tool.concurrency,
    getPaths:
      tool.getPaths &&
      ((args) =>
        validateHookResult(
          guard,
          pathsSchema,
          runSyncWithTimeout(() => tool.getPaths?.(args), guard.timeouts.plan),
        )),
    // Without a copy, the tool could mutate the call that the view holds.
    parameters: z.preprocess((args) => structuredClone(args), tool.parameters),
    async run(args, context) {
      const readOnlyContext = {
        ...context,
        view: cloneDeepFrozen(toPublicView(context.view)),
        budget: cloneDeepFrozen(context.budget),
        log: createReadOnlyLog(context.log),
        onOutput: (text: unknown) => context.onOutput(String(text).toWellFormed()),
      };
      try {
        const hookResult = await runWithTimeout(
          (signal) => tool.run(args, { ...readOnlyContext, signal }),
          guard.timeouts.run,
          context.signal,
        );
        return await enforceOutputLimits(validateHookResult(guard, outputSchema, hookResult), context);
      } catch (error) {
        return {
          text: context.signal.aborted ? "[Interrupted.]" : formatHookFailure(guard, name, error),
          isError: true,
        };
      }
    },
  };
}

/** Applies the limits of the built-in tools to the images, notes and pins of `output`. */
async function enforceOutputLimits(output: ExtensionOutput, { view, budget }: ToolContext): Promise<ToolOutput> {
  const { entries = [], ...outputFields } = output;
  const pins = entries.flatMap((entry) => (entry.type === "pin" && entry.pinned ? [entry.item] : []));
  const unknownId = pins.find((id = 0) => id > view.lastId);
  if (unknownId) throw new Error(`it pinned item ${unknownId}, which does not exist yet`);
  const validEntries = entries.map((entry) =>
    entry.type === "note" ? createNoteDraft(view, entry.path, entry.text, entry.append) : entry,
  );
  const pinned = view.items.filter((item) => idsOf(item).some((id) => pins.includes(id) || view.pins.includes(id)));
  const resultSize = pins.includes(undefined) ? estimateMessage(output.text, output.images) : 0;
  if (pins.length && scaled(view, resultSize + sum(pinned.map(({ size }) => size))) > budget.limit * PINNED_SHARE) {
    throw new Error("its pins would take more than half of the budget");
  }
  const originals = output.images?.map(({ data }) => toImage(Buffer.from(data, "base64"), "its image"));
  const images =
    originals && (await Promise.all(originals.map(async (each) => (await downscaleImage(each, "its image")).image)));
  const onCommit: ToolOutput["onCommit"] = (resultId) => ({
    entries: validEntries.map((entry) => (entry.type === "pin" ? { ...entry, item: entry.item ?? resultId } : entry)),
  });
  return { ...outputFields, images, onCommit };
}
