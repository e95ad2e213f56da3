// Extracts the replacements and written text from calls of kind `edit` and `write`.

import type { ToolCall } from "../log/schema.ts";
import { renameAliases } from "./argument-names.ts";
import { decodeJsonString } from "./arguments.ts";
import { getToolCallKind } from "./call-metadata.ts";

type Replacement = { oldText: string; newText: string; replaceAll?: boolean };

const REPLACEMENT_KEYS = ["oldText", "newText", "replaceAll"];

/**
 * Moves every replacement in the arguments of an `edit` call into the `edits` array, without validating it. Models also
 * send a top-level pair, a single object, a string of JSON, and a top-level `replaceAll` that applies to each edit.
 */
export function normalizeEditArguments(args: ToolCall["args"]): ToolCall["args"] & { edits: unknown[] } {
  const { edits, oldText, newText, replaceAll, ...otherArgs } = renameAliases(args, ["edits", ...REPLACEMENT_KEYS]);
  const topLevelEdits = (oldText ?? newText ?? undefined) === undefined ? [] : [{ oldText, newText }];
  const normalizeEdit = (edit: unknown): unknown => {
    if (typeof edit !== "object" || edit === null) return edit;
    const renamed = renameAliases(edit, REPLACEMENT_KEYS);
    return replaceAll === undefined ? renamed : { ...renamed, replaceAll: renamed.replaceAll ?? replaceAll };
  };
  const allEdits = [decodeJsonString(edits ?? []), topLevelEdits].flat();
  return { ...otherArgs, edits: allEdits.map(decodeJsonString).map(normalizeEdit) };
}

/** Returns the replacements of a call of kind `edit`. */
export function getReplacements(call: ToolCall): Replacement[] {
  const edits = (
    getToolCallKind(call) === "edit" ? normalizeEditArguments(call.args).edits : []
  ) as (Partial<Replacement> | null)[];
  return edits.filter(
    (edit): edit is Replacement => typeof edit?.oldText === "string" && typeof edit.newText === "string",
  );
}

/** Returns the text that `call` writes to a file. */
export function getWrittenText(call: ToolCall): string | undefined {
  if (getToolCallKind(call) === "write")
    return String(call.args.content ?? renameAliases(call.args, ["content"]).content);
  return getToolCallKind(call) === "edit"
    ? getReplacements(call)
        .map(({ newText }) => newText)
        .join("\n")
    : undefined;
}
