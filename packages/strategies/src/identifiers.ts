// Extracts the names that a model cannot reproduce without seeing them: words in camelCase or snake_case.

/** Shorter names are mostly easy to guess. */
const MIN_IDENTIFIER_LENGTH = 8;
/** A longer line is minified code or data. */
const MAX_SCANNED_LINE_LENGTH = 2000;
const TOKEN = /[\w@~./-]{8,}/g;
const COMPOUND_WORD = /^(?!\d).*?(?:[a-z][A-Z]|[A-Za-z\d]_[A-Za-z\d])/;

/** Returns the distinct identifiers in `line`, excluding the components of paths. */
export function extractLineIdentifiers(line: string): string[] {
  const identifiers: string[] = [];
  for (const token of line.slice(0, MAX_SCANNED_LINE_LENGTH).match(TOKEN) ?? []) {
    if (token.includes("/")) continue;
    for (const word of token.split(/\W+/)) {
      const isIdentifier = word.length >= MIN_IDENTIFIER_LENGTH && COMPOUND_WORD.test(word);
      if (isIdentifier && !identifiers.includes(word)) identifiers.push(word);
    }
  }
  return identifiers;
}

export const extractIdentifiers = (text: string): Set<string> =>
  new Set(text.split("\n").flatMap(extractLineIdentifiers));
