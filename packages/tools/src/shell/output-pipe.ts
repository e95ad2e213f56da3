import { closeSync, constants, openSync, readSync } from "node:fs";
import { Socket, type SocketConstructorOpts } from "node:net";

/** How long to wait for a writer that exits just after its shell, such as `> >(tee log)`. */
const LINGER_MS = 100;
/** Exceeds the pipe capacity, and bounds the draining of a pipe that a background process keeps filling. */
const MAX_DRAINING_READS = 32;
const buffer = Buffer.allocUnsafe(64 * 1024);

export interface OutputPipe {
  /** Drains the pipe after the shell has exited. Resolves to "held" if a background process still has it open. */
  finish(): Promise<"held" | "free">;
}

/** Reads the named pipe at `path`. */
export function openOutputPipe(path: string, onBytes: (bytes: Buffer) => void): OutputPipe {
  // A confined command can replace the pipe, so a symbolic link is not followed.
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  // Without an open writer, a read would return EOF before the command has opened the pipe.
  const keepAliveFd = openSync(path, constants.O_WRONLY | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  let listener: typeof onBytes | undefined = onBytes;
  const emitBytes = (length: number): boolean => {
    listener?.(buffer.subarray(0, length));
    return true;
  };
  const options = { fd, readable: true, writable: false, onread: { buffer, callback: emitBytes } };
  const socket = new Socket(options as SocketConstructorOpts).on("error", () => {}).resume();

  function drainToEof(): boolean {
    try {
      for (let reads = 0; reads < MAX_DRAINING_READS; reads++) {
        const length = readSync(fd, buffer);
        if (length === 0) return true;
        emitBytes(length);
      }
    } catch {
      // EAGAIN: empty, but still open for writing.
    }
    return false;
  }

  const waitForEof = (): Promise<boolean> =>
    new Promise<boolean>((resolve) => {
      const timer = setTimeout(resolve, LINGER_MS, false);
      socket.once("end", () => {
        clearTimeout(timer);
        resolve(true);
      });
    });

  return {
    async finish() {
      closeSync(keepAliveFd);
      const isAtEof = drainToEof() || (await waitForEof());
      listener = undefined;
      // Keep reading a pipe that is still open, or its writer would block or receive SIGPIPE.
      if (isAtEof) socket.destroy();
      else socket.unref();
      return isAtEof ? "free" : "held";
    },
  };
}
