// `--mode rpc`: reads Pi's RPC commands from stdin, and prints responses and events to stdout, one JSON object a line.
import { convertProcessSignalToExitCode } from "node:util";
import { getErrorMessage, raceAbort, UsageError } from "@pilcrow/core";
import { createSession } from "@pilcrow/sdk";
import type { Approval, SessionOptions } from "@pilcrow/session";
import type { ApprovalRequest } from "@pilcrow/tools";
import * as z from "zod";
import { EXIT_CODES, printWarning } from "../exit.ts";
import { type Flags, toSessionOptions } from "../flags.ts";
import { printRecord } from "./messages.ts";
import type { RpcCommand } from "./rpc-command.ts";
import { MODEL_COMMANDS } from "./rpc-model-commands.ts";
import { PROMPT_COMMANDS } from "./rpc-prompt-commands.ts";
import { RpcSession } from "./rpc-session.ts";
import { SESSION_COMMANDS } from "./rpc-session-commands.ts";

const COMMANDS: ReadonlyMap<string, RpcCommand> = new Map(
  Object.entries({ ...PROMPT_COMMANDS, ...MODEL_COMMANDS, ...SESSION_COMMANDS }),
);
/** Later requests wait for these, because they replace the session. */
const SWITCHING_COMMANDS = ["new_session", "switch_session", "fork", "clone"];
/** Clears the options that apply only to the first session. */
const NO_TARGET = { continue: undefined, session: undefined, sessionId: undefined, fork: undefined, name: undefined };

const requestSchema = z.looseObject({ type: z.string(), id: z.union([z.string(), z.number()]).optional() });
type RpcRequest = z.infer<typeof requestSchema>;

/** Serves requests until stdin closes or a signal arrives. Returns the exit code. */
export async function runRpcServer(args: readonly string[], flags: Flags): Promise<number> {
  if (args.length) throw new UsageError("--mode rpc takes no prompt or @file argument. Send a prompt command.");
  if (flags.resume) throw new UsageError("--resume opens a picker, which needs a terminal. Use -c or --session.");
  if (flags.timeout) throw new UsageError("--timeout does not apply to --mode rpc. Send an abort command.");
  const pendingApprovals = new Map<unknown, (isConfirmed: boolean) => void>();
  const pendingRequests = new Set<Promise<void>>();
  const stdinController = new AbortController();
  // A client that did not select `ask` may not answer dialogs, and the run would never end.
  const ask = flags.permissions === "ask" ? requestApproval : undefined;
  const options: SessionOptions = { ...toSessionOptions(flags), warn: printWarning, ask };
  let rpcSession = new RpcSession(await createSession(options));

  async function requestApproval({ tool, summary }: ApprovalRequest, signal: AbortSignal): Promise<Approval> {
    const id = crypto.randomUUID();
    const { promise, resolve } = Promise.withResolvers<boolean>();
    pendingApprovals.set(id, resolve);
    printRecord({ type: "extension_ui_request", id, method: "confirm", title: `Allow ${tool}?`, message: summary });
    const isConfirmed = await raceAbort(promise, AbortSignal.any([signal, stdinController.signal]));
    pendingApprovals.delete(id);
    return isConfirmed ? "once" : "deny";
  }

  async function switchSession(changes: SessionOptions): Promise<void> {
    await rpcSession.abort();
    const previousSession = rpcSession;
    rpcSession = new RpcSession(
      await createSession({ ...options, ...NO_TARGET, ...changes }),
      previousSession.queueModes,
    );
    await previousSession.close();
  }

  async function handleRequest(request: RpcRequest): Promise<void> {
    const { id, type } = request;
    let hasResponded = false;
    const printResponse = (fields: object): void => {
      if (!hasResponded) printRecord({ id, type: "response", command: type, ...fields });
      hasResponded = true;
    };
    const respond = (data: unknown): void => printResponse({ success: true, data });
    try {
      const command = COMMANDS.get(type);
      if (!command) throw new UsageError(`Unknown command: ${type}`);
      respond(
        await command({ rpcSession, session: rpcSession.session, requestId: id, respond, switchSession }, request),
      );
    } catch (error) {
      printResponse({ success: false, error: getErrorMessage(error) });
    }
  }

  async function serveRequests(): Promise<number> {
    for await (const line of readLines(process.stdin.setEncoding("utf8"))) {
      const request = line.trim() && parseRequest(line);
      if (!request) continue;
      if (request.type === "extension_ui_response") {
        pendingApprovals.get(request.id)?.(request.confirmed === true);
        continue;
      }
      const pendingRequest = handleRequest(request).finally(() => pendingRequests.delete(pendingRequest));
      pendingRequests.add(pendingRequest);
      if (SWITCHING_COMMANDS.includes(request.type)) await pendingRequest;
    }
    stdinController.abort();
    await Promise.all(pendingRequests);
    await rpcSession.waitUntilIdle();
    return EXIT_CODES.done;
  }

  try {
    return await Promise.race([serveRequests(), waitForSignal()]);
  } finally {
    await rpcSession.close();
  }
}

/** Returns the request in `line`. If it is invalid, prints the error response and returns undefined. */
function parseRequest(line: string): RpcRequest | undefined {
  let error = 'a command is an object with a string "type".';
  try {
    const { data } = requestSchema.safeParse(JSON.parse(line.trim()));
    if (data) return data;
  } catch (syntaxError) {
    error = getErrorMessage(syntaxError);
  }
  printRecord({ type: "response", command: "parse", success: false, error: `Failed to parse command: ${error}` });
  return undefined;
}

/** Splits at LF only. `node:readline` also splits at U+2028 and U+2029, which are valid in JSON strings. */
async function* readLines(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let partialLine = "";
  for await (const chunk of chunks) {
    const lines = chunk.split("\n");
    lines[0] = partialLine + lines[0];
    partialLine = lines.pop() ?? "";
    yield* lines;
  }
  yield partialLine;
}

/** Resolves to the exit code of the first signal. A second signal exits at once. */
function waitForSignal(): Promise<number> {
  const { promise, resolve } = Promise.withResolvers<number>();
  let signalCount = 0;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    const exitCode = convertProcessSignalToExitCode(signal);
    process.on(signal, () => (signalCount++ ? process.exit(exitCode) : resolve(exitCode)));
  }
  return promise;
}
