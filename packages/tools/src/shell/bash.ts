import { formatCount, PilcrowError, renderTerminalOutput, type ToolContext, type ToolOutput } from "@pilcrow/core";
import { REDACTED_KEY } from "../files/redacted.ts";
import { DEFAULT_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS } from "../limits.ts";
import type { ToolsOptions } from "../options.ts";
import type { BashArgs } from "../parameters.ts";
import { resolveFilePath, statIfExists } from "../paths.ts";
import { BackgroundProcess } from "../processes/background-process.ts";
import { abbreviateCommand, getProcessKey, type ProcessTable } from "../processes/process-table.ts";
import { INVALID_UTF8_NOTICE } from "../prompts.ts";
import { type Denial, formatDenials } from "../sandbox/denials.ts";
import type { CommandGrant } from "../sandbox/sandbox.ts";
import { createOutputCapture } from "./capture.ts";
import type { CommandExecutor } from "./command-executor.ts";

const MAX_RUNNING_PROCESSES = 32;

export interface BashDependencies extends Pick<ToolsOptions, "cwd" | "sandbox"> {
  executor: CommandExecutor;
  table: ProcessTable;
  grant: CommandGrant;
}

/** Returns the directory in which the command runs. Throws if `args` cannot be run. */
function validateCall(cwd: string, args: BashArgs): string {
  if (args.command.includes("\0")) throw new PilcrowError("Not run: a command cannot contain a NUL character.");
  if (!statIfExists(cwd)?.isDirectory())
    throw new PilcrowError(`Not run: the working directory ${cwd} no longer exists.`);
  const directory = resolveFilePath(cwd, args.cwd ?? ".");
  if (!statIfExists(directory)?.isDirectory()) throw new PilcrowError(`Not run: cwd ${directory} is not a directory.`);
  if (args.command.includes(REDACTED_KEY))
    throw new PilcrowError(`Not run: ${REDACTED_KEY} stands for a key that you are not shown, and is not its value.`);
  return directory;
}

export async function runBash(
  { cwd, sandbox, executor, table, grant: { confinement, caller } }: BashDependencies,
  args: BashArgs,
  { signal, onOutput }: Pick<ToolContext, "signal" | "onOutput">,
): Promise<ToolOutput> {
  if (signal.aborted) throw new PilcrowError("Not run: the turn was interrupted.");
  const { command } = args;
  const directory = validateCall(cwd, args);
  if (args.background && table.listRunning().length >= MAX_RUNNING_PROCESSES)
    throw new PilcrowError(`Not run: ${MAX_RUNNING_PROCESSES} background processes are running. Stop one first.`);

  const capture = createOutputCapture(onOutput);
  const denials: Denial[] = [];
  const controller = new AbortController();
  let backgroundProcess: BackgroundProcess | undefined;
  const exited = executor.run({
    command,
    cwd: directory,
    confinement,
    caller,
    isBackground: args.background,
    signal: controller.signal,
    onBytes: (bytes) => (backgroundProcess ? backgroundProcess.addOutput(bytes) : capture.add(bytes)),
    onDenial: (denial) => denials.push(denial),
  });
  const denialContext = { isReadOnly: confinement === "read-only", canAsk: sandbox?.ask !== undefined };
  const takeDenials = (output: string): string =>
    confinement === "none" ? "" : formatDenials(denials.splice(0), output, denialContext);
  const timeoutSeconds = Math.min(args.timeout ?? DEFAULT_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS);
  const duration = formatCount(timeoutSeconds, "second");
  const startTimer = (reason: string): NodeJS.Timeout =>
    setTimeout(() => controller.abort(reason), timeoutSeconds * 1000);

  function moveToBackground(description: string): ToolOutput {
    const timer = args.background && args.timeout ? startTimer(`timed out after ${duration}`) : undefined;
    const ended = exited
      .then((code) => controller.signal.reason ?? (code === undefined ? "was killed" : `exited with code ${code}`))
      .finally(() => clearTimeout(timer));
    const terminate = (): void => controller.abort("was stopped");
    backgroundProcess = new BackgroundProcess(table.nextId, { command, ended, terminate, takeDenials });
    table.add(backgroundProcess);
    const { id } = backgroundProcess;
    return {
      text: appendLine(formatOutput(capture.end()), `[${description} process ${id}. You are told when it exits.]`),
      entries: [{ type: "mark", key: getProcessKey(id), value: abbreviateCommand(command) }],
    };
  }
  if (args.background) return moveToBackground("Started background");

  const timer = startTimer(`Timed out after ${duration}. Pass a larger timeout if needed.`);
  const handleAbort = (): void => controller.abort("Interrupted.");
  const detachment = Promise.withResolvers<"detached">();
  const detach = (): void => detachment.resolve("detached");
  signal.addEventListener("abort", handleAbort);
  table.foregroundDetachers.add(detach);
  try {
    const result = await Promise.race([exited, detachment.promise]);
    if (result === "detached") return moveToBackground("The user moved this command to the background, as");
    const output = formatOutput(capture.end());
    return toToolOutput(appendLine(output, takeDenials(output)), result, controller.signal.reason);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", handleAbort);
    table.foregroundDetachers.delete(detach);
  }
}

const appendLine = (text: string, line: string): string =>
  `${text}${text === "" || line === "" || text.endsWith("\n") ? "" : "\n"}${line}`;

function formatOutput(output: string): string {
  const text = renderTerminalOutput(output);
  return text.includes("\ufffd") ? `${text}\n[${INVALID_UTF8_NOTICE}]` : text;
}

function toToolOutput(text: string, exitCode: number | undefined, abortReason: string | undefined): ToolOutput {
  const details = { exitCode };
  if (exitCode === 0 && !abortReason) return { text: text || "[No output.]", details };
  const exitReason = abortReason ?? (exitCode === undefined ? "The shell was killed." : `Exit code ${exitCode}`);
  return { text: appendLine(text, `[${exitReason}]`), isError: true, details };
}
