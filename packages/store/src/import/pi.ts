// Parses Pi session files, versions 1 to 3. All branches are imported in file order, with edits that switch the view.
import { idsOf, NO_USAGE, oneLine, type Part, type Usage, UsageError } from "@pilcrow/core";
import * as z from "zod";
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
import { InvalidLineError } from "./lines.ts";

const LATEST_VERSION = 3;

const originFieldSchema = z.string().default("unknown").catch("unknown");
const flagSchema = z.boolean().default(false).catch(false);
const imageBlockSchema = z.object({ type: z.literal("image"), mimeType: z.string(), data: z.string() });
const callBlockSchema = z.object({
  type: z.literal("toolCall"),
  id: z.string(),
  name: z.string(),
  arguments: fieldsSchema,
});
const replyBlockSchema = z.discriminatedUnion("type", [textBlockSchema, thinkingBlockSchema, callBlockSchema]);
const contentSchema = createContentSchema(z.discriminatedUnion("type", [textBlockSchema, imageBlockSchema])).transform(
  extractTextAndImages,
);
const usageSchema = z
  .object({
    input: countSchema,
    output: countSchema,
    cacheRead: countSchema,
    cacheWrite: countSchema,
    reasoning: countSchema,
    cost: z.object({ total: countSchema }).catch({ total: 0 }),
  })
  .transform((counts): Usage => ({ ...counts, cost: counts.cost.total }))
  .optional()
  .catch(undefined);

const nodeSchema = z.object({
  type: z.string(),
  id: optionalTextSchema,
  parentId: z.string().nullish(),
  timestamp: timestampSchema,
});
const headerSchema = z.object({ version: z.number().default(1), cwd: optionalTextSchema });
const messageLineSchema = z.object({ message: z.looseObject({ role: z.string() }) });
const contentLineSchema = z.object({ content: contentSchema });
const usageLineSchema = z.object({
  usage: usageSchema,
  kind: optionalTextSchema,
  provider: optionalTextSchema,
  model: optionalTextSchema,
});
const summaryLineSchema = z.object({ summary: z.string() });
const replySchema = z.object({
  content: createContentSchema(replyBlockSchema),
  api: originFieldSchema,
  provider: originFieldSchema,
  model: originFieldSchema,
  usage: usageSchema,
  stopReason: z.enum(["stop", "toolUse", "length", "aborted", "error"]).catch("aborted"),
  errorMessage: optionalTextSchema,
});
const toolResultSchema = z.object({
  toolCallId: z.string(),
  content: contentSchema,
  isError: flagSchema,
});
const shellCommandSchema = z.object({
  command: z.string(),
  output: z.string().catch(""),
  excludeFromContext: flagSchema,
});
const compactionSchema = summaryLineSchema.extend({
  firstKeptEntryId: optionalTextSchema,
  firstKeptEntryIndex: z.number().optional(),
  tokensBefore: countSchema,
});
const contextEditSchema = z.object({
  targetId: z.string(),
  replacement: z.union([z.null(), contentLineSchema.transform((line) => line.content), contentSchema]),
});

export class PiParser implements TranscriptParser {
  readonly metadata: TranscriptParser["metadata"] = {};
  readonly #conversation: Conversation;
  /** Version 1 has no ids, and names an entry by its position. */
  #index = -1;
  #previousId?: string;

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  readLine(line: Record<string, unknown>): void {
    this.#index++;
    const { type, id = String(this.#index), parentId, timestamp: at } = parseRecord(nodeSchema, line);
    if (type === "session") {
      const { version, cwd } = parseRecord(headerSchema, line);
      if (version > LATEST_VERSION) {
        throw new UsageError(`This is a Pi session of version ${version}. Pilcrow reads 1 to ${LATEST_VERSION}.`);
      }
      Object.assign(this.metadata, { cwd, createdAt: at });
      return;
    }
    if (this.#previousId !== undefined && parentId !== undefined && parentId !== this.#previousId)
      this.#switchBranch(parentId, at);
    try {
      this.#readEntry(type, line, at);
    } finally {
      this.#conversation.recordNode(id);
      this.#previousId = id;
    }
  }

  finishImport(): void {
    this.#conversation.flushDrafts();
  }

  /** Rewinds the view to `parentId`. An unknown parent was on an invalid line, so the current branch continues. */
  #switchBranch(parentId: string | null, at?: number): void {
    if (parentId !== null && !this.#conversation.hasNode(parentId)) return;
    const lastEntryId = parentId === null ? 0 : (this.#conversation.getEntryRange(parentId)?.lastEntryId ?? 0);
    const { view, context } = this.#conversation.flushDrafts();
    if (lastEntryId < view.lastId) context.rewindView(lastEntryId, at);
  }

  #readEntry(type: string, line: Record<string, unknown>, at?: number): void {
    const conversation = this.#conversation;
    if (type === "message") this.#readMessage(parseRecord(messageLineSchema, line).message, at);
    if (type === "custom_message") this.#readMessage({ ...line, role: "custom" }, at);
    if (type === "session_info") this.metadata.name = parseRecord(optionalTextSchema, line.name);
    if (type === "context_edit") this.#editContext(parseRecord(contextEditSchema, line), at);
    if (type === "branch_summary") {
      const text = `[A summary of a branch that was left]\n${parseRecord(summaryLineSchema, line).summary}`;
      conversation.addDraft({ type: "notice", kind: "imported", at, text });
    }
    if (type === "compaction") {
      const { firstKeptEntryId, firstKeptEntryIndex, ...rest } = parseRecord(compactionSchema, line);
      const firstKeptId =
        conversation.getEntryRange(firstKeptEntryId ?? String(firstKeptEntryIndex))?.entryId ?? Infinity;
      conversation.flushDrafts().context.compactItems(firstKeptId, { ...rest, reason: "threshold", at });
    }
    if (line.usage) {
      const { usage = NO_USAGE, kind = "summary", provider, model } = parseRecord(usageLineSchema, line);
      const ref = [provider, model].filter(Boolean).join("/");
      conversation.addDraft({ type: "request", at, purpose: kind, model: ref, usage, stop: "stop" });
    }
  }

  #readMessage(message: { role: string }, at?: number): void {
    const conversation = this.#conversation;
    switch (message.role) {
      case "user":
      case "custom":
      case "hookMessage": {
        const userContent = { at, ...parseRecord(contentLineSchema, message).content };
        if (!userContent.text.trim() && !userContent.images) break;
        conversation.addDraft(
          message.role === "user"
            ? { type: "user", ...userContent }
            : { type: "notice", kind: "imported", ...userContent },
        );
        break;
      }
      case "toolResult": {
        const { toolCallId, content, isError } = parseRecord(toolResultSchema, message);
        conversation.addResult(toolCallId, { at, ...content, isError });
        break;
      }
      case "bashExecution": {
        const { command, output, excludeFromContext } = parseRecord(shellCommandSchema, message);
        const text = `[The user ran: ${command}]\n${output}`;
        // Output that the user excluded from the context is not imported, since `history` would find it.
        if (!excludeFromContext) conversation.addDraft({ type: "notice", kind: "imported", at, text });
        break;
      }
      case "assistant": {
        const {
          content,
          usage = NO_USAGE,
          stopReason: stop,
          errorMessage: error,
          ...origin
        } = parseRecord(replySchema, message);
        const failureFields = { purpose: "turn", model: `${origin.provider}/${origin.model}`, error };
        if (stop === "error" && content.length === 0)
          conversation.addDraft({ type: "request", at, usage, stop, ...failureFields });
        else conversation.addDraft({ type: "assistant", at, parts: content.flatMap(toParts), origin, usage, stop });
        break;
      }
      case "system":
        break;
      default:
        throw new InvalidLineError(`a message with the role "${oneLine(message.role, 40)}" cannot be imported`);
    }
  }

  #editContext({ targetId, replacement }: z.infer<typeof contextEditSchema>, at?: number): void {
    const id = this.#conversation.getEntryRange(targetId)?.entryId ?? 0;
    const { view, context } = this.#conversation.flushDrafts();
    if (!view.items.flatMap(idsOf).includes(id)) return;
    const change = replacement ? { shorten: [{ id, text: replacement.text }] } : { hide: [id] };
    context.applyEdit(
      { reason: "manual", description: `${replacement ? "replaced" : "hid"} item ${id}`, ...change },
      { at },
    );
  }
}

function toParts(block: z.infer<typeof replyBlockSchema>): Part[] {
  if (block.type === "toolCall") {
    return [{ type: "call", id: block.id, name: block.name, args: upgradeArguments(block.name, block.arguments) }];
  }
  return getTextParts(block);
}

/** Converts the legacy single-replacement arguments of Pi's `edit` to the `edits` array. */
function upgradeArguments(name: string, args: Record<string, unknown>): Record<string, unknown> {
  const { oldText, newText, ...rest } = args;
  return name === "edit" && oldText !== undefined && !rest.edits ? { ...rest, edits: [{ oldText, newText }] } : args;
}
