import { fstatSync } from "node:fs";
import { decodeText, getBomEncoding, MAX_STORED_BYTES, UsageError } from "@pilcrow/core";

export interface PipedInput {
  /** Settles on the first byte, or at the end if there is none. */
  started: Promise<void>;
  /** Settles at EOF, and rejects if stdin cannot be read. */
  ended: Promise<void>;
  /** Waits for EOF and returns all of the text. */
  readAll(): Promise<string>;
  /** Returns the text that has arrived since the previous call, without waiting. */
  takeText(): string;
  hasPendingBytes(): boolean;
}

/** Starts to read stdin, unless it is a terminal or /dev/null. */
export function openPipedInput(): PipedInput | undefined {
  if (fstatSync(0).isCharacterDevice()) return undefined;
  const { promise: started, resolve: resolveStarted } = Promise.withResolvers<void>();
  const chunks: Buffer[] = [];
  let decoder: InstanceType<typeof TextDecoder> | undefined;

  async function collectChunks(): Promise<void> {
    let byteCount = 0;
    for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
      resolveStarted();
      byteCount += chunk.length;
      if (byteCount > MAX_STORED_BYTES) throw new UsageError("stdin: larger than the limit of 32 MB");
      chunks.push(chunk);
    }
  }

  function takeText(): string {
    if (chunks.length === 0) return "";
    const bytes = Buffer.concat(chunks.splice(0));
    decoder ??= new TextDecoder(getBomEncoding(bytes));
    const text = decoder.decode(bytes, { stream: true });
    if (text.includes("\0")) throw new UsageError("stdin: binary data was skipped.");
    return text;
  }

  const ended = collectChunks();
  ended.then(resolveStarted, () => resolveStarted());
  return {
    started,
    ended,
    takeText,
    hasPendingBytes: () => chunks.length > 0,
    readAll: () => ended.then(() => decodeText(Buffer.concat(chunks), "stdin")),
  };
}
