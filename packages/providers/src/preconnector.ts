// Opens a TLS connection before its first request is ready, and hands it to undici. It sends no request of its own.
import type { Socket } from "node:net";
import type { buildConnector } from "undici";

/** undici's connector returns its socket, which its declared type omits. */
type Connector = (...args: Parameters<buildConnector.connector>) => Socket;

interface UnusedConnection {
  socket: Socket;
  /** Resolves when the handshake ends, to its error if it failed. */
  handshake: Promise<Error | null>;
}

export class Preconnector {
  readonly #connect: Connector;
  readonly #idleTimeoutMs: number;
  readonly #connectionsByHost = new Map<string | undefined, UnusedConnection>();

  constructor(connect: buildConnector.connector, idleTimeoutMs: number) {
    this.#connect = connect as Connector;
    this.#idleTimeoutMs = idleTimeoutMs;
  }

  /** Opens at most one unused connection to `host` in `idleTimeoutMs`, also if that one fails or is closed. */
  openSocket({ host, hostname, port, protocol }: URL): void {
    if (this.#connectionsByHost.has(host)) return;
    const { promise: handshake, resolve } = Promise.withResolvers<Error | null>();
    const options = { host, hostname: hostname.replace(/^\[|\]$/g, ""), port, protocol };
    const socket = this.#connect(options, (...[error]) => resolve(error)).unref();
    this.#connectionsByHost.set(host, { socket, handshake });
    setTimeout(() => {
      if (this.#connectionsByHost.get(host)?.socket !== socket) return;
      this.#connectionsByHost.delete(host);
      socket.destroy();
    }, this.#idleTimeoutMs).unref();
  }

  /** undici's `connect` option. It makes a new connection if there is no unused one, or that one has ended. */
  readonly takeSocket: Connector = (options, callback) => {
    const connection = options.protocol === "https:" ? this.#connectionsByHost.get(options.host) : undefined;
    if (connection) this.#connectionsByHost.delete(options.host);
    if (!connection?.socket.readable) return this.#connect(options, callback);
    const { socket, handshake } = connection;
    void handshake.then((error) => (error ? callback(error, null) : callback(null, socket)));
    return socket.ref();
  };
}
