// Parses Claude Code transcripts. One reply spans several lines, which may be interleaved with its first results.
import { type Draft, NO_USAGE, type Part, stepsOf, type Usage } from "@pilcrow/core";
import * as z from "zod";
import { convertClaudeCall, extractFileText } from "./claude-tools.ts";
import type { Compaction } from "./context.ts";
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
  textBlockSchema,
  thinkingBlockSchema,
  timestampSchema,
} from "./format.ts";

/** Matches user-role messages that Claude Code generates. */
const GENERATED_MESSAGE =
  /^\s*(\[Request interrupted by user|<(command-name|local-command-\w+|bash-\w+|task-notification|system-reminder)>)/;

const flagSchema = z.boolean().catch(false);
const imageBlockSchema = z
  .object({ type: z.literal("image"), source: z.object({ media_type: z.string(), data: z.string() }) })
  .transform(({ type, source }) => ({ type, mimeType: source.media_type, data: source.data }));
const resultBlockSchema = z.object({
  type: z.literal("tool_result"),
  tool_use_id: z.string(),
  content: createContentSchema(z.union([textBlockSchema, imageBlockSchema])).transform(extractTextAndImages),
  is_error: flagSchema,
});
const callBlockSchema = z.object({
  type: z.literal("tool_use"),
  id: z.string(),
  name: z.string(),
  input: fieldsSchema,
});
const replyBlockSchema = z.discriminatedUnion("type", [textBlockSchema, thinkingBlockSchema, callBlockSchema]);
const usageSchema = z
  .object({
    input_tokens: countSchema,
    output_tokens: countSchema,
    cache_read_input_tokens: countSchema,
    cache_creation_input_tokens: countSchema,
  })
  .transform(
    (counts): Usage => ({
      ...NO_USAGE,
      input: counts.input_tokens,
      output: counts.output_tokens,
      cacheRead: counts.cache_read_input_tokens,
      cacheWrite: counts.cache_creation_input_tokens,
    }),
  )
  .catch(NO_USAGE);

const nodeSchema = z.object({
  type: z.string(),
  uuid: optionalTextSchema,
  timestamp: timestampSchema,
  cwd: optionalTextSchema,
  isSidechain: flagSchema,
});
const userLineSchema = z.object({
  message: z.object({ content: createContentSchema(z.union([resultBlockSchema, textBlockSchema, imageBlockSchema])) }),
  parentUuid: optionalTextSchema,
  isMeta: flagSchema,
  isCompactSummary: flagSchema,
});
const replyLineSchema = z.object({
  message: z.object({
    id: optionalTextSchema,
    model: z.string().catch("unknown"),
    content: createContentSchema(replyBlockSchema),
    stop_reason: optionalTextSchema,
    usage: usageSchema,
  }),
  isApiErrorMessage: flagSchema,
  costUSD: countSchema,
});
const boundarySchema = z
  .object({ trigger: optionalTextSchema, preTokens: countSchema, compactedToolIds: z.array(z.string()).catch([]) })
  .catch({ preTokens: 0, compactedToolIds: [] });

const attachmentKindSchema = z.object({ type: z.literal("queued_command") });
const queuedCommandSchema = z.object({
  prompt: createContentSchema(z.union([textBlockSchema, imageBlockSchema])),
  commandMode: optionalTextSchema,
  isMeta: flagSchema,
  origin: z.object({ kind: optionalTextSchema }).optional().catch(undefined),
});

interface QueuedMessage {
  source: "queue" | "attachment" | "both";
  draft: Draft<"user" | "notice">;
}

export class ClaudeParser implements TranscriptParser {
  readonly metadata: TranscriptParser["metadata"] = {};
  readonly #conversation: Conversation;
  #replyId?: string;
  /** True for a subagent's file, which is entirely a side chain. In other files, side chains were never in the context. */
  #isSidechain?: boolean;
  #boundary: Pick<Compaction, "reason" | "tokensBefore"> = { reason: "threshold" };
  /** Prompts queued during a turn. In older transcripts, one that is removed mid-turn is recorded nowhere else. */
  #queue: string[] = [];
  /** Delivered mid-turn, and held until the next message so that duplicate records can be merged. */
  readonly #queuedMessages: QueuedMessage[] = [];

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  readLine(line: Record<string, unknown>): void {
    const { type, uuid, timestamp: at, cwd, isSidechain } = parseRecord(nodeSchema, line);
    this.metadata.cwd ??= cwd;
    if (type === "user" || type === "assistant") this.#isSidechain ??= isSidechain;
    if (isSidechain && !this.#isSidechain) return;
    if (type === "assistant" || type === "system") this.#flushQueuedMessages();
    if (type === "attachment" && attachmentKindSchema.safeParse(line.attachment).success) {
      this.#readQueuedCommand(parseRecord(queuedCommandSchema, line.attachment), at);
    }
    if (type === "user") this.#readUser(parseRecord(userLineSchema, line), at);
    if (type === "assistant") this.#readReply(parseRecord(replyLineSchema, line), at);
    if (type === "queue-operation") this.#readQueue(line, at);
    if (type === "custom-title") this.metadata.name = parseRecord(optionalTextSchema, line.customTitle);
    if (line.subtype === "microcompact_boundary")
      this.#clearResults(parseRecord(boundarySchema, line.microcompactMetadata), at);
    if (line.subtype === "compact_boundary") {
      const { trigger, preTokens } = parseRecord(boundarySchema, line.compactMetadata);
      this.#boundary = { reason: trigger === "manual" ? "manual" : "threshold", tokensBefore: preTokens };
    }
    if (uuid) this.#conversation.recordNode(uuid);
  }

  finishImport(): void {
    this.#flushQueuedMessages();
    this.#conversation.flushDrafts();
  }

  #readUser({ message, parentUuid, isMeta, isCompactSummary }: z.infer<typeof userLineSchema>, at?: number): void {
    const conversation = this.#conversation;
    const results = message.content.filter((block) => block.type === "tool_result");
    for (const { tool_use_id: id, content, is_error: isError } of results) {
      const text = conversation.findUnresolvedCall(id)?.name === "read" ? extractFileText(content.text) : content.text;
      conversation.addResult(id, { at, ...content, text, isError });
    }
    const userContent = extractTextAndImages(message.content.filter((block) => block.type !== "tool_result"));
    if (!userContent.text.trim() && !userContent.images) return;
    this.#flushQueuedMessages();
    if (isCompactSummary) {
      conversation.flushDrafts().context.compactItems(Infinity, { ...this.#boundary, summary: userContent.text, at });
    } else if (isMeta || GENERATED_MESSAGE.test(userContent.text)) {
      conversation.addDraft({ type: "notice", kind: "imported", at, ...userContent });
    } else {
      if (parentUuid && results.length === 0) this.#followRewind(parentUuid, at);
      conversation.addDraft({ type: "user", at, ...userContent, ...(results.length > 0 && { steer: true }) });
    }
  }

  /** Rewinds the view if `parentUuid` precedes an earlier prompt. Parent links within a turn are unreliable. */
  #followRewind(parentUuid: string, at?: number): void {
    const lastEntryId = this.#conversation.getEntryRange(parentUuid)?.lastEntryId ?? Infinity;
    const { view, context } = this.#conversation.flushDrafts();
    if (view.items.some((item) => item.type === "user" && !item.steer && item.id > lastEntryId))
      context.rewindView(lastEntryId, at);
  }

  #readReply({ message, isApiErrorMessage, costUSD: cost }: z.infer<typeof replyLineSchema>, at?: number): void {
    const { id, model, content } = message;
    const parts = content.flatMap(toParts);
    const usage = { ...message.usage, cost };
    const stop = message.stop_reason === "max_tokens" ? "length" : "stop";
    const pendingReply = id !== undefined && id === this.#replyId ? this.#conversation.pendingReply : undefined;
    this.#replyId = id;
    if (pendingReply) {
      // Each line repeats the reply's usage, with the output counted so far.
      const output = Math.max(pendingReply.usage.output, usage.output);
      Object.assign(pendingReply, { parts: [...pendingReply.parts, ...parts], usage: { ...usage, output }, stop });
    } else if (isApiErrorMessage) {
      const error = extractTextAndImages(content.filter((block) => block.type === "text")).text;
      this.#conversation.addDraft({
        type: "request",
        at,
        purpose: "turn",
        model: "anthropic",
        usage,
        stop: "error",
        error,
      });
    } else {
      const origin = { provider: "anthropic", model, api: "anthropic-messages" };
      this.#conversation.addDraft({ type: "assistant", at, parts, origin, usage, stop });
    }
  }

  #readQueue({ operation, content }: Record<string, unknown>, at?: number): void {
    if (operation === "enqueue") this.#queue.push(typeof content === "string" ? content : "");
    if (operation === "popAll") this.#queue = [];
    if (operation !== "remove" && operation !== "dequeue") return;
    const index = typeof content === "string" ? this.#queue.indexOf(content) : 0;
    const [text] = index < 0 ? [] : this.#queue.splice(index, 1);
    if (text && operation === "remove") this.#addQueuedMessage("queue", { type: "user", at, text, steer: true });
  }

  #readQueuedCommand(
    { prompt, commandMode = "prompt", isMeta, origin }: z.infer<typeof queuedCommandSchema>,
    at?: number,
  ): void {
    const content = extractTextAndImages(prompt);
    if (!content.text.trim() && !content.images) return;
    const isFromUser = commandMode === "prompt" && !isMeta && (origin?.kind ?? "human") === "human";
    this.#addQueuedMessage("attachment", { type: "user", at, ...content, steer: true }, isFromUser);
  }

  /** One message may be recorded both as a queue removal and as an attachment, in either order. It is imported once. */
  #addQueuedMessage(source: QueuedMessage["source"], message: Draft<"user">, isFromUser = true): void {
    const { at, text, images } = message;
    const draft: Draft<"user" | "notice"> =
      isFromUser && !GENERATED_MESSAGE.test(text) ? message : { type: "notice", kind: "imported", at, text, images };
    const index = this.#queuedMessages.findIndex(
      (other) =>
        other.source === (source === "queue" ? "attachment" : "queue") && other.draft.text.trim() === text.trim(),
    );
    const [duplicate] = index < 0 ? [] : this.#queuedMessages.splice(index, 1);
    if (!duplicate) this.#queuedMessages.push({ source, draft });
    // Only the attachment has the images and the origin.
    else
      this.#queuedMessages.splice(index, 0, {
        source: "both",
        draft: source === "attachment" ? draft : duplicate.draft,
      });
  }

  #flushQueuedMessages(): void {
    for (const { draft } of this.#queuedMessages.splice(0)) this.#conversation.addDraft(draft);
  }

  #clearResults({ compactedToolIds }: z.infer<typeof boundarySchema>, at?: number): void {
    const { view, context } = this.#conversation.flushDrafts();
    const shorten = stepsOf(view)
      .flatMap(({ results }) => results)
      .filter(({ call }) => compactedToolIds.includes(call.id))
      .map(({ id }) => ({ id, text: `[item ${id} moved to history]` }));
    if (shorten.length === 0) return;
    context.applyEdit({ reason: "threshold", description: "cleared old results", shorten }, { at });
  }
}

function toParts(block: z.infer<typeof replyBlockSchema>): Part[] {
  return block.type === "tool_use" ? [convertClaudeCall(block.id, block.name, block.input)] : getTextParts(block);
}
