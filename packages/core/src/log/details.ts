// The shapes of the `details` field of results and notices. Each has one schema, shared by its writer and its readers.
import * as z from "zod";
import { memoizeWeak } from "../memoize.ts";

export interface DetailsShape<Value> {
  /** Type-checks `value` for storing as `details`. */
  create(value: Value): Value;
  /** Returns the `details` of an entry or item, or undefined if they have another shape. */
  read(holder: { details?: unknown } | undefined): Value | undefined;
}

export function defineDetails<Value extends object>(schema: z.ZodType<Value>): DetailsShape<Value> {
  const parseDetails = memoizeWeak((details: object) => schema.safeParse(details).data);
  return {
    create: (value) => value,
    read: ({ details } = {}) => (typeof details === "object" && details ? parseDetails(details) : undefined),
  };
}

/** Of a result that read or changed a file. */
export const fileDetails = defineDetails(
  z.object({
    /** Absolute, with symbolic links resolved. Absent in format 1. */
    path: z.string().optional(),
    /** The hash of the content after the call. An `edit` sets it only if the model had seen the whole file. */
    contentHash: z.string().optional(),
    /** The lines that a read of text returned. The last one is incomplete if `isLineTruncated` is set. */
    firstLine: z.number().optional(),
    lastLine: z.number().optional(),
    totalLines: z.number().optional(),
    isLineTruncated: z.boolean().optional(),
    /** A unified diff of the change, for display. */
    diff: z.string().optional(),
  }),
);

/** Of an `attachment` or `skill` notice. `sourceId` is the entry that a restored attachment was copied from. */
export const attachmentDetails = defineDetails(z.object({ name: z.string(), sourceId: z.number().optional() }));

/** Of an `instructions` notice. */
export const instructionsDetails = defineDetails(z.object({ path: z.string() }));

/** Of a `recall` notice: the ids or URIs of the recalled memories. */
export const recallDetails = defineDetails(z.object({ memories: z.array(z.string()) }));
