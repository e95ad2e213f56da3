// Writes and parses the notice that replaces evicted items: an id for each, and the excerpts that are retained.
import { type Item, memoizeWeak, type Placeholder } from "@pilcrow/core";
import * as z from "zod";
import { createBlock, createLines } from "./lines.ts";
import { formatSourceHeader } from "./prompts.ts";
import { isAssistantText, type Source, sourceInfoSchema } from "./sources.ts";

/** The line index in the notice's text, the line count, the line number in the source, and `Block.isComplete`. */
const blockPositionSchema = z.tuple([z.number(), z.number(), z.number(), z.boolean()]);
const detailsSchema = z.object({
  sources: z.array(sourceInfoSchema.extend({ evictedAt: z.number(), blocks: z.array(blockPositionSchema) })),
  /** The first and last id of the evicted items that are no longer listed. */
  unlistedIds: z.array(z.number()),
  /** The usage statistics of the evicted items, as `serializeUsage` writes them. */
  usage: z.record(z.string(), z.array(z.number())),
});
type Details = z.infer<typeof detailsSchema>;

export interface PlaceholderContent extends Pick<Details, "unlistedIds" | "usage"> {
  sources: Source[];
}

/** `evictedAt` is recorded for the sources that were shown in full until now. */
export function formatPlaceholder(
  header: string,
  content: PlaceholderContent,
  evictedAt: number,
): Pick<Placeholder, "text" | "details"> {
  const { unlistedIds, usage } = content;
  const lines = [header];
  const sources: Details["sources"] = [];
  const groups = Map.groupBy(content.sources, ({ id, path, label }) => path ?? (label || id));
  for (const group of groups.values()) {
    const listedSources = group.filter(({ isUnlisted }) => !isUnlisted);
    if (listedSources.length) lines.push(formatSourceHeader(listedSources));
    for (const source of group) {
      let nextNumber = isAssistantText(source) ? 0 : -1;
      const blocks = source.blocks.map((block): z.infer<typeof blockPositionSchema> => {
        const number = block.lines[0]?.number ?? 0;
        if (number !== nextNumber) lines.push(number ? `@@ ${number}` : "@@");
        if (!isAssistantText(source)) nextNumber = number ? number + block.lines.length : -1;
        const lineIndex = lines.length;
        for (const { text } of block.lines) lines.push(text);
        return [lineIndex, block.lines.length, number, block.isComplete];
      });
      sources.push({ ...source, evictedAt: source.evictedAt ?? evictedAt, blocks });
    }
  }
  return { text: lines.join("\n"), details: { sources, unlistedIds, usage } satisfies Details };
}

/** Returns undefined unless `item` is a placeholder that `formatPlaceholder` wrote and no edit has shortened. */
export const parsePlaceholder: (item: Item) => PlaceholderContent | undefined = memoizeWeak((item: Item) => {
  if (item.type !== "notice" || item.shortened || !item.details?.sources) return undefined;
  const details = detailsSchema.safeParse(item.details).data;
  if (!details) return undefined;
  const texts = item.text.split("\n");
  const sources = details.sources.map((source) => ({
    ...source,
    blocks: source.blocks.map(([lineIndex, lineCount, number, isComplete]) =>
      createBlock(createLines(texts.slice(lineIndex, lineIndex + lineCount), number), isComplete),
    ),
  }));
  return { ...details, sources };
});
