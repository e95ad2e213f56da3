// Converts log entries to the message and entry shapes of Pi's JSON protocols.
import { type EntryOf, type Image, NO_USAGE, type Part, type Usage } from "@pilcrow/core";

export type PiRecord = { type: string } & Record<string, unknown>;
export type PiMessage = { role: string } & Record<string, unknown>;
export type MessageEntry = EntryOf<"user" | "assistant" | "result">;

export const MESSAGE_ENTRY_TYPES = ["user", "assistant", "result"] as const;

/** The log stores only the total cost, so the other cost fields are 0. */
export function toPiUsage({ input, output, cacheRead, cacheWrite, reasoning, cost }: Usage): object {
  return {
    input,
    output,
    cacheRead,
    cacheWrite,
    reasoning,
    totalTokens: input + output + cacheRead + cacheWrite,
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: cost },
  };
}

export function toPiContent(text: string, images: readonly Image[] = []): PiRecord[] {
  return [{ type: "text", text }, ...images.map((image) => ({ type: "image", ...image }))];
}

export function toPiBlock(part: Part): PiRecord {
  if (part.type === "call") return { type: "toolCall", id: part.id, name: part.name, arguments: part.args };
  return part.type === "text" ? { type: "text", text: part.text } : { type: "thinking", thinking: part.text };
}

/** Splits `provider/id` at the first slash, because `id` may contain more. */
export function splitModelRef(ref: string): { provider: string; id: string } {
  const [provider = "", ...idSegments] = ref.split("/");
  return { provider, id: idSegments.join("/") };
}

/** Returns an assistant message without content, for a reply that is pending or has failed. */
export function createEmptyReply(modelRef: string, stopReason: string, errorMessage?: string): PiMessage {
  const { provider, id: model } = splitModelRef(modelRef);
  const usage = toPiUsage(NO_USAGE);
  return { role: "assistant", content: [], provider, model, usage, stopReason, errorMessage, timestamp: Date.now() };
}

export function toPiMessage(entry: MessageEntry): PiMessage {
  const timestamp = entry.at;
  if (entry.type === "user") return { role: "user", content: toPiContent(entry.text, entry.images), timestamp };
  if (entry.type === "result") {
    const { callId: toolCallId, tool: toolName, text, images, details, isError } = entry;
    return {
      role: "toolResult",
      toolCallId,
      toolName,
      content: toPiContent(text, images),
      details,
      isError,
      timestamp,
    };
  }
  const { api, provider, model } = entry.origin;
  return {
    role: "assistant",
    content: entry.parts.map(toPiBlock),
    api,
    provider,
    model,
    usage: toPiUsage(entry.usage),
    stopReason: entry.stop === "overflow" ? "error" : entry.stop,
    timestamp,
  };
}

/** Returns `entries` as a chain in which the parent of each entry is the one before it. */
export function toPiEntries(entries: readonly MessageEntry[]): (PiRecord & { id: string })[] {
  return entries.map((entry, index) => ({
    type: "message",
    id: String(entry.id),
    parentId: entries[index - 1]?.id.toString() ?? null,
    timestamp: new Date(entry.at).toISOString(),
    message: toPiMessage(entry),
  }));
}

export function toPiCompaction(edit: EntryOf<"edit">, summary: string): object {
  const { id, tokensBefore, tokensAfter, facts } = edit;
  const usage = facts?.summary && toPiUsage(facts.summary.usage);
  return { summary, firstKeptEntryId: String(id), tokensBefore, estimatedTokensAfter: tokensAfter, usage, details: {} };
}

export function printRecord(record: PiRecord): void {
  process.stdout.write(`${JSON.stringify(record)}\n`);
}
