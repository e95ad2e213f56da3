import { readFileSync, writeFileSync } from "node:fs";
import { type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import { createReadReplies, createSessionsFixture, runSuccessfully, writeFiles } from "./sessions-fixture.ts";

it.each([{}, { thinking: "Let me see." }, { text: " \n" }])("retries after the empty reply %j", async (empty) => {
  const fixture = await createSessionsFixture({
    turn: scriptReplies([...createReadReplies(1), empty, empty, { text: "Read it." }]),
  });
  writeFiles(fixture, 1);
  expect(await runSuccessfully(fixture, "-p", "Read.")).toBe("Read it.\n");
  expect(fixture.requests.at(-1)!.text.match(/Your reply was empty/g)).toHaveLength(1);
});

it("fails when the replies stay empty, and keeps the request pending", async () => {
  const fixture = await createSessionsFixture({
    window: 24_000,
    turn: scriptReplies([{}, {}, {}, ...createReadReplies(1, 2, 3, 4, 5, 6)]),
  });
  writeFiles(fixture, 6);
  expect(await fixture.run(["-p", "The real task."])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("empty"),
  });
  await runSuccessfully(fixture, "-c", "-p", "Go on.", "--context-mode", "compact");
  expect(fixture.requests.at(-1)!.text).toMatch(/Pending when this was written.*The real task/);
});

it("accepts null for an omitted argument, and a number encoded as a string", async () => {
  const fixture = await createSessionsFixture({
    turn: scriptReplies([
      { calls: [["read", { path: "f1.txt", offset: null, limit: "2" }]] },
      { calls: [["grep", { pattern: "7", path: "f1.txt", literal: "true", limit: "1" }]] },
      { calls: [["read", { path: "f1.txt", limit: "some" }]] },
    ]),
  });
  writeFiles(fixture, 1);
  await runSuccessfully(fixture, "-p", "Read.");
  expect(fixture.requests.slice(1).map(({ fresh }) => fresh)).toEqual([
    expect.stringContaining("Lines 1-2 of 350"),
    expect.stringContaining("f1.txt:8:"),
    expect.stringContaining("limit: Invalid input: expected number, received string"),
  ]);
});

it.each(["openai-completions", "openai-responses", "anthropic-messages"] as const)(
  "does not send half a character back through %s",
  async (api) => {
    const edits = '{"path": "a", "edits": [{"oldText": "\\ud83d", "newText": ""}]}';
    const fixture = await createSessionsFixture({ api, turn: scriptReplies([{ calls: [["edit", edits]] }]) });
    expect([await runSuccessfully(fixture, "-p", "Go."), fixture.rejections]).toEqual(["All done.\n", []]);
  },
);

it("resends an unknown tool name in a form that providers accept", async () => {
  const fixture = await createSessionsFixture({
    turn: scriptReplies([{ calls: [[`functions.read<|channel|>${"x".repeat(300)}`, {}]] }]),
  });
  await runSuccessfully(fixture, "-p", "Go.");
  const { body, fresh } = fixture.requests[1]!;
  expect(body.messages.at(-2).tool_calls[0].function.name).toMatch(/^[\w-]{1,64}$/);
  expect(fresh).toContain('There is no tool "functions.read<|channel|>');
});

it.each(["missing.txt", "f1.txt"])("warns, then stops, a model that reads %s repeatedly", async (path) => {
  const fixture = await createSessionsFixture({ turn: () => ({ calls: [["read", { path, limit: 1 }]] }) });
  writeFiles(fixture, 1);
  const { code, stderr } = await fixture.run(["-p", "Go.", "--max-turns", "40"]);
  expect([code, stderr.includes("the same call")]).toEqual([1, true]);
  expect(fixture.requests.at(-1)!.text.match(/Repeating it will not help/g)).toHaveLength(1);
});

it("lets a model repeat a failing command between changes", async () => {
  const createRoundReplies = (index: number): FakeReply[] => [
    { calls: [["write", { path: "a", content: `${index}` }]] },
    { calls: [["bash", { command: "false" }]] },
  ];
  const fixture = await createSessionsFixture({
    turn: scriptReplies(Array.from({ length: 25 }, (_, index) => createRoundReplies(index)).flat()),
  });
  await runSuccessfully(fixture, "-p", "Go.");
  expect(fixture.requests.at(-1)!.text).not.toContain("Repeating it");
});

it("does not let a rewrite destroy the bytes that the model could not read", async () => {
  const fixture = await createSessionsFixture({
    turn: scriptReplies([{ calls: [["write", { path: "a", content: "caf\ufffd\nmore\n" }]] }]),
  });
  writeFileSync(fixture.file("a"), "caf\xe9\n", "latin1");
  await runSuccessfully(fixture, "-p", "Add a line.");
  expect(readFileSync(fixture.file("a"), "latin1")).toBe("caf\xe9\n");
  expect(fixture.requests[1]!.fresh).toContain("not UTF-8");
});
