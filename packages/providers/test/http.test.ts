import { startHttpServer } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { createFetch } from "../src/http.ts";
import { getRetryDelay } from "../src/retry.ts";
import { APIS, connectModel, createRequest, NEVER_ABORTED, openTestModels, startServer } from "./helpers.ts";

test.each([
  ["HTTP_PROXY", "HTTPS_PROXY", "http://"],
  ["http_proxy", "https_proxy", ""],
  ["ALL_PROXY", "ALL_PROXY", ""],
])("%s and %s with scheme '%s' apply to every host except loopback", async (httpName, httpsName, scheme) => {
  await using proxy = await startHttpServer((request, response) => response.end(`proxied ${request.url}`));
  await using origin = await startHttpServer((_, response) => response.end("direct"));
  const tunnelTargets: string[] = [];
  proxy.server.on("connect", (request, socket) => {
    tunnelTargets.push(request.url!);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  const proxyValue = `${scheme}127.0.0.1:${proxy.port}`;
  const fetch = createFetch({ [httpName]: proxyValue, [httpsName]: proxyValue });
  expect(await (await fetch("http://model.invalid/v1")).text()).toBe("proxied http://model.invalid/v1");
  await expect(fetch("https://model.invalid/v1")).rejects.toThrow();
  expect(tunnelTargets).toEqual(["model.invalid:443"]);
  expect(await (await fetch(origin.url)).text()).toBe("direct");
});

test.each([
  [{}, "proxied"],
  [{ NO_PROXY: "other.invalid, [::ffff:7f00:1]" }, "direct"],
  [{ no_proxy: "*" }, "direct"],
])("with %o the request is %s", async (variables, expected) => {
  await using proxy = await startHttpServer((_, response) => response.end("proxied"));
  await using origin = await startHttpServer((_, response) => response.end("direct"));
  // This spelling of 127.0.0.1 is not exempt from the proxy.
  const response = await createFetch({ HTTP_PROXY: proxy.url, ...variables })(`http://[::ffff:7f00:1]:${origin.port}`);
  expect(await response.text()).toBe(expected);
});

test("an invalid proxy value is reported without its password", async () => {
  const fetch = createFetch({ HTTPS_PROXY: "http://user:secret@:x" });
  await expect(fetch("https://model.invalid")).rejects.toThrow(/^HTTPS_PROXY(?!.*secret)/);
});

test.each(APIS)("%s: a stream of keep-alive comments times out", async (api) => {
  await using origin = await startHttpServer((_, response) => {
    response.writeHead(200, { "content-type": "text/event-stream" });
    const timer = setInterval(() => response.write(": keep-alive\n\n"), 20);
    response.on("close", () => clearInterval(timer));
  });
  const { sendMessages } = await connectModel(api, [], {
    provider: { baseUrl: origin.url },
    idleTimeoutMs: 300,
    retry: { enabled: false },
  });
  expect((await sendMessages()).error).toContain("Timed out");
});

test("a redirect is not followed", async () => {
  const target = await startServer("openai-completions");
  await using origin = await startHttpServer((_, response) =>
    response.writeHead(307, { location: `${target.url}/chat/completions` }).end(),
  );
  const { sendMessages } = await connectModel("openai-completions", [], { provider: { baseUrl: origin.url } });
  expect((await sendMessages()).error).toContain("redirect");
  expect(target.requests).toEqual([]);
});

test("the default retries span more than two minutes", async () => {
  const { sendMessages, events } = await connectModel(
    "anthropic-messages",
    Array(20).fill({ status: 529, message: "Overloaded" }),
  );
  expect((await sendMessages()).stop).toBe("error");
  const totalDelayMs = events.reduce((total, _, index) => total + getRetryDelay({}, index + 1)!, 0);
  expect(totalDelayMs).toBeGreaterThan(120_000);
});

test.each(APIS)("%s: a refused connection is retried three times and named", async (api) => {
  const { sendMessages, events, server } = await connectModel(api);
  await server.close();
  expect((await sendMessages()).error).toContain("ECONNREFUSED");
  expect(events).toHaveLength(3);
});

test("every catalog provider and API identifies the client as Pilcrow", async () => {
  const receivedHeaders: object[] = [];
  await using origin = await startHttpServer(({ method, headers }, response) => {
    if (method === "POST") receivedHeaders.push(headers);
    response.writeHead(400).end("{}");
  });
  const { CATALOG } = await import("../src/catalog.ts");
  for (const { id, envNames, load } of CATALOG) {
    // These need account settings, or do not use fetch.
    if (/cloudflare|bedrock|vertex/.test(id)) continue;
    const { models } = openTestModels({}, { [envNames[0]!]: "sk-0123456789" });
    for (const spec of new Map((await load()).getModels().map((spec) => [spec.api, spec])).values()) {
      const model = await models.resolve(`${id}/${spec.id}`, { baseUrl: origin.url, retry: { enabled: false } });
      await model.complete(createRequest(), NEVER_ABORTED);
      const headers = receivedHeaders.pop();
      expect(headers, `${id}/${spec.id}`).toMatchObject({ "user-agent": expect.stringContaining("pilcrow") });
      expect(JSON.stringify(headers), id).not.toMatch(/vscode|CopilotChat|copilot-chat|claude-cli|claude-code|\bpi\b/i);
    }
  }
});

test.each([
  '{"object":"error","message":"maximum context length is 4096 tokens"}',
  '{"detail":"maximum context length is 4096 tokens"}',
  '[{"error":{"message":"maximum context length is 4096 tokens"}}]',
  '{"error":"Bad Request","message":"maximum context length is 4096 tokens"}',
  '{"error":{"message":"exceed_context_size","n_ctx":4096}}',
  "maximum context length is 4096 tokens",
])("the error body %s is used to classify the failure", async (body) => {
  await using origin = await startHttpServer((_, response) => response.writeHead(400).end(body));
  const { sendMessages } = await connectModel("openai-completions", [], { provider: { baseUrl: origin.url } });
  expect(await sendMessages()).toMatchObject({ stop: "overflow", overflow: { limit: 4096 } });
});

test.each([
  'data: {"error":{"message":"overloaded"}}\n\n',
  'event: error\ndata: {"message":"overloaded"}\n\n',
  'data: {"choices":[{"del\n\n',
])("the stream %j is retried", async (body) => {
  await using origin = await startHttpServer((_, response) => response.end(body));
  const { sendMessages, events } = await connectModel("openai-completions", [], {
    provider: { baseUrl: origin.url },
    retry: { maxRetries: 1, baseDelayMs: 1 },
  });
  expect([(await sendMessages()).stop, events.length]).toEqual(["error", 1]);
});
