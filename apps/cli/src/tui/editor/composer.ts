// The state of the prompt editor: a buffer with paste placeholders, undo, history and completion.
import type { Key } from "../keys.ts";
import { applyKey, createBuffer, insertText, PASTE_PLACEHOLDER, replaceRange, type TextBuffer } from "./buffer.ts";
import { type Completion, type CompletionSources, findCompletion } from "./completion.ts";
import type { PromptHistory } from "./history.ts";
import { type BufferLayout, layOutBuffer, moveByRow } from "./layout.ts";
import { isPathList } from "./path-words.ts";

const LONG_PASTE = { lines: 10, chars: 1000 };
/** Restored or recalled text longer than this becomes a placeholder, which bounds the layout work per key. */
const LONG_TEXT_CHARS = 4000;
const MAX_UNDO_STEPS = 200;
const NEWLINE_KEYS = ["shift+enter", "ctrl+j", "ctrl+enter"];
const VERTICAL_DIRECTIONS: Record<string, -1 | 1> = { up: -1, "ctrl+p": -1, down: 1, "ctrl+n": 1 };

/** `text` has the long pastes expanded, and `typed` has their placeholders. */
export interface Draft {
  text: string;
  typedText: string;
}

export class Composer {
  readonly history: PromptHistory;
  readonly #sources: CompletionSources;
  readonly #pastes = new Map<string, string>();
  #buffer = createBuffer("");
  #undoStack: TextBuffer[] = [];
  #lastKey = "";
  /** The number of entries between the newest history entry and the buffer; 0 for the draft. */
  #historyOffset = 0;
  /** Edited buffers by history offset. The draft has offset 0. */
  readonly #editedBuffers = new Map<number, TextBuffer>();
  #completion?: Completion;
  #selectedIndex = 0;
  #width = 80;
  #layoutCache?: { buffer: TextBuffer; maxRows: number; layout: BufferLayout };

  constructor(history: PromptHistory, sources: CompletionSources) {
    this.history = history;
    this.#sources = sources;
  }

  get text(): string {
    return this.#expandPastes(this.#buffer);
  }

  get isEmpty(): boolean {
    return this.#buffer.text === "";
  }

  /** Clears the editor and returns its draft, which is also added to the history. */
  takeDraft(): Draft {
    const draft = { text: this.text, typedText: this.#buffer.text };
    this.#commitBuffer({ ...this.#buffer, ...createBuffer("") });
    for (const buffer of this.#editedBuffers.values()) this.history.addPrompt(this.#expandPastes(buffer));
    this.#editedBuffers.clear();
    this.#historyOffset = 0;
    this.history.addPrompt(draft.text);
    return draft;
  }

  replaceText(text: string): void {
    this.#commitBuffer(createBuffer(this.#collapseLongText(text)));
  }

  /** Inserts the unsent prompts `texts` before the current draft. */
  restoreDrafts(texts: readonly string[]): void {
    if (!texts.length) return;
    const restoredTexts = texts.map((text) => this.#collapseLongText(text));
    this.#commitBuffer(createBuffer([...restoredTexts, this.#buffer.text].filter(Boolean).join("\n\n")));
  }

  /** Returns false if the caller should handle `key`, such as Enter, or Esc and Tab when there is no completion. */
  handleKey(key: Key): boolean {
    const { name, text = "" } = key;
    const { cursor, text: typedText } = this.#buffer;
    const mergesUndo = name === "text" && this.#lastKey === "text" && text !== " ";
    this.#lastKey = name;
    const isHandled = this.#completion && this.#handleCompletionKey(this.#completion, name);
    if (isHandled !== undefined) return isHandled;
    if (VERTICAL_DIRECTIONS[name]) this.#moveVertically(VERTICAL_DIRECTIONS[name]);
    else if (NEWLINE_KEYS.includes(name)) this.#commitBuffer(insertText(this.#buffer, "\n"));
    else if (name === "enter" && typedText[cursor - 1] === "\\")
      this.#commitBuffer(replaceRange(this.#buffer, cursor - 1, "\n"));
    else if (name === "ctrl+_" || name === "ctrl+-") this.#setBuffer(this.#undoStack.pop() ?? this.#buffer);
    else if (name === "paste" || text.length > LONG_PASTE.chars)
      this.#commitBuffer(insertText(this.#buffer, this.#collapseLongPaste(text)));
    else {
      const editedBuffer = applyKey(this.#buffer, key);
      if (editedBuffer === this.#buffer) return false;
      if (editedBuffer.text === typedText) this.#setBuffer(editedBuffer);
      else this.#commitBuffer(editedBuffer, mergesUndo);
      if (editedBuffer.text !== typedText) this.updateSuggestions();
    }
    return true;
  }

  updateSuggestions(): void {
    this.#completion = findCompletion(this.#buffer, this.#sources);
    this.#selectedIndex = 0;
  }

  /** The options of the open completion list and the selected index, or undefined if the list is closed. */
  get suggestions(): { options: Completion["options"]; selectedIndex: number } | undefined {
    return this.#completion && { options: this.#completion.options, selectedIndex: this.#selectedIndex };
  }

  get isShellCommand(): boolean {
    return this.#buffer.text.startsWith("!");
  }

  /** Returns the visible rows and the cursor. The result is cached until the buffer or the size changes. */
  getLayout(width: number, maxRows: number): BufferLayout {
    const cache = this.#layoutCache;
    if (cache?.buffer === this.#buffer && cache.maxRows === maxRows && this.#width === width) return cache.layout;
    this.#width = width;
    this.#layoutCache = { buffer: this.#buffer, maxRows, layout: layOutBuffer(this.#buffer, width, maxRows) };
    return this.#layoutCache.layout;
  }

  #handleCompletionKey({ kind, startIndex, options }: Completion, name: string): boolean | undefined {
    const value = options[this.#selectedIndex]?.value ?? "";
    if (VERTICAL_DIRECTIONS[name])
      this.#selectedIndex = (this.#selectedIndex + VERTICAL_DIRECTIONS[name] + options.length) % options.length;
    else if (name === "escape") this.#completion = undefined;
    else if (name === "tab" || name === "enter") {
      const typedText = this.#buffer.text.slice(startIndex, this.#buffer.cursor);
      const isExactMatch = this.#selectedIndex === 0 && options.some((option) => option.value.trim() === typedText);
      if (name === "enter" && isExactMatch) return false;
      this.#commitBuffer(replaceRange(this.#buffer, startIndex, value));
      this.updateSuggestions();
      return name === "tab" || kind === "path";
    } else return undefined;
    return true;
  }

  #moveVertically(direction: -1 | 1): void {
    const movedBuffer = moveByRow(this.#buffer, direction, this.#width);
    if (movedBuffer) {
      this.#setBuffer(movedBuffer);
      return;
    }
    const getHistoryText = (offset: number): string | undefined => (offset ? this.history.texts.at(-offset) : "");
    const offset = this.#historyOffset - direction;
    const text = getHistoryText(offset);
    if (offset < 0 || text === undefined) return;
    if (this.text !== getHistoryText(this.#historyOffset)) this.#editedBuffers.set(this.#historyOffset, this.#buffer);
    this.#setBuffer(this.#editedBuffers.get(offset) ?? createBuffer(this.#collapseLongText(text)));
    this.#editedBuffers.delete(offset);
    this.#historyOffset = offset;
  }

  #expandPastes({ text }: TextBuffer): string {
    return text.replace(PASTE_PLACEHOLDER, (placeholder) => this.#pastes.get(placeholder) ?? placeholder);
  }

  #collapseLongPaste(text: string): string {
    // Paths inside a collapsed paste are not attached, so a list of dropped files is not collapsed.
    if (text.length <= LONG_TEXT_CHARS && isPathList(text)) return text;
    return text.length > LONG_PASTE.chars || text.split("\n").length > LONG_PASTE.lines
      ? this.#createPastePlaceholder(text)
      : text;
  }

  #collapseLongText(text: string): string {
    return text.length > LONG_TEXT_CHARS ? this.#createPastePlaceholder(text) : text;
  }

  #createPastePlaceholder(text: string): string {
    const lines = text.trimEnd().split("\n").length;
    const placeholder = `[paste #${this.#pastes.size + 1}: ${lines > 1 ? `${lines} lines` : `${text.length} characters`}]`;
    this.#pastes.set(placeholder, text);
    return placeholder;
  }

  /** Sets the buffer and records an undo step. With `continues`, the change joins the previous undo step. */
  #commitBuffer(buffer: TextBuffer, mergesUndo = false): void {
    if (!mergesUndo) this.#undoStack = [...this.#undoStack.slice(-MAX_UNDO_STEPS), this.#buffer];
    this.#setBuffer(buffer);
  }

  #setBuffer(buffer: TextBuffer): void {
    this.#buffer = buffer;
    this.#completion = undefined;
  }
}
