// Colours a unified diff, and highlights the words that differ between removed and added lines.
import type { ChalkInstance } from "chalk";
import { diffWordsWithSpace } from "diff";

const MAX_COMPARED_CHARACTERS = 20_000;
const WORD_DIFF_TIMEOUT_MS = 50;
/** Below this fraction of common text, the lines are unrelated and highlights would be noise. */
const MIN_COMMON_FRACTION = 0.2;

/** `removed` and `added` are lines without their signs. */
function colorizeReplacement(removed: readonly string[], added: readonly string[], chalk: ChalkInstance): string[] {
  const [oldText, newText] = [removed.join("\n"), added.join("\n")];
  const isComparable = oldText && newText && oldText.length + newText.length <= MAX_COMPARED_CHARACTERS;
  const parts = (isComparable && diffWordsWithSpace(oldText, newText, { timeout: WORD_DIFF_TIMEOUT_MS })) || [];
  const commonText = parts.flatMap((part) => (part.added || part.removed ? [] : [part.value.trim()])).join("");
  const hasHighlights = commonText.length > MIN_COMMON_FRACTION * Math.min(oldText.length, newText.length);
  const highlightLines = (side: "added" | "removed"): string[] =>
    parts
      .filter((part) => part[side] || !(part.added || part.removed))
      .map((part) => (part[side] ? chalk.inverse(part.value) : part.value))
      .join("")
      .split("\n");
  return [
    ...(hasHighlights ? highlightLines("removed") : removed).map((line) => chalk.red(`-${line}`)),
    ...(hasHighlights ? highlightLines("added") : added).map((line) => chalk.green(`+${line}`)),
  ];
}

/** Returns the lines of `diff`, which must be free of control sequences, with colours. */
export function colorizeDiff(diff: string, chalk: ChalkInstance): string[] {
  const blocks: string[][] = [];
  let [removed, added]: [string[], string[]] = [[], []];
  let isInHunk = false;
  for (const line of `${diff.replace(/\n$/, "")}\n`.split("\n")) {
    isInHunk = line.startsWith("@@") || (isInHunk && !line.startsWith("diff "));
    if (isInHunk && /^[-+]/.test(line)) {
      (line.startsWith("-") ? removed : added).push(line.slice(1));
      continue;
    }
    // This marker between the two sides of a replacement would separate them.
    if (line.startsWith("\\") && removed.length && !added.length) continue;
    if (removed.length || added.length) blocks.push(colorizeReplacement(removed, added, chalk));
    [removed, added] = [[], []];
    blocks.push([line.startsWith("@@") ? chalk.cyan(line) : isInHunk ? line : chalk.bold(line)]);
  }
  return blocks.flat().slice(0, -1);
}
