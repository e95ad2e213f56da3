// Translates between Pilcrow's calls and the JSON that Claude Code's hook scripts read and write.
import { getReplacements, type PendingCall, resolveCallTarget, type ToolKind } from "@pilcrow/core";
import { resolvePath } from "@pilcrow/tools";
import * as z from "zod";

const NAMES_BY_KIND: Partial<Record<ToolKind, string>> = {
  read: "Read",
  write: "Write",
  edit: "Edit",
  command: "Bash",
  search: "Grep",
};
const NAMES_BY_TOOL: ReadonlyMap<string, string> = new Map([
  ["find", "Glob"],
  ["ls", "LS"],
  ["fetch", "WebFetch"],
  ["subagent", "Task"],
  ["todo", "TodoWrite"],
]);

export function toClaudeCall(
  call: PendingCall,
  cwd: string,
): { tool_name: string; tool_input: object; tool_use_id: string } {
  const { id, metadata } = call;
  const { name, args } = resolveCallTarget(call);
  const [path] = [...(metadata.changedPaths ?? []), ...(metadata.readPaths ?? [])];
  const edits = getReplacements({ type: "call", id, name, args, metadata }).map(
    ({ oldText, newText, replaceAll = false }) => ({
      old_string: oldText,
      new_string: newText,
      replace_all: replaceAll,
    }),
  );
  const editFields = edits.length > 0 && {
    old_string: edits.map((edit) => edit.old_string).join("\n"),
    new_string: edits.map((edit) => edit.new_string).join("\n"),
    replace_all: edits.some((edit) => edit.replace_all),
    edits,
  };
  return {
    tool_name: NAMES_BY_KIND[metadata.kind] ?? NAMES_BY_TOOL.get(name) ?? name,
    tool_input: { ...args, ...(path !== undefined && { file_path: resolvePath(cwd, path) }), ...editFields },
    tool_use_id: id,
  };
}

/** An absent, empty or `*` matcher matches every name. Any other is a list of names, or else a regular expression. */
export function matchesName(matcher: string | undefined, names: readonly string[]): boolean {
  if (!matcher || matcher === "*" || names.length === 0) return true;
  const isNameList = /^[\w|, -]+$/.test(matcher);
  const pattern = isNameList ? new RegExp(`^(?:${matcher.replace(/[|, ]+/g, "|")})$`, "i") : new RegExp(matcher);
  return names.some((name) => pattern.test(name));
}

export const hookOutputSchema = z.object({
  continue: z.boolean().optional(),
  stopReason: z.string().optional(),
  systemMessage: z.string().optional(),
  decision: z.string().nullish(),
  reason: z.string().optional(),
  hookSpecificOutput: z
    .object({
      permissionDecision: z.string().optional(),
      permissionDecisionReason: z.string().optional(),
      additionalContext: z.string().optional(),
      updatedInput: z.unknown().optional(),
    })
    .optional(),
});
