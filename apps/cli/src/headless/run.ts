import { convertProcessSignalToExitCode } from "node:util";
import { getErrorMessage, NO_USAGE, type Outcome, PilcrowError, UsageError } from "@pilcrow/core";
import { NoModelError } from "@pilcrow/providers";
import { createSession } from "@pilcrow/sdk";
import { createHeadlessQueue, type Session } from "@pilcrow/session";
import { EXIT_CODES, reportError } from "../exit.ts";
import { type Flags, toSessionOptions } from "../flags.ts";
import { readInputs } from "./inputs.ts";
import { createJsonReporter } from "./json.ts";
import { forwardLateStdin } from "./late-stdin.ts";
import { readOutputSchema } from "./output-schema.ts";
import type { Reporter, RunResult } from "./reporter.ts";
import { createTextReporter } from "./text.ts";

type ExitStatus = Pick<RunResult, "status" | "exitCode" | "error">;

const NO_MODEL_MESSAGE = `No model is set up yet. Do one of these:
  export ANTHROPIC_API_KEY=…                      or OPENAI_API_KEY, GEMINI_API_KEY, OPENROUTER_API_KEY, …
  pilcrow auth login                              store a key
  pilcrow --base-url http://localhost:8080/v1     use llama.cpp, Ollama or vLLM
To see Pilcrow work without a model, run: pilcrow demo`;

/** Runs the prompts sequentially. Returns the exit code. */
export async function runHeadless(args: readonly string[], flags: Flags): Promise<number> {
  const { until, outputSchema: schemaFile } = flags;
  const reporter = await createReporter(flags);
  const warn = (message: string): void => reporter.reportEvent({ type: "warning", message });
  const abortController = new AbortController();
  const abortPromise = abortOnSignalOrTimeout(abortController, flags.timeout);
  let session: Session | undefined;
  let lastOutcome: Pick<Outcome, "answer" | "output"> = { answer: "" };
  let exitStatus: ExitStatus = { status: "done", exitCode: EXIT_CODES.done };
  try {
    if (flags.resume) throw new UsageError("--resume opens a picker, which needs a terminal. Use -c or --session.");
    const outputSchema = schemaFile === undefined ? undefined : readOutputSchema(schemaFile);
    const { prompts, lateStdin } = await Promise.race([readInputs(args, warn), abortPromise]);
    const openedSession = await createSession({
      ...toSessionOptions(flags),
      until: undefined,
      isRequestImminent: true,
      warn,
    });
    session = openedSession;
    attachReporter(openedSession, reporter, flags);
    const queue = createHeadlessQueue(openedSession);
    const abortQueue = (): void => queue.abort();
    abortController.signal.addEventListener("abort", abortQueue);
    const reportUnsentStdin = lateStdin && forwardLateStdin(openedSession, lateStdin, warn);
    for (const [index, input] of prompts.entries()) {
      // The check and the schema describe the end of the run, so they apply to the last prompt only.
      const isLast = index === prompts.length - 1;
      const prompt = isLast ? { ...input, until, outputSchema } : input;
      const outcome = await Promise.race([
        abortController.signal.aborted ? abortPromise : queue.submit(prompt),
        abortPromise,
      ]);
      lastOutcome = { answer: outcome.answer, output: outcome.output };
      if (outcome.status === "done") {
        if (isLast || outputSchema === undefined) reporter.reportAnswer(outcome.answer);
        continue;
      }
      const status = outcome.status === "limit" ? "limit" : "failed";
      exitStatus = { status, exitCode: EXIT_CODES[status], error: outcome.error };
      break;
    }
    reportUnsentStdin?.();
  } catch (error) {
    exitStatus = abortController.signal.aborted ? abortController.signal.reason : toExitStatus(error);
  }
  await session?.close().catch((error) => {
    if (exitStatus.status === "done") exitStatus = toExitStatus(error);
    else warn(getErrorMessage(error));
  });
  const runUsage = session?.runUsage ?? { turns: 0, usage: NO_USAGE };
  const id = flags.session === false ? undefined : session?.id;
  reporter.reportResult({
    ...exitStatus,
    ...lastOutcome,
    session: id,
    ...runUsage,
    durationMs: Math.round(performance.now()),
  });
  return exitStatus.exitCode;
}

async function createReporter({ mode, quiet }: Flags): Promise<Reporter> {
  if (mode === "pi-json") return (await import("../pi/reporter.ts")).createPiJsonReporter();
  return mode === "json" ? createJsonReporter() : createTextReporter(quiet);
}

function attachReporter(session: Session, reporter: Reporter, { maxCost }: Flags): void {
  reporter.reportSession(session);
  session.subscribe(reporter.reportEvent);
  const { prices, ref, isSubscription } = session.model;
  if (maxCost && (isSubscription || (!prices.input && !prices.output))) {
    const cause = isSubscription ? "is used through a subscription" : "has no prices";
    reporter.reportEvent({ type: "warning", message: `${ref} ${cause}, so --max-cost cannot stop this run.` });
  }
}

/** On a signal or after `timeoutSeconds`, aborts `abortController` with an `ExitStatus` and rejects. A second signal exits after one second. */
function abortOnSignalOrTimeout(abortController: AbortController, timeoutSeconds?: number): Promise<never> {
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    const exitCode = convertProcessSignalToExitCode(signal);
    process.on(signal, () => {
      // A terminal and a runner such as npm may both forward the same signal in quick succession.
      if (abortController.signal.aborted) setTimeout(() => process.exit(exitCode), 1000);
      abortController.abort({ status: "aborted", exitCode, error: `Stopped by ${signal}.` });
    });
  }
  const timeoutStatus = {
    status: "limit",
    exitCode: EXIT_CODES.limit,
    error: `Stopped at the time limit of ${timeoutSeconds} s.`,
  };
  if (timeoutSeconds) setTimeout(() => abortController.abort(timeoutStatus), timeoutSeconds * 1000);
  const abortPromise = new Promise<never>((_, reject) => abortController.signal.addEventListener("abort", reject));
  abortPromise.catch(() => {});
  return abortPromise;
}

function toExitStatus(error: unknown): ExitStatus {
  if (error instanceof NoModelError) return { status: "usage", exitCode: EXIT_CODES.usage, error: NO_MODEL_MESSAGE };
  if (error instanceof UsageError) return { status: "usage", exitCode: EXIT_CODES.usage, error: error.message };
  if (!(error instanceof PilcrowError)) reportError(error);
  return { status: "failed", exitCode: EXIT_CODES.failed, error: getErrorMessage(error) };
}
