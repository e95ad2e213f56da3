import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, rmSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { toToolSpec } from "@pilcrow/core";
import sharp from "sharp";
import { describe, expect, onTestFinished, test } from "vitest";
import { connectMcp } from "../src/mcp/connect-mcp.ts";
import { callTool, createTempDirectory, expectPoll, isRunning, startProgram } from "./workspace.ts";

const resolveTestPath = (name: string) => join(import.meta.dirname, name);
const EVERYTHING = resolveTestPath("../node_modules/@modelcontextprotocol/server-everything/dist/index.js");
const FAULTY_SERVER = { command: process.execPath, args: [resolveTestPath("fixtures/faulty-server.mjs")] };

async function startSession(mcpServers: object, fixture = createTempDirectory()) {
  fixture.put("mcp.json", JSON.stringify({ mcpServers }));
  const warnings: string[] = [];
  const mcp = await connectMcp({
    files: [fixture.path("missing.json"), fixture.path("mcp.json")],
    cwd: fixture.cwd,
    env: { PATH: process.env.PATH },
    variables: { TOKEN: "a-secret-token" },
    cacheDir: fixture.path("cache"),
    warn: (message) => warnings.push(message),
  });
  onTestFinished(mcp.close);
  const call = (name: string, args = {}, context = {}) => callTool(mcp.tools, name, args, context);
  return { ...fixture, ...mcp, fixture, warnings, call, names: mcp.tools.map(({ name }) => name) };
}

/** Starts a session with cached tool lists, so that its tools do not depend on server start-up time. */
async function startCachedSession(mcpServers: object) {
  const first = await startSession(mcpServers);
  await first.getStatus();
  await first.close();
  return startSession(mcpServers, first.fixture);
}

async function startReferenceHttpServer(port = "0") {
  const args = ["--import", resolveTestPath("fixtures/loopback-only.mjs"), EVERYTHING, "streamableHttp"];
  const child = spawn(process.execPath, args, { env: { PORT: port }, stdio: ["ignore", "pipe", "ignore"] });
  onTestFinished(() => void child.kill("SIGKILL"));
  let output = "";
  child.stdout.on("data", (chunk) => {
    output += chunk;
  });
  await expectPoll(() => output).toMatch(/port \d+\n/);
  const bound = /port (\d+)/.exec(output)![1]!;
  return { child, port: bound, url: `http://127.0.0.1:${bound}/mcp` };
}

async function startHttpListener(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
}

describe("the reference server", () => {
  test.each(["stdio", "http"])("works over %s", async (type) => {
    const config =
      type === "http"
        ? { url: (await startReferenceHttpServer()).url }
        : { command: process.execPath, args: [EVERYTHING] };
    const { call, getStatus, warnings } = await startCachedSession({ all: { type, ...config } });
    expect((await call("mcp__all__echo", { message: "hé" })).text).toBe("Echo: hé");
    expect((await call("mcp__all__get-sum", { a: "x" })).isError).toBe(true);
    expect((await call("mcp__all__get-tiny-image")).images).toEqual([
      { mimeType: "image/png", data: expect.any(String) },
    ]);
    expect((await call("mcp__all__get-resource-reference")).text).toMatch(/\[resource demo:.*\]\nResource 1/);
    expect((await call("mcp__all__get-resource-links", { count: 1 })).text).toContain("[link demo:");
    const progress: string[] = [];
    await call(
      "mcp__all__trigger-long-running-operation",
      { duration: 0.2, steps: 2 },
      { onOutput: (text: string) => progress.push(text) },
    );
    expect(progress[0]).toBe("1/2\n");
    expect(await getStatus()).toMatchObject([{ name: "all", state: "connected" }]);
    expect(warnings).toEqual([]);
  });

  test("gets the given environment and its own variables, not Pilcrow's", async () => {
    // biome-ignore lint/suspicious/noTemplateCurlyInString: the config's own syntax
    const env = { A: "${TOKEN}", B: "${UNSET:-fallback}", C: 1 };
    const { call } = await startSession({ all: { command: process.execPath, args: [EVERYTHING], env } });
    const seen = JSON.parse((await call("mcp_call", { tool: "mcp__all__get-env" })).text);
    expect(seen).toMatchObject({ A: "a-secret-token", B: "fallback", C: "1" });
    expect([seen.VITEST, seen.TOKEN]).toEqual([undefined, undefined]);
  });

  test("is reconnected after a restart", async () => {
    const { child, port, url } = await startReferenceHttpServer();
    const { call } = await startCachedSession({ all: { url } });
    await call("mcp__all__echo", { message: "a" });
    child.kill("SIGKILL");
    await once(child, "exit");
    await startReferenceHttpServer(port);
    expect((await call("mcp__all__echo", { message: "b" })).text).toBe("Echo: b");
  });
});

test("with no server there are no tools", async () => {
  expect((await startSession({ off: { ...FAULTY_SERVER, enabled: false } })).tools).toEqual([]);
});

test("tools get names that providers accept, and need permission regardless of their annotations", async () => {
  const { tools, names, call } = await startCachedSession({ "my server": FAULTY_SERVER });
  for (const name of names) expect(name).toMatch(/^[\w-]{1,64}$/);
  expect(tools.filter(({ effect }) => effect !== "execute").map(({ name }) => name)).toEqual(["mcp_find"]);
  expect((await call(names[3]!)).text).toBe("ran odd.name");
});

test("a slow server does not block session start: its tools are available on demand, then from the cache", async () => {
  const fixture = createTempDirectory({ hold: "" });
  const first = await startSession({ s: FAULTY_SERVER }, fixture);
  expect(first.names).toEqual(["mcp_find", "mcp_call"]);
  rmSync(fixture.path("hold"));
  expect((await first.call("mcp_find", { query: "ping" })).text).toContain("mcp__s__ping");
  expect((await first.call("mcp_call", { tool: "mcp__s__ping" })).text).toBe("ran ping");
  await first.close();

  fixture.put("hold", "");
  const second = await startSession({ s: FAULTY_SERVER }, fixture);
  expect(second.names).toContain("mcp__s__ping");
  await second.close();
  expect(second.warnings).toEqual([]);
});

test("a large tool set stays out of the prompt, and can be found and called", async () => {
  const { tools, call } = await startCachedSession({ big: { ...FAULTY_SERVER, env: { EXTRA_TOOLS: "2000" } } });
  expect(JSON.stringify(tools.map(toToolSpec)).length).toBeLessThan(800);
  expect((await call("mcp_find", { query: "lookup 1234" })).text).toMatch(/^mcp__big__lookup_1234\n.*\nParameters: /);
  expect((await call("mcp_call", { tool: "mcp__big__lookup_1234", arguments: {} })).text).toBe("ran lookup_1234");
  expect((await call("mcp_call", { tool: "mcp__big__none" })).text).toContain("no MCP tool");
});

test("a result of 50 MB is received in full, and one above the limit fails only its call", async () => {
  const { call } = await startCachedSession({ s: FAULTY_SERVER });
  expect((await call("mcp__s__ping", { padding: 50e6 })).text).toHaveLength(50e6 + "ran ping".length);
  expect((await call("mcp__s__ping", { padding: 140e6 })).text).toContain("more than 128 MB");
  expect((await call("mcp__s__ping")).text).toBe("ran ping");
});

test.each([
  { toolExposure: { "*a*": "hidden", hang: "direct" } },
  { exposure: "hidden", toolExposure: { "*ng": "deferred" } },
])("tools hidden by %j cannot be seen, found or called", async (hiding) => {
  const { names, call } = await startCachedSession({ s: { ...FAULTY_SERVER, ...hiding } });
  expect(names).toEqual(["mcp__s__ping", "mcp__s__hang", "mcp_find", "mcp_call"]);
  expect((await call("mcp_find")).text).not.toContain("crash");
  expect((await call("mcp_call", { tool: "mcp__s__crash" })).text).toContain("no MCP tool");
});

test("a crash fails one call with the server's stderr tail, and the next call reconnects", async () => {
  const { call } = await startCachedSession({ s: FAULTY_SERVER });
  expect(await call("mcp__s__crash")).toEqual({
    isError: true,
    text: "MCP server s: the server exited (exit code 7): out of cheese",
  });
  expect((await call("mcp__s__ping")).text).toBe("ran ping");
});

test("a call can be interrupted or time out, and the server is notified", async () => {
  const { call, path } = await startCachedSession({ s: { ...FAULTY_SERVER, timeout: 3 } });
  const stop = new AbortController();
  const hanging = call("mcp__s__hang", {}, { signal: stop.signal });
  await expectPoll(() => existsSync(path("hanging"))).toBe(true);
  stop.abort();
  expect((await hanging).text).toContain("interrupted");
  await expectPoll(() => existsSync(path("cancelled"))).toBe(true);
  expect((await call("mcp__s__hang")).text).toContain("no response within 3 seconds");
  expect((await call("mcp__s__ping")).text).toBe("ran ping");
});

test("each failing server is reported and affects no other", async () => {
  let authorization: string | undefined;
  const url = await startHttpListener((request, response) => {
    authorization = request.headers.authorization;
    response.writeHead(401).end();
  });
  const { getStatus, warnings } = await startSession({
    gone: { command: "no-such-program" },
    // biome-ignore-start lint/suspicious/noTemplateCurlyInString: the config's own syntax
    locked: { url, headers: { Authorization: "Bearer ${TOKEN}" } },
    unset: { command: "${UNSET}" },
    leaky: { command: "${TOKEN}" },
    // biome-ignore-end lint/suspicious/noTemplateCurlyInString: the config's own syntax
    old: { type: "sse", url },
    empty: {},
    good: FAULTY_SERVER,
  });
  expect((await getStatus()).map(({ error, state }) => error ?? state)).toEqual(
    ["no-such-program", "HTTP 401", "UNSET is not set", "{TOKEN}", "SSE", '"command" or "url"', "connected"].map(
      (part) => expect.stringContaining(part),
    ),
  );
  expect(authorization).toBe("Bearer a-secret-token");
  expect(warnings).toHaveLength(6);
  expect(warnings.join()).not.toContain("a-secret-token");
});

test("headers do not follow a redirect to another origin", async () => {
  let reached = false;
  const location = await startHttpListener((_, response) => {
    reached = true;
    response.end();
  });
  const url = await startHttpListener((_, response) => response.writeHead(307, { location }).end());
  const { getStatus } = await startSession({ moved: { url, headers: { "X-Key": "k" } } });
  expect([(await getStatus())[0]!.state, reached]).toEqual(["failed", false]);
});

test("the process can exit while servers have not responded", async () => {
  const mcpServers = { s: FAULTY_SERVER, silent: { url: await startHttpListener(() => {}) } };
  const { cwd, get } = createTempDirectory({ hold: "", "mcp.json": JSON.stringify({ mcpServers }) });
  const program = startProgram(`${CONNECT} await mcp.close();`, cwd);
  await expectPoll(() => program.exitCode).toBe(0);
  await expectPoll(() => isRunning(get("server.pid"))).toBe(false);
});

const CONNECT = `
  const { connectMcp } = await import(SRC + "/mcp/index.ts");
  const mcp = await connectMcp({ files: ["mcp.json"], cwd: process.cwd(), env: process.env, variables: {}, cacheDir: "cache", warn() {} });
  while (!process.getBuiltinModule("fs").existsSync("server.pid")) await new Promise((done) => setTimeout(done, 20));`;

test("a server behind a wrapper is terminated when Pilcrow is killed", async () => {
  const wrapped = { command: "sh", args: ["-c", '"$@"; true', "sh", FAULTY_SERVER.command, ...FAULTY_SERVER.args] };
  const { cwd, get } = createTempDirectory({ "mcp.json": JSON.stringify({ mcpServers: { wrapped } }) });
  const program = startProgram(`${CONNECT} await mcp.getStatus(); console.log("ready");`, cwd);
  await once(program.stdout, "data");
  expect(isRunning(get("server.pid"))).toBe(true);
  program.kill("SIGKILL");
  await expectPoll(() => isRunning(get("server.pid"))).toBe(false);
});

test("a nonconforming tool or schema affects only that tool", async () => {
  const createSchemaWithProperty = (value: unknown) => ({ type: "object", properties: { value } });
  const unportableSchemas = [
    { anyOf: [{ type: "object" }] },
    { type: "string" },
    { type: "object", required: ["missing"] },
    { type: "object", properties: { "a[b]": { type: "string" } } },
    createSchemaWithProperty({ type: "array" }),
    createSchemaWithProperty({ type: "array", items: [{ type: "string" }] }),
    createSchemaWithProperty({ type: "str" }),
    createSchemaWithProperty({ type: "string", required: true }),
    createSchemaWithProperty({ type: "integer", enum: [1, 2] }),
    createSchemaWithProperty({ $ref: "#/$defs/missing" }),
    createSchemaWithProperty(null),
  ];
  const tools = [
    null,
    { description: "No name." },
    { name: "no_schema", description: null, outputSchema: { type: "object", required: ["x"] } },
    { name: "link", inputSchema: createSchemaWithProperty({ type: "string", format: "uri", "x-order": 1 }) },
    ...unportableSchemas.map((inputSchema, index) => ({ name: `unportable_${index}`, inputSchema })),
  ];
  const mcp = await startCachedSession({ s: { ...FAULTY_SERVER, env: { TOOLS: JSON.stringify(tools) } } });
  expect(mcp.names.filter((name) => name.includes("unportable"))).toEqual([]);
  expect((await mcp.call("mcp__s__ping")).text).toBe("ran ping");
  expect((await mcp.call("mcp__s__no_schema")).text).toBe("ran no_schema");
  for (const index of unportableSchemas.keys())
    expect((await mcp.call("mcp_call", { tool: `mcp__s__unportable_${index}` })).text).toBe(`ran unportable_${index}`);
  expect(toToolSpec(mcp.tools.find(({ name }) => name === "mcp__s__link")!).parameters).toEqual(
    createSchemaWithProperty({ type: "string", description: '(format: "uri")' }),
  );
});

test("structuredContent reaches the model once, and a large image is downscaled", async () => {
  const { call } = await startCachedSession({ s: FAULTY_SERVER });
  const getResultText = async (text: string, structuredContent: object) =>
    (await call("mcp__s__ping", { result: { content: [{ type: "text", text }], structuredContent } })).text;
  expect(await getResultText("\x1b[1m2 rows\x1b[0m", { ids: [1, 2] })).toBe('2 rows\n{"ids":[1,2]}');
  expect(await getResultText('{ "ids": [1, 2] }', { ids: [1, 2] })).toBe('{ "ids": [1, 2] }');
  expect(await getResultText("done", { result: "done" })).toBe("done");
  const png = await sharp({ create: { width: 9000, height: 90, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  const content = [{ type: "image", mimeType: "image/png", data: png.toString("base64") }];
  expect((await call("mcp__s__ping", { result: { content } })).text).toContain("sent as 2000×20");
});
