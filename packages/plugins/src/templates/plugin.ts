// Prompt templates: Markdown files that become slash commands.
import { readdirSync, statSync } from "node:fs";
import path from "node:path";
import { getErrorMessage, oneLine, UsageError } from "@pilcrow/core";
import type { Plugin, SlashCommand, Workspace } from "@pilcrow/session";
import { isResourceDisabled } from "@pilcrow/session";
import * as z from "zod";
import { readDocument } from "./document.ts";
import { expandTemplate } from "./expand.ts";

const fieldsSchema = z.object({
  description: z.string().nullish(),
  "argument-hint": z.string().nullish(),
});

export function createTemplatesPlugin(workspace: Workspace, paths: readonly string[]): Plugin {
  const catchAndWarn =
    <Value>(read: (templatePath: string) => Value[]) =>
    (templatePath: string) => {
      try {
        return read(templatePath);
      } catch (error) {
        workspace.warn(`Skipped a prompt template. ${getErrorMessage(error)}`);
        return [];
      }
    };
  const files = paths
    .flatMap(catchAndWarn(listTemplateFiles))
    .filter((file) => !isResourceDisabled(workspace, "prompts", file));
  const commands = files.flatMap(catchAndWarn((file) => [createTemplateCommand(file)]));
  return { commands: [...new Map(commands.map((command) => [command.name, command])).values()] };
}

function listTemplateFiles(templatePath: string): string[] {
  if (!statSync(templatePath).isDirectory()) return [templatePath];
  // Claude Code groups commands in subdirectories.
  return readdirSync(templatePath, { encoding: "utf8", recursive: templatePath.endsWith("/.claude/commands") })
    .filter((name) => /^[^.].*\.md$/i.test(name))
    .map((name) => path.join(templatePath, name));
}

function createTemplateCommand(file: string): SlashCommand {
  const { fields, body } = readDocument(file, fieldsSchema);
  if (!body) throw new UsageError(`${file}: it holds no prompt`);
  const description = [fields["argument-hint"], fields.description || body.split("\n", 1)[0]];
  return {
    name: path.parse(file).name.replace(/\s+/g, "-"),
    description: oneLine(description.filter(Boolean).join(" "), 120),
    run: (args) => ({ prompt: expandTemplate(readDocument(file, fieldsSchema).body, args) }),
  };
}
