// Completes the slash command or @path before the cursor.
import fuzzysort from "fuzzysort";
import type { Option } from "../dialogs/list.ts";
import type { TextBuffer } from "./buffer.ts";

const MAX_PATH_SUGGESTIONS = 50;

export interface CompletionSources {
  listCommands(): { name: string; description: string }[];
  /** Returns the paths loaded so far that could complete `typed`. Directory paths end in a slash. */
  listPaths(query: string): readonly string[];
}

export interface Completion {
  kind: "command" | "path";
  /** The start index of the text that an option's value replaces. */
  startIndex: number;
  options: Option<string>[];
}

export function findCompletion({ text, cursor }: TextBuffer, sources: CompletionSources): Completion | undefined {
  const textBeforeCursor = text.slice(0, cursor);
  const command = /^\/([^\s/]*)$/.exec(textBeforeCursor)?.[1]?.toLowerCase();
  if (command !== undefined) {
    const getRank = (name: string): number => (name === command ? 0 : name.startsWith(command) ? 1 : 2);
    const options = sources
      .listCommands()
      .filter(({ name }) => name.toLowerCase().includes(command))
      .sort((a, b) => getRank(a.name) - getRank(b.name))
      .map(({ name, description }) => ({ value: `/${name} `, label: `/${name}`, detail: description }));
    return options.length ? { kind: "command", startIndex: 0, options } : undefined;
  }
  const mention = /(?<=^|\s)@(?:"([^"\n]*)|([^\s"]*))$/.exec(textBeforeCursor);
  if (!mention) return undefined;
  const query = mention[1] ?? mention[2] ?? "";
  const paths = sources.listPaths(query);
  const matchingPaths = query
    ? fuzzysort.go(query, paths, { limit: MAX_PATH_SUGGESTIONS, threshold: 0.3 }).map(({ target }) => target)
    : paths.slice(0, MAX_PATH_SUGGESTIONS);
  const options = matchingPaths.map((path) => ({ value: formatMention(path), label: path }));
  return options.length ? { kind: "path", startIndex: mention.index, options } : undefined;
}

/** Formats `path` as an @mention. A directory gets no closing quote or space, so that completion can continue. */
export function formatMention(path: string): string {
  const quote = /\s/.test(path) ? '"' : "";
  return path.endsWith("/") ? `@${quote}${path}` : `@${quote}${path}${quote} `;
}
