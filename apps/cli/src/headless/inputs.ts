// Combines piped stdin with the prompts on the command line.
import { setTimeout as sleep } from "node:timers/promises";
import { UsageError } from "@pilcrow/core";
import type { Input } from "@pilcrow/session";
import { parsePromptArguments } from "../prompts.ts";
import { openPipedInput, type PipedInput } from "./stdin.ts";

/** CI runners often leave stdin open and never write to it. */
const FIRST_BYTE_TIMEOUT_MS = 2000;
const EOF_WARNING_MS = 15_000;

export interface Inputs {
  prompts: Input[];
  /** The open stdin, if it had no data within `FIRST_BYTE_TIMEOUT_MS`. */
  lateStdin?: PipedInput;
}

/** Returns the prompts of the run. The argument `-` disables the timeout for the first byte of stdin. */
export async function readInputs(args: readonly string[], warn: (message: string) => void): Promise<Inputs> {
  const [first, ...rest] = parsePromptArguments(args.filter((arg) => arg !== "-"));
  const stdin = openPipedInput();
  const hasTimeout = !args.includes("-");
  if (first && stdin && hasTimeout && (await Promise.race([stdin.started, sleep(FIRST_BYTE_TIMEOUT_MS, true)]))) {
    warn("stdin is open but silent, so starting without it. To wait for it add the argument -, or else close it.");
    return { prompts: [first, ...rest], lateStdin: stdin };
  }
  const eofWarning = setTimeout(warn, EOF_WARNING_MS, "Waiting for EOF on stdin before starting.");
  const text = (await stdin?.readAll()) ?? "";
  clearTimeout(eofWarning);
  if (!first && !text.trim())
    throw new UsageError('There is no prompt. Give one, like pilcrow -p "fix the failing test".');
  if (!first?.text) return { prompts: [{ ...first, text }, ...rest] };
  return { prompts: [text.trim() ? attachStdin(first, text) : first, ...rest] };
}

const attachStdin = (input: Input, text: string): Input => ({
  ...input,
  attachments: [{ name: "stdin", text }, ...(input.attachments ?? [])],
});
