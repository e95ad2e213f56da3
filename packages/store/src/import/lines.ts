// Streams the lines of a plain or gzipped JSONL file.
import { type FileHandle, open, stat } from "node:fs/promises";
import { pipeline } from "node:stream";
import { StringDecoder } from "node:string_decoder";
import { constants, createGunzip } from "node:zlib";
import { getErrorMessage, UsageError } from "@pilcrow/core";
import { getErrorCode } from "../failures.ts";

const GZIP_MAGIC = 0x1f8b;
const LINE_FEED = 0x0a;
const CHUNK_BYTES = 512 * 1024;
/** Exceeds the longest possible export line: 32 MB of fully escaped text. */
const MAX_LINE_BYTES = 200 * 1024 * 1024;
const MAX_DEPTH = 200;

/** An error in one line. The import continues with the next line. */
export class InvalidLineError extends Error {}

/** Yields the decompressed content of `file`. `onProgress` receives the fraction of the file that has been read. */
export async function* readChunks(file: string, onProgress?: (fraction: number) => void): AsyncIterable<Buffer> {
  let handle: FileHandle | undefined;
  try {
    const stats = await stat(file);
    if (!stats.isFile()) throw new Error("it is not a file");
    handle = await open(file);
    const { buffer: magic } = await handle.read(Buffer.alloc(2), 0, 2, 0);
    const raw = handle.createReadStream({ start: 0, highWaterMark: CHUNK_BYTES });
    // With Z_SYNC_FLUSH, a truncated file yields its available data, ending in a partial line.
    const createDecompressor = () => createGunzip({ chunkSize: CHUNK_BYTES, finishFlush: constants.Z_SYNC_FLUSH });
    for await (const chunk of magic.readUInt16BE() === GZIP_MAGIC
      ? pipeline(raw, createDecompressor(), () => {})
      : raw) {
      yield chunk;
      onProgress?.(Math.min(1, raw.bytesRead / stats.size));
    }
  } catch (error) {
    throw new UsageError(
      `Cannot read ${file}: ${getErrorCode(error) === "ENOENT" ? "no such file" : getErrorMessage(error)}.`,
    );
  } finally {
    await handle?.close();
  }
}

/** Converts `chunks` to UTF-8 if they start with the byte order mark of UTF-16, which Windows PowerShell's `>` writes. */
async function* convertToUtf8(chunks: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  const decoder = new StringDecoder("utf16le");
  let isUtf16: boolean | undefined;
  for await (const chunk of chunks) {
    isUtf16 ??= chunk[0] === 0xff && chunk[1] === 0xfe;
    yield isUtf16 ? Buffer.from(decoder.write(chunk)) : chunk;
  }
}

/**
 * Yields the lines that each chunk completes. A line longer than `MAX_LINE_BYTES` is `undefined`. Each line is decoded
 * separately, so that one character outside Latin-1 does not make V8 use two-byte strings for the whole chunk.
 */
export async function* splitLines(chunks: AsyncIterable<Buffer>): AsyncIterable<(string | undefined)[]> {
  let lineParts: Buffer[] = [];
  let lineBytes = 0;
  const addPart = (part: Buffer): void => {
    lineBytes += part.length;
    if (lineBytes <= MAX_LINE_BYTES) lineParts.push(part);
  };
  const takeLine = (): string | undefined => {
    const line = lineBytes > MAX_LINE_BYTES ? undefined : Buffer.concat(lineParts).toString();
    [lineParts, lineBytes] = [[], 0];
    return line;
  };
  for await (const chunk of convertToUtf8(chunks)) {
    const lines: (string | undefined)[] = [];
    let start = 0;
    for (let end = chunk.indexOf(LINE_FEED); end >= 0; start = end + 1, end = chunk.indexOf(LINE_FEED, start)) {
      if (start === 0) addPart(chunk.subarray(0, end));
      lines.push(start === 0 ? takeLine() : chunk.toString("utf8", start, end));
    }
    addPart(chunk.subarray(start));
    yield lines;
  }
  yield [takeLine()];
}

export function parseLine(line: string | undefined): Record<string, unknown> | undefined {
  if (line === undefined) throw new InvalidLineError("it is longer than 200 MB");
  const json = line.trim();
  if (!json) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch {
    throw new InvalidLineError("it is not JSON, or was cut short");
  }
  if (typeof value !== "object" || value === null || Array.isArray(value))
    throw new InvalidLineError("it is not a JSON object");
  replaceLoneSurrogates(value as Record<string, unknown>, 0);
  return value as Record<string, unknown>;
}

/** Replaces lone surrogates in place. Other agents leave them when they truncate text, and providers reject them. */
function replaceLoneSurrogates(container: Record<string, unknown>, depth: number): void {
  if (depth > MAX_DEPTH) throw new InvalidLineError(`it is nested more than ${MAX_DEPTH} deep`);
  for (const key of Object.keys(container)) {
    const value = container[key];
    if (typeof value === "object" && value !== null) replaceLoneSurrogates(value as Record<string, unknown>, depth + 1);
    if (typeof value === "string" && !value.isWellFormed()) container[key] = value.toWellFormed();
  }
}
