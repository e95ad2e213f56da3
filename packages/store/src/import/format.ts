// The interface and schemas shared by the transcript parsers.
import { describeIssues, type Image, type Part } from "@pilcrow/core";
import * as z from "zod";
import { InvalidLineError } from "./lines.ts";

export interface TranscriptParser {
  /** The session metadata parsed so far. */
  readonly metadata: { cwd?: string; name?: string; parent?: string; createdAt?: number };
  /** Parses one line. Throws `InvalidLineError` if it is invalid. */
  readLine(line: Record<string, unknown>): void;
  finishImport(): void;
}

const compiledSchemas = new WeakMap<z.ZodType, z.ZodType>();

export function parseRecord<Schema extends z.ZodType>(schema: Schema, value: unknown): z.infer<Schema> {
  const compiledSchema = compiledSchemas.getOrInsertComputed(schema, () => z.compile(schema)) as Schema;
  const parsed = compiledSchema.safeParse(value);
  if (!parsed.success) throw new InvalidLineError(describeIssues(parsed.error));
  return parsed.data;
}

// `default` handles a missing field without the cost of the error that `catch` would discard.
export const countSchema = z.coerce.number().nonnegative().default(0).catch(0);
export const optionalTextSchema = z.string().optional().catch(undefined);
export const timestampSchema = optionalTextSchema.transform((text) => Date.parse(text ?? "") || undefined);
export const fieldsSchema = z.record(z.string(), z.unknown()).catch({});
export const textBlockSchema = z.object({ type: z.literal("text"), text: z.string() });
export const thinkingBlockSchema = z.object({ type: z.literal("thinking"), thinking: z.string() });

/** Returns a schema that parses a string or a block array to a block array, omitting blocks that fail `block`. */
export function createContentSchema<Block extends z.ZodType>(block: Block) {
  const list = z.array(block.optional().catch(undefined)).transform((all) => all.filter((each) => each !== undefined));
  return z.preprocess((value) => (typeof value === "string" ? [{ type: "text", text: value }] : (value ?? [])), list);
}

export function extractTextAndImages(
  blocks: readonly (z.infer<typeof textBlockSchema> | ({ type: "image" } & Image))[],
): {
  text: string;
  images?: Image[];
} {
  const text = blocks.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
  const images = blocks.filter((block) => block.type === "image").map(({ mimeType, data }) => ({ mimeType, data }));
  return images.length ? { text, images } : { text };
}

/** Converts `block` to parts. Signatures are dropped: they are valid only with the other agent's system prompt. */
export function getTextParts(block: z.infer<typeof textBlockSchema | typeof thinkingBlockSchema>): Part[] {
  const text = block.type === "text" ? block.text : block.thinking;
  return text.trim() ? [{ type: block.type, text }] : [];
}
