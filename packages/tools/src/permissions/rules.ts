export const RULE_PATTERN: RegExp = /^(bash|bash-exact|unconfined|write|net|tool):\s*\S/;
export const RULE_EXAMPLES =
  '"bash:npm test", "net:example.com", "write:/some/dir", "unconfined:docker ps" or "tool:name"';

export const RESTRICTION_PATTERN: RegExp = /^(bash|bash-exact|read|write|net|tool):\s*\S/;

/** The rules that refuse a call, and those that ask before it. Both take precedence over the mode and the allow rules. */
export interface Restrictions {
  deny: readonly string[];
  ask: readonly string[];
}

/** Returns true if `pattern` matches all of `text`, where `*` matches any characters. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const [first = "", ...middleParts] = pattern.split("*");
  const last = middleParts.pop();
  if (last === undefined) return text === first;
  let offset = first.length;
  for (const part of middleParts) {
    const index = text.indexOf(part, offset);
    if (index < 0) return false;
    offset = index + part.length;
  }
  return text.startsWith(first) && text.endsWith(last) && offset <= text.length - last.length;
}

/** Returns the first rule of `kind` whose value satisfies `isMatch`. */
export const findRule = (
  rules: readonly string[],
  kind: string,
  isMatch: (value: string) => boolean,
): string | undefined => rules.find((rule) => getRuleValues([rule], kind).some(isMatch));

/** Returns the text after `kind:` of each rule of that kind. */
export const getRuleValues = (rules: readonly string[], kind: string): string[] =>
  rules.flatMap((rule) => (rule.startsWith(`${kind}:`) && rule.slice(kind.length + 1).trim()) || []);
