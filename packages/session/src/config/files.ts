// Reads and writes the small files that configure Pilcrow.

import { mkdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { decodeText, getErrorMessage, parseConfig, UsageError } from "@pilcrow/core";
import { writeFileAtomically } from "@pilcrow/tools";
import { applyEdits, modify } from "jsonc-parser";
import type * as z from "zod";

const MAX_BYTES = 8 * 1024 * 1024;

/** Returns the bytes of `file`, or undefined if it does not exist. */
export function readOptionalFile(file: string): Uint8Array | undefined {
  try {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Error("not a regular file");
    if (stats.size > MAX_BYTES) throw new Error("larger than the limit of 8 MB");
    return readFileSync(file);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOTDIR") return undefined;
    throw new UsageError(`${file}: ${getErrorMessage(error)}`);
  }
}

export function readConfig<Value>(file: string, schema: z.ZodType<Value>): Value | undefined {
  const bytes = readOptionalFile(file);
  return bytes && parseConfig(bytes, file, schema);
}

/** Sets the value at `keys` in a JSON file, preserving its comments and formatting. */
export function writeConfigValue(file: string, keys: string[], value: unknown): void {
  const bytes = readOptionalFile(file);
  const text = (bytes && decodeText(bytes, file).trim()) || "{}";
  const changed = applyEdits(
    text,
    modify(text, keys, value, { formattingOptions: { insertSpaces: true, tabSize: 2 } }),
  );
  const target = bytes ? realpathSync(file) : file;
  mkdirSync(path.dirname(target), { recursive: true, mode: 0o700 });
  writeFileAtomically(target, `${changed}\n`);
}
