// The search index: one Bloom filter of case-folded 5-grams per range of entries, in the `sieves` table. A search skips
// the ranges whose filter excludes the query. The hash function is part of the stored format.
import { foldCase } from "./case-fold.ts";

const GRAM_LENGTH = 5;
/** A filter is written once this many unindexed characters have accumulated. */
export const BLOOM_FILTER_CHARS = 256 * 1024;
const CHARS_PER_BYTE = 16;
const MIN_BYTES = 64;
/** After five shifts, a character is outside the 30 bits of `GRAM_MASK`. */
const SHIFT = 6;
const GRAM_MASK = (1 << (GRAM_LENGTH * SHIFT)) - 1;

const rollHash = (gram: number, code: number): number => ((gram << SHIFT) ^ code) & GRAM_MASK;

/** Hashes `gram` to a position in a filter of `scale` × 2³¹ bits. */
const getBitPosition = (gram: number, scale: number): number =>
  ((Math.imul(gram ^ (gram >>> 15), 0x9e3779b1) >>> 1) * scale) | 0;

const getScale = (bits: Uint8Array): number => (bits.length * 8) / 2 ** 31;

function addCodeUnits(bits: Uint8Array, codes: Uint16Array): void {
  const scale = getScale(bits);
  for (let index = 0, gram = 0, length = codes.length; index < length; index++) {
    gram = rollHash(gram, codes[index] as number);
    const bit = getBitPosition(gram, scale);
    bits[bit >>> 3] = (bits[bit >>> 3] as number) | (1 << (bit & 7));
  }
}

/** `texts` are results of `foldCase`. */
export function buildBloomFilter(texts: readonly Uint16Array[]): Buffer {
  const charCount = texts.reduce((total, text) => total + text.length, 0);
  const bits = Buffer.alloc(MIN_BYTES + Math.floor(charCount / CHARS_PER_BYTE));
  for (const text of texts) addCodeUnits(bits, text);
  return bits;
}

/** Returns a predicate that is false for a filter whose texts cannot contain `literal`, unless no filter could exclude it. */
export function createMembershipTest(literal: string): ((bits: Uint8Array) => boolean) | undefined {
  const grams: number[] = [];
  const [codes = []] = foldCase([literal]);
  let gram = 0;
  for (const [index, code] of codes.entries()) {
    gram = rollHash(gram, code);
    if (index >= GRAM_LENGTH - 1) grams.push(gram);
  }
  if (grams.length === 0) return undefined;
  return (bits) =>
    grams.every((gram) => {
      const bit = getBitPosition(gram, getScale(bits));
      return (bits[bit >>> 3] ?? 0) & (1 << (bit & 7));
    });
}
