import { closeSync, openSync, readSync } from "node:fs";

export const LF = 0x0a;
const HEADER_BYTES = 8192;

/** `end` is exclusive. */
export interface ByteRange {
  start: number;
  end: number;
}

/** Reads up to `length` bytes from `position`; fewer only at the end of the file. */
export function readBytesAt(fd: number, position: number, length: number): Buffer {
  const buffer = Buffer.allocUnsafe(length);
  let bytesRead = 0;
  while (bytesRead < length) {
    const count = readSync(fd, buffer, bytesRead, length - bytesRead, position + bytesRead);
    if (count === 0) break;
    bytesRead += count;
  }
  return buffer.subarray(0, bytesRead);
}

/** Returns the first `HEADER_BYTES` bytes of `path`, for detecting the file type. */
export function readFileHeader(path: string): Buffer {
  const fd = openSync(path, "r");
  try {
    return readBytesAt(fd, 0, HEADER_BYTES);
  } finally {
    closeSync(fd);
  }
}

export const isBinary = (bytes: Buffer): boolean => bytes.subarray(0, HEADER_BYTES).includes(0);

export function countLineBreaks(text: Buffer | string): number {
  const findLineBreak = (startIndex: number): number =>
    typeof text === "string" ? text.indexOf("\n", startIndex) : text.indexOf(LF, startIndex);
  let count = 0;
  for (let index = findLineBreak(0); index >= 0; index = findLineBreak(index + 1)) count++;
  return count;
}
