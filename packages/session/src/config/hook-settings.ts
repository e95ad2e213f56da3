// The `hooks` block of settings.json, which has the format of Claude Code's.
import * as z from "zod";

export const HOOK_EVENTS = [
  "SessionStart",
  "UserPromptSubmit",
  "PreToolUse",
  "PostToolUse",
  "PostToolUseFailure",
  "PreCompact",
  "Stop",
] as const;
export type HookEvent = (typeof HOOK_EVENTS)[number];

const MAX_TIMEOUT_SECONDS = 86_400;

function isValidMatcher(matcher: string): boolean {
  try {
    return matcher === "*" || Boolean(new RegExp(matcher));
  } catch {
    return false;
  }
}

const hookCommandSchema = z.object({
  type: z.literal("command", 'only hooks of type "command" are supported').optional(),
  command: z.string().min(1),
  timeout: z.number().positive().max(MAX_TIMEOUT_SECONDS).optional(),
});
export type HookCommand = z.infer<typeof hookCommandSchema>;

export const hookGroupSchema = z.object({
  matcher: z.string().refine(isValidMatcher, "not a regular expression").optional(),
  hooks: z.array(hookCommandSchema),
});

export const hooksSchema = z.record(z.string(), z.array(hookGroupSchema));
