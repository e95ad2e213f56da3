// Parses Codex rollouts. Each part of a reply is a `response_item` line, and its usage follows in an `event_msg` line.
import { type Draft, digest, getToolCalls, NO_USAGE, type Part } from "@pilcrow/core";
import * as z from "zod";
import { convertCodexCall, convertCodexOutput, parseOptionalJson } from "./codex-tools.ts";
import type { Conversation } from "./conversation.ts";
import {
  countSchema,
  createContentSchema,
  extractTextAndImages,
  fieldsSchema,
  getTextParts,
  optionalTextSchema,
  parseRecord,
  type TranscriptParser,
  timestampSchema,
} from "./format.ts";

type Payload = Record<string, unknown>;

/** Matches user-role text that belongs to Codex's system prompt. Pilcrow sends its own. */
const SETUP_MESSAGE = /^\s*(<(environment_context|user_instructions)>|# AGENTS\.md instructions)/;
/** Matches the other user-role messages that Codex generates. */
const GENERATED_MESSAGE = /^\s*<(turn_aborted|subagent_notification|user_shell_command|user_action|skill)>/;
const DIGEST_BYTES = 16_000;

const lineSchema = z.object({ type: z.string(), timestamp: timestampSchema, payload: fieldsSchema });
const textSchema = z.object({ text: z.string() }).transform(({ text }) => ({ type: "text" as const, text }));
const imageSchema = z
  .object({ image_url: z.string().regex(/^data:image\/[\w.+-]+;base64,/) })
  .transform(({ image_url: url }) => ({
    type: "image" as const,
    mimeType: url.slice("data:".length, url.indexOf(";")),
    data: url.slice(url.indexOf(",") + 1),
  }));
const contentSchema = createContentSchema(z.union([textSchema, imageSchema]));
const callSchema = z.object({ call_id: z.string(), name: z.string().default("local_shell") });
const usageSchema = z.object({
  last_token_usage: z.object({
    input_tokens: countSchema,
    cached_input_tokens: countSchema,
    output_tokens: countSchema,
  }),
  total_token_usage: z.object({ total_tokens: countSchema }),
});

const readText = (value: unknown): string | undefined => optionalTextSchema.parse(value);
const readContent = (value: unknown): ReturnType<typeof extractTextAndImages> =>
  extractTextAndImages(parseRecord(contentSchema, value));

export class CodexParser implements TranscriptParser {
  readonly metadata: TranscriptParser["metadata"] = {};
  readonly #conversation: Conversation;
  readonly #origin = { provider: "openai", model: "unknown", api: "openai-responses" };
  /** The ids of the calls that each unresolved Codex call was converted to. */
  readonly #convertedIds = new Map<string, string[]>();
  /** The reply that further parts extend. An output or a user message ends it. */
  #openReply?: Draft<"assistant">;
  #totalTokens = 0;

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  readLine(line: Record<string, unknown>): void {
    const { type, timestamp: at, payload } = parseRecord(lineSchema, line);
    if (type === "session_meta") {
      this.metadata.cwd ??= readText(payload.cwd);
      this.metadata.createdAt ??= at;
      this.#origin.provider = readText(payload.model_provider) ?? this.#origin.provider;
    }
    if (type === "turn_context") this.#origin.model = readText(payload.model) ?? this.#origin.model;
    if (type === "response_item") this.#readItem(payload, at);
    if (type === "event_msg") this.#readEvent(payload, at);
    if (type === "compacted") {
      const { view, context } = this.#conversation.flushDrafts();
      // The summary of a server-side compaction is encrypted.
      const summary = readText(payload.message) || digest(view.items, DIGEST_BYTES);
      context.compactItems(Infinity, { reason: "threshold", summary, at });
    }
  }

  finishImport(): void {
    this.#conversation.flushDrafts();
  }

  #readItem(payload: Payload, at?: number): void {
    switch (payload.type) {
      case "message":
        if (payload.role === "user") this.#readUserMessage(payload, at);
        if (payload.role === "assistant")
          this.#addParts(getTextParts({ type: "text", text: readContent(payload.content).text }), at);
        break;
      case "reasoning": {
        const thinking = readContent(payload.content).text || readContent(payload.summary).text;
        this.#addParts(getTextParts({ type: "thinking", thinking }), at);
        break;
      }
      case "function_call":
      case "custom_tool_call":
      case "local_shell_call":
        this.#readCall(payload, at);
        break;
      case "function_call_output":
      case "custom_tool_call_output":
        this.#readOutput(payload, at);
    }
  }

  #readUserMessage(payload: Payload, at?: number): void {
    const blocks = parseRecord(contentSchema, payload.content);
    const content = extractTextAndImages(
      blocks.filter((block) => block.type !== "text" || !SETUP_MESSAGE.test(block.text)),
    );
    if (!content.text.trim() && !content.images) return;
    this.#openReply = undefined;
    this.#conversation.addDraft(
      GENERATED_MESSAGE.test(content.text)
        ? { type: "notice", kind: "imported", at, ...content }
        : { type: "user", at, ...content },
    );
  }

  #readCall(payload: Payload, at?: number): void {
    const { call_id: id, name } = parseRecord(callSchema, payload);
    const input = payload.action ??
      parseOptionalJson(readText(payload.arguments) ?? "") ?? { input: payload.input ?? payload.arguments };
    const calls = convertCodexCall(id, name, fieldsSchema.parse(input));
    this.#convertedIds.set(
      id,
      calls.map((call) => call.id),
    );
    // A call can be recorded between the outputs of earlier calls of its reply.
    const { pendingReply } = this.#conversation;
    if (getToolCalls(pendingReply?.parts ?? []).some((call) => this.#conversation.findUnresolvedCall(call.id)))
      this.#openReply = pendingReply;
    this.#addParts(calls, at);
  }

  #readOutput(payload: Payload, at?: number): void {
    const { call_id: codexId } = parseRecord(callSchema, payload);
    const content = readContent(payload.output);
    const output = { at, ...content, ...convertCodexOutput(content.text) };
    for (const id of this.#convertedIds.get(codexId) ?? [codexId]) this.#conversation.addResult(id, output);
    this.#convertedIds.delete(codexId);
    this.#openReply = undefined;
  }

  #addParts(parts: Part[], at?: number): void {
    if (parts.length === 0) return;
    if (this.#openReply && this.#openReply === this.#conversation.pendingReply) {
      this.#openReply.parts = [...this.#openReply.parts, ...parts];
      return;
    }
    this.#openReply = { type: "assistant", at, parts, origin: { ...this.#origin }, usage: NO_USAGE, stop: "stop" };
    this.#conversation.addDraft(this.#openReply);
  }

  #readEvent(payload: Payload, at?: number): void {
    if (payload.type === "thread_name_updated") this.metadata.name = readText(payload.thread_name);
    if (payload.type === "token_count") this.#readUsage(payload.info);
    if (payload.type !== "thread_rolled_back") return;
    const { view, context } = this.#conversation.flushDrafts();
    const turnCount = countSchema.parse(payload.num_turns);
    const [firstRemoved] = view.items.filter((item) => item.type === "user").slice(-turnCount);
    if (turnCount && firstRemoved) context.rewindView(firstRemoved.id - 1, at);
  }

  #readUsage(info: unknown): void {
    const usage = usageSchema.safeParse(info).data;
    // The event is repeated, with the same total, whenever the rate limits change.
    if (!usage || usage.total_token_usage.total_tokens === this.#totalTokens) return;
    this.#totalTokens = usage.total_token_usage.total_tokens;
    const { input_tokens: input, cached_input_tokens: cacheRead, output_tokens: output } = usage.last_token_usage;
    const reply = this.#conversation.pendingReply;
    if (reply?.usage === NO_USAGE)
      reply.usage = { ...NO_USAGE, input: Math.max(0, input - cacheRead), cacheRead, output };
  }
}
