import { StringDecoder } from "node:string_decoder";
import { getErrorMessage, renderTerminalOutput, takeLastBytes } from "@pilcrow/core";
import { createOutputCapture } from "../shell/capture.ts";

const MAX_TAIL_BYTES = 2048;
const MAX_TAIL_LINES = 20;

export interface RunningCommand {
  command: string;
  /** Resolves to a description of how the command ended, such as `exited with code 1`. */
  ended: Promise<string>;
  terminate(): void;
  /** Returns a notice of the sandbox's denials since the last call, or "". */
  takeDenials(output: string): string;
}

/** A command that runs independently of the call that started it. */
export class BackgroundProcess {
  readonly id: number;
  readonly command: string;
  readonly startedAt: number = Date.now();
  readonly ended: Promise<void>;
  readonly takeDenials: RunningCommand["takeDenials"];
  /** Undefined while the process runs. */
  endDescription?: string;
  /** True once a result has told the model that the process ended. */
  isEndReported = false;
  readonly #terminate: () => void;
  readonly #decoder = new StringDecoder();
  readonly #listeners = new Set<(text: string) => void>();
  #unreadOutput = createOutputCapture(() => {});
  #tail = "";

  constructor(id: number, { command, ended, terminate, takeDenials }: RunningCommand) {
    this.id = id;
    this.command = command;
    this.takeDenials = takeDenials;
    this.#terminate = terminate;
    this.ended = ended
      .catch((error) => `failed to start: ${getErrorMessage(error)}`)
      .then((description) => {
        this.endDescription = description;
      });
  }

  /** The last lines of output, whether read or not. */
  get lastLines(): string {
    return renderTerminalOutput(this.#tail).trimEnd().split("\n").slice(-MAX_TAIL_LINES).join("\n");
  }

  addOutput(bytes: Buffer): void {
    const text = this.#decoder.write(bytes);
    this.#unreadOutput.add(Buffer.from(text));
    const tail = takeLastBytes(this.#tail + text, MAX_TAIL_BYTES);
    // A truncated first word is dropped, because part of a secret would not be redacted.
    this.#tail = tail.length < this.#tail.length + text.length ? tail.replace(/^\S*\s/, "") : tail;
    for (const listener of this.#listeners) listener(text);
  }

  /** Returns a function that removes `listener`. */
  subscribeToOutput(listener: (text: string) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  peekUnreadOutput(): string {
    return renderTerminalOutput(this.#unreadOutput.end());
  }

  takeUnreadOutput(): string {
    const text = this.peekUnreadOutput();
    this.#unreadOutput = createOutputCapture(() => {});
    return text;
  }

  /** Terminates the process group, and resolves once the command has ended. */
  stop(): Promise<void> {
    if (!this.endDescription) this.#terminate();
    return this.ended;
  }
}
