// biome-ignore-start lint/suspicious/noControlCharactersInRegex: these patterns match terminal control codes
const TERMINAL_CONTROL = /[\x07\x08\r\x1b]/;
/** A carriage return, a move to column 1, or an erasure of the whole line. */
const LINE_RESTART = /\r|\x1b\[[01]?G|\x1b\[2K/;
const CURSOR_UP = /\x1b\[(\d*)[AF]/g;
/** ECMA-48: a control sequence, a control string (such as a window title), any other escape sequence, or a bell. */
const ESCAPE_SEQUENCE = /\x1b\[[0-?]*[ -/]*[@-~]|\x1b[\]P_][^\x07\x1b\n]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]|[\x07\x1b]/g;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: end of the patterns

/** Returns `text` without escape sequences, and with only the final state of each line that a progress display redraws. */
export function renderTerminalOutput(text: string): string {
  if (!TERMINAL_CONTROL.test(text)) return text;
  const lines: string[] = [];
  let row = 0;
  for (const line of text.split("\n")) {
    for (const [, rowCount] of line.matchAll(CURSOR_UP)) row = Math.max(0, row - (Number(rowCount) || 1));
    const frames = line.split(LINE_RESTART).map(stripEscapeSequences);
    const visibleText = frames.findLast((frame) => frame.trim() !== "") ?? lines[row] ?? frames[0] ?? "";
    lines[row++] = applyBackspaces(visibleText);
  }
  return lines.join("\n");
}

export function stripEscapeSequences(text: string): string {
  if (!TERMINAL_CONTROL.test(text)) return text;
  return text.replace(ESCAPE_SEQUENCE, "");
}

function applyBackspaces(line: string): string {
  if (!line.includes("\b")) return line;
  const characters: string[] = [];
  let column = 0;
  for (const character of line) {
    if (character === "\b") column = Math.max(0, column - 1);
    else characters[column++] = character;
  }
  return characters.join("");
}
