// The `details` that `graph` stores with results and placeholders.
import { defineDetails } from "@pilcrow/core";
import * as z from "zod";

const chunkRecordSchema = z.object({
  name: z.string(),
  type: z.enum(["expl", "act"]),
  /** The ids of the results of its two delimiters. It is open while there is no `through`. */
  from: z.number(),
  through: z.number().optional(),
  /** Explorations, by name and by their `from`. */
  dependencies: z.array(z.object({ name: z.string(), from: z.number() })),
  description: z.string().optional(),
});

/** A chunk as `delimiter` records it, in the mark and in its result. */
export type ChunkRecord = z.infer<typeof chunkRecordSchema>;

export const delimiterDetails = defineDetails(z.object({ chunk: chunkRecordSchema }));
export const evictedChunkDetails = defineDetails(z.object({ evicted: chunkRecordSchema }));
/** `of` is the `from` of the chunk that was stripped. */
export const strippedChunkDetails = defineDetails(z.object({ of: z.number(), level: z.string() }));
