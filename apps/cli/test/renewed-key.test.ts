import { readFileSync, writeFileSync } from "node:fs";
import { scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import { createSessionsFixture, runSuccessfully } from "./sessions-fixture.ts";

it("redacts a key that was renewed during the session", async () => {
  const expireKey = () => {
    writeFileSync(fixture.file("key"), "second-key-0123456789");
    return { status: 401, message: "The token has expired." };
  };
  const fixture = await createSessionsFixture({
    turn: scriptReplies([expireKey, { calls: [["read", { path: "key" }]] }]),
  });
  writeFileSync(fixture.file("key"), "first-key-0123456789");
  const file = `${fixture.home}/models.json`;
  writeFileSync(file, readFileSync(file, "utf8").replace('"none"', `"!cat ${fixture.file("key")}"`));
  await runSuccessfully(fixture, "-p", "Go.");
  expect(fixture.requests.at(-1)!.fresh).toBe("[redacted key]");
});
