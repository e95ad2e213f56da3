// Verifies that the fake providers reject the requests that the real services reject.
import { expect, onTestFinished, test } from "vitest";
import { startFakeProvider } from "../src/fake-provider.ts";
import type { FakeApi } from "../src/script.ts";

async function createClient(api: FakeApi, path: string) {
  const server = await startFakeProvider({ api, turn: () => ({ thinking: "Hm.", text: "Yes.", calls: [["ls", {}]] }) });
  onTestFinished(server.close);
  return async (body: object) => {
    const response = await fetch(server.url + path, { method: "POST", body: JSON.stringify(body) });
    const text = await response.text();
    const events = [...text.matchAll(/^data: (\{.*)$/gm)].map(([, json]) => JSON.parse(json!));
    return { error: response.ok ? "" : JSON.parse(text).error.message, events };
  };
}

const hello = { role: "user", content: "Hello." };

test("chat completions: pairing, text and DeepSeek's reasoning_content", async () => {
  const post = await createClient("openai-completions", "/chat/completions");
  const getError = async (messages: object[], model = "m") => (await post({ model, messages })).error;
  const call = { role: "assistant", tool_calls: [{ id: "1", function: { name: "ls", arguments: "{}" } }] };
  const result = { role: "tool", tool_call_id: "1", content: "" };
  expect(await getError([hello, call, result])).toBe("");
  expect(await getError([hello, call, hello, result])).toContain("has no result");
  expect(await getError([hello, result])).toContain("has no call");
  expect(await getError([{ role: "user", content: "\ud83d" }])).toContain("lone surrogate");
  expect(await getError([hello, call, result], "deepseek")).toContain("reasoning_content");
});

test("Anthropic: thinking can be removed from the start or end, not the middle, and needs an unchanged prefix", async () => {
  const post = await createClient("anthropic-messages", "/v1/messages");
  const thoughts: object[] = [];
  const sendRequest = (kept: number[], system = "s") => {
    const steps = thoughts.flatMap((thought, n) => [
      { role: "assistant", content: [...(kept.includes(n) ? [thought] : []), { type: "text", text: "Yes." }] },
      hello,
    ]);
    return post({ system, max_tokens: 100, messages: [hello, ...steps] });
  };
  for (const kept of [[], [0], [0, 1], []]) {
    const { signature } = (await sendRequest(kept)).events.find(({ delta }) => delta?.signature).delta;
    thoughts.push({ type: "thinking", thinking: "Hm.", signature });
  }
  for (const kept of [[0, 1, 2], [1, 2], [0, 1], [3], []]) expect((await sendRequest(kept)).error).toBe("");
  for (const kept of [
    [0, 2],
    [2, 3],
  ])
    expect((await sendRequest(kept)).error).toContain("Invalid `signature`");
  expect((await sendRequest([0], "changed")).error).toContain("Invalid `signature`");
});

test("Anthropic: four breakpoints, and a cache that looks back 20 blocks", async () => {
  const post = await createClient("anthropic-messages", "/v1/messages");
  const sendRequest = (count: number, marked: number[]) => {
    const content = Array.from({ length: count }, (_, n) => ({
      type: "text",
      text: "x",
      cache_control: marked.includes(n),
    }));
    return post({ max_tokens: 100, messages: [{ role: "user", content }] });
  };
  const getCacheRead = async (count: number) =>
    (await sendRequest(count, [count - 1])).events[0].message.usage.cache_read_input_tokens > 0;
  expect([await getCacheRead(2), await getCacheRead(1), await getCacheRead(21), await getCacheRead(41)]).toEqual([
    false,
    false,
    true,
    false,
  ]);
  expect((await sendRequest(5, [0, 1, 2, 3, 4])).error).toContain("maximum of 4");
});

test("Responses: requires reasoning and its following items together, and the phase field", async () => {
  const post = await createClient("openai-responses", "/responses");
  const { events } = await post({ input: [hello], include: ["reasoning.encrypted_content"] });
  const [reasoning, message] = events.at(-1).response.output;
  const getError = async (...items: object[]) => (await post({ input: [hello, ...items, hello] })).error;
  expect([await getError(reasoning, message), await getError({ ...message, id: undefined })]).toEqual(["", ""]);
  expect(await getError(reasoning)).toContain("required following item");
  expect(await getError(message)).toContain("required 'reasoning' item");
  expect(await getError({ ...reasoning, encrypted_content: "x" }, message)).toContain("could not be verified");
  expect(await getError(reasoning, { ...message, phase: undefined })).toContain("phase");
});

test("Gemini: the current turn's calls are signed, and parallel calls precede their responses", async () => {
  const post = await createClient("google-generative-ai", "/models/m:streamGenerateContent");
  const user = { role: "user", parts: [{ text: "Hello." }] };
  const getError = async (...rest: object[]) => (await post({ contents: [user, ...rest] })).error;
  const call = { functionCall: { name: "ls", args: {} } };
  const result = { role: "user", parts: [{ functionResponse: { name: "ls", response: {} } }] };
  const createModelContent = (...parts: object[]) => ({ role: "model", parts });
  expect(await getError(createModelContent(call), result, user)).toBe("");
  expect(await getError(createModelContent(call), result)).toContain("missing a thought_signature");
  expect(await getError(createModelContent({ ...call, thoughtSignature: "abcd" }), result)).toContain("Corrupted");
  expect(await getError(createModelContent(call, call), result, result, user)).toContain(
    "number of function response parts",
  );
});
