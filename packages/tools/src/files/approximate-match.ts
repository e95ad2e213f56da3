// Matches an `oldText` that differs from the file only in whitespace or typography.
import { diffArrays } from "diff";
import { createIndentConverter, type IndentPair } from "./indentation.ts";
import { isLineEnd, normalizeTypography, type Token, tokenizeText } from "./tokens.ts";

const DIFF_TIMEOUT_MS = 2000;

export interface ApproximateMatch {
  /** The index of `oldText` in the file's text. */
  index: number;
  /** The matched text from the file. */
  oldText: string;
  /** The replacement. Unchanged tokens keep the whitespace and typography of the file. */
  newText: string;
}

/** A token of the model's `oldText`, with the token of the file that it matches. */
interface MatchedToken extends Token {
  fileToken: Token;
}

/** Returns up to `maxCount` matches of `oldText` in `fileText`. All three texts must end their lines with LF. */
export function findApproximateMatches(
  fileText: string,
  oldText: string,
  newText: string,
  maxCount: number,
): ApproximateMatch[] {
  const oldTokens = tokenizeText(oldText);
  if (oldTokens.every(isLineEnd)) return [];
  const fileTokens = tokenizeText(fileText);
  const fileKeys = fileTokens.map(getComparisonKey);
  const [firstKey = "", ...innerKeys] = oldTokens.slice(0, -1).map(getComparisonKey);
  const matches: ApproximateMatch[] = [];
  for (let start = 0; start + oldTokens.length <= fileTokens.length && matches.length < maxCount; start++) {
    if (fileKeys[start] !== firstKey && fileKeys[start] !== ` ${firstKey}`) continue;
    if (!innerKeys.every((key, offset) => key === fileKeys[start + offset + 1])) continue;
    const match = buildMatch(oldTokens, fileTokens.slice(start, start + oldTokens.length), newText);
    if (match) matches.push(match);
  }
  return matches;
}

/** Whitespace is ignored at either end of a line. Between tokens, only its presence counts. */
function getComparisonKey(token: Token): string {
  const isSeparated = token.whitespace !== "" && !token.isLineStart && !isLineEnd(token);
  return (isSeparated ? " " : "") + normalizeTypography(token.text);
}

/** `fileTokens` has one element for each of `oldTokens`, the last being the token that follows the match. */
function buildMatch(oldTokens: Token[], fileTokens: Token[], newText: string): ApproximateMatch | undefined {
  const tokens = oldTokens.map((token, index): MatchedToken => {
    const fileToken = fileTokens[index] as Token;
    const isLast = index === oldTokens.length - 1;
    // At either end of `oldText`, the file's whitespace is part of the match only if `oldText` has some.
    const isExcluded = (index === 0 || isLast) && token.whitespace === "";
    const whitespace = isExcluded ? "" : fileToken.whitespace;
    const start = fileToken.index + fileToken.whitespace.length - whitespace.length;
    return { ...token, fileToken: { ...fileToken, index: start, whitespace, text: isLast ? "" : fileToken.text } };
  });
  const lineIndents = tokens.flatMap((token, index): IndentPair[] => {
    const fileToken = fileTokens[index] as Token;
    return fileToken.isLineStart && !isLineEnd(token) ? [[token.whitespace, fileToken.whitespace]] : [];
  });
  // `oldText` may start inside the indentation of its first line, so the conversion is retried without that line.
  const hasFirstLine = fileTokens[0]?.isLineStart && !isLineEnd(fileTokens[0]);
  const convertIndent =
    createIndentConverter(lineIndents) ?? (hasFirstLine ? createIndentConverter(lineIndents.slice(1)) : undefined);
  if (!convertIndent) return undefined;
  const isSingleUnindentedLine = lineIndents.length === 1 && hasFirstLine && oldTokens[0]?.whitespace === "";
  return {
    index: tokens[0]?.fileToken.index ?? 0,
    oldText: joinTokens(tokens.map(({ fileToken }) => fileToken)),
    newText: mergeLines(tokens, tokenizeText(newText), isSingleUnindentedLine ? (indent) => indent : convertIndent),
  };
}

const joinTokens = (tokens: readonly Token[]): string =>
  tokens.map(({ whitespace, text }) => whitespace + text).join("");

function splitLines<Item extends Token>(tokens: readonly Item[]): Item[][] {
  const lines: Item[][] = [];
  for (const token of tokens) {
    if (token.isLineStart) lines.push([]);
    lines.at(-1)?.push(token);
  }
  return lines;
}

/** Takes each unchanged line from the file, and merges each run of changed lines token by token. */
function mergeLines(oldTokens: MatchedToken[], newTokens: Token[], convertIndent: (indent: string) => string): string {
  const [oldLines, newLines] = [splitLines(oldTokens), splitLines(newTokens)];
  let merged = "";
  let removedTokens: MatchedToken[] = [];
  let addedTokens: Token[] = [];
  // The first line continues the file's text before the match, including any indentation that `oldText` omits.
  const getWhitespace = (token: Token): string =>
    token.isLineStart && !isLineEnd(token) && (token.index > 0 || oldTokens[0]?.whitespace !== "")
      ? convertIndent(token.whitespace)
      : token.whitespace;
  for (const { added, removed, count } of diffArrays(oldLines.map(joinTokens), newLines.map(joinTokens))) {
    const oldRun = added ? [] : oldLines.splice(0, count).flat();
    const newRun = removed ? [] : newLines.splice(0, count).flat();
    if (removed) removedTokens = oldRun;
    else if (added) addedTokens = newRun;
    else {
      merged += mergeTokens(removedTokens.splice(0), addedTokens.splice(0), getWhitespace);
      merged += joinTokens(oldRun.map(({ fileToken }) => fileToken));
    }
  }
  return merged + mergeTokens(removedTokens, addedTokens, getWhitespace);
}

/** Returns the text of `newTokens`, in which each token that also occurs in `oldTokens` is spelled as in the file. */
function mergeTokens(oldTokens: MatchedToken[], newTokens: Token[], getWhitespace: (token: Token) => string): string {
  const getTexts = (tokens: Token[]): string[] => tokens.map(({ text }) => text);
  const oldTokenByIndex = new Map<number, MatchedToken | undefined>();
  let [oldIndex, newIndex] = [0, 0];
  // If the diff times out, every token counts as changed.
  const changes = diffArrays(getTexts(oldTokens), getTexts(newTokens), { timeout: DIFF_TIMEOUT_MS }) ?? [];
  for (const { added, removed, count } of changes) {
    if (!added && !removed)
      for (let offset = 0; offset < count; offset++)
        oldTokenByIndex.set(newIndex + offset, oldTokens[oldIndex + offset]);
    if (!added) oldIndex += count;
    if (!removed) newIndex += count;
  }
  return newTokens
    .map((token, index) => {
      const oldToken = oldTokenByIndex.get(index);
      const hasSameWhitespace = oldToken?.whitespace === token.whitespace && oldToken.isLineStart === token.isLineStart;
      const whitespace = hasSameWhitespace ? oldToken.fileToken.whitespace : getWhitespace(token);
      return whitespace + (oldToken?.fileToken.text ?? token.text);
    })
    .join("");
}
