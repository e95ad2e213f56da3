import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import { openOfflinePage, SHOULD_RUN_BROWSER } from "./browser.ts";
import {
  createReadReplies,
  createSessionsFixture,
  runForJson,
  runSuccessfully,
  writeFiles,
} from "./sessions-fixture.ts";

const FILES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const createEditReply = (file: number): FakeReply => ({
  calls: [["edit", { path: `f${file}.txt`, edits: [{ oldText: `file ${file}, line 100:`, newText: "changed:" }] }]],
});

/** Records a session named `work` that reads twelve files, and then edits the first and the last. */
async function recordSession(mode = "off") {
  const fixture = await createSessionsFixture({
    turn: scriptReplies([
      { calls: [["bash", { command: "test -e ran && touch again; touch ran" }]] },
      ...createReadReplies(...FILES),
      createEditReply(1),
      createEditReply(12),
    ]),
  });
  writeFiles(fixture, FILES.length);
  const events = await runSuccessfully(fixture, "--mode", "json", "--name", "work", "--context-mode", mode, "Work.");
  return { rig: fixture, result: JSON.parse(events.trim().split("\n").at(-1)!) };
}

it("bills a session as its provider did, without a request or a command", async () => {
  const { rig: fixture, result } = await recordSession();
  const { totals } = await runForJson(fixture, "replay", "work", "--model", "fake/m", "--context-mode", "off");
  const { input, cacheRead, cacheWrite } = result.usage;
  expect(totals[0].promptTokens / (input + cacheRead + cacheWrite)).toBeCloseTo(1, 1);
  expect(totals[0].cachedTokens / cacheRead).toBeCloseTo(1, 1);
  expect([fixture.requests.length, existsSync(fixture.file("again"))]).toEqual([result.turns, false]);
});

it("counts an edit of evicted text as a miss, and charges a re-read", async () => {
  const { rig: fixture } = await recordSession();
  const { totals } = await runForJson(
    fixture,
    "replay",
    "work",
    "--context-mode",
    "compact,window,graph",
    "--context-budget",
    "30,000,100k",
  );
  expect(
    totals.map(({ mode, budget, edits, misses, managementCalls }: any) => [
      mode,
      budget,
      edits,
      misses,
      managementCalls > 0,
    ]),
  ).toEqual([
    ["compact", 30_000, 2, 1, true],
    ["compact", 100_000, 2, 0, false],
    ["window", 30_000, 2, 1, true],
    ["window", 100_000, 2, 0, false],
    ["graph", 30_000, 2, 1, false],
    ["graph", 100_000, 2, 0, false],
  ]);
  expect(totals[0].requests).toBe(totals[1].requests + 1);
});

it("lets the cache expire by the recorded times", async () => {
  const fixture = await createSessionsFixture();
  const createMessageEntry = (id: number, role: string, minute: number) => ({
    type: "message",
    id: `m${id}`,
    parentId: id ? `m${id - 1}` : null,
    timestamp: new Date(minute * 60_000).toISOString(),
    message: { role, content: "Words.", stopReason: "stop" },
  });
  const lines = [
    { type: "session", version: 3, id: "s", cwd: "/" },
    createMessageEntry(0, "user", 1),
    createMessageEntry(1, "assistant", 1),
    createMessageEntry(2, "user", 20),
    createMessageEntry(3, "assistant", 20),
  ];
  writeFileSync(fixture.file("pi.jsonl"), lines.map((line) => JSON.stringify(line)).join("\r\n"));
  const getCachedTokens = async (...flags: string[]) =>
    (await runForJson(fixture, "replay", "pi.jsonl", ...flags)).totals[0].cachedTokens;
  expect(await getCachedTokens()).toBe(0);
  expect(await getCachedTokens("--cache-ttl", "1h")).toBeGreaterThan(1000);
});

it("reports unreadable input, and skips an unrelated file in a directory", async () => {
  const { rig: fixture } = await recordSession("auto");
  mkdirSync(fixture.file("all"));
  writeFileSync(fixture.file("all/stray.jsonl"), '{"a": 1}\n');
  await runSuccessfully(fixture, "sessions", "export", "-o", "all/work.jsonl.gz");
  expect(await fixture.run(["replay", "all"])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("synthesised"),
    stderr: expect.stringContaining("stray.jsonl"),
  });
  for (const name of ["gone.jsonl", "all/stray.jsonl", "no-such-session"]) {
    expect(await fixture.run(["replay", name])).toMatchObject({ code: 2, stderr: expect.stringContaining(name) });
  }
});

it.runIf(SHOULD_RUN_BROWSER)("writes a page that draws its charts offline, and escapes session names", async () => {
  const { rig: fixture } = await recordSession();
  const name = "<img src=x id=hacked>";
  await runSuccessfully(fixture, "sessions", "export", "-o", `${name}.jsonl`);
  await runSuccessfully(fixture, "replay", `${name}.jsonl`, "--html", "page.html");
  const page = await openOfflinePage(fixture.file("page.html"));
  expect(await page.locator("h3").textContent()).toBe(name);
  const drawn = await page.evaluate(
    "Object.values(Chart.instances).map((chart) => chart.data.datasets.map((set) => set.data.length))",
  );
  expect(drawn).toEqual([
    [1, 1, 1, 1, 1, expect.any(Number)],
    [16, 16, 16, 16, 16],
  ]);
});
