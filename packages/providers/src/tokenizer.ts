import type { Tiktoken } from "tiktoken";

/** Encoding time is quadratic in the length of a run of one character, so text is encoded in chunks. */
const CHUNK_CHARS = 1000;
/** A longer text is sampled at even intervals. */
const MAX_CHUNK_COUNT = 100;

let encoding: Promise<Tiktoken> | undefined;

/** Returns the o200k_base token count of `text`. The first call loads tiktoken, which takes about 170 ms and 80 MB. */
export async function countTokens(text: string): Promise<number> {
  encoding ??= import("tiktoken").then(({ get_encoding }) => get_encoding("o200k_base"));
  const tokenizer = await encoding;
  const stride = Math.max(CHUNK_CHARS, Math.ceil(text.length / MAX_CHUNK_COUNT));
  let tokenCount = 0;
  for (let start = 0; start < text.length; start += stride) {
    const chunk = text.slice(start, start + CHUNK_CHARS).toWellFormed();
    tokenCount += (tokenizer.encode_ordinary(chunk).length * Math.min(stride, text.length - start)) / chunk.length;
  }
  return Math.ceil(tokenCount);
}
