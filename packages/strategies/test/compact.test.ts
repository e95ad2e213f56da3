import { expect, it } from "vitest";
import { compactStrategy } from "../src/compact/strategy.ts";
import { createEditCall, createReadCall, createStrategyDriver, repeatReplies } from "./strategy-driver.ts";

const createReads = (count: number, from = 0) =>
  repeatReplies(count, (index) => [[createReadCall(`f${from + index}`)]]);
const settings = { reserveTokens: 20_000, keepRecentTokens: 10_000 };

it("replaces the older part with a summary, and keeps the tail, the request and the files from the log", async () => {
  const driver = createStrategyDriver(compactStrategy, { settings });
  await driver.prompt("Old question.", ["Old answer."]);
  await driver.prompt("The task.", [[createEditCall("changed.ts")], ...createReads(15)]);
  expect(driver.edits()).toMatchObject([
    { reason: "threshold", facts: { splitTurn: true, summary: { accepted: true } } },
  ]);
  expect(driver.edits()[0]!.tokensBefore).toBeGreaterThan(44_000);
  expect([
    driver.showsTag("f0"),
    driver.showsTag("f12"),
    driver.showsTag("f14"),
    driver.text().includes("Old answer."),
  ]).toEqual([false, true, true, false]);
  expect(driver.text()).toMatch(
    /^Old question\.\nThe task\.\n\[Summary.*Pending when this was written.*"The task\.".*Files changed: changed\.ts\nFiles read: f0, f1.*<summary 1>/s,
  );
});

it("requests the summary on the cached context, before the threshold, and feeds one summary into the next", async () => {
  const driver = createStrategyDriver(compactStrategy, { settings });
  await driver.prompt("The task.", createReads(28));
  const [first, second] = driver.sides;
  const asked = driver.requests[first!.atRequest]!;
  expect(first!.text.startsWith(asked.text)).toBe(true);
  expect(asked.text).not.toContain("<summary");
  expect(second!.text).toContain("<summary 1>");
  expect([driver.showsTag("summary 1"), driver.showsTag("summary 2")]).toEqual([false, true]);
});

it.each([
  ["empty", { parts: [] }],
  ["cut short", { stop: "length" }],
  ["failed", { stop: "error", error: "failed" }],
  ["a tool", { parts: [{ type: "call", id: "1", name: "read", args: {} }] }],
  ["longer", { parts: [{ type: "text", text: "long ".repeat(40_000) }] }],
])("rejects a summary that is %s, for a digest that carries the good one on", async (flaw, reply) => {
  const driver = createStrategyDriver(compactStrategy, {
    settings,
    summary: (): any => (driver.sides.length > 1 ? reply : {}),
  });
  await driver.prompt("Keep this rule.", createReads(15));
  await driver.prompt("Go on.", createReads(13, 15));
  expect(driver.warnings).toEqual([expect.stringContaining(flaw)]);
  expect(driver.text()).toMatch(/^Keep this rule\..*Earlier requests were answered.*<summary 1>/s);
});

it("retries with less input when the summary's own request overflows", async () => {
  const driver = createStrategyDriver(compactStrategy, {
    settings,
    summary: () => (driver.sides.length === 1 ? { stop: "overflow", parts: [] } : {}),
  });
  await driver.prompt("The task.", createReads(16));
  expect(driver.sides[1]!.text.length).toBeLessThan(driver.sides[0]!.text.length * 0.8);
  expect(driver.showsTag("summary 2")).toBe(true);
});

it("truncates a batch that is larger than the window to heads, tails and ids", async () => {
  const driver = createStrategyDriver(compactStrategy);
  await driver.prompt("The task.", [Array.from({ length: 8 }, (_, index) => createReadCall(`f${index}`, 13_000))]);
  expect(driver.requests.at(-1)!.tokens).toBeLessThan(51_200);
  expect(driver.text().match(/history read_item \{item: \d+/g)).toHaveLength(8);
});
