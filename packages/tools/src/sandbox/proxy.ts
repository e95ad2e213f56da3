// Confined commands can connect only to loopback, so they reach other hosts through this HTTP proxy.
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import type { Server } from "proxy-chain";

export interface FilteringProxy {
  port: number;
  /** The variables that direct HTTP clients to the proxy. */
  env: Record<string, string>;
  close(): void;
}

/** Resolves to the reason why a connection to `host` is denied, or to undefined. */
type CheckHost = (host: string) => Promise<string | undefined>;

async function createRequestHandler(checkHost: CheckHost): Promise<Server> {
  const [{ RequestError, Server }, { getProxyForUrl }] = await Promise.all([
    import("proxy-chain"),
    import("proxy-from-env"),
  ]);
  const handler = new Server({
    async prepareRequestFunction({ hostname, port, isHttp }) {
      const denialReason = await checkHost(hostname);
      if (denialReason) throw new RequestError(`${denialReason}\n`, 403);
      return { upstreamProxyUrl: getProxyForUrl(`${isHttp ? "http" : "https"}://${hostname}:${port}`) || undefined };
    },
  });
  return handler;
}

/** Listens on a loopback port. The HTTP implementation is loaded at the first connection. */
export async function startFilteringProxy(checkHost: CheckHost): Promise<FilteringProxy> {
  let handler: Promise<Server> | undefined;
  const listener = createServer({ pauseOnConnect: true, allowHalfOpen: true }, async (socket) => {
    socket.on("error", () => {}).unref();
    handler ??= createRequestHandler(checkHost);
    (await handler).server.emit("connection", socket);
    socket.resume();
  });
  await once(listener.listen(0, "127.0.0.1").unref(), "listening");
  const { port } = listener.address() as AddressInfo;
  const url = `http://127.0.0.1:${port}`;
  const variables = Object.entries({ http_proxy: url, https_proxy: url, no_proxy: "localhost,127.0.0.1,::1" });
  return {
    port,
    env: {
      ...Object.fromEntries([...variables, ...variables.map(([name, value]) => [name.toUpperCase(), value])]),
      NODE_USE_ENV_PROXY: "1",
    },
    close() {
      listener.close();
      void handler?.then((server) => server.closeConnections());
    },
  };
}
