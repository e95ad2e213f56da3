import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import {
  createReadReplies,
  createSessionsFixture,
  runForJson,
  runSuccessfully,
  writeFiles,
} from "./sessions-fixture.ts";

const listFlaggedTopics = ({ findings }: any) =>
  Object.fromEntries(
    findings.filter(({ level }: any) => level !== "ok").map((item: any) => [item.topic, item.fix ?? item.message]),
  );

it.each([
  [272_000, 16_384, 255_616, 12_288, ["room"]],
  [320_000, 64_000, 256_000, 59_904, []],
  [300_000, 49_152, 250_848, 45_056, []],
  [272_000, 49_152, 222_848, 45_056, []],
])("computes a window of %i with a reserve of %i", async (contextWindow, reserveTokens, threshold, room, topics) => {
  const settings = { contextMode: "compact", compaction: { reserveTokens } };
  const diagnosis = await runForJson(
    await createSessionsFixture({ model: { contextWindow, maxTokens: 128_000 }, settings }),
    "doctor",
  );
  expect(diagnosis.route).toMatchObject({ model: "fake/m", threshold, room });
  expect(Object.keys(listFlaggedTopics(diagnosis))).toEqual(topics);
});

it("reports an invalid OpenViking URL", async () => {
  const run = await (await createSessionsFixture()).run(["doctor"], { env: { OPENVIKING_URL: "localhost:1933" } });
  expect(run).toMatchObject({ code: 1, stdout: expect.stringContaining("✗ settings: OPENVIKING_URL must be") });
});

it("derives window and reserve, also with no model set up", async () => {
  const fixture = await createSessionsFixture();
  rmSync(join(fixture.home, "models.json"));
  const output = await runSuccessfully(fixture, "doctor", "--history", "256k", "--generation", "60k");
  expect(output).toMatch(
    /window +320,000\nreserve +64,000\nthreshold +256,000.*59,904.*reserveTokens in settings.json: 64000/s,
  );
  expect((await fixture.run(["doctor", "--history", "256k"])).code).toBe(2);
  expect(await fixture.run(["doctor"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("No model is set up"),
  });
});

it("flags a reserve that the model cannot use, by the setting that decides it", async () => {
  const fixture = await createSessionsFixture({
    settings: { compaction: { modelOverrides: { "fake/m": { reserveTokens: 64_000 } } } },
  });
  expect(listFlaggedTopics(await runForJson(fixture, "doctor"))).toEqual({
    "output limit": expect.stringContaining(
      'compaction.modelOverrides["fake/m"].reserveTokens in settings.json to 12288',
    ),
  });
});

it("contacts the provider only when asked, and writes nothing", async () => {
  const fixture = await createSessionsFixture({
    side: scriptReplies([{ text: "ready" }, { status: 401, message: "bad key" }]),
  });
  await runSuccessfully(fixture, "doctor");
  expect([fixture.provider.connections, existsSync(join(fixture.home, "sessions.db"))]).toEqual([0, false]);
  expect(await runSuccessfully(fixture, "doctor", "--probe")).toContain("fake/m answered");
  expect(await fixture.run(["doctor", "--probe"])).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("bad key"),
  });
});

it("reports bad settings and a corrupt store together", async () => {
  const fixture = await createSessionsFixture({ settings: { compaction: { reserveTokens: "many" } } });
  writeFileSync(join(fixture.home, "sessions.db"), "not a store\n".repeat(100), { mode: 0o600 });
  const { code, stdout } = await fixture.run(["doctor"]);
  expect([code, stdout]).toEqual([1, expect.stringMatching(/✗ settings: .*reserveTokens.*✗ store: .*corrupt/s)]);
});

it("reports overflows, split turns and truncated replies from stored sessions", async () => {
  const truncatedReply = { text: "Cut", finish: "length" as const };
  const files = Array.from({ length: 16 }, (_, index) => index + 1);
  const turn = scriptReplies([...createReadReplies(...files), { text: "Done." }, ...Array(6).fill(truncatedReply)]);
  const fixture = await createSessionsFixture({
    window: 24_000,
    model: { contextWindow: 40_000 },
    settings: { contextMode: "compact" },
    turn,
  });
  writeFiles(fixture, 16);
  expect(listFlaggedTopics(await runForJson(fixture, "doctor"))).toEqual({});
  await runSuccessfully(fixture, "-p", "Read them.");
  for (let run = 0; run < 3; run++) await fixture.run(["-p", "Write a lot."]);
  expect(listFlaggedTopics(await runForJson(fixture, "doctor"))).toEqual({
    window: expect.stringMatching(/contextWindow in models.json to 24000/),
    "split turns": expect.stringContaining("keepRecentTokens"),
    "length stops": expect.stringContaining("reserveTokens"),
  });
});
