import { writeFileSync } from "node:fs";
import { compactContext } from "@pilcrow/session";
import { createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import { createSession } from "../src/create-session.ts";

it("closes without starting on a summary that was asked for during the turn", async () => {
  const read = { calls: [["read", { path: "f" }]] as [string, object][] };
  await using fixture = await createCliFixture({ turn: scriptReplies([read, read, { text: "Working", stall: true }]) });
  writeFileSync(fixture.file("f"), "some words\n".repeat(1000));
  const session = await createSession({ cwd: fixture.work, env: fixture.env });
  const speaks = new Promise((resolve) => session.subscribe(({ type }) => type === "delta" && resolve(type)));
  const turn = session.prompt("Read.");
  await speaks;
  const compacted = compactContext(session).catch((error) => error.message);
  await session.close();
  expect([(await turn).status, await compacted]).toEqual(["aborted", "The session was closed."]);
  expect(fixture.requests.map(({ purpose }) => purpose)).toEqual(["turn", "turn", "turn"]);
});
