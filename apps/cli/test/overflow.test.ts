import { writeFileSync } from "node:fs";
import { scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import { createReadReplies, createSessionsFixture, runSuccessfully, writeFiles } from "./sessions-fixture.ts";

const TWELVE_FILES = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

it("infers the context limit from one overflow error, and retains it after a resume", async () => {
  const fixture = await createSessionsFixture({
    window: 20_000,
    model: { contextWindow: 200_000 },
    turn: scriptReplies([
      ...createReadReplies(...TWELVE_FILES),
      { text: "Half." },
      ...createReadReplies(...TWELVE_FILES.toReversed()),
    ]),
  });
  writeFiles(fixture, 12);
  await runSuccessfully(fixture, "-p", "Read.");
  await runSuccessfully(fixture, "-c", "-p", "Again.");
  expect(fixture.rejections).toMatchObject([{ kind: "overflow" }]);
});

it("works within an HTTP 413 that names no limit", async () => {
  const replies = scriptReplies(createReadReplies(...TWELVE_FILES));
  const fixture = await createSessionsFixture({
    turn: (request) => (request.tokens > 20_000 ? { status: 413, message: "Payload Too Large" } : replies(request)),
  });
  writeFiles(fixture, 12);
  expect(await runSuccessfully(fixture, "-p", "Read.")).toBe("All done.\n");
  expect(
    fixture.requests.filter(({ tokens, purpose }) => purpose === "turn" && tokens > 20_000).length,
  ).toBeLessThanOrEqual(2);
});

it("evicts old images, without reducing the window, when they exceed the size limit", async () => {
  const replies = scriptReplies([1, 2, 3, 4].map(() => ({ calls: [["read", { path: "a.png" }]] })));
  const countImages = (body: object) => JSON.stringify(body).split("data:image/png").length - 1;
  const fixture = await createSessionsFixture({
    turn: (request) =>
      countImages(request.body) > 2 ? { status: 413, message: "Payload Too Large" } : replies(request),
  });
  writeFileSync(fixture.file("a.png"), PNG);
  const { code, stderr } = await fixture.run(["-p", "Look."]);
  expect([code, stderr.includes("takes only"), countImages(fixture.requests.at(-1)!.body)]).toEqual([0, false, 2]);
});

it("fits a session to a smaller model before the first request to that model", async () => {
  const fixture = await createSessionsFixture({ turn: scriptReplies(createReadReplies(...TWELVE_FILES)) });
  const small = await createSessionsFixture({ window: 16_000 });
  writeFiles(fixture, 12);
  await runSuccessfully(fixture, "-p", "Read.");
  const model = { id: "m", contextWindow: 16_000, maxTokens: 2000 };
  const providers = {
    small: { baseUrl: small.provider.url, api: "openai-completions", apiKey: "none", models: [model] },
  };
  writeFileSync(`${fixture.home}/models.json`, JSON.stringify({ providers }));
  await runSuccessfully(fixture, "-c", "-p", "Go on.", "--model", "small/m", "--context-mode", "compact");
  expect([small.rejections, small.requests.at(-1)!.text.includes("Summary of the session")]).toEqual([[], true]);
});

it("reduces the context and retries once when the window truncates a reply, and then reports an error", async () => {
  const cut = { text: "Half a", finish: "length" } as const;
  const fixture = await createSessionsFixture({
    window: 24_000,
    turn: scriptReplies([...createReadReplies(1, 2, 3, 4), cut, { text: "Whole." }, cut, cut]),
  });
  writeFiles(fixture, 4);
  expect(await runSuccessfully(fixture, "-p", "Read.", "--context-mode", "compact")).toBe("Whole.\n");
  const [first, second] = fixture.requests
    .filter(({ purpose }) => purpose === "turn")
    .slice(-2)
    .map(({ body }) => body.max_completion_tokens ?? body.max_tokens);
  expect([first < 8192, second]).toEqual([true, 8192]);
  expect(await fixture.run(["-c", "-p", "More."])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("cut off"),
  });
});

it("has summaries written by compaction.model", async () => {
  const writer = await createSessionsFixture();
  const fixture = await createSessionsFixture({
    window: 24_000,
    settings: { defaultModel: "main/m", compaction: { model: "writer/m" } },
    turn: scriptReplies(createReadReplies(1, 2, 3, 4, 5, 6)),
  });
  const createEntry = ({ provider }: typeof fixture, contextWindow: number) => ({
    baseUrl: provider.url,
    api: provider.api,
    apiKey: "none",
    models: [{ id: "m", contextWindow }],
  });
  writeFileSync(
    `${fixture.home}/models.json`,
    JSON.stringify({ providers: { main: createEntry(fixture, 24_000), writer: createEntry(writer, 200_000) } }),
  );
  writeFiles(fixture, 6);
  await runSuccessfully(fixture, "-p", "Read.", "--context-mode", "compact");
  expect([new Set(fixture.requests.map(({ purpose }) => purpose)), writer.requests[0]!.purpose]).toEqual([
    new Set(["turn"]),
    "summary",
  ]);
});
