// The prompt history: a JSONL file that all Pilcrow processes share, filtered by project directory.

import { appendFileSync, mkdirSync, readFileSync, statSync } from "node:fs";
import path from "node:path";
import { writeFileAtomically } from "@pilcrow/tools";

/** When the file exceeds twice this size, it is truncated to its last `RETAINED_BYTES`. */
const RETAINED_BYTES = 2 * 1024 * 1024;

export interface HistoryOptions {
  /** If undefined, the history is held in memory only. */
  file?: string;
  cwd: string;
  /** Returns the id of the open session, so that erasing that session can remove its records. */
  getSessionId?(): string | undefined;
  redact(text: string): string;
  warn(message: string): void;
}

export class PromptHistory {
  readonly #options: HistoryOptions;
  #texts?: string[];

  constructor(options: HistoryOptions) {
    this.#options = options;
  }

  /** Oldest first. Read on first use, so that it costs no start-up time. */
  get texts(): readonly string[] {
    this.#texts ??= this.#readPrompts();
    return this.#texts;
  }

  addPrompt(text: string): void {
    const { file, cwd, getSessionId, redact, warn } = this.#options;
    if (!text.trim() || this.texts.at(-1) === text) return;
    this.#texts?.push(text);
    if (!file) return;
    try {
      mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
      if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > 2 * RETAINED_BYTES) {
        writeFileAtomically(file, readFileSync(file).subarray(-RETAINED_BYTES));
      }
      appendFileSync(file, `${JSON.stringify({ cwd, session: getSessionId?.(), text: redact(text) })}\n`, {
        mode: 0o600,
      });
    } catch (error) {
      warn(`The prompt history cannot be saved: ${(error as Error).message}`);
    }
  }

  #readPrompts(): string[] {
    const { file, cwd } = this.#options;
    const lines = tryRead(() => readFileSync(file ?? "", "utf8").split("\n")) ?? [];
    return lines.flatMap((line) => {
      const record = tryRead(() => JSON.parse(line));
      return record?.cwd === cwd && typeof record.text === "string" ? [record.text] : [];
    });
  }
}

/** Returns the result of `read`, or undefined if it throws, as for a missing file or a partially written line. */
function tryRead<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
