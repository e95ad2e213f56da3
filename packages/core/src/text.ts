import type { Entry, Part, ToolCall } from "./log/schema.ts";
import type { Message } from "./model.ts";

export const getByteLength = (text: string): number => Buffer.byteLength(text);

const isLowSurrogate = (text: string, index: number) => (text.charCodeAt(index) & 0xfc00) === 0xdc00;

/** Returns the longest prefix of `text` within `bytes`, cut between characters. */
export function takeFirstBytes(text: string, bytes: number): string {
  const maxBytes = Math.max(0, Math.floor(bytes));
  if (text.length * 3 <= maxBytes) return text;
  return text.slice(0, new TextEncoder().encodeInto(text.slice(0, maxBytes + 1), new Uint8Array(maxBytes)).read);
}

/** Returns the longest suffix of `text` within `bytes`, cut between characters. */
export function takeLastBytes(text: string, bytes: number): string {
  const maxBytes = Math.max(0, Math.floor(bytes));
  let start = Math.max(0, text.length - maxBytes);
  for (;;) {
    if (isLowSurrogate(text, start)) start++;
    const excess = getByteLength(text.slice(start)) - maxBytes;
    if (excess <= 0) return text.slice(start);
    start += Math.ceil(excess / 3);
  }
}

/** Returns the head and tail of `text` within about `bytes`, joined by `formatGap(from, to)`. Prefers line ends. */
export function truncateMiddle(text: string, bytes: number, formatGap: (from: number, to: number) => string): string {
  if (getByteLength(text) <= bytes) return text;
  let start = takeFirstBytes(text, bytes / 2);
  let end = takeLastBytes(text, bytes / 2);
  const lastBreak = start.lastIndexOf("\n");
  const firstBreak = end.indexOf("\n");
  if (lastBreak > start.length * 0.8) start = start.slice(0, lastBreak);
  if (firstBreak >= 0 && firstBreak < end.length * 0.2) end = end.slice(firstBreak + 1);
  return [start, formatGap(start.length, text.length - end.length), end].filter(Boolean).join("\n");
}

/** Returns `text` on one line of at most `bytes`. */
export function oneLine(text: string, bytes: number): string {
  const start = takeFirstBytes(text, bytes * 4);
  const singleLine = start.replace(/\s+/g, " ").trim();
  return start.length === text.length && getByteLength(singleLine) <= bytes
    ? singleLine
    : `${takeFirstBytes(singleLine, bytes - 3)}…`;
}

/** Escape sequences, control characters, and the two bidirectional overrides. */
const CONTROLS =
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is removed
  /\x1b\[[0-?]*[ -/]*[@-~]|\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[\0-\x08\x0b-\x1f\x7f-\x9f\u202d\u202e]/g;

/** Removes the characters that a terminal would interpret instead of print. */
export function stripControlSequences(text: string): string {
  return text.replace(CONTROLS, "");
}

/** Returns a count like 950, 1.2k, 83k or 1.25M. */
export function formatTokens(tokens: number): string {
  if (tokens < 1000) return String(Math.round(tokens));
  if (tokens < 9950) return `${(tokens / 1000).toFixed(1)}k`;
  return tokens < 999_500 ? `${Math.round(tokens / 1000)}k` : `${Number((tokens / 1e6).toFixed(2))}M`;
}

export const formatCount = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Returns the text parts, without thinking or calls. */
export function getAssistantText(parts: readonly Part[]): string {
  return parts.flatMap((part) => (part.type === "text" ? [part.text] : [])).join("\n");
}

/** Returns the tool name and the primary argument of a call, on one line. */
export function describeCall({ name, args }: ToolCall, bytes = 100): string {
  const subject = [args.command, args.pattern, args.path, args.query, ...Object.values(args)].find(
    (value) => typeof value === "string",
  );
  return subject === undefined ? name : `${name} ${oneLine(subject, bytes)}`;
}

/** Returns the text of `entry` that `history` reads and searches. String arguments are not escaped. */
export function getEntryText(entry: Entry): string {
  switch (entry.type) {
    case "assistant":
      return entry.parts.map(getPartText).join("\n");
    case "user":
    case "result":
    case "notice":
    case "note":
      return entry.text;
    case "child":
      return getEntryText(entry.entry);
    case "request":
      return entry.text ?? "";
    default:
      return "";
  }
}

export function getMessageText(message: Message): string {
  if (message.role === "tool") return message.text;
  const parts = message.role === "user" ? message.content.filter((part) => part.type === "text") : message.parts;
  return parts.map(getPartText).join("\n");
}

function getPartText(part: Part): string {
  if (part.type === "call") return [`[call ${part.name}]`, ...formatArgumentLines(part.args, "")].join("\n");
  return part.type === "thinking" ? `[thinking]\n${part.text}\n[end of thinking]` : part.text;
}

function formatArgumentLines(value: unknown, path: string): string[] {
  if (typeof value !== "object" || value === null) return [`${path}: ${value}`];
  return Object.entries(value).flatMap(([key, inner]) => formatArgumentLines(inner, path ? `${path}.${key}` : key));
}
