import { getErrorMessage, PilcrowError, stripControlSequences, UsageError } from "@pilcrow/core";
import { CommanderError } from "commander";

export const EXIT_CODES = { done: 0, failed: 1, usage: 2, limit: 3 } as const;

export function getExitCode(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT_CODES.done : EXIT_CODES.usage;
  return error instanceof UsageError ? EXIT_CODES.usage : EXIT_CODES.failed;
}

export function printWarning(message: string): void {
  process.stderr.write(`pilcrow: ${stripControlSequences(message)}\n`);
}

/** Prints `error`, with a stack trace only if it is unexpected. Commander prints its own errors. */
export function reportError(error: unknown): void {
  if (error instanceof CommanderError) return;
  const isExpected = error instanceof PilcrowError || !(error instanceof Error) || "syscall" in error;
  printWarning(isExpected ? getErrorMessage(error) : (error.stack ?? error.message));
}

/** Exits once stdout and stderr are flushed, without waiting for idle connections. */
export async function flushAndExit(): Promise<never> {
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))));
  process.exit();
}
