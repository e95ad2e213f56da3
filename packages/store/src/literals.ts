import { RegExpParser } from "@eslint-community/regexpp";

/** Returns the longest literal in each alternative of the pattern. Every match contains at least one of them. */
export function extractRequiredLiterals({ source, unicode }: RegExp): string[] {
  const { alternatives } = new RegExpParser().parsePattern(source, 0, source.length, { unicode });
  return alternatives.map(({ elements }) => {
    let literal = "";
    let longest = "";
    for (const element of elements) {
      literal = element.type === "Character" ? literal + String.fromCodePoint(element.value) : "";
      if (literal.length > longest.length) longest = literal;
    }
    return longest;
  });
}
