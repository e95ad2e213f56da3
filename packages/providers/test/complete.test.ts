import { countPromptTokens, getAssistantText } from "@pilcrow/core";
import { describe, expect, test } from "vitest";
import { APIS, connectModel, createRequest, createStepMessages, createUserMessage, NEVER_ABORTED } from "./helpers.ts";

const createReadCall = (path: string): [string, object] => ["read", { path }];

describe.each(APIS)("%s", (api) => {
  test("streams thinking, text and calls, and sends the client name and request purpose", async () => {
    const answer = { thinking: "Let me see.", text: "Reading it now.", calls: [createReadCall("a")], chunkDelayMs: 0 };
    const { sendMessages, events, server } = await connectModel(api, [answer]);
    const reply = await sendMessages();
    expect(reply).toMatchObject({ stop: "toolUse", origin: { provider: "fake", model: "m", api } });
    expect(reply.parts).toMatchObject([
      { type: "thinking", text: "Let me see." },
      { type: "text", text: "Reading it now." },
      { type: "call", name: "read", args: { path: "a" } },
    ]);
    expect(events.map((event: any) => `${event.kind}:${event.text}`).slice(2, 4)).toEqual([
      "thinking:see.",
      "text:Reading ",
    ]);
    await sendMessages(undefined, { purpose: "summary" });
    expect(server.requests.map(({ purpose }) => purpose)).toEqual(["turn", "summary"]);
    expect(server.requests[0]!.headers["user-agent"]).toContain("pilcrow");
  });

  test("a longer request reuses the connection and the cached prefix, and is priced accordingly", async () => {
    const { sendMessages, server } = await connectModel(api, [{ thinking: "Hm.", calls: [createReadCall("a")] }]);
    const first = await sendMessages();
    const { usage } = await sendMessages([createUserMessage("Hello."), ...createStepMessages(first)]);
    expect(usage.cacheRead).toBe(countPromptTokens(first.usage));
    expect(countPromptTokens(usage)).toBe(server.requests[1]!.tokens);
    const { input, output, cacheRead, cacheWrite } = usage;
    expect(usage.cost * 1e6).toBeCloseTo(input * 3 + output * 15 + cacheRead * 0.3 + cacheWrite * 3.75);
    expect(server.connections).toBe(1);
  });

  test.each([
    ["a rate limit", { status: 429, message: "Too many tokens per minute" }],
    ["a server error", { status: 503, message: "no" }],
    ["a stream with no finish reason", { calls: [createReadCall("half")], cut: true }],
    ["a dropped connection", { calls: [createReadCall("half")], cut: "reset" }],
    ["a stalled stream", { calls: [createReadCall("half")], stall: true }],
  ] as const)("%s is retried, and fails with no tool call if it persists", async (_, fault: any) => {
    const options = { idleTimeoutMs: fault.stall ? 300 : 0, retry: { baseDelayMs: 1, maxRetries: 1 } };
    const { sendMessages, events } = await connectModel(api, [fault, { text: "Fine." }, fault, fault], options);
    expect(await sendMessages()).toMatchObject({ stop: "stop", parts: [{ text: "Fine." }] });
    expect(events.filter(({ type }) => type === "retry")).toHaveLength(1);
    expect(await sendMessages()).toMatchObject({ stop: "error", parts: [] });
  });

  test("Retry-After sets the retry delay, and an abort cancels it", async () => {
    const { model, server } = await connectModel(api, [
      { status: 429, message: "slow", headers: { "retry-after": "90" } },
    ]);
    const controller = new AbortController();
    const waits: number[] = [];
    const reply = await model.complete(createRequest(), controller.signal, (event) => {
      if (event.type === "retry") waits.push(event.delayMs);
      controller.abort();
    });
    expect([reply.stop, waits, server.requests.length]).toEqual(["aborted", [90_000], 1]);
  });

  test("an abort retains the partial text, and the next request can include it", async () => {
    const { model, sendMessages, server } = await connectModel(api, [
      { thinking: "Hm.", text: "So far", calls: [createReadCall("a")], stall: true },
    ]);
    const controller = new AbortController();
    const reply = await model.complete(
      createRequest(),
      controller.signal,
      (event: any) => event.kind === "text" && controller.abort(),
    );
    expect([reply.stop, getAssistantText(reply.parts)]).toEqual(["aborted", "So far"]);
    expect(reply.parts.some(({ type }) => type === "call")).toBe(false);
    await sendMessages([createUserMessage("Hello."), ...createStepMessages(reply), createUserMessage("Go on.")]);
    expect(server.rejections).toEqual([]);
  });

  test("a rejection is not retried, and its message is plain text without the key", async () => {
    const apiKey = "sk-test-0123456789abcdef";
    const { sendMessages, server } = await connectModel(api, [{ status: 400, message: `500 is bad for ${apiKey}` }], {
      provider: { apiKey },
    });
    expect(await sendMessages()).toMatchObject({
      stop: "error",
      error: "fake/m (HTTP 400): 500 is bad for [redacted]",
    });
    expect(server.requests).toHaveLength(1);
    expect(JSON.stringify(server.requests[0]!.headers)).toContain(apiKey);
  });

  test("overflow is reported with the numbers that the provider states", async () => {
    const { sendMessages } = await connectModel(api, [{ status: 413, message: "nope" }], { window: 1000 });
    const { stop, overflow } = await sendMessages([createUserMessage("x".repeat(7000))]);
    expect(stop).toBe("overflow");
    if (api !== "openai-responses") expect([overflow!.limit, Math.floor(overflow!.tokens! / 100)]).toEqual([1000, 20]);
    expect((await sendMessages()).stop).toBe("overflow");
  });

  test.each([100, 1500, 2500, 9000])(
    "%i output tokens are asked for as given, thinking included",
    async (maxTokens) => {
      const { sendMessages, server } = await connectModel(api, [], {
        thinking: "high",
        entry: { contextWindow: 2000 },
      });
      expect((await sendMessages(undefined, { maxTokens })).stop).toBe("stop");
      const { body } = server.requests[0]!;
      const config = body.generationConfig;
      expect(body.max_tokens ?? body.max_completion_tokens ?? body.max_output_tokens ?? config.maxOutputTokens).toBe(
        maxTokens,
      );
      expect(body.thinking?.budget_tokens ?? config?.thinkingConfig.thinkingBudget ?? 0).toBeLessThanOrEqual(
        maxTokens / 2,
      );
    },
  );

  test("a call truncated at the output limit is malformed, and earlier calls are valid", async () => {
    const { sendMessages } = await connectModel(api, [
      { calls: [createReadCall("a"), createReadCall("b")], finish: "length" },
    ]);
    const { stop, parts } = await sendMessages();
    expect(stop).toBe("length");
    expect(parts.map((part: any) => [part.args, !!part.malformed])).toEqual([
      [{ path: "a" }, false],
      [{}, true],
    ]);
  });

  test.skipIf(api === "google-generative-ai")("arguments that do not parse are not repaired", async () => {
    const { sendMessages, server } = await connectModel(api, [
      {
        calls: [
          ["read", '{"path":"a'],
          ["read", "[1]"],
        ],
      },
    ]);
    const reply = await sendMessages();
    expect(reply.parts.map((part: any) => [part.args, !!part.malformed])).toEqual([
      [{}, true],
      [{}, true],
    ]);
    await sendMessages([createUserMessage("Hello."), ...createStepMessages(reply)]);
    expect(server.rejections).toEqual([]);
  });

  test.each([
    ["image", true],
    ["text", false],
  ])("a model that takes %s gets images or a note", async (input, receivesImages) => {
    const image = { mimeType: "image/png", data: "aW1hZ2U=" };
    const { sendMessages, server } = await connectModel(api, [{ calls: [createReadCall("a")] }], {
      entry: { input: ["text", input] },
    });
    const [call, result] = createStepMessages(await sendMessages());
    await sendMessages([
      { role: "user", content: [{ type: "image", ...image }] },
      call!,
      { ...result!, images: [image] } as any,
    ]);
    const { body, text } = server.requests[1]!;
    expect(JSON.stringify(body).split(image.data)).toHaveLength(receivesImages ? 3 : 1);
    expect(text.includes("image omitted")).toBe(!receivesImages);
  });

  test("the error for an unreachable server names its host", async () => {
    const { model, server } = await connectModel(api);
    await server.close();
    const { stop, error } = await model.complete(createRequest(), NEVER_ABORTED);
    expect(stop).toBe("error");
    expect(error).toContain(new URL(server.url).host);
  });
});

test("a Retry-After above the limit fails immediately and reports the delay", async () => {
  const { sendMessages } = await connectModel("openai-completions", [
    { status: 429, message: "later", headers: { "retry-after": "3600" } },
  ]);
  expect((await sendMessages()).error).toContain("asks to wait 3600 s");
});

test("prices rise for the whole request above a tier", async () => {
  const tiers = [{ inputTokensAbove: 500, input: 10, output: 20, cacheRead: 1, cacheWrite: 0 }];
  const { sendMessages, model } = await connectModel("openai-completions", [], {
    entry: { cost: { input: 1, output: 2, tiers } },
  });
  const { usage } = await sendMessages([createUserMessage("x".repeat(3500))]);
  expect(model.info.priceTier).toBe(500);
  expect(usage.cost * 1e6).toBeCloseTo(usage.input * 10 + usage.output * 20);
});
