// Converts Pilcrow's messages to pi-ai's format.
import type * as pi from "@earendil-works/pi-ai";
import { shortHash } from "@earendil-works/pi-ai/utils/hash";
import { normalizeContext } from "@earendil-works/pi-ai/utils/transcript";
import { type Message, memoizeWeak, type Origin, type Part, type Prompt } from "@pilcrow/core";
import type { ModelSpec } from "./spec.ts";

export interface History {
  context: pi.TranscriptContext;
  /** The cache breakpoints as turn indexes, where one batch of tool results is one turn. */
  breakpointTurns: number[];
}

/** Tool call ids that every provider accepts. */
const PORTABLE_ID = /^[\w-]{0,35}[A-Za-z0-9]$/;
const ZERO_COUNTS = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };

/** Returns a function that converts a prompt for `spec`, memoized per message. */
export function createHistoryConverter(spec: ModelSpec): (prompt: Prompt) => History {
  const convertCached = memoizeWeak((message: Message) => convertMessage(message, spec));
  return ({ system, tools, messages, cacheBreakpoints }) => {
    const piMessages: pi.Message[] = [];
    const breakpointTurns: number[] = [];
    const callIdRewriter = new CallIdRewriter();
    let turn = -1;
    for (const [index, message] of messages.entries()) {
      const piMessage = convertCached(message);
      if (piMessage) {
        if (piMessage.role !== "toolResult" || piMessages.at(-1)?.role !== "toolResult") turn++;
        piMessages.push(
          callIdRewriter.rewriteIds(piMessage, message.role === "assistant" && !isSameModel(message.origin, spec)),
        );
      }
      if (cacheBreakpoints.includes(index)) breakpointTurns.push(turn);
    }
    return { context: normalizeContext({ systemPrompt: system, tools, messages: piMessages }), breakpointTurns };
  };
}

const isSameModel = (origin: Origin, spec: ModelSpec): boolean =>
  origin.provider === spec.provider && origin.model === spec.id && origin.api === spec.api;

/** Returns null for an assistant message with no text and no calls, which providers reject. */
function convertMessage(message: Message, spec: ModelSpec): pi.Message | null {
  if (message.role === "user") {
    const content = message.content.filter((block) => block.type !== "text" || block.text.trim());
    return { role: "user", content: content.length ? content : "(empty)", timestamp: 0 };
  }
  if (message.role === "tool") {
    const { callId, tool, text, images = [], isError } = message;
    const content: pi.ToolResultMessage["content"] = images.map((image) => ({ type: "image", ...image }));
    if (text.trim() || !content.length) content.unshift({ type: "text", text: text.trim() ? text : "(no output)" });
    return { role: "toolResult", toolCallId: callId, toolName: sanitizeToolName(tool), content, isError, timestamp: 0 };
  }
  const { origin, parts } = message;
  if (!parts.some((part) => part.type === "call" || (part.type === "text" && part.text.trim()))) return null;
  // Truncated thinking has no signature, and pi-ai would send it to Anthropic as assistant text.
  const needsSignature = spec.api === "anthropic-messages" && !(spec.compat && "allowEmptySignature" in spec.compat);
  const effort = origin.native?.effort;
  return {
    role: "assistant",
    content: parts.filter((part) => part.type !== "thinking" || part.signature || !needsSignature).map(toContentBlock),
    api: origin.api,
    provider: origin.provider,
    model: origin.model,
    providerThinkingLevel: typeof effort === "string" ? effort : undefined,
    usage: { ...ZERO_COUNTS, totalTokens: 0, cost: { ...ZERO_COUNTS, total: 0 } },
    stopReason: "stop",
    timestamp: 0,
  };
}

function toContentBlock(part: Part): pi.AssistantMessage["content"][number] {
  const { signature } = part;
  if (part.type === "text") return { type: "text", text: part.text, textSignature: signature };
  if (part.type === "thinking") {
    return {
      type: "thinking",
      thinking: part.text.toWellFormed(),
      thinkingSignature: signature,
      redacted: part.redacted,
    };
  }
  const { id, name, args } = part;
  const sanitizedArgs = toWellFormedValue(args) as pi.JsonObject;
  return { type: "toolCall", id, name: sanitizeToolName(name), arguments: sanitizedArgs, thoughtSignature: signature };
}

/** Sanitizes a tool name. A model can generate a name that its provider rejects in later requests. */
const sanitizeToolName = (name: string): string => name.replace(/[^\w-]/g, "_").slice(0, 64);

/** Replaces the lone surrogates in `value`, which would cause every later request to be rejected. */
function toWellFormedValue(value: unknown): unknown {
  if (typeof value === "string") return value.toWellFormed();
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(toWellFormedValue);
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [key.toWellFormed(), toWellFormedValue(inner)]),
  );
}

/** Rewrites the call ids of another model that this provider could reject as malformed or duplicate. */
class CallIdRewriter {
  readonly #useCounts = new Map<string, number>();
  readonly #rewrittenIds = new Map<string, string>();

  rewriteIds(message: pi.Message, isFromOtherModel: boolean): pi.Message {
    if (message.role === "toolResult") {
      const toolCallId = this.#rewrittenIds.get(message.toolCallId);
      return toolCallId ? { ...message, toolCallId } : message;
    }
    if (message.role !== "assistant") return message;
    if (this.#rewrittenIds.size) this.#rewrittenIds.clear();
    if (!isFromOtherModel) return message;
    const content = message.content.map((block) => {
      if (block.type !== "toolCall") return block;
      const useCount = this.#useCounts.get(block.id) ?? 0;
      this.#useCounts.set(block.id, useCount + 1);
      if (!useCount && PORTABLE_ID.test(block.id)) return block;
      const id = `call_${shortHash(`${useCount} ${block.id}`)}`;
      this.#rewrittenIds.set(block.id, id);
      return { ...block, id };
    });
    return { ...message, content };
  }
}
