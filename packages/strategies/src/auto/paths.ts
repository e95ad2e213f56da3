// Models spell one file in several ways: absolute, from the project root, or from a directory that they changed to.
import { getFileName } from "../file-results.ts";

const PATH_TOKEN = /([\w+-]+(?:[./]+[\w+-]+)+|[\w+-]+)(?:(?::|\(|", line )(\d+))?/g;

const normalizePath = (path: string): string => `/${path.replace(/^(?:(?:\.\.?|~)?\/)+/, "")}`;

export interface PathMention {
  path: string;
  /** The line number that follows the path, as in a stack trace or a compiler's diagnostic. */
  lineNumber?: number;
}

/** The words of a text that could be file paths. */
export class PathMentionIndex {
  readonly #mentionsByName: Map<string, PathMention[]>;

  constructor(text: string) {
    const mentions = text.matchAll(PATH_TOKEN).map(([, path = "", digits]) => ({
      path: normalizePath(path),
      lineNumber: digits ? Number(digits) : undefined,
    }));
    this.#mentionsByName = Map.groupBy(mentions, ({ path }) => getFileName(path));
  }

  /** Returns the mentions of `path`. Two paths match if either ends in the other. */
  find(path: string): PathMention[] {
    const target = normalizePath(path);
    const mentions = this.#mentionsByName.get(getFileName(path)) ?? [];
    return mentions.filter((mention) => mention.path.endsWith(target) || target.endsWith(mention.path));
  }
}
