import { type Block, formatHeading, formatSubheading, joinChunks, toBlocks } from "@pilcrow/analysis/export";
import { formatCount, oneLine, stripControlSequences, UsageError } from "@pilcrow/core";
import { listSessions, readSession } from "@pilcrow/session";
import { type SessionMatch, type SessionReader, searchSessions } from "@pilcrow/store";
import type { Command } from "commander";
import { printWarning } from "../../exit.ts";
import { parsePositiveInteger } from "../../flags.ts";
import {
  formatJson,
  formatSessionLabel,
  formatSessionTable,
  printJson,
  printOutput,
  runInWorkspace,
  SESSION_ARGUMENT,
  streamJsonArray,
} from "./shared.ts";

const DEFAULT_MATCH_LIMIT = 50;
const PREVIEW = { lines: 3, bytes: 160 };

export function registerListCommand(command: Command): void {
  command
    .description("list this project's sessions, latest first")
    .option("--all", "those of every project")
    .option("--limit <count>", "at most this many", parsePositiveInteger)
    .option("--json", "print an array")
    .action((flags: { all?: boolean; limit?: number; json?: boolean }) =>
      runInWorkspace(async (workspace) => {
        const sessions = listSessions(workspace, flags);
        if (flags.json) await printOutput([...streamJsonArray(sessions)].join(""));
        else if (sessions.length) await printOutput(formatSessionTable(sessions, flags.all));
        else
          printWarning(
            flags.all ? "There is no session yet." : "This project has no session. --all lists the others'.",
          );
      }),
    );
}

export function registerShowCommand(command: Command): void {
  command
    .description("print a session, or one item of it whole")
    .argument("[session]", SESSION_ARGUMENT)
    .option("--item <id>", "print this item's whole text", parsePositiveInteger)
    .option("--json", "print JSON")
    .action((name: string | undefined, flags: { item?: number; json?: boolean }) =>
      runInWorkspace((workspace) => {
        const log = readSession(workspace, name);
        if (flags.item === undefined)
          return printOutput(joinChunks(flags.json ? streamSessionJson(log) : streamTranscript(log)));
        const entry = log.get(flags.item);
        if (!entry) throw new UsageError(`There is no item ${flags.item}: the session has ${log.info.entries}.`);
        const text = log.getFullText(entry.id) ?? "";
        if (flags.json) return printJson({ ...entry, wholeText: text });
        const fallbackText = toBlocks(entry)
          .map((block) => block.text || block.label)
          .join("\n");
        return printOutput(`${stripControlSequences(text || fallbackText)}\n`);
      }),
    );
}

function* streamSessionJson(log: SessionReader): IterableIterator<string> {
  yield `{"session":${formatJson(log.info, 0)},"items":`;
  yield* streamJsonArray(log.entries());
  yield "}\n";
}

function* streamTranscript(log: SessionReader): IterableIterator<string> {
  yield stripControlSequences(`${formatHeading(log.info)}\n${formatSubheading(log.info)}\n`);
  for (const entry of log.entries())
    for (const block of toBlocks(entry)) yield stripControlSequences(formatBlock(block, entry.id));
}

/** Formats a block: user and assistant text in full, and other kinds as a preview of their first lines. */
function formatBlock({ kind, label, text }: Block, id: number): string {
  const content = label.startsWith("→") ? "" : text.trim();
  const visibleItems = content && kind === "speech" ? content.split("\n") : formatPreviewLines(content);
  return `${kind === "detail" ? "" : "\n"}[${id}] ${label}\n${visibleItems.map((line) => `    ${line}\n`).join("")}`;
}

function formatPreviewLines(text: string): string[] {
  if (!text) return [];
  let lineCount = 1;
  for (let index = text.indexOf("\n"); index >= 0; index = text.indexOf("\n", index + 1)) lineCount++;
  const preview = text.split("\n", PREVIEW.lines).map((line) => oneLine(line, PREVIEW.bytes));
  const hiddenCount = lineCount - PREVIEW.lines;
  return hiddenCount > 0 ? [...preview, `… ${formatCount(hiddenCount, "more line")}`] : preview;
}

interface SearchFlags {
  all?: boolean;
  session?: string;
  regex?: boolean;
  limit: number;
  json?: boolean;
}

export function registerSearchCommand(command: Command): void {
  command
    .description("search every message and whole output, without regard to case")
    .argument("<text...>", "what to find, within one line")
    .option("--all", "in every project")
    .option("--session <session>", "in this session only")
    .option("--regex", "the text is a regular expression")
    .option("--limit <count>", "at most this many items", parsePositiveInteger, DEFAULT_MATCH_LIMIT)
    .option("--json", "print an array")
    .action((words: string[], { all, session, regex, limit, json: asJson }: SearchFlags) =>
      runInWorkspace(async (workspace) => {
        const query = words.join(" ");
        if (!query) throw new UsageError("Give a text to search for.");
        const sessions = session ? [readSession(workspace, session).info] : listSessions(workspace, { all });
        const matchIterator = Iterator.from(searchSessions(workspace.store(), sessions, { query, regex }));
        const matches = matchIterator.take(limit + 1).toArray();
        const visibleItems = matches.slice(0, limit);
        await printOutput(asJson ? streamJsonArray(visibleItems.map(toMatchJson)) : streamMatchLines(visibleItems));
        if (matches.length > limit)
          printWarning(`These are the first ${formatCount(limit, "item")}. --limit shows more.`);
        if (matches.length || asJson) return;
        printWarning(
          `Nothing found in ${formatCount(sessions.length, "session")}.${all || session ? "" : " --all searches every project."}`,
        );
      }),
    );
}

function toMatchJson({ session, entry, lines, total }: SessionMatch): object {
  return { session: session.id, item: entry.id, type: entry.type, at: entry.at, lines, total };
}

function* streamMatchLines(matches: readonly SessionMatch[]): IterableIterator<string> {
  for (const [index, { session, entry, lines, total }] of matches.entries()) {
    if (session !== matches[index - 1]?.session)
      yield stripControlSequences(`${index ? "\n" : ""}${session.id}  ${formatSessionLabel(session)}\n`);
    const location = `  item ${entry.id} (${entry.type === "result" ? entry.tool : entry.type})`;
    for (const { number, text } of lines) yield stripControlSequences(`${location}, line ${number}: ${text.trim()}\n`);
    if (total > lines.length)
      yield stripControlSequences(`${location}: ${formatCount(total - lines.length, "more line")}\n`);
  }
}
