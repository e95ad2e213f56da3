// Splits text into the two units that `auto` retains: lines, and blocks of adjacent lines.
import { estimateText, sum } from "@pilcrow/core";
import { extractLineIdentifiers } from "../identifiers.ts";

/** A block ends at the first blank line after `min` lines, or at `max` lines. */
const BLOCK_LINES = { min: 12, max: 40 };
/** A shorter line, such as a closing brace, occurs in unrelated code. */
const MIN_DISTINCTIVE_LENGTH = 12;
const DECLARATION =
  /^\s*(?:(?:export|default|pub(?:\(\w+\))?|async|abstract)\s+)*(?:function|func|fn|def|class|interface|type|struct|enum|trait|public|private|protected|internal|static)\b|^(?:export|const|var|let)\b/;

export interface Line {
  text: string;
  /** The 1-based line number in the file or output, or 0 if it is unknown. */
  number: number;
  tokens: number;
  /** The trimmed text, or "" if that is too short to identify the line. */
  key: string;
  identifiers: string[];
  isDeclaration: boolean;
}

export interface Block {
  lines: Line[];
  tokens: number;
  /** False for the lines of an excerpt that were retained only for their identifiers. */
  isComplete: boolean;
}

function getLineKey(text: string): string {
  const trimmed = text.trim();
  return trimmed.length >= MIN_DISTINCTIVE_LENGTH ? trimmed : "";
}

export const listLineKeys = (text: string): string[] => text.split("\n").map(getLineKey).filter(Boolean);

/** `firstNumber` is the number of the first line, or 0 if it is unknown. */
export function createLines(texts: readonly string[], firstNumber: number): Line[] {
  return texts.map((text, index) => {
    const identifiers = extractLineIdentifiers(text);
    return {
      text,
      number: firstNumber && firstNumber + index,
      tokens: estimateText(text),
      key: getLineKey(text),
      isDeclaration: identifiers.length > 0 && DECLARATION.test(text),
      identifiers,
    };
  });
}

export const createBlock = (lines: Line[], isComplete: boolean): Block => ({
  lines,
  tokens: sum(lines.map(({ tokens }) => tokens)),
  isComplete,
});

export function splitIntoBlocks(text: string, firstNumber: number): Block[] {
  const lines = text.trim() ? createLines(text.trimEnd().split("\n"), firstNumber) : [];
  const blocks: Block[] = [];
  let start = 0;
  for (const [index, line] of lines.entries()) {
    const count = index + 1 - start;
    const isEnd = count >= BLOCK_LINES.max || (count >= BLOCK_LINES.min && line.text.trim() === "");
    if (!isEnd && index < lines.length - 1) continue;
    blocks.push(createBlock(lines.slice(start, index + 1), true));
    start = index + 1;
  }
  return blocks;
}

/** Returns a block for each run of adjacent lines that satisfy `isRetained`, other than runs of blank lines. */
export function filterBlock(block: Block, isRetained: (line: Line) => boolean, isComplete: boolean): Block[] {
  const runs: Line[][] = [[]];
  for (const line of block.lines) {
    if (isRetained(line)) runs.at(-1)?.push(line);
    else if (runs.at(-1)?.length) runs.push([]);
  }
  return runs.filter((run) => run.some(({ text }) => text.trim())).map((run) => createBlock(run, isComplete));
}
