// The stored format of a session. It must continue to accept every released format.
import * as z from "zod";
import { TOOL_KINDS } from "./tool-kinds.ts";

const id = z.int().positive();
const count = z.number().nonnegative();
const fields = z.record(z.string(), z.unknown());

/** Opaque provider data that is sent back unchanged with its part. */
const signature = z.string().optional();
const textPart = z.object({ type: z.literal("text"), text: z.string(), signature });
const thinkingPart = z.object({
  type: z.literal("thinking"),
  text: z.string(),
  signature,
  redacted: z.boolean().optional(),
});
/** Paths are spelled as in the call. */
const callMetadata = z.object({
  kind: z.enum(TOOL_KINDS),
  readPaths: z.array(z.string()).optional(),
  changedPaths: z.array(z.string()).optional(),
  command: z.string().optional(),
  cwd: z.string().optional(),
});
const toolCall = z.object({
  type: z.literal("call"),
  id: z.string(),
  name: z.string(),
  args: fields,
  signature,
  /** The reason that the arguments could not be parsed. The call is not run, and this text is its result. */
  malformed: z.string().optional(),
  /** Absent in format 1, in imported transcripts and if `args` are invalid. Read it with `getCallMetadata`. */
  metadata: callMetadata.optional(),
});
const part = z.discriminatedUnion("type", [textPart, thinkingPart, toolCall]);
const image = z.object({ mimeType: z.string(), data: z.string() });
const images = z.array(image).optional();

/** `input` excludes cached tokens; `output` includes `reasoning`; `cost` is in US dollars. */
const usage = z.object({
  input: count,
  output: count,
  cacheRead: count,
  cacheWrite: count,
  reasoning: count,
  cost: count,
});
/** The model that wrote a reply. `native` holds provider-specific data. */
const origin = z.object({ provider: z.string(), model: z.string(), api: z.string(), native: fields.optional() });
const stop = z.enum(["stop", "toolUse", "length", "aborted", "error", "overflow"]);
const toolSpec = z.object({ name: z.string(), description: z.string(), parameters: fields });
const editReason = z.enum(["manual", "threshold", "overflow", "agent", "cost"]);

/** The size in bytes of the full text, if `text` is truncated. The log stores the full text. */
const wholeBytes = count.optional();

const entry = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.object({ id, at: z.number(), window: id, type: z.literal(type), ...shape });

const ownEntrySchema = z.discriminatedUnion("type", [
  /** The prefix of every later request, and the configuration that a resumed session inherits. */
  entry("setup", {
    mode: z.string(),
    model: z.string(),
    system: z.string(),
    tools: z.array(toolSpec),
    choices: fields,
  }),
  /** A `steer` message was typed while the agent worked, and belongs to the request before it. */
  entry("user", { text: z.string(), images, steer: z.boolean().optional() }),
  entry("assistant", { parts: z.array(part), origin, usage, stop }),
  entry("result", {
    callId: z.string(),
    tool: z.string(),
    text: z.string(),
    images,
    isError: z.boolean(),
    /** For interfaces and strategies; the model never sees it. */
    details: fields.optional(),
    wholeBytes,
  }),
  /** Text from Pilcrow, sent in the user role. It is positioned at the tail, or after the entry `slot`. */
  entry("notice", {
    kind: z.string(),
    text: z.string(),
    images,
    slot: id.optional(),
    overviewOf: id.optional(),
    details: fields.optional(),
    wholeBytes,
  }),
  /** A change to the view. Its placeholders follow it as notices, in the same transaction. */
  entry("edit", {
    reason: editReason,
    description: z.string(),
    hide: z.array(id),
    show: z.array(id),
    shorten: z.array(z.object({ id, text: z.string() })),
    /** Set if the edit closes its window. `overviewPrompt` requests a window summary in the background. */
    closes: z.object({ abstract: z.string(), overviewPrompt: z.string().optional() }).optional(),
    tokensBefore: count,
    tokensAfter: count,
    /** The budget and mode at the time, for diagnosis. Imported edits have none. */
    facts: z
      .object({
        mode: z.string(),
        model: z.string(),
        window: count,
        maxOutput: count,
        reserve: count,
        keep: count,
        limit: count,
        splitTurn: z.boolean(),
        retried: z.boolean(),
        prices: z.object({ input: count, output: count, cacheRead: count, cacheWrite: count }).optional(),
        summary: z.object({ stop, usage, accepted: z.boolean() }).optional(),
      })
      .optional(),
  }),
  /** A provider request that added no message to the view: a summary, a failure or a discarded reply. */
  entry("request", {
    purpose: z.string(),
    model: z.string(),
    usage,
    stop,
    error: z.string().optional(),
    text: z.string().optional(),
    overviewOf: id.optional(),
  }),
  /** An endpoint with a `declared` window accepted only `accepts` tokens. `tokens` is the size of the rejected request. */
  entry("limit", {
    model: z.string(),
    declared: count,
    accepts: count,
    source: z.enum(["stated", "guessed", "truncated"]),
    tokens: count.optional(),
  }),
  /** For each of `items`, the tokenizer's count over the estimate. */
  entry("density", { items: z.array(z.object({ id, ratio: z.number().positive() })) }),
  entry("note", { path: z.string(), text: z.string(), append: z.boolean() }),
  entry("pin", { item: id, pinned: z.boolean() }),
  /** A key-value pair of session state. A missing `value` clears it. */
  entry("mark", { key: z.string(), value: z.unknown().optional() }),
]);

export const entrySchema = z.discriminatedUnion("type", [
  ...ownEntrySchema.options,
  /** An entry of the sub-agent whose first entry has the id `thread`. It is in that sub-agent's view only. */
  entry("child", { thread: id, entry: ownEntrySchema }),
]);

export type CallMetadata = z.infer<typeof callMetadata>;
export type ToolKind = CallMetadata["kind"];
export type ToolCall = z.infer<typeof toolCall>;
export type Part = z.infer<typeof part>;
export type Image = z.infer<typeof image>;
export type Usage = z.infer<typeof usage>;
export type Origin = z.infer<typeof origin>;
export type Stop = z.infer<typeof stop>;
export type ToolSpec = z.infer<typeof toolSpec>;
export type EditReason = z.infer<typeof editReason>;
export type Entry = z.infer<typeof entrySchema>;
export type EntryOf<Type extends Entry["type"]> = Extract<Entry, { type: Type }>;

/** An entry that has no id yet. `whole` is the full text of a truncated result or notice. */
export type Draft<Type extends Entry["type"] = Entry["type"]> = {
  [Each in Type]: Omit<EntryOf<Each>, "id" | "at" | "window"> & { at?: number; whole?: string };
}[Type];
