// Converts the `prefix_rule` calls of Codex's rules files.
import type { ClaudeSettings } from "@pilcrow/session";

const RULE_CALL = /^prefix_rule\(((?:"(?:[^"\\]|\\.)*"|[^")])*)\)/gm;
const LEADING_WORDS = /\bpattern\s*=\s*\[((?:\s*"[\w@:=./+-]+"\s*,?)*)\s*(\])?/;

/** Only a pattern of plain words is converted, and an allow rule only if no `prompt` or `forbidden` rule can match the same command. */
export function convertCodexRules(source: string): Omit<ClaudeSettings, "hooks" | "skippedHooks" | "restrictions"> {
  const rules = [...source.matchAll(RULE_CALL)].map(([, args = ""]) => {
    const [, words = "", closingBracket] = LEADING_WORDS.exec(args) ?? [];
    const prefix = (words.match(/[^\s",]+/g) ?? []).join(" ");
    return {
      prefix,
      isPlain: Boolean(prefix && closingBracket),
      isPrompt: /\bdecision\s*=\s*["']prompt["']/.test(args),
      isAllowed: !/\bdecision\s*=\s*(?!\s|["']allow["'])/.test(args),
    };
  });
  const restrictions = rules.filter(({ isAllowed }) => !isAllowed);
  const {
    deny = [],
    ask = [],
    unenforced = [],
  } = Object.groupBy(restrictions, ({ isPlain, isPrompt }) => {
    if (!isPlain) return "unenforced";
    return isPrompt ? "ask" : "deny";
  });
  const { allow = [], unsupported = [] } = Object.groupBy(
    rules.filter(({ isAllowed }) => isAllowed),
    ({ prefix, isPlain }) =>
      isPlain && !restrictions.some(({ prefix: other }) => other.startsWith(prefix) || prefix.startsWith(other))
        ? "allow"
        : "unsupported",
  );
  return {
    allow: allow.map(({ prefix }) => `bash:${prefix}`),
    deny: deny.map(({ prefix }) => `bash:${prefix}`),
    ask: ask.map(({ prefix }) => `bash:${prefix}`),
    unenforced: unenforced.map(({ prefix }) => `a rule that starts with "${prefix}"`),
    unsupported: unsupported.map(({ prefix }) => `an allow rule that starts with "${prefix}"`),
  };
}
