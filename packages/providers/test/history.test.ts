import type { Message } from "@pilcrow/core";
import { describe, expect, test } from "vitest";
import {
  APIS,
  connectModel,
  createRequest,
  createStepMessages,
  createUserMessage,
  NEVER_ABORTED,
  openTestModels,
  startServer,
} from "./helpers.ts";

const createToolCallReply = (count = 2): any => ({
  thinking: "Let me see.",
  text: "Reading.",
  calls: Array.from({ length: count }, (_, index) => ["read", { path: `f${index}` }]),
});

async function runSteps(sendMessages: any, steps: number): Promise<Message[]> {
  const messages = [createUserMessage("Hello.")];
  for (let i = 0; i < steps; i++) messages.push(...createStepMessages(await sendMessages(messages)));
  return messages;
}

const filterParts = (messages: Message[], keep: (part: any) => boolean): Message[] =>
  messages.flatMap((message): Message[] => {
    if (message.role === "assistant") return createStepMessages({ ...message, parts: message.parts.filter(keep) });
    return message.role === "user" ? [message] : [];
  });

describe.each(APIS)("%s", (api) => {
  test("thinking is sent back while the history is append-only", async () => {
    const { sendMessages, server } = await connectModel(api, [
      createToolCallReply(),
      createToolCallReply(),
      createToolCallReply(),
    ]);
    await sendMessages(await runSteps(sendMessages, 3));
    expect(server.rejections).toEqual([]);
    expect(server.requests.at(-1)!.text.split("Let me see.")).toHaveLength(4);
  });

  test("requests succeed after an edit drops the thinking and each step's first call", async () => {
    const { sendMessages, server } = await connectModel(api, [
      createToolCallReply(),
      createToolCallReply(),
      createToolCallReply(),
    ]);
    const edited = filterParts(
      await runSteps(sendMessages, 2),
      (part) => part.type !== "thinking" && part.args?.path !== "f0",
    );
    expect((await sendMessages([...edited, ...createStepMessages(await sendMessages(edited))])).stop).toBe("stop");
    expect(server.rejections).toEqual([]);
  });

  test.each(APIS)("continues a session from %s", async (before) => {
    const first = await connectModel(
      before,
      [
        { ...createToolCallReply(), text: "Before." },
        { ...createToolCallReply(), text: "Before." },
      ],
      { entry: { id: "other" } },
    );
    const { sendMessages, server } = await connectModel(api);
    expect((await sendMessages(await runSteps(first.sendMessages, 2))).stop).toBe("stop");
    expect(server.requests[0]!.text).not.toContain("Let me see.");
  });

  test("another model's malformed and duplicate call ids are rewritten deterministically", async () => {
    const origin = { provider: "other", model: "m", api: "openai-completions" };
    const ids = ["functions.read:0", "functions.read:0", "0", "0", `call_${"x".repeat(90)}|fc_+/=`];
    const messages = [
      createUserMessage("Hello."),
      ...ids.flatMap((id) => createStepMessages({ origin, parts: [{ type: "call", id, name: "read", args: {} }] })),
    ];
    const { sendMessages, server } = await connectModel(api);
    await sendMessages(messages);
    await sendMessages(structuredClone(messages));
    expect(server.rejections).toEqual([]);
    expect(server.requests[1]!.body).toEqual(server.requests[0]!.body);
  });

  test("blank messages, empty errors and lone surrogates are sanitized", async () => {
    const { sendMessages } = await connectModel(api, [{ thinking: "Only this." }, createToolCallReply(1)]);
    const thought = createStepMessages(await sendMessages());
    const [call, result] = createStepMessages(await sendMessages());
    const plain = filterParts([call!], (part) => part.type === "call")[0]!;
    const reply = await sendMessages([
      createUserMessage(" "),
      ...thought,
      createUserMessage("\ud83d!"),
      plain,
      { ...result!, text: "", isError: true } as Message,
    ]);
    expect(reply.error).toBeUndefined();
  });
});

test.each(["anthropic-messages", "openai-responses"] as const)(
  "%s: rejected reasoning is reported as stale",
  async (api) => {
    const otherProvider = await connectModel(api, [createToolCallReply()]);
    const { sendMessages } = await connectModel(api);
    const messages = await runSteps(otherProvider.sendMessages, 1);
    expect(await sendMessages(messages)).toMatchObject({ stop: "error", cause: "staleThinking" });
    expect((await sendMessages(filterParts(messages, (part) => part.type !== "thinking"))).stop).toBe("stop");
  },
);

test("Gemini: rejected signatures are replaced by the placeholder in all later requests", async () => {
  const otherProvider = await connectModel("google-generative-ai", [createToolCallReply()]);
  const { sendMessages, server } = await connectModel("google-generative-ai");
  const messages = await runSteps(otherProvider.sendMessages, 1);
  expect([(await sendMessages(messages)).stop, (await sendMessages(messages)).stop]).toEqual(["stop", "stop"]);
  expect(server.rejections).toHaveLength(1);
});

test("DeepSeek gets reasoning_content with every call, even after the thinking is dropped", async () => {
  const { sendMessages, server } = await connectModel("openai-completions", [createToolCallReply()], {
    entry: { id: "deepseek-chat" },
  });
  await sendMessages(filterParts(await runSteps(sendMessages, 1), (part) => part.type !== "thinking"));
  expect(server.requests[1]!.body.messages[2].reasoning_content).toBe("");
});

describe("Anthropic's cache", () => {
  test("keeps the prefix before a breakpoint cached when later messages are rewritten", async () => {
    const { sendMessages, server } = await connectModel("anthropic-messages", [
      createToolCallReply(),
      createToolCallReply(),
      createToolCallReply(),
    ]);
    const messages = filterParts(await runSteps(sendMessages, 3), (part) => part.type !== "thinking");
    const start = messages.slice(0, 4);
    await sendMessages(messages, { cacheBreakpoints: [0, 3] });
    const { usage } = await sendMessages([...start, createUserMessage("A summary.")], { cacheBreakpoints: [0, 3] });
    await sendMessages(start);
    expect(usage.cacheRead).toBe(server.requests.at(-1)!.tokens);
    expect(server.rejections).toEqual([]);
  });

  test.each([8, 9, 10, 30])(
    "finds the last request behind a batch of %i calls, with both marks in use",
    async (count) => {
      const { sendMessages, server } = await connectModel("anthropic-messages", [
        createToolCallReply(),
        createToolCallReply(),
        createToolCallReply(count),
      ]);
      const { usage } = await sendMessages(await runSteps(sendMessages, 3), { cacheBreakpoints: [0, 3] });
      expect(usage.cacheRead).toBe(server.requests[2]!.tokens);
    },
  );
});

test.each([
  ["anthropic/claude-opus-5-5", "anthropic-messages"],
  ["anthropic/claude-haiku-4-5", "anthropic-messages"],
  ["openai/gpt-6.2-sol", "openai-responses"],
  ["google/gemini-4-argon", "google-generative-ai"],
  ["azure/gpt-6.2-sol", "openai-responses"],
  ["deepseek/deepseek-v4-pro", "openai-completions"],
  ["openrouter/moonshotai/kimi-k2.7-code", "openai-completions"],
  ["moonshotai/kimi-k2.7-code", "openai-completions"],
  ["openrouter/google/gemini-4-argon", "openai-completions"],
] as const)("the catalog's %s works before and after an edit", async (ref, api) => {
  const server = await startServer(api, [createToolCallReply(), createToolCallReply()]);
  const { models } = openTestModels({
    "auth.json": { [ref.split("/")[0]!]: { type: "api_key", key: "sk-0123456789" } },
  });
  const model = await models.resolve(ref, { baseUrl: server.url, getSessionId: () => "s" });
  const sendMessages = (messages: Message[]) =>
    model.complete(createRequest(messages, { cacheBreakpoints: [0] }), NEVER_ABORTED);
  const messages = await runSteps(sendMessages, 2);
  expect((await sendMessages(messages)).usage.cacheRead).toBe(server.requests[1]!.tokens);
  expect((await sendMessages(filterParts(messages, (part) => part.type !== "thinking"))).stop).toBe("stop");
  expect(server.rejections).toEqual([]);
});
