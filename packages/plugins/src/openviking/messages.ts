// Converts a closed window to OpenViking messages.
import { type Entry, getByteLength, getEntryText, type LogReader, truncateMiddle } from "@pilcrow/core";
import { splitMessage } from "../memory/evidence.ts";
import { MAX_BATCH, type VikingMessage } from "./client.ts";

const ITEM_BYTES = 256 * 1024;
/** Common proxies reject a body of more than 1 MB. */
const BATCH_BYTES = 512 * 1024;
/** Usage notices have no lasting content, and recalled memories would be learned a second time. */
const EXCLUDED_KINDS = new Set(["status", "reminder", "recall"]);

/**
 * The server derives facts about the user from the user role, so only typed text has that role. Tool output is sent as
 * text, because the server stores a long tool part separately, where its search does not find it.
 */
export function* toVikingMessages(
  log: LogReader,
  window: number,
  redact: (text: string) => string,
): Generator<VikingMessage> {
  for (const entry of log.entries({ window, types: ["user", "assistant", "result", "notice"] })) {
    for (const [role, label, text] of splitText(log, entry)) {
      if (!text.trim()) continue;
      const kept = truncateMiddle(
        redact(text),
        ITEM_BYTES,
        (from, to) => `[… ${to - from} characters are only in Pilcrow's store]`,
      );
      const content = `[item ${entry.id}${label && `, ${label}`}]\n${kept}`.toWellFormed();
      yield { role, content, created_at: new Date(entry.at).toISOString() };
    }
  }
}

function splitText(log: LogReader, entry: Entry): [role: VikingMessage["role"], label: string, text: string][] {
  switch (entry.type) {
    case "user": {
      const { attached, typed } = splitMessage(entry.text);
      return [
        ["assistant", "attached", attached],
        ["user", "", typed],
      ];
    }
    case "assistant":
      return [
        ["assistant", "", getEntryText({ ...entry, parts: entry.parts.filter(({ type }) => type !== "thinking") })],
      ];
    case "result":
      return [
        [
          "assistant",
          `${entry.isError ? "error" : "output"} of the tool ${entry.tool}`,
          log.getFullText(entry.id) || "(empty)",
        ],
      ];
    case "notice":
      return EXCLUDED_KINDS.has(entry.kind)
        ? []
        : [["assistant", `${entry.kind} from Pilcrow`, log.getFullText(entry.id) ?? ""]];
    default:
      return [];
  }
}

export function* splitIntoBatches(messages: Iterable<VikingMessage>): Generator<VikingMessage[]> {
  let batch: VikingMessage[] = [];
  let bytes = 0;
  for (const message of messages) {
    const size = getByteLength(JSON.stringify(message));
    if (batch.length === MAX_BATCH || (batch.length && bytes + size > BATCH_BYTES)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(message);
    bytes += size;
  }
  if (batch.length) yield batch;
}
