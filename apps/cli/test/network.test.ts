// Proxy and CA settings, through the built CLI. The proxy connects every tunnel to one TLS server on loopback.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:https";
import { type AddressInfo, connect } from "node:net";
import { join } from "node:path";
import { createCertificate, createCliFixture, formatSseEvents, scriptReplies, startHttpServer } from "@pilcrow/testkit";
import { expect, onTestFinished, test } from "vitest";

const HOSTNAMES = ["mcp.invalid", "model.invalid", "viking.invalid"];

test("models, MCP and OpenViking use a proxy without a scheme and an extra CA", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  const { key, cert, certificateFile } = createCertificate(
    fixture.work,
    HOSTNAMES.map((hostname) => `DNS:${hostname}`),
  );

  const requestedHosts = new Set<string | undefined>();
  const origin = createServer({ key, cert }, (request, response) => {
    requestedHosts.add(request.headers.host);
    if (request.headers.host !== "model.invalid") return response.writeHead(404).end("{}");
    return response.end(formatSseEvents([{ choices: [{ delta: { content: "Done." }, finish_reason: "stop" }] }]));
  });
  await once(origin.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => origin.close().closeAllConnections());
  await using proxy = await startHttpServer((_, response) => response.writeHead(405).end());
  proxy.server.on("connect", (_, clientSocket) => {
    const originSocket = connect((origin.address() as AddressInfo).port, "127.0.0.1");
    clientSocket.write("HTTP/1.1 200 OK\r\n\r\n");
    clientSocket.pipe(originSocket).pipe(clientSocket);
    clientSocket.on("error", () => originSocket.destroy());
    originSocket.on("error", () => clientSocket.destroy());
  });

  const modelsFile = join(fixture.home, "models.json");
  writeFileSync(modelsFile, readFileSync(modelsFile, "utf8").replace(fixture.provider.url, "https://model.invalid/v1"));
  writeFileSync(
    join(fixture.home, "mcp.json"),
    JSON.stringify({ mcpServers: { remote: { url: "https://mcp.invalid/mcp" } } }),
  );
  const env = { https_proxy: `127.0.0.1:${proxy.port}`, OPENVIKING_URL: "https://viking.invalid" };

  const untrustedRun = await fixture.run(["-p", "Work."], { env });
  expect(untrustedRun).toMatchObject({ code: 1, stderr: expect.stringMatching(/model\.invalid.*certificate/) });
  expect([...requestedHosts]).toEqual([]);

  const trustedEnv = { ...env, NODE_EXTRA_CA_CERTS: certificateFile };
  expect(await fixture.run(["-p", "Work."], { env: trustedEnv })).toMatchObject({ code: 0, stdout: "Done.\n" });
  await fixture.run(["mcp", "list"], { env: trustedEnv });
  expect([...requestedHosts].toSorted()).toEqual(HOSTNAMES);
});
