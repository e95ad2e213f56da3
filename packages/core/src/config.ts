import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import type * as z from "zod";
import { toDotPath } from "zod/v4/core";
import { UsageError } from "./errors.ts";

const MAX_CONFIG_BYTES = 8 * 1024 * 1024;

/** Parses `bytes` as JSON with an optional BOM, comments and trailing commas. Errors name `file` and the key. */
export function parseConfig<Value>(bytes: Uint8Array, file: string, schema: z.ZodType<Value>): Value {
  if (bytes.length > MAX_CONFIG_BYTES) throw new UsageError(`${file}: larger than the limit of 8 MB`);
  const result = schema.safeParse(parseJson(decodeText(bytes, file), file) ?? {});
  if (result.success) return result.data;
  throw new UsageError(`${file}: ${describeIssues(result.error)}`);
}

/** Returns the encoding that the BOM of `bytes` declares, or UTF-8 if there is none. */
export function getBomEncoding([first, second]: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

/** Decodes `bytes` as text and removes the BOM. Errors name `file`. */
export function decodeText(bytes: Uint8Array, file: string): string {
  const text = new TextDecoder(getBomEncoding(bytes)).decode(bytes);
  if (text.includes("\0"))
    throw new UsageError(`${file}: not UTF-8 text (binary, or UTF-16 without a BOM). Save it as UTF-8.`);
  return text;
}

export function describeIssues(error: z.ZodError): string {
  return error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length ? `${toDotPath(path)}: ${message}` : message))
    .join("; ");
}

function parseJson(text: string, file: string): unknown {
  const errors: ParseError[] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    throw new UsageError(`${file}: nested too deeply to read`);
  }
  const [first] = errors;
  if (!first) return value;
  const line = text.slice(0, first.offset).split("\n").length;
  throw new UsageError(`${file}:${line}: not valid JSON (${printParseErrorCode(first.error)})`);
}
