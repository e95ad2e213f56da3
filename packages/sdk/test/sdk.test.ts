import { existsSync } from "node:fs";
import { join } from "node:path";
import { createCliFixture, type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { createSession } from "../src/public/sdk.ts";

test("the SDK takes a budget as a number, and names what is wrong with a directory or a prompt", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  const { env } = fixture;
  await expect(createSession({ env, cwd: join(fixture.home, "models.json") })).rejects.toThrow(
    "cwd: no such directory",
  );
  await expect(createSession({ env, cwd: fixture.work, contextBudget: 5 })).rejects.toThrow("a context budget of 5.");
  const session = await createSession({ env, cwd: fixture.work });
  await expect(session.prompt({ text: "Hi." } as never)).rejects.toThrow("Bad prompt: text");
  await expect(session.prompt("Hi.", { file: "a.txt" } as never)).rejects.toThrow('Unrecognized key: "file"');
  await session.close();
  expect(fixture.requests).toEqual([]);
});

const createWriteReply = (path: string): FakeReply => ({ calls: [["write", { path, content: "x" }]] });

test("plan changes no file until /plan accept, and until checks only the accepted work", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([createWriteReply("early"), { text: "1. Write it." }, createWriteReply("late")]),
  });
  const session = await createSession({ env: fixture.env, cwd: fixture.work, plan: true, until: "test -e late" });
  await using _cleanup = { [Symbol.asyncDispose]: session.close };
  expect(await session.prompt("Plan it.")).toEqual({ status: "done", answer: "1. Write it." });
  expect(await session.prompt("/plan accept")).toEqual({ status: "done", answer: "All done." });
  expect(["early", "late"].filter((name) => existsSync(fixture.file(name)))).toEqual(["late"]);
});

test("until returns a failure to the model, and ends with the status limit after untilAttempts", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([{ text: "Done?" }, createWriteReply("fixed")]) });
  const until = "test -e fixed || { echo missing$((1+1)); false; }";
  const session = await createSession({ env: fixture.env, cwd: fixture.work, until, untilAttempts: 2 });
  await using _cleanup = { [Symbol.asyncDispose]: session.close };
  expect((await session.prompt("Fix it.")).status).toBe("done");
  expect(fixture.requests[1]?.fresh).toContain("missing2");
  expect(await session.prompt("Again.", { until: "false" })).toMatchObject({
    status: "limit",
    error: expect.stringContaining("after 2 attempts: false"),
  });
});

test("outputSchema asks again after a mismatch, applies to one prompt, and must be a valid schema", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([{ text: '{"safe":"yes"}' }, { text: '```json\n{"safe":true}\n```' }]),
  });
  const session = await createSession({ env: fixture.env, cwd: fixture.work });
  await using _cleanup = { [Symbol.asyncDispose]: session.close };
  const outputSchema = { type: "object", properties: { safe: { type: "boolean" } }, required: ["safe"] };
  expect((await session.prompt("Safe?", { outputSchema })).output).toEqual({ safe: true });
  expect(fixture.requests[1]?.fresh).toContain("must be boolean");
  expect(await session.prompt("Thanks.")).toEqual({ status: "done", answer: "All done." });
  await expect(session.prompt("Safe?", { outputSchema: { type: "truth" } })).rejects.toThrow(/schema/i);
});
