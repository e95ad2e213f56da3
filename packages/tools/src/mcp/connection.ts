// One MCP connection. The client library is slow to load, so it is imported only through this module.

import {
  type CallToolResult,
  Client,
  type FetchLike,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Transport,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import { formatCount, getErrorMessage, oneLine, PilcrowError, raceAbort, type ToolContext } from "@pilcrow/core";
import { resolvePath, statIfExists } from "../paths.ts";
import type { McpServerConfig } from "./config.ts";
import { createContentClient, type McpContent } from "./content.ts";
import { listTools } from "./list-tools.ts";
import { createAuthProvider, type McpCredentialStore } from "./oauth.ts";
import { SupervisedStdioTransport } from "./stdio-transport.ts";
import { raceTimeout } from "./timeout.ts";
import type { RemoteTool } from "./tool-cache.ts";

const DEFAULT_TIMEOUT_SECONDS = 60;
const MAX_CALL_SECONDS = 3600;
const RESOURCE_LIST_TIMEOUT_MS = 1000;
const TERMINATE_TIMEOUT_MS = 300;
/** Discards the library's logs, which would corrupt standard output and the terminal UI. */
const SILENT_LOGGER = { debug() {}, info() {}, warn() {}, error() {} };

export interface ConnectionOptions {
  config: McpServerConfig;
  cwd: string;
  env: NodeJS.ProcessEnv;
  fetch?: FetchLike;
  credentialStore?: McpCredentialStore;
}

export interface Connection {
  readonly isOpen: boolean;
  listTools(): Promise<RemoteTool[]>;
  /** Lists the resources once, because many servers declare the capability and have none. Undefined after a timeout. */
  hasResources(): Promise<boolean | undefined>;
  /** Resolves to "expired" if the server no longer has this session, in which case it did not run the tool. */
  callTool(tool: RemoteTool, args: Record<string, unknown>, context: ToolContext): Promise<CallToolResult | "expired">;
  requestContent<Value>(request: (content: McpContent) => Promise<Value>): Promise<Value>;
  close(): Promise<void>;
}

export async function connectToServer(
  target: ConnectionOptions,
  closeSignal: AbortSignal,
  probesVersion = "url" in target.config,
): Promise<Connection> {
  closeSignal.throwIfAborted();
  const timeoutSeconds = target.config.timeout ?? DEFAULT_TIMEOUT_SECONDS;
  const timeout = timeoutSeconds * 1000;
  const transport = createTransport(target);
  const client = new Client(
    { name: "pilcrow", version: "1" },
    { versionNegotiation: { mode: probesVersion ? "auto" : "legacy" }, logger: SILENT_LOGGER },
  );
  let isOpen = true;
  client.onclose = () => {
    isOpen = false;
  };

  async function close(): Promise<void> {
    isOpen = false;
    if (transport instanceof StreamableHTTPClientTransport)
      await raceTimeout(transport.terminateSession(), TERMINATE_TIMEOUT_MS).catch(() => {});
    await transport.close();
  }

  function toConnectionError(error: unknown): Error {
    if (isTimeout(error)) return new PilcrowError(`no response within ${formatCount(timeoutSeconds, "second")}`);
    if (transport instanceof SupervisedStdioTransport && transport.exitReason)
      return new PilcrowError(transport.exitReason);
    const status = error instanceof UnauthorizedError ? 401 : error instanceof SdkHttpError ? error.status : undefined;
    if (status === 401 || status === 403)
      return new PilcrowError(
        `HTTP ${status}: the server requires a valid token in "headers", or \`pilcrow mcp login\``,
      );
    const cause = error instanceof Error && error.cause ? ` (${getErrorMessage(error.cause)})` : "";
    return new PilcrowError(oneLine(getErrorMessage(error) + cause, 2000));
  }

  // A version probe ignores both the signal and a closed transport, so the abort is raced here.
  try {
    await raceAbort(client.connect(transport, { timeout, signal: closeSignal }), closeSignal);
    closeSignal.throwIfAborted();
  } catch (error) {
    const failure = toConnectionError(error);
    await close();
    // Some stdio servers exit on a probe, so one is sent only to a server that has rejected the legacy handshake.
    if (!probesVersion && error instanceof ProtocolError) return connectToServer(target, closeSignal, true);
    throw failure;
  }

  /** Rethrows `error`. Closes the connection unless it is a protocol error or a timeout; the next call reconnects. */
  function handleRequestError(error: unknown): never {
    const failure = toConnectionError(error);
    if (!(error instanceof ProtocolError) && !isTimeout(error)) void close();
    throw failure;
  }

  let resourceCheck: Promise<boolean> | undefined;
  return {
    get isOpen() {
      return isOpen;
    },
    async listTools() {
      return listTools(client, timeout).catch(handleRequestError);
    },
    hasResources() {
      resourceCheck ??= createContentClient(client, timeout)
        .listResources()
        .then(
          ({ length }) => length > 0,
          () => false,
        );
      return raceTimeout(resourceCheck, RESOURCE_LIST_TIMEOUT_MS);
    },
    requestContent: (request) => request(createContentClient(client, timeout)).catch(handleRequestError),
    async callTool({ name, inputSchema }, args, { signal, onOutput }) {
      try {
        return await client.callTool(
          { name, arguments: args },
          {
            signal,
            timeout,
            // The library reads header parameters from it. Without `outputSchema`, it passes on any result.
            toolDefinition: { name, inputSchema: { ...inputSchema, type: "object" } },
            resetTimeoutOnProgress: true,
            maxTotalTimeout: Math.max(timeout, MAX_CALL_SECONDS * 1000),
            onprogress: ({ progress, total, message }) =>
              onOutput(`${message ?? [progress, total ?? "?"].join("/")}\n`),
          },
        );
      } catch (error) {
        if (signal.aborted) throw new PilcrowError("interrupted");
        if (!(error instanceof SdkHttpError && transport.sessionId && [400, 404].includes(error.status)))
          handleRequestError(error);
        await close();
        return "expired";
      }
    },
    close,
  };
}

const isTimeout = (error: unknown): boolean => error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;

function createTransport({ config, cwd, env, fetch, credentialStore }: ConnectionOptions): Transport {
  if (config.url !== undefined) {
    const url = URL.parse(config.url);
    if (!url || !/^https?:$/.test(url.protocol)) throw new PilcrowError('"url" must start with http:// or https://');
    const usesOAuth = credentialStore?.read(config.url) && !new Headers(config.headers).has("authorization");
    const authProvider =
      credentialStore && usesOAuth
        ? createAuthProvider(config.url, credentialStore, fetch ?? globalThis.fetch)
        : undefined;
    return new StreamableHTTPClientTransport(url, { fetch, authProvider, requestInit: { headers: config.headers } });
  }
  const directory = resolvePath(cwd, config.cwd ?? ".");
  if (!statIfExists(directory)?.isDirectory()) throw new PilcrowError(`the directory ${directory} does not exist`);
  const expandHome = (word: string): string => (word.startsWith("~/") ? resolvePath(cwd, word) : word);
  return new SupervisedStdioTransport({
    command: expandHome(config.command ?? ""),
    args: config.args?.map(expandHome) ?? [],
    cwd: directory,
    env: { ...env, ...config.env },
  });
}
