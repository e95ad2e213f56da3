// Operations on content that is held as a list of buffers, so that a large file is not copied to be changed.
import { MB } from "../limits.ts";

export type Chunks = readonly Buffer[];

export const getTotalLength = (chunks: Chunks): number => chunks.reduce((sum, { length }) => sum + length, 0);

/** Returns the bytes from offset `start` to offset `end`, without copying them. */
export function sliceChunks(chunks: Chunks, start: number, end = Infinity): Buffer[] {
  let offset = 0;
  return chunks.flatMap((chunk) => {
    const slice = chunk.subarray(Math.max(0, start - offset), Math.max(0, end - offset));
    offset += chunk.length;
    return slice.length > 0 ? [slice] : [];
  });
}

/** Yields the same bytes, with each run of small chunks joined into blocks of about 1 MB. */
export function* iterateBlocks(chunks: Chunks): Generator<Buffer> {
  let run: Buffer[] = [];
  let runLength = 0;
  for (const chunk of chunks) {
    if (runLength > 0 && runLength + chunk.length > MB) {
      yield Buffer.concat(run);
      [run, runLength] = [[], 0];
    }
    if (chunk.length > MB) yield chunk;
    else {
      run.push(chunk);
      runLength += chunk.length;
    }
  }
  if (runLength > 0) yield Buffer.concat(run);
}

export function equalsBuffer(chunks: Chunks, bytes: Buffer): boolean {
  let offset = 0;
  const isNextSlice = (chunk: Buffer): boolean => {
    offset += chunk.length;
    return chunk.equals(bytes.subarray(offset - chunk.length, offset));
  };
  return getTotalLength(chunks) === bytes.length && chunks.every(isNextSlice);
}

/** Counts the occurrences of the ASCII `text`, including those that span chunks. */
export function countOccurrences(chunks: Chunks, text: string): number {
  const overlapLength = text.length - 1;
  let count = 0;
  let tail = Buffer.alloc(0);
  for (const block of iterateBlocks(chunks)) {
    for (const bytes of [Buffer.concat([tail, block.subarray(0, overlapLength)]), block])
      for (let index = bytes.indexOf(text); index >= 0; index = bytes.indexOf(text, index + 1)) count++;
    tail = Buffer.concat([tail, block.subarray(-overlapLength)]).subarray(-overlapLength);
  }
  return count;
}
