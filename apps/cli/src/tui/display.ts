// Selects the active pane (the first open dialog, or else the main pane), routes keys to it and schedules rendering.
import type { Frame } from "./frame.ts";
import { Keybindings } from "./keybindings.ts";
import type { Key } from "./keys.ts";
import type { Block } from "./lines.ts";
import { Screen } from "./screen.tsx";

/** The minimum interval between renders caused by output. A key is rendered immediately. */
const RENDER_INTERVAL_MS = 50;
/** Output waits this long after an echoed key, so that while the user types it is rendered just after a key and delays none. */
const KEY_INTERVAL_MS = 150;

export interface Pane {
  getFrame(width: number, maxHeight: number): Frame;
  handleKey(key: Key): void;
}

export interface ScrollbackPane extends Pane {
  /** Prints the output that has become final. Called before each render, except one caused by a key. */
  flushToScrollback(): void;
}

/** Writes final output to the scrollback. */
export interface Printer {
  readonly width: number;
  /** Prints `block` after an empty row, which is omitted between consecutive blocks with `isListItem`. */
  printBlock(block: Block, isListItem?: boolean): void;
  appendRows(rows: readonly string[]): void;
}

export class Display implements Printer {
  mainPane?: ScrollbackPane;
  keybindings: Keybindings = new Keybindings();
  readonly #screen = new Screen(
    (key) => this.#handleKey(key),
    () => this.renderNow(),
  );
  readonly #dialogs: Pane[] = [];
  readonly #bufferedKeys: Key[] = [];
  #renderTimer?: NodeJS.Timeout;
  #lastRenderMs = 0;
  readonly #unrenderedKeys: Key[] = [];
  #lastEchoMs = -Infinity;
  #wasListItem = false;

  get width(): number {
    return this.#screen.width;
  }

  get height(): number {
    return this.#screen.height;
  }

  get isSuspended(): boolean {
    return this.#screen.isSuspended;
  }

  get #activePane(): Pane | undefined {
    return this.#dialogs[0] ?? this.mainPane;
  }

  printBlock(block: Block, isListItem = false): void {
    const rows = block(this.width);
    if (!rows.length) return;
    this.appendRows(isListItem && this.#wasListItem ? rows : ["", ...rows]);
    this.#wasListItem = isListItem;
  }

  appendRows(rows: readonly string[]): void {
    if (!rows.length) return;
    this.#wasListItem = false;
    this.#screen.appendRows(rows);
    this.scheduleRender();
  }

  /** Shows `pane`, and replays the keys that were buffered before it existed. */
  showMainPane(pane: ScrollbackPane): void {
    this.mainPane = pane;
    for (const key of this.#bufferedKeys.splice(0)) pane.handleKey(key);
    this.renderNow();
  }

  /** Buffers `keys` until `showMainPane` is called. */
  bufferKeysForMain(keys: readonly Key[]): void {
    this.#bufferedKeys.push(...keys);
  }

  /** Shows the pane that `createDialog` returns until it calls `closeDialog`. Returns the answer passed to that call. */
  openDialog<Answer>(createDialog: (closeDialog: (answer?: Answer) => void) => Pane): Promise<Answer | undefined> {
    return new Promise((resolve) => {
      const dialog = createDialog((answer) => {
        this.#dialogs.splice(this.#dialogs.indexOf(dialog), 1);
        resolve(answer);
      });
      this.#dialogs.push(dialog);
      this.renderNow();
    });
  }

  scheduleRender(): void {
    const nextRenderMs = Math.max(this.#lastRenderMs + RENDER_INTERVAL_MS, this.#lastEchoMs + KEY_INTERVAL_MS);
    const delayMs = Math.max(0, nextRenderMs - performance.now());
    this.#renderTimer ??= setTimeout(() => this.renderNow(), delayMs);
  }

  renderNow(): void {
    if (!this.isSuspended) this.mainPane?.flushToScrollback();
    if (!this.isSuspended) this.#screen.renderFrame(this.#activePane?.getFrame(this.width, this.height));
    clearTimeout(this.#renderTimer);
    this.#renderTimer = undefined;
    this.#lastRenderMs = performance.now();
  }

  async suspendTerminal(task: () => Promise<void>): Promise<void> {
    await this.#screen.suspendTerminal(task).finally(() => this.renderNow());
  }

  close(): void {
    this.#screen.close();
  }

  #handleKey(key: Key): void {
    const pane = this.#activePane;
    if (pane) pane.handleKey(pane === this.mainPane ? key : this.keybindings.translateKey(key, "dialog"));
    else if (key.name === "ctrl+c") process.kill(process.pid, "SIGINT");
    else this.#bufferedKeys.push(key);
    // Keys from one input chunk share one render.
    if (this.#unrenderedKeys.push(key) === 1) queueMicrotask(() => this.#renderKeys(pane));
  }

  /** Renders the result of the keys that `pane` has handled, before it lays out any new output. */
  #renderKeys(pane: Pane | undefined): void {
    const keys = this.#unrenderedKeys.splice(0);
    if (this.isSuspended) return;
    const frame = this.#activePane?.getFrame(this.width, this.height);
    const isTyping = pane === this.mainPane && pane === this.#activePane && keys.every(({ name }) => name === "text");
    const isEchoed = isTyping && frame && this.#screen.echoText(keys.map(({ text }) => text).join(""), frame.cursor.x);
    this.#lastEchoMs = isEchoed ? performance.now() : -Infinity;
    // Pending output changes the frame, so only then is it built again.
    if (isEchoed && this.#renderTimer) this.renderNow();
    else this.#screen.renderFrame(frame);
  }
}
