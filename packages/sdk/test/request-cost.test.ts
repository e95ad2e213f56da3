// The mechanisms that avoid requests, cache writes and miscounted tokens.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import {
  estimateMaxTokens,
  estimateText,
  getMessageText,
  type Model,
  type ModelRequest,
  NO_USAGE,
  type Part,
} from "@pilcrow/core";
import { countTokens } from "@pilcrow/providers";
import { listSessionFacts } from "@pilcrow/session";
import { type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import { createMemoryFixture } from "./memory-fixture.ts";

const createRows = (count: number, formatRow: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => formatRow(index)).join("\n");
const hashIndex = (index: number) => process.getBuiltinModule("node:crypto").hash("sha512", String(index), "base64");
const DENSE_TEXTS = {
  csv: createRows(
    1000,
    (index) => `${index},${(index * 7919) % 1000}.${index % 97},-${(index * 31) % 89},2026-03-${index % 28},0,1`,
  ),
  base64: createRows(400, hashIndex),
  lockfile: createRows(
    300,
    (index) => `  pkg-${index}@1.${index}.0:\n    resolution: {integrity: sha512-${hashIndex(index)}}`,
  ),
};
const createCall = (name: string, args: Record<string, unknown>): Part => ({ type: "call", id: "", name, args });

/** Returns a model that replies with `replies` in order, and reports tiktoken's count of each request as cached. */
function createCountingModel(
  replies: Part[][],
  info: Partial<Model["info"]>,
  onRequest?: (request: ModelRequest) => void,
) {
  const requests: { request: ModelRequest; tokens: number }[] = [];
  const prices = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
  const model: Model = {
    info: {
      ref: "test/m",
      window: 200_000,
      isWindowExplicit: true,
      maxOutput: 8192,
      prices,
      acceptsImages: false,
      mayTruncate: false,
      ...info,
    },
    async complete(request) {
      const tokens = await countTokens(
        [request.system, JSON.stringify(request.tools), ...request.messages.map(getMessageText)].join("\n"),
      );
      requests.push({ request, tokens });
      onRequest?.(request);
      const parts = (request.purpose === "turn" && replies.shift()) || [{ type: "text", text: "Done." }];
      return {
        parts,
        origin: { provider: "test", model: "m", api: "test" },
        usage: { ...NO_USAGE, cacheRead: tokens },
        stop: "stop",
      };
    },
  };
  return { model, requests };
}

it.each(["../../../docs/architecture.md", "../../core/src/loop/request.ts"])(
  "estimates %s within 30%% of tiktoken",
  async (file) => {
    const text = readFileSync(new URL(file, import.meta.url), "utf8");
    expect(Math.abs(estimateText(text) / (await countTokens(text)) - 1)).toBeLessThan(0.3);
  },
);

it.each(Object.entries(DENSE_TEXTS))("keeps %s within the budget, although its byte estimate fits", async (_, text) => {
  expect(await countTokens(text)).toBeGreaterThan(18_000);
  expect(await countTokens(text)).toBeLessThanOrEqual(estimateMaxTokens(text));
  expect(estimateText(text)).toBeLessThan(14_000);
  const fixture = await createMemoryFixture();
  const partLength = Math.ceil(text.length / 4);
  const calls = [0, 1, 2, 3].map((index) => {
    writeFileSync(fixture.file(`part${index}`), text.slice(index * partLength, (index + 1) * partLength));
    return createCall("read", { path: `part${index}` });
  });
  const { model, requests } = createCountingModel([calls], {});
  const session = await fixture.open({ customModel: model, contextBudget: "18k" });
  expect((await session.prompt("Read them.")).status).toBe("done");
  expect(Math.max(...requests.map(({ tokens }) => tokens))).toBeLessThanOrEqual(18_000);
});

it("skips a command that follows a failed edit in the same reply", async () => {
  const createReply = (oldText: string, marker: string): FakeReply => ({
    calls: [
      ["edit", { path: "a.txt", edits: [{ oldText, newText: "two" }] }],
      ["bash", { command: `touch ${marker}` }],
    ],
  });
  const fixture = await createMemoryFixture({
    turn: scriptReplies([createReply("absent", "first"), createReply("one", "second")]),
  });
  writeFileSync(fixture.file("a.txt"), "one\n");
  await (await fixture.open()).prompt("Edit and check.");
  expect(fixture.requests[1]!.fresh).toContain("Not run: an earlier file change in this reply failed");
  expect(["first", "second"].map((name) => existsSync(fixture.file(name)))).toEqual([false, true]);
});

it("refreshes the cache during a long approval with the same prefix, up to a cap that the prices set", async () => {
  const fixture = await createMemoryFixture();
  const { promise: approval, resolve } = Promise.withResolvers<"once">();
  let refreshCount = 0;
  // At a read price of a third of the write price, a second refresh would cost more than half of the rewrite.
  const info = { cacheTtlMs: 5000, prices: { input: 3, output: 15, cacheRead: 1, cacheWrite: 3 } };
  const { model, requests } = createCountingModel(
    [[createCall("bash", { command: "rm -rf .git" })]],
    info,
    ({ purpose }) => {
      if (purpose === "cache" && ++refreshCount === 1) resolve("once");
    },
  );
  await countTokens("load the tokenizer");
  const session = await fixture.open({ customModel: model, ask: () => approval });
  await session.prompt("word ".repeat(20_000));
  expect(requests.map(({ request }) => request.purpose)).toEqual(["turn", "cache", "turn"]);
  expect(requests[1]!.request.messages).toEqual(requests[0]!.request.messages);
  expect([...session.log.entries({ types: ["request"] })]).toMatchObject([{ purpose: "cache" }]);
});

it("reports savings close to the billed difference from compact, and charges re-reads", async () => {
  async function runReads(contextMode: string, fileIndexes: number[]) {
    const turn = scriptReplies(fileIndexes.map((index) => ({ calls: [["read", { path: `f${index}` }]] })));
    const fixture = await createMemoryFixture({ turn, api: "anthropic-messages" });
    for (const index of fileIndexes)
      writeFileSync(
        fixture.file(`f${index}`),
        createRows(150, (row) => `file ${index} row ${row} of the report`),
      );
    const session = await fixture.open({ contextMode, contextBudget: contextMode === "graph" ? "24k" : undefined });
    await session.prompt("Read them.");
    return session;
  }
  const fileIndexes = Array.from({ length: 100 }, (_, index) => index);
  const baseline = await runReads("compact", fileIndexes);
  const managed = await runReads("graph", fileIndexes);
  const billedSavings = baseline.view.usage.cost - managed.view.usage.cost;
  expect(Math.abs(managed.view.savings.amount / billedSavings - 1)).toBeLessThan(0.1);
  expect(listSessionFacts(managed)).toContainEqual(["saved", expect.stringMatching(/^about \$\d.*0 re-reads$/)]);
  const { savings } = (await runReads("graph", [...fileIndexes, 0])).view;
  expect(savings.rereadCount).toBe(1);
});
