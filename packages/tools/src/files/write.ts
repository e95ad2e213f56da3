import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { formatCount, PilcrowError, type ToolContext, type ToolOutput } from "@pilcrow/core";
import { MAX_EDIT_BYTES, MB } from "../limits.ts";
import type { WriteArgs } from "../parameters.ts";
import { resolveFilePath, resolveRealPath, statFile, statIfExists } from "../paths.ts";
import { hashContent } from "./content-hash.ts";
import { createUnifiedDiff } from "./diff.ts";
import { convertFromUtf8, convertToUtf8, getEncoding } from "./encoding.ts";
import { assertSafeToOverwrite } from "./overwrite-check.ts";
import { assertNoAddedPlaceholder } from "./placeholders.ts";
import { saveFile } from "./save.ts";

const BOM = "\ufeff";

export function runWrite(cwd: string, { path: name, content }: WriteArgs, { view }: ToolContext): ToolOutput {
  if (name.endsWith("/")) throw new PilcrowError(`${name} is a directory path. Specify a file path.`);
  const path = resolveRealPath(resolveFilePath(cwd, name));
  const exists = statIfExists(path) !== undefined;
  if (exists && statFile(path).size > MAX_EDIT_BYTES)
    throw new PilcrowError(`Nothing was changed: ${path} is larger than ${MAX_EDIT_BYTES / MB} MB. Use bash.`);
  const bytes = exists ? readFileSync(path) : Buffer.alloc(0);
  const before = convertToUtf8(bytes);
  if (content.includes("\ufffd") && !isUtf8(before)) {
    throw new PilcrowError(
      "Nothing was changed: \ufffd stands for bytes that are not UTF-8, which this would overwrite. " +
        "Use edit on the text around it, or convert the file with iconv.",
    );
  }

  // The model cannot see a BOM or CRLF line endings, so they are restored from the existing file.
  const addsBom = content !== "" && before.toString("utf8", 0, 3) === BOM && !content.startsWith(BOM);
  const addsCrlf = content.includes("\n") && !content.includes("\r\n") && isAllCrlf(before);
  const after = Buffer.from((addsBom ? BOM : "") + (addsCrlf ? content.replaceAll("\n", "\r\n") : content));
  const encoding = getEncoding(bytes);
  const savedBytes = convertFromUtf8(after, encoding);
  assertNoAddedPlaceholder(path, before, [after]);
  if (exists && !savedBytes.equals(bytes)) assertSafeToOverwrite(cwd, view, { path, bytes });
  saveFile(path, [savedBytes]);

  const preservedFormat = [encoding !== "utf-8" && "UTF-16 encoding", addsBom && "BOM", addsCrlf && "CRLF line ends"]
    .filter(Boolean)
    .join(" and ");
  const size = formatCount(savedBytes.length, "byte");
  return {
    text: `${exists ? "Replaced" : "Created"} ${name} (${size}${preservedFormat && `, kept its ${preservedFormat}`}).`,
    details: { path, contentHash: hashContent(savedBytes), diff: createUnifiedDiff(name, before, after) },
  };
}

const isAllCrlf = (bytes: Buffer): boolean => bytes.includes("\r\n") && !/(?<!\r)\n/.test(bytes.toString("latin1"));
