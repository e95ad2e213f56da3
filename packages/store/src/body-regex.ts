// Derives a test of an entry's JSON from a regular expression, so that entries that cannot match are not parsed.
import { type AST, RegExpParser } from "@eslint-community/regexpp";

/** The characters that `JSON.stringify` escapes, but for unpaired surrogates. */
const ESCAPED_CHARS = `"\\${String.fromCharCode(...Array(0x20).keys())}`;
/** The derived pattern does not backtrack, and runs without a timeout. This bounds its work at each position. */
const MAX_SEQUENCE_LENGTH = 16;

/** Returns the source of a pattern for `node`, if it matches one character that is never escaped in JSON. */
function getVerbatimSource(node: AST.Element, flags: string): string | undefined {
  const isCharacter = node.type === "Character";
  const isClass = node.type === "CharacterClass" || node.type === "CharacterSet";
  // Only printable ASCII is accepted in a class, which excludes surrogates. `\d` and `\w` match none.
  if (!isCharacter && !(isClass && /^(?:\\[dw]|\[(?!\^)(?:\\[dw.-]|[ -[^-~])+\])$/.test(node.raw))) return undefined;
  if (isCharacter && node.value >= 0xd800) return undefined;
  const source = isCharacter ? `\\u${node.value.toString(16).padStart(4, "0")}` : node.raw;
  return new RegExp(source, flags).test(ESCAPED_CHARS) ? undefined : source;
}

/** Returns the longest sequence of adjacent characters and classes that occurs verbatim in the JSON of every match. */
function findLongestSequence({ elements }: AST.Alternative, flags: string): string[] {
  let sequence: string[] = [];
  let longest: string[] = [];
  for (const node of elements) {
    const { element, min, max } = node.type === "Quantifier" ? node : { element: node, min: 1, max: 1 };
    const source = getVerbatimSource(element, flags);
    if (source) sequence = sequence.concat(Array(Math.min(min, MAX_SEQUENCE_LENGTH)).fill(source));
    if (sequence.length > longest.length) longest = sequence;
    if (!source || min !== max || min > MAX_SEQUENCE_LENGTH) sequence = [];
  }
  return longest.slice(0, MAX_SEQUENCE_LENGTH);
}

/** Returns a pattern that matches the JSON of each string that the argument matches, unless it would match any JSON. */
export function createBodyRegex({ source, unicode, flags }: RegExp): RegExp | undefined {
  const { alternatives } = new RegExpParser().parsePattern(source, 0, source.length, { unicode });
  const sequences = alternatives.map((alternative) => findLongestSequence(alternative, flags).join(""));
  return sequences.includes("") ? undefined : new RegExp(sequences.join("|"), flags);
}
