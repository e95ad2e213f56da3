// The search index for short words, which have too few 5-grams for `bloom-filter.ts`: a Bloom filter of the case-folded
// 4-grams within words, per range of entries, in the `word_filters` table. The hashing is part of the stored format.
import { foldCase } from "./case-fold.ts";

const SYMBOL_BITS = 5;
const SYMBOL_MASK = (1 << SYMBOL_BITS) - 1;
const GRAM_LENGTH = 4;
const GRAM_MASK = (1 << (GRAM_LENGTH * SYMBOL_BITS)) - 1;
/** The symbol of the ASCII characters other than letters and digits. */
const SEPARATOR = 0;
/** A lower value has fewer than four symbols. */
const MIN_COMPLETE_GRAM = 1 << ((GRAM_LENGTH - 1) * SYMBOL_BITS);
const LETTER_COUNT = 26;
const DIGIT_SYMBOL_COUNT = 5;
/** With a byte for each 4-gram, about 2% of the tests of one 4-gram are false positives. */
const HASH_COUNT = 4;
/** The maximum bounds the filter of random data, such as base64. */
const FILTER_BYTES = { min: 8, max: 32 * 1024 };

/** Only letters have a symbol of their own. */
const ASCII_SYMBOLS = Uint8Array.from({ length: 0x80 }, (_, code) => {
  const char = String.fromCharCode(code);
  if (char >= "A" && char <= "Z") return code & SYMBOL_MASK;
  return char >= "0" && char <= "9" ? LETTER_COUNT + 1 + (code % DIGIT_SYMBOL_COUNT) : SEPARATOR;
});
/** One bit for each possible 4-gram. */
const seenGrams = new Int32Array((GRAM_MASK + 1) / 32);

/** Appends the 4-grams of `codes` that `seen` lacks. The tables are parameters, so that V8 loads them only once. */
function addUnseenGrams(grams: number[], codes: Uint16Array, seen: Int32Array, asciiSymbols: Uint8Array): void {
  for (let index = 0, gram = 0, length = codes.length; index < length; index++) {
    const code = codes[index] as number;
    const symbol = code < 0x80 ? (asciiSymbols[code] as number) : 1 + (code % SYMBOL_MASK);
    // A separator resets `gram`. A mask does that without a branch, which would be mispredicted at every word.
    gram = ((gram << SYMBOL_BITS) | symbol) & GRAM_MASK & ((SEPARATOR - symbol) >> 31);
    const seenBits = seen[gram >>> 5] as number;
    if (seenBits & (1 << gram)) continue;
    seen[gram >>> 5] = seenBits | (1 << gram);
    if (gram >= MIN_COMPLETE_GRAM) grams.push(gram);
  }
}

function listDistinctGrams(texts: readonly Uint16Array[]): number[] {
  const grams: number[] = [];
  seenGrams.fill(0);
  for (const codes of texts) addUnseenGrams(grams, codes, seenGrams, ASCII_SYMBOLS);
  return grams;
}

function getBitPosition(gram: number, hashIndex: number, bits: Uint8Array): number {
  const hash = Math.imul(gram * HASH_COUNT + hashIndex, 0x9e3779b1);
  return (Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 1) % (bits.length * 8);
}

/** `texts` are results of `foldCase`. */
export function buildWordFilter(texts: readonly Uint16Array[]): Buffer {
  const grams = listDistinctGrams(texts);
  const bits = Buffer.alloc(Math.min(FILTER_BYTES.max, FILTER_BYTES.min + grams.length));
  for (const gram of grams) {
    for (let hashIndex = 0; hashIndex < HASH_COUNT; hashIndex++) {
      const bit = getBitPosition(gram, hashIndex, bits);
      bits[bit >>> 3] = (bits[bit >>> 3] as number) | (1 << (bit & 7));
    }
  }
  return bits;
}

/** Returns a predicate that is false for a word filter whose texts cannot contain `literal`, unless no filter could exclude it. */
export function createWordTest(literal: string): ((bits: Uint8Array) => boolean) | undefined {
  const grams = listDistinctGrams(foldCase([literal]));
  const hasGram = (bits: Uint8Array, gram: number): boolean => {
    for (let hashIndex = 0; hashIndex < HASH_COUNT; hashIndex++) {
      const bit = getBitPosition(gram, hashIndex, bits);
      if (!((bits[bit >>> 3] ?? 0) & (1 << (bit & 7)))) return false;
    }
    return true;
  };
  return grams.length ? (bits) => grams.every((gram) => hasGram(bits, gram)) : undefined;
}
