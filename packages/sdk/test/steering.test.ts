import { writeFileSync } from "node:fs";
import { createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import { createSession } from "../src/create-session.ts";

it("passes on what is typed while the turn waits for a summary", async () => {
  const read = (file: number) => ({ calls: [["read", { path: `f${file}` }]] as [string, object][] });
  await using fixture = await createCliFixture({ window: 24_000, turn: scriptReplies([1, 2, 3, 4, 5].map(read)) });
  for (const file of [1, 2, 3, 4, 5])
    writeFileSync(fixture.file(`f${file}`), `file ${file} has some words\n`.repeat(700));
  const session = await createSession({ cwd: fixture.work, env: fixture.env, contextMode: "compact" });
  let typed = 0;
  session.subscribe(({ type }) => type === "summarising" && session.steer(`Typed meanwhile ${++typed}.`));
  const outcome = await session.prompt("Read.");
  await session.close();
  expect(outcome).toMatchObject({ status: "done", unsent: [] });
  expect(fixture.requests.findLast(({ purpose }) => purpose === "turn")!.text).toContain("Typed meanwhile 1.");
});
