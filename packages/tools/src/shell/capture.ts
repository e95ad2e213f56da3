import { StringDecoder } from "node:string_decoder";
import { MAX_STORED_BYTES } from "@pilcrow/core";

const HALF_LIMIT_BYTES = MAX_STORED_BYTES / 2;
const THROTTLE_INTERVAL_MS = 100;
/** The maximum output passed to `onOutput` per interval. */
const MAX_BYTES_PER_INTERVAL = 128 * 1024;

export interface OutputCapture {
  add(bytes: Buffer): void;
  end(): string;
}

/** Collects a command's output in bounded memory. Beyond `MAX_STORED_BYTES`, only the head and tail are retained. */
export function createOutputCapture(onOutput: (text: string) => void): OutputCapture {
  const reportOutput = throttleOutput(onOutput);
  const headChunks: Buffer[] = [];
  /** A ring buffer of the most recent output after the head. */
  let tailBuffer: Buffer | undefined;
  let totalBytes = 0;

  return {
    add(bytes) {
      reportOutput(bytes);
      let copiedBytes = Math.max(0, Math.min(bytes.length, HALF_LIMIT_BYTES - totalBytes));
      if (copiedBytes) headChunks.push(Buffer.from(bytes.subarray(0, copiedBytes)));
      while (copiedBytes < bytes.length) {
        tailBuffer ??= Buffer.allocUnsafe(HALF_LIMIT_BYTES);
        copiedBytes += bytes.copy(tailBuffer, (totalBytes + copiedBytes) % HALF_LIMIT_BYTES, copiedBytes);
      }
      totalBytes += bytes.length;
    },
    end() {
      if (!tailBuffer || totalBytes <= MAX_STORED_BYTES)
        return Buffer.concat(tailBuffer ? [...headChunks, tailBuffer] : headChunks, totalBytes).toString();
      const tail = Buffer.concat([
        tailBuffer.subarray(totalBytes % HALF_LIMIT_BYTES),
        tailBuffer.subarray(0, totalBytes % HALF_LIMIT_BYTES),
      ]);
      // Drop the partial UTF-8 sequences at the end of the head and the start of the tail.
      const head = new StringDecoder().write(Buffer.concat(headChunks));
      const tailStart = tail.subarray(0, 4).findIndex((byte) => (byte & 0xc0) !== 0x80);
      const omissionNotice = `[… ${totalBytes - MAX_STORED_BYTES} bytes of output were dropped here]`;
      return `${head}\n${omissionNotice}\n${tail.toString("utf8", Math.max(0, tailStart))}`;
    },
  };
}

function throttleOutput(onOutput: (text: string) => void): (bytes: Buffer) => void {
  const decoder = new StringDecoder();
  let intervalEnd = 0;
  let remainingBytes = 0;
  let isSkipping = false;
  return (bytes) => {
    const now = performance.now();
    if (now >= intervalEnd) [intervalEnd, remainingBytes] = [now + THROTTLE_INTERVAL_MS, MAX_BYTES_PER_INTERVAL];
    if (remainingBytes > 0) onOutput(decoder.write(bytes));
    else if (!isSkipping) onOutput("\n[…]\n");
    isSkipping = remainingBytes <= 0;
    remainingBytes -= bytes.length;
  };
}
