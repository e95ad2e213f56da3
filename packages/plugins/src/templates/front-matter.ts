// Parses front matter as people write it, which is often not strict YAML.
import { parseDocument } from "yaml";

const FIELD = /^([\w-]+)[^\S\n]*:(.*(?:\n(?![\w-]+[^\S\n]*:).*)*)/gm;

/** Returns the top-level fields with lower-case keys. A value that is not a valid YAML scalar is taken as literal text. */
export function parseFrontMatter(source: string): Record<string, unknown> {
  const strictFields = parseYamlMapping(source);
  const fields = new Map(Object.entries(strictFields ?? {}).map(([key, value]) => [key.toLowerCase(), value]));
  for (const [fieldSource, key = "", literal = ""] of source.matchAll(FIELD)) {
    const value = (strictFields ?? parseYamlMapping(fieldSource))?.[key];
    fields.set(key.toLowerCase(), typeof value === "string" ? value : unquoteLiteral(literal));
  }
  return Object.fromEntries(fields);
}

export function parseYamlMapping(source: string): Record<string, unknown> | undefined {
  const document = parseDocument(source, { schema: "failsafe", logLevel: "error" });
  if (document.errors.length > 0) return undefined;
  try {
    const value: unknown = document.toJS();
    return typeof value === "object" && value && !Array.isArray(value) ? { ...value } : undefined;
  } catch {
    // `toJS` throws for an alias without an anchor, such as the value `*bold*`.
    return undefined;
  }
}

function unquoteLiteral(literal: string): string {
  return literal
    .trim()
    .replace(/^[>|][+-]?[ \t]*\n/, "")
    .replace(/^(["'])(.*)\1$/s, "$2")
    .replace(/\s+/g, " ")
    .trim();
}
