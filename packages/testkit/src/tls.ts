// Self-signed certificates, and a TLS front end for a server on loopback.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { join } from "node:path";
import { duplexPair, pipeline } from "node:stream";
import { TLSSocket } from "node:tls";
import type { CliFixture } from "./cli-fixture.ts";

export interface Certificate {
  key: Buffer;
  cert: Buffer;
  /** For `NODE_EXTRA_CA_CERTS`. */
  certificateFile: string;
}

export interface TlsRelay extends Disposable {
  /** Every connection that was accepted. */
  sockets: Socket[];
}

/** `altNames` are such as `DNS:example.invalid` and `IP:127.0.0.1`. */
export function createCertificate(directory: string, altNames: readonly string[]): Certificate {
  const [keyFile, certificateFile] = [join(directory, "key.pem"), join(directory, "certificate.pem")];
  const args = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test".split(" ");
  args.push("-addext", `subjectAltName=${altNames.join(",")}`, "-keyout", keyFile, "-out", certificateFile);
  execFileSync("openssl", args, { stdio: "pipe" });
  return { key: readFileSync(keyFile), cert: readFileSync(certificateFile), certificateFile };
}

/**
 * Makes `fixture` reach its provider through TLS. The relay simulates `roundTripMs` by delaying all that it sends, and
 * its first bytes twice, for the TCP handshake.
 */
export async function startTlsRelay({ home, env, provider }: CliFixture, roundTripMs = 0): Promise<TlsRelay> {
  const { key, cert, certificateFile } = createCertificate(home, ["IP:127.0.0.1"]);
  const providerUrl = new URL(provider.url);
  const sockets: Socket[] = [];
  const server = createServer({ noDelay: true }, (socket) => {
    sockets.push(socket);
    const [clientSide, serverSide] = duplexPair();
    clientSide.on("data", (chunk) => setTimeout(() => socket.write(chunk), roundTripMs));
    setTimeout(() => socket.pipe(clientSide), roundTripMs);
    const tlsSocket = new TLSSocket(serverSide, { isServer: true, key, cert });
    const upstream = connect({ port: Number(providerUrl.port), host: providerUrl.hostname, noDelay: true });
    pipeline(tlsSocket, upstream, tlsSocket, () => {});
    socket.on("error", () => {}).on("close", () => upstream.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const modelsFile = join(home, "models.json");
  const relayOrigin = `https://127.0.0.1:${(server.address() as AddressInfo).port}`;
  writeFileSync(modelsFile, readFileSync(modelsFile, "utf8").replace(providerUrl.origin, relayOrigin));
  env.NODE_EXTRA_CA_CERTS = certificateFile;
  return {
    sockets,
    [Symbol.dispose](): void {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
