import { RecentKeySet } from "./recent.ts";
import type { FakeUsage } from "./script.ts";
import { type Block, countBlockTokens, hashPrefix } from "./transcript.ts";

const LOOKBACK_BLOCKS = 20;

/**
 * Returns a function that computes a request's cache usage. An `explicit` cache, like Anthropic's, writes only at
 * breakpoints and searches `LOOKBACK_BLOCKS` blocks before each. An implicit cache stores every prefix.
 */
export function createPrefixCache(explicit: boolean): (blocks: readonly Block[]) => FakeUsage {
  const cached = new RecentKeySet();
  return (blocks) => {
    let key = "";
    let tokens = 0;
    const prefixes = blocks.map((block, index) => {
      key = hashPrefix(key, block);
      tokens += countBlockTokens(block);
      return { key, tokens, index, written: !explicit || block.breakpoint };
    });
    const written = prefixes.filter((prefix) => prefix.written);
    const isWithinLookback = (index: number): boolean =>
      written.some((end) => end.index >= index && end.index - index < LOOKBACK_BLOCKS);
    const cacheRead = prefixes.findLast(({ key, index }) => cached.has(key) && isWithinLookback(index))?.tokens ?? 0;
    const cacheWrite = explicit ? (written.at(-1)?.tokens ?? 0) - cacheRead : 0;
    for (const prefix of written) cached.add(prefix.key);
    return { input: tokens - cacheRead - cacheWrite, cacheRead, cacheWrite };
  };
}
