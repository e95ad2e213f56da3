// Serves one editor over stdin and stdout.
import { Console } from "node:console";
import { isAbsolute } from "node:path";
import { Readable, Writable } from "node:stream";
import { convertProcessSignalToExitCode } from "node:util";
import * as acp from "@agentclientprotocol/sdk";
import { getErrorMessage, UsageError } from "@pilcrow/core";
import { NoModelError } from "@pilcrow/providers";
import { openWorkspace, type SessionOptions } from "@pilcrow/session";
import manifest from "../../../../package.json" with { type: "json" };
import { LOGIN_HINT, listAuthMethods } from "./auth.ts";
import { type EditorSession, openEditorSession } from "./session.ts";

const SESSION_PAGE_SIZE = 200;
const ERROR_CODES = { authRequired: -32000, invalidParams: -32602, internal: -32603 };

export async function serveAcp(options: SessionOptions): Promise<void> {
  // Redirects console output to stderr, since an extension's logging on stdout would corrupt the protocol.
  globalThis.console = new Console(process.stderr);
  const sessions = new Map<string, EditorSession>();
  let supportsNotices = false;

  function getSession(id: string): EditorSession {
    const session = sessions.get(id);
    if (!session) throw new UsageError(`No session ${id} is open. Load it first.`);
    return session;
  }

  async function closeSession(id: string): Promise<void> {
    const session = sessions.get(id);
    sessions.delete(id);
    await session?.close();
  }

  async function openSession(
    client: acp.AgentContext,
    request: acp.NewSessionRequest,
    id?: string,
  ): Promise<EditorSession> {
    if (!isAbsolute(request.cwd)) throw new UsageError(`cwd must be an absolute path, unlike "${request.cwd}".`);
    if (id !== undefined) await closeSession(id);
    const session = await openEditorSession({ client, supportsNotices }, request, { ...options, session: id });
    sessions.set(session.id, session);
    return session;
  }

  const { initialize, authenticate, session: method } = acp.methods.agent;
  const connection = acp
    .agent({ name: manifest.name })
    .onRequest(initialize, ({ params }) => {
      supportsNotices = Boolean(params.clientCapabilities?.session?.notices);
      return {
        protocolVersion: acp.PROTOCOL_VERSION,
        agentInfo: { name: manifest.name, title: "Pilcrow", version: manifest.version },
        agentCapabilities: {
          loadSession: true,
          promptCapabilities: { image: true, embeddedContext: true },
          mcpCapabilities: { http: true },
          sessionCapabilities: { list: {}, close: {} },
        },
        authMethods: listAuthMethods(params.clientCapabilities),
      };
    })
    .onRequest(authenticate, ({ params }) => translateErrors(() => verifyCredentials(params.methodId, options)))
    .onRequest(method.new, ({ client, params }) =>
      translateErrors(async () => {
        const session = await openSession(client, params);
        // Deferred until after the response, since the editor needs the session id to route updates.
        setTimeout(session.sendInitialUpdates);
        return { sessionId: session.id, modes: session.getModeState() };
      }),
    )
    .onRequest(method.load, ({ client, params }) =>
      translateErrors(async () => {
        const session = await openSession(client, params, params.sessionId);
        await session.replayHistory();
        session.sendInitialUpdates();
        return { modes: session.getModeState() };
      }),
    )
    .onRequest(method.list, ({ params }) => translateErrors(() => listSessions(params)))
    .onRequest(method.prompt, ({ params, signal }) =>
      translateErrors(() => getSession(params.sessionId).submitPrompt(params.prompt, signal)),
    )
    .onRequest(method.setMode, ({ params }) =>
      translateErrors(() => getSession(params.sessionId).setMode(params.modeId)),
    )
    .onRequest(method.close, ({ params }) => translateErrors(() => closeSession(params.sessionId)))
    .onNotification(method.cancel, ({ params }) => sessions.get(params.sessionId)?.cancel())
    .connect(
      acp.ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin) as ReadableStream<Uint8Array>),
    );

  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      process.exitCode = convertProcessSignalToExitCode(signal);
      connection.close();
    });
  }
  await connection.closed;
  const closePromises = [...sessions.keys()].map(closeSession);
  // Every session finishes closing before the first failure ends the process.
  await Promise.allSettled(closePromises);
  await Promise.all(closePromises);
}

async function verifyCredentials(methodId: string, options: SessionOptions): Promise<acp.AuthenticateResponse> {
  if (!listAuthMethods({ auth: { terminal: true } }).some(({ id }) => id === methodId))
    throw new UsageError(`"${methodId}" is not an authentication method.`);
  const models = await openWorkspace(options).models.list();
  if (!options.baseUrl && !models.some(({ available }) => available))
    throw new NoModelError("No provider has credentials.");
  return {};
}

function listSessions({ cwd, cursor }: acp.ListSessionsRequest): acp.ListSessionsResponse {
  const workspace = openWorkspace({ cwd: cwd ?? undefined });
  try {
    const start = Number(cursor) || 0;
    const end = start + SESSION_PAGE_SIZE;
    const storedSessions = workspace.store().list({ cwd: cwd ? workspace.cwd : undefined, limit: end + 1 });
    const sessions = storedSessions.slice(start, end).map(({ id, cwd, name, title, updatedAt }) => ({
      sessionId: id,
      cwd,
      title: name ?? title,
      updatedAt: new Date(updatedAt).toISOString(),
    }));
    return { sessions, nextCursor: storedSessions.length > end ? String(end) : undefined };
  } finally {
    workspace.close();
  }
}

/** Converts errors from `work` to `RequestError`, the only type whose message reaches the editor. */
async function translateErrors<Result>(operation: () => Result | Promise<Result>): Promise<Result> {
  try {
    return await operation();
  } catch (error) {
    if (error instanceof NoModelError) {
      throw new acp.RequestError(ERROR_CODES.authRequired, `No model is set up. ${LOGIN_HINT}`);
    }
    throw new acp.RequestError(
      error instanceof UsageError ? ERROR_CODES.invalidParams : ERROR_CODES.internal,
      getErrorMessage(error),
    );
  }
}
