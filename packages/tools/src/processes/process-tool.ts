import { Script } from "node:vm";
import { formatCount, PilcrowError, type ToolContext, type ToolOutput } from "@pilcrow/core";
import { DEFAULT_WAIT_SECONDS, MAX_TIMEOUT_SECONDS } from "../limits.ts";
import type { ProcessArgs } from "../parameters.ts";
import type { BackgroundProcess } from "./background-process.ts";
import type { ProcessTable } from "./process-table.ts";

const MATCH_TIMEOUT_MS = 1000;
/** New output is tested against the pattern at most once in this interval. */
const MATCH_INTERVAL_MS = 50;
/** A test reads all unread output. The next waits this many times its duration, which bounds their share of the CPU. */
const MATCH_BACKOFF_FACTOR = 10;
const matchScript = new Script("expression.test(text)");

/** Returns a test for the regular expression `pattern`, which also matches itself literally. */
function compilePattern(pattern: string): (text: string) => boolean {
  let expression: RegExp;
  try {
    expression = new RegExp(pattern, "m");
  } catch {
    return (text) => text.includes(pattern);
  }
  return (text) => {
    try {
      return text.includes(pattern) || matchScript.runInNewContext({ expression, text }, { timeout: MATCH_TIMEOUT_MS });
    } catch {
      throw new PilcrowError(`Matching pattern took more than ${MATCH_TIMEOUT_MS} ms. Use a simpler one.`);
    }
  };
}

/** Resolves to a sentence on why the wait ended, or to "" if the process ended. Only unread output can match. */
async function waitForProcess(
  process: BackgroundProcess,
  { pattern, timeout = DEFAULT_WAIT_SECONDS }: ProcessArgs,
  { signal, onOutput }: ToolContext,
): Promise<string> {
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  const matchesPattern = pattern ? compilePattern(pattern) : undefined;
  let matchTimer: NodeJS.Timeout | undefined;
  let matchIntervalMs = MATCH_INTERVAL_MS;
  function testOutput(): void {
    matchTimer = undefined;
    const startedAt = performance.now();
    try {
      if (matchesPattern?.(process.peekUnreadOutput())) resolve(" The pattern matched.");
    } catch (error) {
      reject(error);
    }
    matchIntervalMs = Math.max(MATCH_INTERVAL_MS, (performance.now() - startedAt) * MATCH_BACKOFF_FACTOR);
  }
  const unsubscribe = process.subscribeToOutput((text) => {
    if (matchTimer) return;
    onOutput(text);
    matchTimer = setTimeout(testOutput, matchIntervalMs);
  });
  const seconds = Math.min(timeout, MAX_TIMEOUT_SECONDS);
  const timer = setTimeout(resolve, seconds * 1000, ` The wait timed out after ${formatCount(seconds, "second")}.`);
  const handleAbort = (): void => resolve(" The wait was interrupted.");
  signal.addEventListener("abort", handleAbort);
  void process.ended.then(() => resolve(""));
  testOutput();
  try {
    return await promise;
  } finally {
    unsubscribe();
    clearTimeout(timer);
    clearTimeout(matchTimer);
    signal.removeEventListener("abort", handleAbort);
  }
}

export async function runProcessTool(
  table: ProcessTable,
  args: ProcessArgs,
  context: ToolContext,
): Promise<ToolOutput> {
  if (args.action === "list") return { text: table.formatList() };
  const process = table.processes.find(({ id }) => id === args.id);
  if (!process) {
    const problem = args.id === undefined ? `action ${args.action} needs an id` : `there is no process ${args.id}`;
    throw new PilcrowError(`Not run: ${problem}.\n${table.formatList()}`);
  }
  if (args.action === "stop") await process.stop();
  const waitResult = args.action === "wait" ? await waitForProcess(process, args, context) : "";
  const output = process.takeUnreadOutput();
  process.isEndReported = process.endDescription !== undefined;
  const status = `[Process ${process.id} ${process.endDescription ?? "is running"}.${waitResult}${output ? "" : " No new output."}]`;
  return { text: [output.replace(/\n$/, ""), process.takeDenials(output), status].filter(Boolean).join("\n") };
}
