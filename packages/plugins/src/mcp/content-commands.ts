// The subcommands of `/mcp` that list and use the servers' prompts and resources.
import { getErrorMessage, oneLine, UsageError } from "@pilcrow/core";
import { appendAttachmentText, type CommandResult, type PluginHost } from "@pilcrow/session";
import type { Mcp, McpContent } from "@pilcrow/tools/mcp";

const USAGE = "Use /mcp prompts, /mcp prompt SERVER NAME [key=value…], /mcp resources or /mcp resource SERVER URI.";
const ASSIGNMENT = /([^\s=]+)=(?:"([^"]*)"|'([^']*)'|(\S*))/g;

export async function runContentCommand({ servers }: Mcp, args: string, host: PluginHost): Promise<CommandResult> {
  const [, action, serverName, target, rest = ""] = /^(\S+)(?:\s+(\S+)\s+(\S+)(.*))?$/s.exec(args) ?? [];
  if (action === "prompts" || action === "resources") {
    const listLines = action === "prompts" ? listPromptLines : listResourceLines;
    const listings = servers.map(({ name, requestContent }) =>
      requestContent(listLines).then(
        (lines) => lines.map((line) => oneLine(`${name} ${line}`, 200)),
        (error) => [getErrorMessage(error)],
      ),
    );
    return { message: (await Promise.all(listings)).flat().join("\n") || `No MCP server has ${action}.` };
  }
  if (!target || (action !== "prompt" && action !== "resource")) throw new UsageError(USAGE);
  const server = servers.find(({ name }) => name === serverName);
  if (!server) throw new UsageError(`There is no MCP server "${serverName}". /mcp lists them.`);
  if (action === "prompt") {
    const promptArguments = parseAssignments(rest);
    return { prompt: await server.requestContent((content) => content.getPrompt(target, promptArguments)) };
  }
  const uri = target + rest;
  const { text } = await server.requestContent((content) => content.readResource(uri));
  await appendAttachmentText(host, uri, text);
  return { message: `Attached ${uri}.` };
}

function parseAssignments(text: string): Record<string, string> {
  const unparsedText = text.replace(ASSIGNMENT, "").trim();
  if (unparsedText) throw new UsageError(`"${unparsedText}" is not key=value. Quote a value that has spaces.`);
  return Object.fromEntries(
    text
      .matchAll(ASSIGNMENT)
      .map(([, key, doubleQuoted, singleQuoted, bare]) => [key, doubleQuoted ?? singleQuoted ?? bare]),
  );
}

async function listPromptLines(content: McpContent): Promise<string[]> {
  return (await content.listPrompts()).map(({ name, description, arguments: parameters = [] }) => {
    const hints = parameters.map((parameter) => (parameter.required ? `${parameter.name}=` : `[${parameter.name}=]`));
    return [name, ...hints, ...(description ? [`(${description})`] : [])].join(" ");
  });
}

async function listResourceLines(content: McpContent): Promise<string[]> {
  return (await content.listResources()).map(({ uri, name }) => `${uri} (${name})`);
}
