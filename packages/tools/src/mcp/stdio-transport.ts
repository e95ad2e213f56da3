// The library's stdio transport signals only its direct child (often `npx`), and leaves it running if Pilcrow is killed.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { getErrorMessage, oneLine, takeLastBytes } from "@pilcrow/core";
import { raceTimeout } from "./timeout.ts";

const GRACE_MS = 300;
/** Far above the storage limit for a result, so that an oversized result is truncated instead of rejected. */
const MAX_MESSAGE_MB = 128;

/** Starts a watchdog that kills the process group when descriptor 3 closes, then execs the server. */
const SUPERVISOR_SCRIPT = `
{ trap '' TERM; read -r _ <&3; kill -TERM 0; sleep ${GRACE_MS / 1000}; kill -KILL 0; } >/dev/null 2>&1 &
exec "$@" 3<&-`;

export interface ServerProcess {
  command: string;
  args: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
}

export class SupervisedStdioTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** Why the server process ended. Undefined while it runs. */
  exitReason: string | undefined;
  readonly #server: ServerProcess;
  #child: ChildProcess | undefined;
  #stderrTail = "";
  #isClosed = false;

  constructor(server: ServerProcess) {
    this.#server = server;
  }

  async start(): Promise<void> {
    const { command, args, cwd, env } = this.#server;
    const child = spawn("/bin/sh", ["-c", SUPERVISOR_SCRIPT, "sh", command, ...args], {
      cwd,
      env,
      detached: true,
      stdio: ["pipe", "pipe", "pipe", "pipe"],
    });
    await once(child, "spawn");
    this.#child = child;
    const messages = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_MB * 1024 * 1024 });
    for (const source of [child, ...child.stdio]) source?.on("error", (error) => this.onerror?.(error));
    child.stdout.on("data", (chunk) => this.#receiveChunk(messages, chunk));
    child.stderr.setEncoding("utf8").on("data", (text) => {
      this.#stderrTail = takeLastBytes(this.#stderrTail + text, 600);
    });
    child.on("exit", async (code, signal) => {
      // Output may still be buffered in the pipes. The wait has a timeout because a descendant may keep them open.
      await raceTimeout(Promise.all([waitForClose(child.stdout), waitForClose(child.stderr)]), 50);
      const stderrSuffix = this.#stderrTail.trim() && `: ${oneLine(this.#stderrTail, 600)}`;
      this.exitReason ??= `the server exited (${signal ?? `exit code ${code}`})${stderrSuffix}`;
      this.#releaseProcess();
    });
    if (this.#isClosed) this.#releaseProcess();
  }

  async send(message: JSONRPCMessage): Promise<void> {
    if (this.#isClosed) throw new Error("the connection is closed");
    this.#child?.stdin?.write(serializeMessage(message));
  }

  async close(): Promise<void> {
    const child = this.#child;
    if (child && !this.#isClosed) {
      child.stdin?.end();
      await once(child, "exit", { signal: AbortSignal.timeout(GRACE_MS) }).catch(() => {});
    }
    this.#releaseProcess();
  }

  #receiveChunk(messages: ReadBuffer, chunk: Buffer): void {
    try {
      messages.append(chunk);
    } catch {
      this.exitReason = `the server sent a message of more than ${MAX_MESSAGE_MB} MB`;
      this.#releaseProcess();
    }
    for (;;) {
      try {
        const message = messages.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch (error) {
        this.onerror?.(new Error(getErrorMessage(error)));
      }
    }
  }

  #releaseProcess(): void {
    for (const stream of this.#child?.stdio ?? []) stream?.destroy();
    this.#child?.unref();
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.onclose?.();
  }
}

const waitForClose = (stream: NodeJS.ReadableStream): false | Promise<unknown> =>
  stream.readable && new Promise((resolve) => stream.once("close", resolve));
