import { getByteLength } from "@pilcrow/core";

/** A line of tool output, with the `offset` that starts a page at it. */
export interface PageLine {
  offset: number;
  text: string;
}

/** Returns the `lines` that fit in `bytes`, and the offset of the next page. Consumes `lines` lazily. */
export function formatPage(lines: Iterable<PageLine>, maxBytes: number, limit = Infinity): string {
  const shown: string[] = [];
  let remainingBytes = maxBytes;
  for (const { offset, text } of lines) {
    remainingBytes -= getByteLength(text) + 1;
    if (shown.length >= limit || (remainingBytes < 0 && shown.length)) {
      return [...shown, `[More: repeat the call with offset: ${offset}]`].join("\n");
    }
    shown.push(text);
  }
  return shown.join("\n");
}
