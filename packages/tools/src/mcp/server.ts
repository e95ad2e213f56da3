import { getErrorMessage, PilcrowError, type ToolContext, type ToolOutput } from "@pilcrow/core";
import { expandVariables, isHidden, type McpServerConfig } from "./config.ts";
import type { Connection, ConnectionOptions } from "./connection.ts";
import type { McpContent } from "./content.ts";
import { toToolOutput } from "./results.ts";
import { createToolCache, type RemoteTool } from "./tool-cache.ts";

/** A configured server. `listTools` and `callTool` connect on demand. */
export interface Server {
  name: string;
  /** The latest tool list from the server, or else from the cache. */
  readonly knownTools: RemoteTool[] | undefined;
  /** As of the same listing. False for a server whose `exposure` is `hidden`. */
  readonly hasResources: boolean;
  listTools(): Promise<RemoteTool[]>;
  callTool(tool: RemoteTool, args: Record<string, unknown>, context: ToolContext): Promise<ToolOutput>;
  requestContent<Value>(request: (content: McpContent) => Promise<Value>): Promise<Value>;
  close(): Promise<void>;
}

export interface ServerEnvironment {
  cwd: string;
  /** The environment of stdio servers. */
  env: NodeJS.ProcessEnv;
  /** Values for `${VAR}`. Includes the provider keys omitted from `env`, so a server receives one only by referencing it. */
  variables: NodeJS.ProcessEnv;
  cacheDir: string;
  /** The HTTP client for servers with a `url`. */
  fetch?: ConnectionOptions["fetch"];
  credentialStore?: ConnectionOptions["credentialStore"];
}

/** Throws if `entry` references an environment variable that is not set. */
export function createServer(name: string, entry: McpServerConfig, environment: ServerEnvironment): Server {
  const { cwd, env, variables, cacheDir, fetch, credentialStore } = environment;
  const { config, redactValues } = expandVariables(entry, variables);
  const cache = createToolCache(cacheDir, config.url ? entry : [entry, cwd]);
  const closeController = new AbortController();
  let listing = cache.read();
  let activeConnection: Connection | undefined;
  let pendingConnection: Promise<Connection> | undefined;

  async function openConnection(): Promise<Connection> {
    const { connectToServer } = await import("./connection.ts");
    activeConnection = await connectToServer({ config, cwd, env, fetch, credentialStore }, closeController.signal);
    return activeConnection;
  }

  async function runWithConnection<Value>(action: (connection: Connection) => Promise<Value>): Promise<Value> {
    try {
      if (activeConnection?.isOpen) return await action(activeConnection);
      pendingConnection ??= openConnection().finally(() => {
        pendingConnection = undefined;
      });
      return await action(await pendingConnection);
    } catch (error) {
      throw new PilcrowError(`MCP server ${name}: ${redactValues(getErrorMessage(error))}`);
    }
  }

  return {
    name,
    get knownTools() {
      return listing?.tools;
    },
    get hasResources() {
      return listing?.hasResources ?? false;
    },
    async listTools() {
      const [listedTools, hasResources = listing?.hasResources ?? false] = await runWithConnection((connection) =>
        Promise.all([connection.listTools(), config.exposure !== "hidden" && connection.hasResources()]),
      );
      const tools = listedTools.filter((tool) => !isHidden(config, tool.name));
      if (JSON.stringify({ tools, hasResources }) !== JSON.stringify(listing)) cache.write({ tools, hasResources });
      listing = { tools, hasResources };
      return tools;
    },
    async callTool(tool, args, context) {
      const sendCall = () => runWithConnection((connection) => connection.callTool(tool, args, context));
      const firstResult = await sendCall();
      const result = firstResult === "expired" ? await sendCall() : firstResult;
      if (result === "expired") throw new PilcrowError(`MCP server ${name}: it rejected the call as a bad request`);
      return toToolOutput(result);
    },
    requestContent: (request) => runWithConnection((connection) => connection.requestContent(request)),
    async close() {
      closeController.abort();
      await pendingConnection?.catch(() => {});
      await activeConnection?.close();
    },
  };
}
