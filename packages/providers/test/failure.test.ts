import { expect, test } from "vitest";
import { classifyFailure } from "../src/failure.ts";

test.each([
  [
    "OpenAI",
    "This model's maximum context length is 128000 tokens. However, your messages resulted in 130001 tokens.",
    128_000,
    130_001,
  ],
  [
    "OpenAI",
    "This model's maximum context length is 8192 tokens. However, you requested 9000 tokens (8000 in the messages, 1000 in the completion).",
    8192,
    8000,
  ],
  [
    "OpenAI",
    "Input tokens exceed the configured limit of 272000 tokens. Your messages resulted in 280000 tokens.",
    272_000,
    280_000,
  ],
  ["Responses", "Your input exceeds the context window of this model.", undefined, undefined],
  ["Anthropic", "prompt is too long: 213462 tokens > 200000 maximum", 200_000, 213_462],
  [
    "Anthropic",
    "input length and `max_tokens` exceed context limit: 190000 + 20000 > 200000, decrease input length",
    200_000,
    190_000,
  ],
  [
    "Gemini",
    "The input token count (1196265) exceeds the maximum number of tokens allowed (1048575).",
    1_048_575,
    1_196_265,
  ],
  [
    "OpenRouter",
    "This endpoint's maximum context length is 32768 tokens. However, you requested about 42000 tokens (33000 of text input, 1000 of tool input, 8000 in the output).",
    32_768,
    34_000,
  ],
  [
    "llama.cpp",
    "request (5120 tokens) exceeds the available context size (4096 tokens), try increasing it",
    4096,
    5120,
  ],
  [
    "llama.cpp",
    '{"message":"the request exceeds the available context size","n_prompt_tokens":5120,"n_ctx":4096}',
    4096,
    5120,
  ],
  [
    "vLLM",
    "This model's maximum context length is 4096 tokens. However, your request has 5000 input tokens.",
    4096,
    5000,
  ],
  ["vLLM", "The decoder prompt (length 5000) is longer than the maximum model length of 4096.", 4096, 5000],
  ["Ollama", "prompt too long; exceeded max context length by 900 tokens", undefined, undefined],
  ["Ollama", "the input length exceeds the context length", undefined, undefined],
  ["xAI", "This model's maximum prompt length is 131072 but the request contains 537812 tokens.", 131_072, 537_812],
])("%s: %s", (_, message, limit, tokens) => {
  expect(classifyFailure({ status: 400, message })).toEqual({ kind: "overflow", overflow: { limit, tokens } });
});

test.each([
  [429, "You exceeded your current quota. insufficient_quota", "final"],
  [429, "Quota exceeded. Check your plan and billing details.", "transient"],
  [529, "Overloaded", "transient"],
  [200, '{"type":"error","error":{"type":"overloaded_error"}}', "transient"],
  [404, "timeout is not a model", "final"],
  [401, "invalid x-api-key", "unauthorized"],
])("HTTP %i, %s, is %s", (status, message, kind) => {
  expect(classifyFailure({ status, message }).kind).toBe(kind);
});

test("the retry delay is parsed from milliseconds, a date, or Gemini's error body", () => {
  const getRetryAfterMs = (message: string, ...headers: [string, string][]) =>
    (classifyFailure({ status: 429, message, headers: new Map(headers) }) as any).retryAfterMs;
  expect(getRetryAfterMs("", ["retry-after-ms", "250"], ["retry-after", "1"])).toBe(250);
  expect(getRetryAfterMs("", ["retry-after", new Date(Date.now() + 7_200_000).toUTCString()]) / 3_600_000).toBeCloseTo(
    2,
    1,
  );
  expect(getRetryAfterMs('{"retryDelay": "37s"}')).toBe(37_000);
});
