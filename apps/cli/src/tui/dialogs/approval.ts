// The state of a permission request. It is shown above the composer, so that typing a draft cannot answer it.
import type { Approval } from "@pilcrow/session";
import type { ApprovalRequest } from "@pilcrow/tools";
import type { Display } from "../display.ts";
import type { Key } from "../keys.ts";
import { wrapText } from "../lines.ts";
import { type ColorRole, style } from "../style.ts";
import { moveSelection, type Option } from "./list.ts";

/** Keys are ignored for this long after the prompt appears, since they were typed for something else. */
const INPUT_DELAY_MS = 300;
/** The rows of the live region that are reserved for everything except the preview and the options. */
const RESERVED_ROWS = 12;
/** The last two are offered only if the request has rules, so each number has the same meaning in every prompt. */
const OPTIONS: readonly Option<Approval>[] = [
  { value: "once", label: "1. Yes" },
  { value: "deny", label: "2. No" },
  { value: "session", label: "3. Always allow in this session" },
  { value: "project", label: "4. Always allow in this project" },
];

/** The target of keys: the options, a typed reply to the prompt, or a draft that was started before the prompt. */
export type ApprovalFocus = "question" | "reply" | "draft";

export interface PreviewRow {
  text: string;
  color: ColorRole;
}

type Replacement = { oldText?: string; newText?: string };

/** Replaces control and format characters with their code points, so that the user sees everything to be approved. */
const escapeInvisibleCharacters = (text: string): string =>
  text
    .replaceAll("\t", "    ")
    .replace(/(?!\n)[\p{Cc}\p{Cf}]/gu, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);

/** Returns the changes of a write or edit call. `args` has been validated against the tool's schema. */
function listReplacements({ kind, args }: ApprovalRequest): Replacement[] {
  const { content, edits = [] } = args as { content?: string; edits?: Replacement[] };
  if (kind === "write") return [{ newText: content }];
  return kind === "edit" ? edits : [];
}

function layOutPreview(request: ApprovalRequest, width: number): PreviewRow[] {
  const createRows = (text: string, color: ColorRole, prefix = ""): PreviewRow[] =>
    wrapText(escapeInvisibleCharacters(text), width - 2 - prefix.length).map((row) => ({ text: prefix + row, color }));
  return [
    ...createRows(request.summary, "code"),
    ...listReplacements(request).flatMap(({ oldText, newText }) => [
      ...(oldText ? createRows(oldText.replace(/\n$/, ""), "error", "- ") : []),
      ...(newText ? createRows(newText.replace(/\n$/, ""), "success", "+ ") : []),
    ]),
  ];
}

export class ApprovalPrompt {
  readonly answer: Promise<Approval>;
  readonly resolveAnswer: (approval: Approval) => void;
  readonly title: string;
  readonly options: readonly Option<Approval>[];
  /** Why approval is needed. */
  readonly reason: string;
  /** The patterns that an "always" answer allows. Empty if there are none. */
  readonly ruleSummary: string;
  readonly #request: ApprovalRequest;
  readonly #onReady: () => void;
  #selectedIndex = 0;
  #isPreviewPrinted = false;
  #inputDelayTimer?: NodeJS.Timeout;
  #isReady = false;
  /** Cached by width, since the preview may contain a full file. */
  #preview?: { width: number; rows: PreviewRow[] };

  constructor(request: ApprovalRequest, onReady: () => void) {
    const { promise, resolve } = Promise.withResolvers<Approval>();
    this.answer = promise;
    this.resolveAnswer = resolve;
    this.#request = request;
    this.#onReady = onReady;
    const commandTitle = Object(request.args).unconfined
      ? "Run this command outside the sandbox?"
      : "Run this command?";
    this.title = request.kind === "command" ? commandTitle : "Allow this?";
    this.reason = escapeInvisibleCharacters(request.reason).replaceAll("\n", " ");
    this.options = request.rules.length ? OPTIONS : OPTIONS.slice(0, 2);
    this.ruleSummary = request.rules
      .map((rule) => escapeInvisibleCharacters(rule.slice(rule.indexOf(":") + 1)))
      .join(", ");
  }

  /** True once the prompt has been visible for `INPUT_DELAY_MS`. */
  get isReady(): boolean {
    return this.#isReady;
  }

  get selectedIndex(): number {
    return this.#selectedIndex;
  }

  /** Starts the input delay on the first call. */
  markVisible(): void {
    this.#inputDelayTimer ??= setTimeout(() => {
      this.#isReady = true;
      this.#onReady();
    }, INPUT_DELAY_MS);
  }

  getPreviewRows(width: number): readonly PreviewRow[] {
    if (this.#preview?.width !== width) this.#preview = { width, rows: layOutPreview(this.#request, width) };
    return this.#preview.rows;
  }

  getMaxPreviewRows(maxHeight: number): number {
    return Math.max(0, maxHeight - this.options.length - RESERVED_ROWS);
  }

  /** Prints the full preview to the scrollback, once, if it does not fit in the live region. */
  printOversizedPreview(display: Display): void {
    if (this.#isPreviewPrinted) return;
    const rows = this.getPreviewRows(display.width);
    if (rows.length <= this.getMaxPreviewRows(display.height)) return;
    this.#isPreviewPrinted = true;
    display.printBlock(() => rows.map(({ text, color }) => `  ${style[color](text)}`));
  }

  /** Returns true if the key selected or submitted an option. */
  handleKey({ name, text }: Key): boolean {
    if (!this.#isReady) return false;
    const digitIndex = name === "text" && /^\d$/.test(text ?? "") ? Number(text) - 1 : -1;
    const submittedOption = this.options[name === "enter" ? this.#selectedIndex : digitIndex];
    const nextIndex = moveSelection(this.#selectedIndex, this.options.length, name);
    if (submittedOption) this.resolveAnswer(submittedOption.value);
    this.#selectedIndex = nextIndex ?? this.#selectedIndex;
    return submittedOption !== undefined || nextIndex !== undefined;
  }
}
