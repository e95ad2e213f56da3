// Converts the hooks and permission rules of a Claude Code settings file.
import { describeIssues } from "@pilcrow/core";
import * as z from "zod";
import { readConfig } from "./files.ts";
import { HOOK_EVENTS, hookGroupSchema } from "./hook-settings.ts";
import type { Settings } from "./settings.ts";

const TOOL_NAMES: ReadonlyMap<string, string[]> = new Map([
  ["Bash", ["bash"]],
  ["Read", ["read", "grep"]],
  ["Edit", ["edit", "write"]],
  ["Write", ["write"]],
  ["Grep", ["grep"]],
  ["Glob", ["find"]],
  ["WebFetch", ["fetch"]],
  ["Task", ["subagent"]],
  ["Agent", ["subagent"]],
]);

const rulesSchema = z.array(z.string()).default([]);
const groupsSchema = z.array(z.looseObject({ hooks: z.array(z.looseObject({})) }));
const claudeSettingsSchema = z.object({
  hooks: z.record(z.string(), z.unknown()).nullish(),
  disableAllHooks: z.boolean().optional(),
  permissions: z.object({ allow: rulesSchema, ask: rulesSchema, deny: rulesSchema }).prefault({}),
});

export interface ClaudeSettings {
  hooks: NonNullable<Settings["hooks"]>;
  allow: string[];
  deny: string[];
  ask: string[];
  /** The `ask` and `deny` rules, in Claude Code's syntax. */
  restrictions: string[];
  /** A description of each hook event and allow rule that has no equivalent. */
  unsupported: string[];
  /** A description of each hook that Pilcrow cannot run although it has the event, with the cause. */
  skippedHooks: string[];
  /** The `ask` and `deny` rules that have no equivalent. */
  unenforced: string[];
}

/**
 * Returns undefined if `file` does not exist. A path rule with one leading slash is relative to `rootDirectory`. An allow
 * rule that overlaps a restriction of the file, or one of `otherRestrictions`, is omitted.
 */
export function readClaudeSettings(
  file: string,
  rootDirectory: string,
  otherRestrictions: readonly string[] = [],
): ClaudeSettings | undefined {
  const settings = readConfig(file, claudeSettingsSchema);
  if (!settings) return undefined;
  const { allow, ask, deny } = settings.permissions;
  const result: ClaudeSettings = {
    ...convertHooks((!settings.disableAllHooks && settings.hooks) || {}),
    allow: [],
    deny: deny.flatMap((rule) => convertRestriction(rule, rootDirectory) ?? []),
    ask: ask.flatMap((rule) => convertRestriction(rule, rootDirectory) ?? []),
    restrictions: [...ask, ...deny],
    unenforced: [...ask, ...deny].filter((rule) => !convertRestriction(rule, rootDirectory)),
  };
  const restrictions = [...result.restrictions, ...otherRestrictions];
  for (const rule of allow) {
    const converted = convertAllowRule(rule);
    if (converted && !restrictions.some((restriction) => canOverlap(rule, restriction))) result.allow.push(converted);
    else result.unsupported.push(`the allow rule ${rule}`);
  }
  return result;
}

/** Converts each hook separately, so that an invalid one affects no other hook or rule. */
function convertHooks(source: Record<string, unknown>): Pick<ClaudeSettings, "hooks" | "unsupported" | "skippedHooks"> {
  const result: ReturnType<typeof convertHooks> = { hooks: {}, unsupported: [], skippedHooks: [] };
  for (const [event, value] of Object.entries(source)) {
    if (!HOOK_EVENTS.some((name) => name === event)) {
      result.unsupported.push(`a ${event} hook`);
      continue;
    }
    const recordSkip = (cause: string): void => void result.skippedHooks.push(`a ${event} hook (${cause})`);
    const { data: groups = [], error } = groupsSchema.safeParse(value);
    if (error) recordSkip(describeIssues(error));
    for (const group of groups) {
      const hooks = group.hooks.filter((hook) => {
        const hookError = hookGroupSchema.safeParse({ ...group, hooks: [hook] }).error?.issues[0];
        if (hookError) recordSkip(`${String(hookError.path.at(-1))}: ${hookError.message}`);
        else if (hook.if) recordSkip('"if" is not supported');
        return !hookError && !hook.if;
      });
      if (hooks.length)
        result.hooks[event] = [...(result.hooks[event] ?? []), hookGroupSchema.parse({ ...group, hooks })];
    }
  }
  return result;
}

/** Returns undefined unless a rule of Pilcrow allows no more than `rule`. */
function convertAllowRule(rule: string): string | undefined {
  const commandPrefix = /^Bash\(([^*\s][^*]*)[: ]\*\)$/.exec(rule)?.[1];
  if (commandPrefix) return `bash:${unescapeRule(commandPrefix)}`;
  const exactCommand = /^Bash\(\s*([^*\s][^*]*)\)$/.exec(rule)?.[1];
  if (exactCommand) return `bash-exact:${unescapeRule(exactCommand)}`;
  const host = /^WebFetch\(domain:([\w.-]+)\)$/.exec(rule)?.[1];
  if (host) return `net:${host}`;
  return /^mcp__[\w-]+__[\w-]+$/.test(rule) ? `tool:${rule}` : undefined;
}

/** Returns no rule for a tool that Pilcrow does not have, and undefined if `rule` has no equivalent. */
function convertRestriction(rule: string, rootDirectory: string): string[] | undefined {
  const [, tool, rawArgument = ""] = /^([\w*-]+)(?:\((.*)\))?$/s.exec(rule.trim()) ?? [];
  const argument = unescapeRule(rawArgument.trim());
  if (!tool) return undefined;
  if (argument === "" || argument === "*") {
    if (tool.startsWith("mcp__") && tool.split("__").length === 2) return [`tool:${tool}__*`];
    const names = tool.startsWith("mcp__") || tool === "*" ? [tool] : (TOOL_NAMES.get(tool) ?? []);
    return names.map((name) => `tool:${name}`);
  }
  if (tool === "Bash") {
    const prefix = /^(.+)[: ]\*$/s.exec(argument)?.[1];
    return [prefix ? `bash:${prefix}` : `bash-exact:${argument}`];
  }
  if (tool === "WebFetch" && /^domain:\s*\S/.test(argument)) return [argument.replace("domain:", "net:")];
  const pattern = argument.startsWith("//") ? argument.slice(1) : argument.replace(/^(?=\/)/, () => rootDirectory);
  if (tool === "Read") return [`read:${pattern}`];
  return ["Edit", "Write", "MultiEdit"].includes(tool) ? [`write:${pattern}`] : undefined;
}

const unescapeRule = (argument: string): string => argument.replace(/\\([()\\])/g, "$1");

/** Compares the text before the first wildcard of each rule. */
function canOverlap(allowRule: string, restriction: string): boolean {
  const getLiteralPrefix = (rule: string): string => rule.replace(/[: ]?\*.*|\)$/s, "");
  const [allowed, restricted] = [getLiteralPrefix(allowRule), getLiteralPrefix(restriction)];
  return allowed.startsWith(restricted) || restricted.startsWith(allowed);
}
