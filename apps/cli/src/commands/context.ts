import { loadRequestSnapshot, type RequestSnapshot } from "@pilcrow/analysis/inspect";
import { getMessageText, type Message, stripControlSequences } from "@pilcrow/core";
import { readSession } from "@pilcrow/session";
import { type Command, InvalidArgumentError } from "commander";
import { formatTable } from "../output/table.ts";
import { printJson, printOutput, runInWorkspace, SESSION_ARGUMENT } from "./sessions/shared.ts";

export function registerContextCommand(command: Command): void {
  command
    .argument("[session]", SESSION_ARGUMENT)
    .option("--request <number>", "1 is the first, -1 the last (default: the context as it stands)", parseRequestNumber)
    .option("--breakdown", "print token counts by part instead of the text")
    .option("--json", "print JSON, which keeps every byte")
    .action((name: string | undefined, flags: { request?: number; breakdown?: boolean; json?: boolean }) =>
      runInWorkspace((workspace) => {
        const snapshot = loadRequestSnapshot(readSession(workspace, name), flags.request);
        const { system, tools, messages, ...statistics } = snapshot;
        if (flags.json) return printJson(flags.breakdown ? statistics : snapshot);
        return printOutput(
          stripControlSequences(
            `${formatHeading(snapshot)}\n\n${flags.breakdown ? formatBreakdown(snapshot) : formatRequestText(snapshot)}`,
          ),
        );
      }),
    );
}

function parseRequestNumber(text: string): number {
  if (!/^-?[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Count from 1, or back from -1.");
  return Number(text);
}

function formatHeading({ request, model, window, tokens, isCounted }: RequestSnapshot): string {
  const size = `${isCounted ? "" : "about "}${tokens.toLocaleString("en-US")} tokens`;
  return [request ? `Request ${request}` : "The context now", model, `window ${window}`, size]
    .filter(Boolean)
    .join(" · ");
}

function formatBreakdown({ breakdown, tokens }: RequestSnapshot): string {
  const rows = breakdown.map((row) => [row.part, row.count, row.tokens, `${Math.round((100 * row.tokens) / tokens)}%`]);
  return formatTable(["part", "count", "tokens", "share"], rows);
}

function formatRequestText({ system, tools, messages }: RequestSnapshot): string {
  const formatSection = (title: string, body: string): string => `──── ${title} ────\n${body}\n`;
  return [
    ...(system ? [formatSection("system", system)] : []),
    ...tools.map((tool) =>
      formatSection(`tool ${tool.name}`, `${tool.description}\n${JSON.stringify(tool.parameters)}`),
    ),
    ...messages.map((message) => formatSection(getMessageTitle(message), getMessageText(message))),
  ].join("\n");
}

function getMessageTitle(message: Message): string {
  if (message.role === "assistant") return message.role;
  const isUser = message.role === "user";
  const images = isUser ? message.content.filter((part) => part.type === "image") : (message.images ?? []);
  const role = isUser ? message.role : `${message.isError ? "error" : "result"} of ${message.tool}`;
  return [role, ...images.map(({ mimeType }) => mimeType)].join(" + ");
}
