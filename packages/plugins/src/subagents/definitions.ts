// Loads named agents from Markdown files, in Pilcrow's or Claude Code's format.
import { globSync } from "node:fs";
import path from "node:path";
import { getErrorMessage, oneLine, UsageError } from "@pilcrow/core";
import type { Workspace } from "@pilcrow/session";
import * as z from "zod";
import { readDocument } from "../templates/document.ts";

export interface AgentDefinition {
  name: string;
  description: string;
  prompt: string;
  model?: string;
  /** Undefined selects every tool. */
  toolNames?: string[];
  excludedToolNames?: string[];
}

const DESCRIPTION_BYTES = 200;
const CLAUDE_TOOL_NAMES: ReadonlyMap<string, string> = new Map([
  ["glob", "find"],
  ["multiedit", "edit"],
  ["notebookedit", "edit"],
  ["notebookread", "read"],
  ["webfetch", "fetch"],
  ["bashoutput", "process"],
]);

const fieldsSchema = z.object({
  name: z.string().nullish(),
  description: z.string().nullish(),
  model: z.string().nullish(),
  tools: z.union([z.string(), z.array(z.string())]).nullish(),
  disallowedtools: z.string().nullish(),
});

function parseToolNames(tools: string | string[]): string[] {
  const names =
    [tools]
      .flat()
      .join(",")
      .replace(/\([^)]*\)/g, "")
      .match(/[\w*][\w*-]*/g) ?? [];
  return names.map((name) => {
    if (!name.startsWith("mcp__")) return CLAUDE_TOOL_NAMES.get(name.toLowerCase()) ?? name.toLowerCase();
    const isServerName = name.split("__").length === 2 && !name.endsWith("*");
    return isServerName ? `${name}__*` : name;
  });
}

/** `mcp_call` can call any MCP tool, so it is excluded with each of them. */
function parseExcludedToolNames(tools: string): string[] {
  const names = parseToolNames(tools);
  return names.some((name) => name.startsWith("mcp__")) ? [...names, "mcp_call"] : names;
}

function readAgentDefinition(file: string): AgentDefinition {
  const { fields, body } = readDocument(file, fieldsSchema);
  if (!body) throw new UsageError(`${file}: it has no prompt`);
  const model = fields.model?.trim();
  return {
    name: (fields.name || path.parse(file).name).trim().toLowerCase().replace(/\s+/g, "-"),
    description: oneLine(fields.description || body, DESCRIPTION_BYTES),
    prompt: body,
    model: model && model.toLowerCase() !== "inherit" ? model : undefined,
    toolNames: fields.tools ? parseToolNames(fields.tools) : undefined,
    excludedToolNames: fields.disallowedtools ? parseExcludedToolNames(fields.disallowedtools) : undefined,
  };
}

/** Of two agents with one name, the one in the later of `directories` takes precedence. */
export function loadAgentDefinitions(workspace: Workspace, directories: readonly string[]): AgentDefinition[] {
  const files = directories.flatMap((directory) =>
    globSync("**/*.[mM][dD]", { cwd: directory })
      .sort()
      .map((name) => path.join(directory, name)),
  );
  const definitions = files.flatMap((file) => {
    try {
      return /^readme\.md$/i.test(path.basename(file)) ? [] : readAgentDefinition(file);
    } catch (error) {
      workspace.warn(`Skipped an agent. ${getErrorMessage(error)}`);
      return [];
    }
  });
  return [...new Map(definitions.map((definition) => [definition.name, definition])).values()];
}
