// Markdown with YAML front matter, as skills and templates are written.
import { describeIssues, UsageError } from "@pilcrow/core";
import { readText } from "@pilcrow/session";
import type * as z from "zod";
import { parseFrontMatter } from "./front-matter.ts";

const MAX_FRONT_MATTER = 64 * 1024;

/** Keys are read in any letter case, and every value as text. */
export function readDocument<Fields>(file: string, schema: z.ZodType<Fields>): { fields: Fields; body: string } {
  const text = readText(file);
  if (text === undefined) throw new UsageError(`${file}: no such file`);
  const [whole = "", front = ""] = /^---[ \t]*(\n.*?)??\n---[ \t]*(?:\n|$)/s.exec(text) ?? [];
  if (!whole && /^---[ \t]*\n/.test(text)) throw new UsageError(`${file}: the front matter has no closing "---"`);
  if (front.length > MAX_FRONT_MATTER) throw new UsageError(`${file}: the front matter is over the limit of 64 KB`);
  const { data, error } = schema.safeParse(parseFrontMatter(front));
  if (error) throw new UsageError(`${file}: ${describeIssues(error)}`);
  return { fields: data, body: text.slice(whole.length).trim() };
}
