// Lets SQLite discard entries that cannot match a search, before their JSON is copied and parsed.

/** JSON escapes none of these characters, and `getEntryText` joins fields with other characters. */
const WORD = /[\p{L}\p{N}_]+/gu;
/** The words that `getEntryText` adds to an entry's own: array indexes, and those of "[end of thinking]". */
const GENERATED_WORD = /^(?:\d+|e|n|d|en|nd|end|o|f|of)$/i;
/** LIKE folds only ASCII letters, and "k" and "s" also match the Kelvin sign and the long s. */
const UNICODE_FOLDED = /[kKsS]|(?![a-zA-Z])\p{Cased}/gu;
const MAX_PATTERN_COUNT = 8;

/** Returns LIKE patterns, one of which the JSON of an entry matches if its text contains one of `literals` in any case. */
export function createBodyPatterns(literals: readonly string[]): string[] | undefined {
  const patterns = literals.flatMap((literal) => {
    const words = (literal.match(WORD) ?? []).filter((word) => !GENERATED_WORD.test(word));
    const [longestWord] = words.sort((a, b) => b.length - a.length);
    return longestWord ? `%${longestWord.replace(UNICODE_FOLDED, "_")}%` : [];
  });
  return patterns.length === literals.length && patterns.length <= MAX_PATTERN_COUNT ? patterns : undefined;
}
