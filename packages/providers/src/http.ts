// The HTTP client for models, MCP servers and OpenViking: fetch with an undici dispatcher for the proxy settings.
import { setImmediate } from "node:timers/promises";
import { UsageError } from "@pilcrow/core";
import type { Dispatcher } from "undici";
import { Preconnector } from "./preconnector.ts";
import type { Env } from "./spec.ts";

export type Fetch = (url: string | URL, init?: RequestInit) => Promise<Response>;

const LOOPBACK_HOSTNAME = /^(localhost|127(\.\d+){3}|\[::1\])$/;
/** Callers set their own timeouts. The keep-alive timeout outlasts most tool calls, which saves a TLS handshake. */
const AGENT_OPTIONS = { headersTimeout: 0, bodyTimeout: 0, keepAliveTimeout: 30_000, allowH2: false };

/** Returns the proxy variables of `env` under their lower-case names. A proxy without a scheme gets `http://`. */
export function readProxyVariables(env: Env): Record<"http_proxy" | "https_proxy" | "no_proxy", string> {
  const readVariable = (name: string): string => (env[name] || env[name.toUpperCase()] || "").trim();
  const readProxyUrl = (name: string): string => {
    const value = readVariable(name) || readVariable("all_proxy");
    return !value || value.includes("://") ? value : `http://${value}`;
  };
  return {
    http_proxy: readProxyUrl("http_proxy"),
    https_proxy: readProxyUrl("https_proxy"),
    no_proxy: readVariable("no_proxy"),
  };
}

export interface HttpClient {
  fetch: Fetch;
  /** Starts a TLS connection for a request to `url`, unless one is open or a proxy applies. It never rejects. */
  preconnect(url: string): Promise<void>;
}

interface Transport {
  dispatcher: Dispatcher;
  preconnect?(url: URL): void;
}

/** Returns a client that uses the proxy variables of `env` for every host except loopback. */
export function createHttpClient(env: Env): HttpClient {
  const transports = new Map<boolean, Promise<Transport>>();
  function getTransport({ hostname }: URL): Promise<Transport> {
    const isLoopback = LOOPBACK_HOSTNAME.test(hostname);
    return transports.getOrInsertComputed(isLoopback, () => createTransport(isLoopback ? {} : env));
  }
  return {
    async fetch(url, init) {
      const { dispatcher } = await getTransport(new URL(url));
      // undici releases a connection one event loop iteration after its response ends. Waiting lets this request reuse it.
      await setImmediate();
      const headers = new Headers(init?.headers);
      if (!headers.has("user-agent")) headers.set("user-agent", "pilcrow");
      return fetch(url, { ...init, headers, dispatcher } as RequestInit);
    },
    async preconnect(urlText) {
      const url = URL.parse(urlText);
      if (url?.protocol === "https:") (await getTransport(url).catch(() => undefined))?.preconnect?.(url);
    },
  };
}

export const createFetch = (env: Env): Fetch => createHttpClient(env).fetch;

async function createTransport(env: Env): Promise<Transport> {
  const { http_proxy: httpProxy, https_proxy: httpsProxy, no_proxy: noProxy } = readProxyVariables(env);
  if (!httpProxy && !httpsProxy) {
    const { Agent, buildConnector } = await import("./undici-subset.ts");
    const preconnector = new Preconnector(buildConnector({ allowH2: false }), AGENT_OPTIONS.keepAliveTimeout);
    const agent = new Agent({ ...AGENT_OPTIONS, connect: preconnector.takeSocket });
    const isConnected = ({ origin }: URL): boolean => Boolean(agent.stats[origin]?.connected);
    return { dispatcher: agent, preconnect: (url) => isConnected(url) || preconnector.openSocket(url) };
  }
  const { EnvHttpProxyAgent } = await import("undici");
  try {
    return { dispatcher: new EnvHttpProxyAgent({ ...AGENT_OPTIONS, httpProxy, httpsProxy, noProxy }) };
  } catch {
    // The value is omitted because it can contain a password.
    throw new UsageError("HTTPS_PROXY, HTTP_PROXY or ALL_PROXY is not a proxy URL such as http://proxy.example:8080.");
  }
}

/** Returns the innermost `cause` of `error`. For a failed `fetch`, that is the socket or TLS error. */
export function getRootCause(error: unknown): unknown {
  const cause = error instanceof AggregateError ? error.errors[0] : (error as Error | undefined)?.cause;
  return cause instanceof Error ? getRootCause(cause) : error;
}
