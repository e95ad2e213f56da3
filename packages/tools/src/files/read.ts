import { readFileSync } from "node:fs";
import {
  formatCount,
  getByteLength,
  PilcrowError,
  type ToolContext,
  type ToolOutput,
  takeFirstBytes,
} from "@pilcrow/core";
import { MAX_PAGE_LINES, MAX_TRACKED_FILE_BYTES, MB } from "../limits.ts";
import type { ReadArgs } from "../parameters.ts";
import { resolveFilePath, resolveRealPath, statFile } from "../paths.ts";
import { INVALID_UTF8_NOTICE } from "../prompts.ts";
import { countLineBreaks, isBinary, LF, readFileHeader } from "./bytes.ts";
import { hashContent } from "./content-hash.ts";
import { convertToUtf8 } from "./encoding.ts";
import { detectImageType, downscaleImage, readImage } from "./image.ts";
import { openTextSource, type TextSource } from "./text-source.ts";

/** Extra bytes to read, so that a character split at the end of the buffer is outside the page. */
const LOOKAHEAD_BYTES = 8;

export async function runRead(cwd: string, args: ReadArgs, context: ToolContext): Promise<ToolOutput> {
  const path = resolveRealPath(resolveFilePath(cwd, args.path));
  const { size } = statFile(path, cwd);
  const header = readFileHeader(path);
  const original = detectImageType(header) && readImage(path);
  if (original) {
    const contentHash = hashContent(readFileSync(path));
    const { image, note } = await downscaleImage(original, path);
    const text = `${args.path} (${original.mimeType}, ${size} bytes${note ? `, ${note}` : ""})`;
    return { text, images: [image], details: { path, contentHash } };
  }
  if (isBinary(convertToUtf8(header)))
    throw new PilcrowError(`${path} is binary (${size} bytes). Inspect or convert it with bash: file, xxd, iconv.`);
  using source = openTextSource(path, size, header);
  const { text, details } = await readPage(source, args, context);
  return { text, details: { path, contentHash: source.contentHash, ...details } };
}

async function readPage(source: TextSource, args: ReadArgs, { maxBytes, signal }: ToolContext): Promise<ToolOutput> {
  if (source.size === 0) return { text: "[The file is empty.]", details: { firstLine: 1, lastLine: 0, totalLines: 0 } };
  const firstLine = args.offset || 1;
  const position = firstLine > 1 ? await seekLine(source, firstLine, signal) : 0;
  const bytes = source.readBytes(position, maxBytes + LOOKAHEAD_BYTES);
  const bufferedText = bytes.toString().slice(position === 0 && hasBom(bytes) ? 1 : 0);
  const page = takeFirstLines(bufferedText, Math.min(args.limit ?? MAX_PAGE_LINES, MAX_PAGE_LINES), maxBytes);
  const lastLine = firstLine + countLineBreaks(page.slice(0, -1));
  const notice = page.includes("\ufffd") && !bytes.includes(page) ? `\n[${INVALID_UTF8_NOTICE}]` : "";
  if (page === bufferedText) return { text: page + notice, details: { firstLine, lastLine, totalLines: lastLine } };

  const remainingBytes = source.size - position;
  const totalLines =
    source.contentHash || remainingBytes <= MAX_TRACKED_FILE_BYTES
      ? firstLine + countLineBreaks(source.readBytes(position, remainingBytes).subarray(0, -1))
      : undefined;
  const rangeText = `Lines ${firstLine}-${lastLine}${totalLines ? ` of ${totalLines}` : ""}.`;
  const continuationHint = lastLine === totalLines ? "" : ` Use offset=${lastLine + 1} to continue.`;
  const isLineTruncated = !page.endsWith("\n") || undefined;
  const footer = isLineTruncated
    ? `\n[${formatTruncationHint(firstLine, page, maxBytes)}${continuationHint}]`
    : `[${rangeText}${continuationHint}]`;
  return { text: `${page}${notice}\n${footer}`, details: { firstLine, lastLine, totalLines, isLineTruncated } };
}

const hasBom = (bytes: Buffer): boolean => bytes.toString("utf8", 0, 3) === "\ufeff";

function formatTruncationHint(line: number, page: string, maxBytes: number): string {
  const command = `sed -n ${line}p FILE | tail -c +${getByteLength(page) + 1} | head -c ${maxBytes}`;
  return `Line ${line} is too long and was cut. Get more of it with bash: ${command}.`;
}

/** Returns the complete lines within `maxLines` and `maxBytes`, or a prefix of the first line if it is too long. */
function takeFirstLines(text: string, maxLines: number, maxBytes: number): string {
  const prefix = takeFirstBytes(text, maxBytes);
  let end = 0;
  for (let count = 0; count < maxLines; count++) {
    const lineEnd = prefix.indexOf("\n", end) + 1;
    if (lineEnd === 0) return prefix === text || end === 0 ? prefix : prefix.slice(0, end);
    end = lineEnd;
  }
  return prefix.slice(0, end);
}

/** Returns the byte offset of line `targetLine`, which counts from 1. */
async function seekLine(source: TextSource, targetLine: number, signal: AbortSignal): Promise<number> {
  let line = 1;
  let lineStart = 0;
  for (let position = 0; ;) {
    const chunk = source.readBytes(position, MB);
    for (let index = chunk.indexOf(LF); index >= 0 && line < targetLine; index = chunk.indexOf(LF, index + 1)) {
      line++;
      lineStart = position + index + 1;
    }
    position += chunk.length;
    if (line === targetLine && lineStart < position) return lineStart;
    if (chunk.length === 0) {
      const lineCount = lineStart < position ? line : line - 1;
      throw new PilcrowError(
        `offset ${targetLine} is past the end: the file has ${formatCount(lineCount, "line")}, so there is no more to read.`,
      );
    }
    await new Promise(setImmediate);
    signal.throwIfAborted();
  }
}
