// Validates the arguments of a tool call. Each argument is either passed to the tool or named in an error.
import * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { describeIssues } from "../config.ts";
import { PilcrowError } from "../errors.ts";
import type { ToolCall } from "../log/schema.ts";
import { renameAliases } from "./argument-names.ts";
import type { Tool } from "./tool.ts";

/** The JSON Schema keywords that argument coercion reads. */
interface JsonSchema {
  type?: string | string[];
  properties?: Record<string, JsonSchema>;
  additionalProperties?: unknown;
  items?: JsonSchema;
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
}

const JSON_ENCODED_TYPES: readonly unknown[] = ["object", "array", "number", "integer", "boolean"];
const jsonSchemas = new WeakMap<z.ZodType, JsonSchema>();

/**
 * Returns `args` as `tool.run` takes them: aliases are renamed, `null` counts as omitted, and stringified values are
 * decoded. Throws a `PilcrowError` that names each unknown or invalid key.
 */
export function parseArguments<Args>(tool: Tool<Args>, args: ToolCall["args"]): Args {
  const schema = jsonSchemas.getOrInsertComputed(
    tool.parameters,
    (parameters) => z.toJSONSchema(parameters, { io: "input", unrepresentable: "any" }) as JsonSchema,
  );
  const issues: string[] = [];
  const parsed = tool.parameters.safeParse(coerceValue(tool.normalizeArguments?.(args) ?? args, schema, [], issues));
  if (!parsed.success) issues.push(describeIssues(parsed.error));
  else if (issues.length === 0) return parsed.data;
  throw new PilcrowError(`Invalid arguments for ${tool.name}: ${issues.join("; ")}`);
}

/** Converts `input` to the type that `schema` declares, and appends a message to `issues` for its unknown keys. */
function coerceValue(input: unknown, schema: JsonSchema, path: PropertyKey[], issues: string[]): unknown {
  const value = JSON_ENCODED_TYPES.includes(schema.type) ? decodeJsonString(input) : input;
  if (typeof value !== "object" || value === null) return value;
  const branches = schema.anyOf ?? schema.oneOf;
  if (branches) {
    issues.push(...findUnionIssues(value, branches, path));
    return value;
  }
  if (!Array.isArray(value)) return schema.properties ? coerceObject(value, schema, path, issues) : value;
  const { items } = schema;
  return items ? value.map((item, index) => coerceValue(item, items, [...path, index], issues)) : value;
}

function coerceObject(value: object, schema: JsonSchema, path: PropertyKey[], issues: string[]): object {
  const { properties = {}, additionalProperties } = schema;
  const names = Object.keys(properties);
  const entries: [string, unknown][] = [];
  const unknownKeys: string[] = [];
  for (const [key, child] of Object.entries(additionalProperties ? value : renameAliases(value, names))) {
    const property = Object.hasOwn(properties, key) ? properties[key] : undefined;
    if (property) {
      const isOmitted = child === null && !acceptsNull(property);
      if (!isOmitted) entries.push([key, coerceValue(child, property, [...path, key], issues)]);
    } else if (additionalProperties) entries.push([key, child]);
    else if (child !== null) unknownKeys.push(toDotPath([...path, key]));
  }
  if (unknownKeys.length)
    issues.push(`unknown key ${unknownKeys.join(", ")} (expected: ${names.join(", ") || "none"})`);
  return Object.fromEntries(entries);
}

function acceptsNull({ type, anyOf, oneOf }: JsonSchema): boolean {
  return (anyOf ?? oneOf)?.some(acceptsNull) ?? [type ?? "null"].flat().includes("null");
}

/** Returns no issue if any of `branches` accepts every key of `value`, and otherwise those of the first branch. */
function findUnionIssues(value: object, branches: JsonSchema[], path: PropertyKey[]): string[] {
  const type = Array.isArray(value) ? "array" : "object";
  const issuesByBranch = branches
    .filter((branch) => (branch.type ?? type) === type)
    .map((branch) => {
      const issues: string[] = [];
      coerceValue(value, branch, path, issues);
      return issues;
    });
  return issuesByBranch.find(({ length }) => length === 0) ?? issuesByBranch[0] ?? [];
}

/** Parses `value` if it is a string of JSON, in which string literals may hold raw newlines and tabs. */
export function decodeJsonString(value: unknown): unknown {
  if (typeof value !== "string") return value;
  const escapeControls = (literal: string) =>
    literal.replace(/[\t\n\r]/g, (control) => JSON.stringify(control).slice(1, -1));
  try {
    return JSON.parse(value.replace(/"[^"\\]*(?:\\.[^"\\]*)*"/gs, escapeControls));
  } catch {
    return value;
  }
}
