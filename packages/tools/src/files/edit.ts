import { readFileSync } from "node:fs";
import { formatCount, PilcrowError, type ToolContext, type ToolOutput } from "@pilcrow/core";
import { MAX_EDIT_BYTES, MB } from "../limits.ts";
import type { EditArgs } from "../parameters.ts";
import { resolveFilePath, resolveRealPath, statFile } from "../paths.ts";
import { equalsBuffer } from "./chunks.ts";
import { hashContent } from "./content-hash.ts";
import { createRangeDiff } from "./diff.ts";
import { assertLosslessConversion, convertFromUtf8, convertToUtf8, getEncoding } from "./encoding.ts";
import { isContentKnown } from "./overwrite-check.ts";
import { assertNoAddedPlaceholder } from "./placeholders.ts";
import { applyReplacements } from "./replace.ts";
import { saveFile } from "./save.ts";

export function runEdit(cwd: string, { path: name, edits }: EditArgs, { view }: ToolContext): ToolOutput {
  const path = resolveRealPath(resolveFilePath(cwd, name));
  if (statFile(path, cwd).size > MAX_EDIT_BYTES)
    throw new PilcrowError(`${path} exceeds the ${MAX_EDIT_BYTES / MB} MB limit of edit. Use bash.`);
  const bytes = readFileSync(path);
  const before = convertToUtf8(bytes);
  assertLosslessConversion(bytes, before);
  const { after, changedRange, replacementCount, isApproximate } = applyReplacements(before, edits);
  if (equalsBuffer(after, before))
    throw new PilcrowError("Nothing was changed: newText is the same as the text it replaces.");
  assertNoAddedPlaceholder(path, before, after);
  const encoding = getEncoding(bytes);
  const savedChunks = encoding === "utf-8" ? after : [convertFromUtf8(Buffer.concat(after), encoding)];
  // An edit of content that the model has not seen must not permit a later `write`.
  const contentHash = isContentKnown(cwd, view, { path, bytes }) ? hashContent(savedChunks) : undefined;
  saveFile(path, savedChunks);
  const diff = createRangeDiff(name, before, after, changedRange);
  // Frees a large file's memory without waiting for a garbage collection. A small buffer can be part of a shared pool.
  if (bytes.length > Math.max(MB, Buffer.poolSize)) bytes.buffer.transfer(0);
  const note = isApproximate ? " oldText differed in whitespace or typography; the file's own were kept." : "";
  return {
    text: `Edited ${name} (${formatCount(replacementCount, "replacement")}).${note}`,
    details: { path, contentHash, diff },
  };
}
