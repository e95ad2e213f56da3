// The export format: a header line, then one line per entry, with any untruncated text in the `whole` field.
import * as z from "zod";
import type { SessionReader } from "./reader.ts";

export const EXPORT_VERSION = 1;

export const exportHeaderSchema = z.object({
  type: z.literal("pilcrow"),
  version: z.int(),
  id: z.string().regex(/^[0-9a-f]{12}$/),
  cwd: z.string(),
  name: z.string().optional(),
  parent: z.string().optional(),
  createdAt: z.number().min(-8.64e15).max(8.64e15),
  entries: z.int(),
  /** The time of the last entry. */
  lastAt: z.number().optional(),
});

export type ExportSource = Pick<SessionReader, "info" | "get" | "entries" | "serializedRows">;

export function* exportLines(log: ExportSource): IterableIterator<string> {
  const { id, cwd, name, parent, createdAt, entries } = log.info;
  const session = { id, cwd, name, parent, createdAt, entries, lastAt: log.get(entries)?.at };
  const header: z.infer<typeof exportHeaderSchema> = { type: "pilcrow", version: EXPORT_VERSION, ...session };
  yield `${JSON.stringify(header)}\n`;
  for (const json of log.serializedRows({ through: entries })) yield `${json}\n`;
}
