// Provider behaviour that only shows across the requests of a whole run.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type CliFixture,
  createCliFixture,
  type FakeAnswer,
  formatSseEvents,
  scriptReplies,
  startHttpServer,
} from "@pilcrow/testkit";
import { expect, test } from "vitest";

function setBaseUrl(fixture: CliFixture, baseUrl: string): void {
  const file = join(fixture.home, "models.json");
  writeFileSync(file, readFileSync(file, "utf8").replace(fixture.provider.url, baseUrl));
}

/** Returns `count` replies that each print about 3,000 tokens. */
const buildLargeSteps = (count: number): FakeAnswer[] =>
  Array.from({ length: count }, (_, index) => ({
    thinking: `Step ${index}.`,
    calls: [["bash", { command: `yes 'row ${index} of a long report' | head -n 450` }]],
  }));

test("a tool call sent as text is requested again, and fails the run if it persists", async () => {
  const textCall = { text: '<tool_call>{"name": "bash", "arguments": {"command": "true"}}</tool_call>' };
  await using fixture = await createCliFixture({
    turn: scriptReplies([textCall, { text: "Done." }, textCall, textCall, textCall]),
  });
  expect(await fixture.run(["-p", "Work."])).toMatchObject({ code: 0, stdout: "Done.\n" });
  expect(fixture.requests[1]!.fresh).toContain("tool call as text");
  expect(await fixture.run(["-p", "Work."])).toMatchObject({ code: 1, stdout: "" });
});

test.each([
  [2, 0, "Reply 3.\n"],
  [100, 1, expect.any(String)],
])("a turn that is paused %i times exits with %i", async (pauseCount, code, stdout) => {
  let requestCount = 0;
  await using origin = await startHttpServer((_, response) => {
    const stopReason = ++requestCount > pauseCount ? "end_turn" : "pause_turn";
    const events = [
      { type: "message_start", message: { id: "m", usage: { input_tokens: 900 } } },
      { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
      { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: `Reply ${requestCount}.` } },
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: stopReason }, usage: { output_tokens: 5 } },
      { type: "message_stop" },
    ];
    response.end(formatSseEvents(events));
  });
  await using fixture = await createCliFixture({ api: "anthropic-messages", turn: scriptReplies([]) });
  setBaseUrl(fixture, origin.url);
  expect(await fixture.run(["-p", "Work."])).toMatchObject({ code, stdout });
});

test("--max-cost stops a run whose provider reports no usage, and warns once", async () => {
  let requestCount = 0;
  await using origin = await startHttpServer((_, response) => {
    const call = { index: 0, function: { name: "bash", arguments: `{"command":"seq ${++requestCount} 2000"}` } };
    response.end(formatSseEvents([{ choices: [{ delta: { tool_calls: [call] }, finish_reason: "tool_calls" }] }]));
  });
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  setBaseUrl(fixture, origin.url);
  const { code, stderr } = await fixture.run(["-q", "--max-cost", "0.05", "--max-turns", "20", "-p", "Work."]);
  expect([code, stderr.match(/no valid token usage|cost limit/g)]).toEqual([3, ["no valid token usage", "cost limit"]]);
});

test("a strict chat template accepts a prompt after a turn limit, with a stable prefix", async () => {
  await using fixture = await createCliFixture({
    model: { id: "mistral-small" },
    turn: scriptReplies(buildLargeSteps(2)),
  });
  await fixture.run(["--max-turns", "1", "-p", "Work."]);
  expect((await fixture.run(["-c", "-p", "Continue."])).code).toBe(0);
  expect(fixture.rejections).toEqual([]);
  const [previousMessages, lastMessages] = fixture.requests.slice(-2).map(({ body }) => body.messages);
  expect(lastMessages.slice(0, previousMessages.length)).toEqual(previousMessages);
});

test.each(["auto", "compact", "window", "graph"])("%s: a strict chat template accepts evictions", async (mode) => {
  await using fixture = await createCliFixture({
    window: 24_000,
    model: { id: "mistral-small" },
    turn: scriptReplies(buildLargeSteps(14)),
  });
  expect((await fixture.run(["--context-mode", mode, "-p", "Work."])).code).toBe(0);
  expect(fixture.rejections).toEqual([]);
});

test("manual thinking keeps one budget, and each turn begins with thinking after an edit", async () => {
  await using fixture = await createCliFixture({
    api: "anthropic-messages",
    window: 40_000,
    model: { maxTokens: 32_000 },
    turn: scriptReplies(buildLargeSteps(16)),
  });
  expect((await fixture.run(["--context-mode", "compact", "--thinking", "high", "-p", "Work."])).code).toBe(0);
  expect(fixture.requests.map(({ purpose }) => purpose)).toContain("summary");
  expect([...new Set(fixture.requests.map(({ body }) => body.thinking.budget_tokens))]).toEqual([expect.any(Number)]);
  for (const { body } of fixture.requests) {
    const blockTypes = body.messages.map(({ role, content }: any) => `${role}:${content[0].type ?? "text"}`);
    expect([undefined, "assistant:thinking"]).toContain(blockTypes[blockTypes.lastIndexOf("user:text") + 1]);
  }
});

test("prompt_cache_key is constant from the first request of a session or a fork", async () => {
  await using fixture = await createCliFixture({ api: "openai-responses", turn: scriptReplies([]) });
  for (const flags of [["--name", "first"], ["-c"], ["--fork", "first"], ["-c"]])
    await fixture.run([...flags, "-p", "Work."]);
  const [sessionKey, resumedKey, forkKey, resumedForkKey] = fixture.requests.map(({ body }) => body.prompt_cache_key);
  expect([resumedKey, resumedForkKey]).toEqual([sessionKey, forkKey]);
  expect(forkKey).not.toBe(sessionKey);
});
