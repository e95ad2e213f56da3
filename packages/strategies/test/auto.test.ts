import { commitEdit, createRestoreEdit, loadViewAt, stepsOf } from "@pilcrow/core";
import { expect, it } from "vitest";
import { createAutoStrategy } from "../src/auto/strategy.ts";
import {
  createBashCall,
  createEditCall,
  createReadCall,
  createStrategyDriver,
  repeatReplies,
} from "./strategy-driver.ts";

const autoStrategy = createAutoStrategy();
const model = { window: 200_000 };
/** Returns pairs of a command whose output is never used and an unrelated edit. */
const createUnrelatedSteps = (count: number, from = 0) =>
  repeatReplies(count, (index) => [[createBashCall(`job ${from + index}`, 2000)], [createEditCall("other.ts")]]);

it("does not edit a small context", async () => {
  const driver = createStrategyDriver(autoStrategy, { model });
  await driver.prompt("The task.", [
    ...createUnrelatedSteps(8),
    ...repeatReplies(40, () => [[createEditCall("other.ts")]]),
  ]);
  expect(driver.edits()).toEqual([]);
});

it("evicts unused output in batches, without a model, with one placeholder for the turn", async () => {
  const driver = createStrategyDriver(autoStrategy, { model });
  await driver.prompt("The task.", createUnrelatedSteps(60));
  expect(Math.max(...driver.requests.map(({ tokens }) => tokens))).toBeLessThan(32_000);
  expect([driver.edits().length < 10, driver.sides, driver.text().match(/Moved to history/g)!.length]).toEqual([
    true,
    [],
    1,
  ]);
  expect(["job 20", "job 58", "job 59"].map(driver.showsTag)).toEqual([false, true, true]);
});

it("retains an exploration until a change or an answer follows, and summarises only when it exceeds the budget", async () => {
  const driver = createStrategyDriver(autoStrategy, { model });
  await driver.prompt("A rule.", ["Noted."]);
  await driver.prompt(
    "The task.",
    repeatReplies(28, (index) => [[createReadCall(`f${index}`, 4800)]]),
  );
  expect(driver.edits()).toMatchObject([
    { reason: "threshold", tokensBefore: expect.toSatisfy((tokens) => tokens > 120_000) },
  ]);
  expect([driver.showsTag("summary 1"), driver.text().startsWith("A rule.")]).toEqual([true, true]);
});

it("evicts the oldest results of a very long exploration without a summary", async () => {
  const driver = createStrategyDriver(autoStrategy, { model });
  await driver.prompt(
    "The task.",
    repeatReplies(250, (index) => [[createReadCall(`f${index}`, 600)]]),
  );
  expect(new Set(driver.edits().map(({ reason }) => reason))).toEqual(new Set(["cost"]));
  expect(["f20", "f225", "f249"].map(driver.showsTag)).toEqual([false, true, true]);
});

it("retains the file being worked on, however it was read, and evicts a superseded read", async () => {
  const driver = createStrategyDriver(autoStrategy, { model });
  const opening = [
    [createBashCall("ls", 10)],
    [createReadCall("a.ts", 9000, { tag: "stale" })],
    [createReadCall("a.ts"), createBashCall("sed -n '1,200p' src/b.ts", 3000, { tag: "b" })],
  ];
  await driver.prompt("The task.", [
    ...opening,
    ...repeatReplies(45, (index) => [
      [createBashCall(`job ${index}`, 2000)],
      [createEditCall("a.ts"), createEditCall("/repo/src/b.ts")],
    ]),
  ]);
  expect(["a.ts", "b", "stale"].map(driver.showsTag)).toEqual([true, true, false]);
});

it("distinguishes files of one name in different directories", async () => {
  const driver = createStrategyDriver(autoStrategy, { model });
  await driver.prompt("Fix new/index.ts.", [
    ...createUnrelatedSteps(1),
    [createReadCall("old/index.ts"), createReadCall("/repo/new/index.ts")],
    ...repeatReplies(30, (index) => [[createBashCall(`job ${index + 1}`, 2000)], [createEditCall("./new/index.ts")]]),
  ]);
  expect(["old/index.ts", "/repo/new/index.ts"].map(driver.showsTag)).toEqual([false, true]);
});

it("retains what the pending request refers to, and evicts it once that is answered", async () => {
  const driver = createStrategyDriver(autoStrategy, { model });
  await driver.prompt("Build docs/SPEC.md.", [
    [createBashCall("gh issue view 1", 1000)],
    [createReadCall("/repo/docs/SPEC.md")],
    ...createUnrelatedSteps(40),
  ]);
  expect(["gh issue view 1", "/repo/docs/SPEC.md"].map(driver.showsTag)).toEqual([true, true]);
  await driver.prompt("Something else.", createUnrelatedSteps(40, 40));
  expect(["gh issue view 1", "/repo/docs/SPEC.md"].map(driver.showsTag)).toEqual([false, false]);
});

it("retains the last failing output until its command is run again", async () => {
  const driver = createStrategyDriver(autoStrategy, { model });
  await driver.prompt("The task.", [
    ...createUnrelatedSteps(1),
    [createBashCall("npm test", 2000, { fails: true, tag: "failure" })],
    ...createUnrelatedSteps(40, 1),
  ]);
  expect(driver.showsTag("failure")).toBe(true);
  await driver.prompt("Go on.", [[createBashCall("npm test", 10)], ...createUnrelatedSteps(40, 41)]);
  expect(driver.showsTag("failure")).toBe(false);
});

it("retains every user message, the latest plan and answers, and no announcement without its call", async () => {
  const driver = createStrategyDriver(autoStrategy, { model });
  for (const turn of [1, 2, 3]) await driver.prompt(`<ask ${turn}>`, [`${"Words. ".repeat(60)}\n<answer ${turn}>`]);
  await driver.prompt("<ask 4>", [
    ["<plan>\n1. One\n2. Two", createBashCall("ls", 10)],
    ...repeatReplies(60, (index) => [
      ["Let me check.", createBashCall(`job ${index}`, 2000)],
      [createEditCall("a.ts")],
    ]),
  ]);
  expect(["ask 1", "ask 2", "ask 3", "plan", "answer 2", "answer 3"].map(driver.showsTag)).toEqual([
    true,
    true,
    true,
    true,
    true,
    true,
  ]);
  const announcements = stepsOf(driver.harness.journal.view).filter(
    ({ parts }) => parts[0]?.type === "text" && parts[0].text === "Let me check.",
  );
  expect(announcements.filter(({ results }) => results.length === 0)).toEqual([]);
});

it("evicts less often where reading the cache is cheap", async () => {
  const count = async (cacheRead: number, cacheWrite: number) => {
    const driver = createStrategyDriver(autoStrategy, {
      model: { ...model, prices: { input: 1, output: 5, cacheRead, cacheWrite } },
    });
    await driver.prompt("Work on big.ts.", [[createReadCall("big.ts", 30_000)], ...createUnrelatedSteps(80)]);
    return driver.edits().length;
  };
  const [none, usual, cheap] = [await count(0, 0), await count(0.1, 1.25), await count(0.025, 1.25)];
  expect([none >= usual, usual > cheap]).toEqual([true, true]);
});

it("evicts when the cache has expired", async () => {
  const countEditsAfter = async (minutes: number) => {
    const driver = createStrategyDriver(autoStrategy, { model: { ...model, cacheTtlMs: 300_000 } });
    await driver.prompt("Start.", [
      [createBashCall("ls", 10)],
      [createBashCall("old", 7000)],
      [createReadCall("a.ts", 12_000), createReadCall("b.ts", 12_000)],
      ...repeatReplies(8, () => [[createEditCall("a.ts"), createEditCall("b.ts")]]),
    ]);
    driver.clock.now += minutes * 60_000;
    await driver.prompt("Go on.");
    return driver.edits().length;
  };
  expect([await countEditsAfter(1), await countEditsAfter(6)]).toEqual([0, 1]);
});

it("does not immediately evict what the user has restored", async () => {
  const driver = createStrategyDriver(autoStrategy, { model });
  await driver.prompt("The task.", createUnrelatedSteps(16));
  const { view, log } = driver.harness.journal;
  commitEdit(driver.harness, createRestoreEdit(view, loadViewAt(log, view.lastEditId - 1), "undid it"));
  await driver.prompt("Go on.", createUnrelatedSteps(5, 16));
  expect(driver.showsTag("job 1")).toBe(true);
});

it("honours a tail that the user has set", async () => {
  const driver = createStrategyDriver(autoStrategy, { model, settings: { keepRecentTokens: 40_000 } });
  await driver.prompt("The task.", createUnrelatedSteps(60));
  expect(Math.min(...driver.edits().map(({ tokensAfter }) => tokensAfter))).toBeGreaterThan(37_000);
});
