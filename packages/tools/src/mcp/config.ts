import { existsSync, readFileSync } from "node:fs";
import { describeIssues, getErrorMessage, parseConfig, UsageError } from "@pilcrow/core";
import picomatch from "picomatch";
import * as z from "zod";
import { MAX_TIMEOUT_SECONDS } from "../limits.ts";
import { statFile } from "../paths.ts";

const scalarSchema = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const stringMapSchema = z.record(z.string(), scalarSchema).optional();
/** Only "hidden" has an effect. Pi's other values select how a tool is declared, which Pilcrow decides by size. */
const exposureSchema = z
  .string()
  .toLowerCase()
  .pipe(z.enum(["hidden", "direct", "deferred", "codemode", "codemode-deferred"]));
/** Keys of other MCP clients that are ignored without a warning. */
const IGNORED_KEYS = ["description", "protocol"];

const serverSchema = z
  .object({
    type: z
      .string()
      .toLowerCase()
      .regex(/^(stdio|http|streamable[-_]?http)$/, 'must be "stdio" or "http" (the old SSE transport is not supported)')
      .optional(),
    command: z.string().min(1).optional(),
    args: z.array(scalarSchema).optional(),
    env: stringMapSchema,
    cwd: z.string().optional(),
    url: z.string().min(1).optional(),
    headers: stringMapSchema,
    /** For an authorization server without dynamic client registration, or to select the scope. */
    oauth: z
      .object({
        clientId: z.string().optional(),
        clientSecret: z.string().optional(),
        callbackPort: z.int().min(1).max(65_535).optional(),
        scope: z.string().optional(),
      })
      .optional(),
    /** The call timeout in seconds. A progress notification resets it. */
    timeout: z.number().positive().max(MAX_TIMEOUT_SECONDS).optional(),
    enabled: z.boolean().optional(),
    disabled: z.boolean().optional(),
    exposure: exposureSchema.optional(),
    toolExposure: z.record(z.string().min(1), exposureSchema).optional(),
  })
  .refine(
    (server) => isDisabled(server) || (server.command === undefined) !== (server.url === undefined),
    'needs either "command" or "url"',
  );

const fileSchema = z.looseObject({ mcpServers: z.record(z.string(), z.unknown()).optional() });

export type McpServerConfig = z.infer<typeof serverSchema>;

export interface ServerEntry {
  name: string;
  /** The path of the config file, or a label for another origin. */
  source: string;
  /** Missing if the entry is invalid. */
  config?: McpServerConfig;
  error?: string;
}

export function isDisabled({ enabled, disabled }: { enabled?: boolean; disabled?: boolean }): boolean {
  return enabled === false || disabled === true;
}

/** Returns true if `tool` is hidden. Precedence: exact name in `toolExposure`, first matching pattern, `exposure`. */
export function isHidden({ exposure, toolExposure = {} }: McpServerConfig, tool: string): boolean {
  const keys = Object.keys(toolExposure);
  const key = keys.includes(tool)
    ? tool
    : keys.find((pattern) => picomatch.isMatch(tool, pattern, { bash: true, dot: true }));
  return (key === undefined ? exposure : toolExposure[key]) === "hidden";
}

export function validateServerEntry(source: string, name: string, value: unknown): ServerEntry {
  const { data, error } = serverSchema.safeParse(value);
  return error
    ? { name, source, error: `${source}: mcpServers.${name}: ${describeIssues(error)}` }
    : { name, source, config: data };
}

export function readConfigFile(file: string): z.infer<typeof fileSchema> {
  if (!existsSync(file)) return {};
  statFile(file);
  return parseConfig(readFileSync(file), file, fileSchema);
}

/** Loads the servers in `files`; a later entry replaces one of the same name. An invalid file or entry affects no other. */
export function loadServers(files: readonly string[], warn: (message: string) => void): ServerEntry[] {
  const entries = new Map<string, ServerEntry>();
  for (const file of files) {
    try {
      const { mcpServers, $schema: _, ...otherFields } = readConfigFile(file);
      const [otherKey] = Object.keys(otherFields);
      if (!mcpServers && otherKey) warn(`${file}: found "${otherKey}", but servers belong under "mcpServers"`);
      for (const [name, value] of Object.entries(mcpServers ?? {})) {
        entries.set(name, validateServerEntry(file, name, value));
        for (const key of listUnknownKeys(value))
          warn(`${file}: mcpServers.${name}: ignoring the unknown key "${key}".`);
      }
    } catch (error) {
      warn(getErrorMessage(error));
    }
  }
  return [...entries.values()];
}

function listUnknownKeys(entry: unknown): string[] {
  const keys = Object.keys(z.looseObject({}).safeParse(entry).data ?? {});
  return keys.filter((key) => !Object.hasOwn(serverSchema.shape, key) && !IGNORED_KEYS.includes(key));
}

/** Expands `${VAR}` and `${VAR:-default}`. `redactValues` replaces the expanded values in a message with the references. */
export function expandVariables(
  config: McpServerConfig,
  variables: NodeJS.ProcessEnv,
): { config: McpServerConfig; redactValues(message: string): string } {
  const referenceByValue = new Map<string, string>();
  const expandReference = (placeholder: string, name: string, fallback: string | undefined): string => {
    const value = variables[name] || (fallback ?? variables[name]);
    if (value === undefined) throw new UsageError(`the environment variable ${name} is not set`);
    if (value.length >= 8) referenceByValue.set(value, placeholder);
    return value;
  };
  const expandValue = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? value.replace(/\$\{(?:env:)?(\w+)(?::-([^}]*))?\}/g, expandReference) : value;
  return {
    config: JSON.parse(JSON.stringify(config), expandValue),
    redactValues: (message) =>
      [...referenceByValue].reduce((redacted, [value, name]) => redacted.replaceAll(value, () => name), message),
  };
}
