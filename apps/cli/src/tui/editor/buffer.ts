// An immutable text buffer with a cursor, and the readline key bindings that edit it.
import type { Key } from "../keys.ts";

export interface TextBuffer {
  text: string;
  cursor: number;
  /** The text removed by the last kill command, which ctrl+y inserts. */
  killedText?: string;
}

type Motion = (buffer: TextBuffer) => number;

export const graphemeSegmenter: Intl.Segmenter = new Intl.Segmenter();
/** Matches the placeholder of a long paste, which cursor movement and deletion treat as one character. */
export const PASTE_PLACEHOLDER = /\[paste #\d+: \d+ \w+\]/g;

export const createBuffer = (text: string): TextBuffer => ({ text, cursor: text.length });

function getCharacterRange(text: string, index: number): [from: number, to: number] {
  const placeholder = text
    .matchAll(PASTE_PLACEHOLDER)
    .find((match) => match.index <= index && index < match.index + match[0].length);
  if (placeholder) return [placeholder.index, placeholder.index + placeholder[0].length];
  const grapheme = graphemeSegmenter.segment(text).containing(index);
  return grapheme ? [grapheme.index, grapheme.index + grapheme.segment.length] : [0, text.length];
}

const findPreviousCharacter: Motion = ({ text, cursor }) => getCharacterRange(text, cursor - 1)[0];
const findNextCharacter: Motion = ({ text, cursor }) => getCharacterRange(text, cursor)[1];
const findLineStart: Motion = ({ text, cursor }) => text.slice(0, cursor).lastIndexOf("\n") + 1;
const findLineEnd: Motion = ({ text, cursor }) => `${text}\n`.indexOf("\n", cursor);

/** Returns a motion that repeats `step` over non-word characters, and then over characters that match `word`. */
function createWordMotion(step: Motion, wordPattern: RegExp): Motion {
  return ({ text, cursor }) => {
    let inWord = false;
    for (let index = cursor; ;) {
      const next = step({ text, cursor: index });
      const isWord = wordPattern.test(text.slice(Math.min(index, next), Math.max(index, next)));
      if (next === index || (inWord && !isWord)) return index;
      inWord = isWord;
      index = next;
    }
  };
}

const findPreviousWord = createWordMotion(findPreviousCharacter, /[\p{L}\p{N}_]/u);
const findNextWord = createWordMotion(findNextCharacter, /[\p{L}\p{N}_]/u);
const createFallbackMotion =
  (first: Motion, second: Motion): Motion =>
  (buffer) =>
    first(buffer) === buffer.cursor ? second(buffer) : first(buffer);

const MOVE_BINDINGS: Record<string, Motion> = {
  left: findPreviousCharacter,
  "ctrl+b": findPreviousCharacter,
  right: findNextCharacter,
  "ctrl+f": findNextCharacter,
  home: findLineStart,
  "ctrl+a": findLineStart,
  end: findLineEnd,
  "ctrl+e": findLineEnd,
  "alt+b": findPreviousWord,
  "alt+left": findPreviousWord,
  "ctrl+left": findPreviousWord,
  "alt+f": findNextWord,
  "alt+right": findNextWord,
  "ctrl+right": findNextWord,
};
const DELETE_BINDINGS: Record<string, Motion> = {
  backspace: findPreviousCharacter,
  "shift+backspace": findPreviousCharacter,
  "ctrl+h": findPreviousCharacter,
  delete: findNextCharacter,
  "ctrl+d": findNextCharacter,
};
const KILL_BINDINGS: Record<string, Motion> = {
  "ctrl+w": createWordMotion(findPreviousCharacter, /\S/),
  "alt+backspace": findPreviousWord,
  "ctrl+backspace": findPreviousWord,
  "alt+d": findNextWord,
  "alt+delete": findNextWord,
  "ctrl+u": createFallbackMotion(findLineStart, findPreviousCharacter),
  "ctrl+k": createFallbackMotion(findLineEnd, findNextCharacter),
};

/** Replaces the text between the cursor and `other` with `added`. */
export function replaceRange(buffer: TextBuffer, boundaryIndex: number, insertedText: string): TextBuffer {
  const [from, to] = [Math.min(buffer.cursor, boundaryIndex), Math.max(buffer.cursor, boundaryIndex)];
  return {
    ...buffer,
    text: buffer.text.slice(0, from) + insertedText + buffer.text.slice(to),
    cursor: from + insertedText.length,
  };
}

export const insertText = (buffer: TextBuffer, insertedText: string): TextBuffer =>
  replaceRange(buffer, buffer.cursor, insertedText);

/** Returns the buffer after applying a key, or the same `buffer` if the key has no binding. */
export function applyKey(buffer: TextBuffer, { name, text }: Key): TextBuffer {
  if (text !== undefined) return insertText(buffer, text);
  if (name === "ctrl+y") return insertText(buffer, buffer.killedText ?? "");
  if (MOVE_BINDINGS[name]) return { ...buffer, cursor: MOVE_BINDINGS[name](buffer) };
  if (DELETE_BINDINGS[name]) return replaceRange(buffer, DELETE_BINDINGS[name](buffer), "");
  if (!KILL_BINDINGS[name]) return buffer;
  const boundaryIndex = KILL_BINDINGS[name](buffer);
  const killedText = buffer.text.slice(Math.min(buffer.cursor, boundaryIndex), Math.max(buffer.cursor, boundaryIndex));
  return { ...replaceRange(buffer, boundaryIndex, ""), killedText: killedText || buffer.killedText };
}
