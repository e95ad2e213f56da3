import { writeFileSync } from "node:fs";
import { sum } from "@pilcrow/core";
import { scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import {
  createReadReplies,
  createSessionsFixture,
  runForJson,
  runSuccessfully,
  writeFiles,
} from "./sessions-fixture.ts";

it("reports the configuration at each change, and totals that match the provider's", async () => {
  const turn = scriptReplies(createReadReplies(1, 2, 3, 4, 5, 6, 6, 1));
  const fixture = await createSessionsFixture({ window: 24_000, model: { contextWindow: 100_000 }, turn });
  writeFiles(fixture, 6);
  await runSuccessfully(fixture, "-p", "Read them.", "--context-mode", "compact");
  const { total, changes } = await runForJson(fixture, "stats");
  expect(changes[0]).toMatchObject({
    ...{ provider: "fake", model: "m", mode: "compact", window: 24_000, maxOutput: 8192, reserve: 4800, keep: 3000 },
    ...{ reason: "overflow", retried: true, splitTurn: true, stop: "overflow", summary: { accepted: true } },
  });
  expect(changes[0].tokensAfter).toBeLessThan(changes[0].tokensBefore);
  // The second read of f6.txt occurred while the first was still in the context.
  expect(total).toMatchObject({ requests: 10, overflows: 1, rereads: 1, changes: changes.length });
  expect(total.usage.cacheRead).toBe(sum(fixture.requests.map(({ usage }) => usage.cacheRead)));
  expect(await runSuccessfully(fixture, "stats")).toMatch(
    /fake\/m · compact · window 24k.*overflow +yes.*Re-reads of evicted files: 1/s,
  );

  const [header, ...rows] = (await runSuccessfully(fixture, "stats", "--csv"))
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  expect(rows).toHaveLength(changes.length);
  expect(rows[0]![header!.indexOf("summary.usage.output")]).toBe(`${changes[0].summary.usage.output}`);
});

it("counts what a fork shares with its parent once", async () => {
  const fixture = await createSessionsFixture();
  await runSuccessfully(fixture, "-p", "One.", "Two.", "--name", "parent");
  await runSuccessfully(fixture, "-p", "Three.", "--fork", "parent", "--name", "fork");
  expect((await runForJson(fixture, "stats")).total.requests).toBe(3);
  expect((await runForJson(fixture, "stats", "fork")).total.requests).toBe(3);
});

it("counts replies that stopped at the output limit, and not those that mention it", async () => {
  const fixture = await createSessionsFixture();
  const replies = ["length", "stop", "length"].flatMap((stopReason) => [
    { role: "user", content: "Go." },
    { role: "assistant", content: "length", stopReason, usage: { input: 10, output: 2 } },
  ]);
  const lines = replies.map((message) => JSON.stringify({ type: "message", message }));
  writeFileSync(fixture.file("s.jsonl"), lines.join("\n"));
  await runSuccessfully(fixture, "sessions", "import", "s.jsonl");
  const { total } = await runForJson(fixture, "stats");
  expect(total).toMatchObject({ requests: 3, lengthStops: 2, usage: { input: 30, output: 6 } });
});
