// Splits text into tokens that compare equal when they differ only in whitespace or typography.

/** A word, a newline or one other character, with the horizontal whitespace before it. */
export interface Token {
  /** The index of `whitespace` in the text. */
  index: number;
  whitespace: string;
  /** Empty in the last token, which holds the whitespace at the end of the text. */
  text: string;
  isLineStart: boolean;
}

/** Scripts that are written without spaces yield one token per character. U+FEFF is a BOM, and not whitespace. */
const TOKEN =
  /([\t\p{Zs}\u200b]*)([[\p{L}\p{N}\p{M}_]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]]+|\.\.\.|\n|.\p{M}*|$)/gsv;

export function tokenizeText(source: string): Token[] {
  const tokens: Token[] = [];
  for (const { 1: whitespace = "", 2: text = "", index } of source.matchAll(TOKEN)) {
    const previousText = tokens.at(-1)?.text ?? "\n";
    tokens.push({ index, whitespace, text, isLineStart: previousText === "\n" || previousText === "\ufeff" });
    if (text === "") break;
  }
  return tokens;
}

export const isLineEnd = ({ text }: Token): boolean => text === "\n" || text === "";

/** Returns `text` in NFC, with ASCII quotes, dashes and ellipses. */
export function normalizeTypography(text: string): string {
  if (!/[^\n -~]/.test(text)) return text;
  return text
    .normalize("NFC")
    .replace(/[‘’‚‛′]/g, "'")
    .replace(/[“”„‟″]/g, '"')
    .replace(/[\u2010-\u2015\u2212]/g, "-")
    .replace("…", "...");
}
