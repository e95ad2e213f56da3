import { getErrorMessage, type Tool } from "@pilcrow/core";
import { isDisabled, loadServers, type McpServerConfig, type ServerEntry, validateServerEntry } from "./config.ts";
import { createDirectTools } from "./direct-tools.ts";
import { createOnDemandTools } from "./on-demand-tools.ts";
import { createResourceTools } from "./resource-tool.ts";
import { createServer, type Server, type ServerEnvironment } from "./server.ts";
import { raceTimeout } from "./timeout.ts";

/** How long session start waits for servers that have no cached tool list. */
const STARTUP_TIMEOUT_MS = 2000;
const STATUS_TIMEOUT_MS = 15_000;

export interface McpOptions extends ServerEnvironment {
  /** Config files in ascending precedence. Missing files are skipped. */
  files: string[];
  /** Servers passed by an editor, which take precedence over `files`. */
  editorServers?: Record<string, McpServerConfig>;
  /** May be called at any time until `close`. `message` can contain untrusted server output. */
  warn(message: string): void;
}

export interface McpServerStatus {
  name: string;
  source: string;
  /** The command line or URL as written, variables unexpanded. */
  target: string;
  state: "connected" | "connecting" | "failed" | "disabled";
  error?: string;
  tools: { name: string; description?: string }[];
}

export interface Mcp {
  /** Constant for the session. Empty if no server is configured. */
  tools: Tool[];
  servers: Pick<Server, "name" | "requestContent">[];
  /** Requests each server's tool list, reconnecting if necessary. */
  getStatus(): Promise<McpServerStatus[]>;
  close(): Promise<void>;
}

type ConfiguredServer = ServerEntry & { server?: Server };

/** Connects to the configured servers. Config and server errors are reported through `warn` and the status, not thrown. */
export async function connectMcp(options: McpOptions): Promise<Mcp> {
  let isClosed = false;
  const warn = (message: string): void => {
    if (!isClosed) options.warn(message);
  };
  const { files, editorServers = {} } = options;
  const configuredServers = [
    ...loadServers(files, warn).filter(({ name }) => !Object.hasOwn(editorServers, name)),
    ...Object.entries(editorServers).map(([name, config]) => validateServerEntry("the editor", name, config)),
  ].map((entry) => createConfiguredServer(entry, options));
  for (const { error: problem } of configuredServers) if (problem) warn(problem);
  const servers = configuredServers.flatMap(({ server }) => server ?? []);

  const uncachedListings = servers.flatMap((server) => {
    const listing = server.listTools().catch((error) => warn(getErrorMessage(error)));
    return server.knownTools ? [] : listing;
  });
  await raceTimeout(Promise.all(uncachedListings), STARTUP_TIMEOUT_MS);

  return {
    tools: servers.length
      ? [...createDirectTools(servers), ...createOnDemandTools(servers), ...createResourceTools(servers)]
      : [],
    servers,
    getStatus: () => Promise.all(configuredServers.map(getServerStatus)),
    async close() {
      isClosed = true;
      await Promise.allSettled(servers.map((server) => server.close()));
    },
  };
}

function createConfiguredServer(entry: ServerEntry, environment: ServerEnvironment): ConfiguredServer {
  if (!entry.config || isDisabled(entry.config)) return entry;
  try {
    return { ...entry, server: createServer(entry.name, entry.config, environment) };
  } catch (error) {
    return { ...entry, error: `${entry.source}: mcpServers.${entry.name}: ${getErrorMessage(error)}` };
  }
}

async function getServerStatus({
  name,
  source,
  config,
  error: problem,
  server,
}: ConfiguredServer): Promise<McpServerStatus> {
  const target = config?.url ?? [config?.command, ...(config?.args ?? [])].join(" ");
  const base = { name, source, target, tools: [] };
  if (!server) return problem ? { ...base, state: "failed", error: problem } : { ...base, state: "disabled" };
  try {
    const tools = await raceTimeout(server.listTools(), STATUS_TIMEOUT_MS);
    if (!tools) return { ...base, state: "connecting" };
    return { ...base, state: "connected", tools: tools.map(({ name, description }) => ({ name, description })) };
  } catch (error) {
    return { ...base, state: "failed", error: getErrorMessage(error) };
  }
}
