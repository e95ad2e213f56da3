import { readFileSync, writeFileSync } from "node:fs";
import { createCliFixture, type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";

const createWriteReply = (path: string): FakeReply => ({ calls: [["write", { path, content: "ok" }]] });
const parseEvents = (stdout: string) =>
  stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
const SCHEMA = { type: "object", required: ["count"], properties: { count: { type: "integer" } } };

test("--until returns the check's output to the model until it passes, after the last prompt only", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([{ text: "First." }, { text: "Finished." }, createWriteReply("fixed"), { text: "Fixed." }]),
  });
  const result = await fixture.run(["-p", "--until", "echo ran >> runs; cat fixed", "look", "fix it"]);
  expect(result).toMatchObject({ code: 0, stdout: "First.\nFixed.\n" });
  expect(result.stderr).toContain("✗ The check failed (attempt 1 of 5): echo ran");
  expect(fixture.requests[2]!.fresh).toMatch(/attempt 1 of 5.*No such file/s);
  expect(readFileSync(fixture.file("runs"), "utf8")).toBe("ran\nran\n");
  expect(fixture.rejections).toEqual([]);
});

test.each([
  [["--until-attempts", "2"], "still fails after 2 attempts", 2],
  [["--max-turns", "3"], "3", 3],
])("--until exits with 3 at %j", async (args, expectedError, expectedRequestCount) => {
  await using fixture = await createCliFixture({ turn: () => ({ text: "Finished." }) });
  const result = await fixture.run(["-p", "--until", "false", ...args, "fix it"]);
  expect(result).toMatchObject({ code: 3, stdout: "", stderr: expect.stringContaining(expectedError) });
  expect(fixture.requests).toHaveLength(expectedRequestCount);
});

test("--output-schema asks again on a mismatch, and prints exactly one JSON value", async () => {
  const value = { count: 3, note: "a\u009b\u202eb" };
  const replies = ["First.", "Three.", '{"count":"3"}', `Here:\n\`\`\`json\n${JSON.stringify(value)}\n\`\`\``];
  await using fixture = await createCliFixture({ turn: scriptReplies(replies.map((text) => ({ text }))) });
  writeFileSync(fixture.file("schema.json"), `\ufeff${JSON.stringify(SCHEMA, null, 2).replaceAll("\n", "\r\n")}`);
  const { code, stdout } = await fixture.run(["--output-schema", "schema.json", "look", "count them"]);
  expect([code, JSON.parse(stdout)]).toEqual([0, value]);
  expect(fixture.requests[3]!.fresh).toContain("/count must be integer");
});

test("--output-schema adds the value to the result event, and exits with 3 if no answer validates", async () => {
  await using fixture = await createCliFixture({
    turn: ({ text }) => ({ text: text.includes("refuse") ? "No." : '{"count":0}' }),
  });
  writeFileSync(fixture.file("schema.json"), JSON.stringify(SCHEMA));
  const { stdout } = await fixture.run(["--mode", "json", "--output-schema", "schema.json", "count"]);
  expect(parseEvents(stdout).at(-1)).toMatchObject({ type: "result", status: "done", output: { count: 0 } });
  expect(await fixture.run(["--output-schema", "schema.json", "refuse"])).toMatchObject({ code: 3, stdout: "" });
});

test.each([
  [undefined, "schema.json does not exist"],
  ["\n", "schema.json is empty"],
  ["{", "schema.json"],
  ['{"type":"integre"}', "The output schema is invalid"],
])("--output-schema rejects the file %j before any request", async (content, expectedError) => {
  await using fixture = await createCliFixture({ turn: () => ({ text: "1" }) });
  if (content) writeFileSync(fixture.file("schema.json"), content);
  const result = await fixture.run(["--output-schema", "schema.json", "count"]);
  expect(result).toMatchObject({ code: 2, stdout: "", stderr: expect.stringContaining(expectedError) });
  expect(fixture.requests).toEqual([]);
});

test("--mode json wraps a sub-agent's events", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([{ calls: [["subagent", { prompt: "Look." }]] }]),
    side: () => ({ text: "Seen." }),
  });
  const events = parseEvents((await fixture.run(["--mode", "json", "go"])).stdout);
  const childEvents = events.filter(({ type }) => type === "subagent").map(({ event }) => event);
  expect(childEvents.at(-1)).toMatchObject({ type: "assistant", text: "Seen." });
  expect(events.filter(({ type }) => type === "assistant")).toHaveLength(2);
});
