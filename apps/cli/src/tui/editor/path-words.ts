// Splits a message into words that may be paths, undoing the escaping that terminals apply to a dropped file.
import { fileURLToPath } from "node:url";

const MAX_PATH_CHARS = 1024;
const QUOTED_SEGMENT = /'([^'\n]{0,1024})'|"((?:\\.|[^"\\\n]){0,1024})"|\\(')/g;
/** Only ASCII whitespace ends a word: terminals do not escape the U+202F in the name of a macOS screenshot. */
const WORD = new RegExp(
  String.raw`(?<=^|[\s(])(?<mention>@?)(?:(?<quoted>(?:${QUOTED_SEGMENT.source})+)|(?<bare>(?:\\.|[^ \t\n])+))`,
  "g",
);
/** Some terminals insert an absolute path with no escaping at all. */
const UNESCAPED_IMAGE_PATH = /(?<=^|\s)(?=((?:file:\/|~)?\/[^\n]{1,1024}?\.(?:png|jpe?g|gif|webp))(?![\w/]|\.\w))/gi;
const ABSOLUTE_PATH = /^(?:~?|file:)\//;

export interface PathWord {
  /** Whether the word starts with `@`. */
  isMention: boolean;
  /** The paths that the word may mean, the most likely first. */
  candidates: string[];
}

/** Returns the words of `text` in order. */
export function listPathWords(text: string): PathWord[] {
  const words = Array.from(text.matchAll(WORD), (match) => {
    const { mention, quoted, bare = "" } = match.groups ?? {};
    const spellings = quoted ? [unquoteWord(quoted), quoted.slice(1, -1)] : [bare.replace(/\\(.)/g, "$1"), bare];
    return { index: match.index, isMention: mention === "@", spellings };
  });
  const unescapedPaths = Array.from(text.matchAll(UNESCAPED_IMAGE_PATH), ({ index, 1: name = "" }) => ({
    index,
    isMention: false,
    spellings: [name],
  }));
  return [...words, ...unescapedPaths]
    .sort((a, b) => a.index - b.index)
    .map(({ isMention, spellings }) => ({ isMention, candidates: [...new Set(spellings.flatMap(listCandidates))] }));
}

/** Returns whether `text` consists of absolute paths only, as it does when several files are dropped. */
export const isPathList = (text: string): boolean =>
  listPathWords(text).every(({ candidates: [name = ""] }) => ABSOLUTE_PATH.test(name));

function unquoteWord(word: string): string {
  return word.replace(
    QUOTED_SEGMENT,
    (_, singleQuoted?: string, doubleQuoted?: string, apostrophe = "") =>
      singleQuoted ?? doubleQuoted?.replace(/\\(["\\$`!])/g, "$1") ?? apostrophe,
  );
}

function listCandidates(spelling: string): string[] {
  if (spelling.length > 3 * MAX_PATH_CHARS) return [];
  return [spelling, spelling.replace(/[.,;:!?)]+$/, "")].map(decodeFileUrl);
}

/** Returns `name` unchanged unless it is a valid file URL. File managers put the local host name in one. */
function decodeFileUrl(name: string): string {
  if (!name.startsWith("file:/")) return name;
  try {
    return fileURLToPath(name.replace(/^file:\/\/[^/]*/, "file://"));
  } catch {
    return name;
  }
}
