// Owns the terminal. Ink reads keys and redraws the live region; final rows are written above it, to the scrollback.
import { sum } from "@pilcrow/core";
import { type DOMElement, type Instance, render } from "ink";
import { createRef, type ReactNode } from "react";
import stringWidth from "string-width";
import { LiveRegion, type TerminalControls } from "./components/live-region.tsx";
import { readRows } from "./components/read-rows.ts";
import { EMPTY_FRAME, type Frame } from "./frame.ts";
import { wrapKeyboardInput } from "./key-sequences.ts";
import type { Key } from "./keys.ts";
import { sanitizeText } from "./lines.ts";

const SYNCHRONIZED_OUTPUT = { begin: "\x1b[?2026h", end: "\x1b[?2026l" };
/** Erases downwards in two steps: tmux copies a screen that is erased from its first cell into the scrollback. */
const ERASE_DOWN = "\r\x1b[2K\x1b[C\x1b[J\r";
/** While a window is being resized, tmux reports its size only every 250 ms, and rewraps the rows in between. */
const RESIZE_DEBOUNCE_MS = 300;

const formatCursorMove = (rowCount: number, direction: "up" | "down"): string =>
  rowCount ? `\x1b[${rowCount}${direction === "up" ? "A" : "B"}` : "";

const hasShorterRow = (previousRows: readonly string[], rows: readonly string[]): boolean =>
  rows.some((row, y) => row !== previousRows[y] && stringWidth(row) < stringWidth(previousRows[y] ?? ""));

export class Screen {
  readonly #ink: Instance;
  readonly #onKey: (key: Key) => void;
  readonly #rootRef = createRef<DOMElement>();
  readonly #controlsRef = createRef<TerminalControls>();
  #frame = EMPTY_FRAME;
  /** The text of the rows of `#frame`, and the terminal width at which they were drawn. */
  #drawn: { rows: string[]; width: number } = { rows: [], width: 0 };
  #scrollbackRows: string[] = [];
  /** Set while the size may still change. Drawing is paused, since a frame drawn for a stale size cannot be erased. */
  #resizeTimer?: NodeJS.Timeout;
  #isSuspended = false;

  constructor(onKey: (key: Key) => void, onResize: () => void) {
    this.#onKey = onKey;
    // This listener runs before Ink's resize listener, and the one below runs after it.
    process.stdout.on("resize", () => {
      if (!this.#isSuspended) this.#drawFrame(EMPTY_FRAME, true);
    });
    this.#ink = render(this.#createRootElement(), {
      exitOnCtrlC: false,
      interactive: true,
      incrementalRendering: true,
      maxFps: 0,
      stdin: wrapKeyboardInput(process.stdin),
      // Alternate keys identify a shortcut on a non-Latin layout.
      kittyKeyboard: { mode: "auto", flags: ["disambiguateEscapeCodes", "reportAlternateKeys"] },
    });
    process.stdout.on("resize", () => {
      if (!this.#resizeTimer) onResize();
      clearTimeout(this.#resizeTimer);
      this.#resizeTimer = setTimeout(() => {
        this.#resizeTimer = undefined;
        onResize();
      }, RESIZE_DEBOUNCE_MS);
    });
  }

  get width(): number {
    return process.stdout.columns || 80;
  }

  /** The maximum height of a frame. A taller frame would scroll, and its top rows could not be erased. */
  get height(): number {
    return Math.max(1, (process.stdout.rows || 24) - 2);
  }

  /** True while another program controls the terminal, and after `close`. */
  get isSuspended(): boolean {
    return this.#isSuspended;
  }

  /** Queues `rows` to be written to the scrollback with the next frame. */
  appendRows(rows: readonly string[]): void {
    this.#scrollbackRows = this.#scrollbackRows.concat(rows);
  }

  /**
   * Writes `text` at once if it extends the cursor's row to `nextCursorX`, and returns whether it did. A frame must be
   * rendered next, which takes Ink several milliseconds and overwrites that row.
   */
  echoText(text: string, nextCursorX: number): boolean {
    const { x, y } = this.#frame.cursor;
    const isAtRowEnd = stringWidth(this.#drawn.rows[y] ?? "") <= x;
    const isAppended = nextCursorX > x && nextCursorX === x + stringWidth(text) && nextCursorX < this.width - 1;
    if (this.#resizeTimer || !isAtRowEnd || !isAppended || sanitizeText(text) !== text) return false;
    process.stdout.write(text);
    return true;
  }

  renderFrame(frame = EMPTY_FRAME): void {
    if (!this.#resizeTimer) this.#drawFrame(frame);
  }

  /** Restores the terminal's original mode while `task` runs. */
  async suspendTerminal(task: () => Promise<void>): Promise<void> {
    this.#drawFrame(EMPTY_FRAME);
    this.#isSuspended = true;
    try {
      await this.#controlsRef.current?.suspendTerminal(task);
    } finally {
      this.#isSuspended = false;
    }
  }

  /** Writes the queued rows and restores the terminal. */
  close(): void {
    if (!this.#isSuspended) this.#drawFrame(EMPTY_FRAME);
    this.#isSuspended = true;
    this.#ink.clear();
    this.#ink.unmount();
  }

  #drawFrame(frame: Frame, isResized = false): void {
    const { stdout } = process;
    const scrollbackRows = this.#scrollbackRows.splice(0);
    const isFullRedraw = isResized || scrollbackRows.length > 0;
    stdout.cork();
    if (isFullRedraw) {
      stdout.write(SYNCHRONIZED_OUTPUT.begin);
      this.#eraseFrame(isResized);
      stdout.write(scrollbackRows.map((row) => `${row}\n`).join(""));
    }
    this.#frame = frame;
    this.#ink.rerender(this.#createRootElement());
    const rows = this.#rootRef.current ? readRows(this.#rootRef.current, frame.height) : [];
    // A row that Ink shortens in place keeps its old length in tmux, which would invalidate `#countRewrappedRows`.
    if (isFullRedraw) stdout.write(SYNCHRONIZED_OUTPUT.end);
    else if (hasShorterRow(this.#drawn.rows, rows.slice(0, frame.cursor.y))) this.#controlsRef.current?.rewriteFrame();
    this.#drawn = { rows, width: this.width };
    stdout.uncork();
  }

  #eraseFrame(isResized: boolean): void {
    const { y } = this.#frame.cursor;
    const rowsAboveCursor = y + (isResized ? this.#countRewrappedRows() : 0);
    // Ink expects the cursor at the offset from the top of the frame at which it placed it.
    process.stdout.write(formatCursorMove(rowsAboveCursor, "up") + ERASE_DOWN + formatCursorMove(y, "down"));
    this.#ink.clear();
  }

  #createRootElement(): ReactNode {
    return (
      <LiveRegion frame={this.#frame} onKey={this.#onKey} rootRef={this.#rootRef} controlsRef={this.#controlsRef} />
    );
  }

  /** Returns the number of rows that a narrower terminal added above the cursor by rewrapping. xterm does not rewrap. */
  #countRewrappedRows(): number {
    if (process.env.XTERM_VERSION && !process.env.TMUX) return 0;
    const { cursor } = this.#frame;
    const { rows, width } = this.#drawn;
    const lastColumns = rows.slice(0, cursor.y).map((row) => Math.max(0, Math.min(width, stringWidth(row)) - 1));
    return sum([...lastColumns, cursor.x].map((x) => Math.floor(x / this.width)));
  }
}
