import { getLoopBudget, SummaryScheduler } from "@pilcrow/core";
import { expect, it } from "vitest";
import { createWindowStrategy } from "../src/window/strategy.ts";
import { type Call, createBashCall, createReadCall, createStrategyDriver, repeatReplies } from "./strategy-driver.ts";

const createReads = (count: number) => repeatReplies(count, (index) => [[createReadCall(`f${index}`)]]);
const createResetCall = (notes = "<handoff>"): Call => [
  "new_context",
  { reason: "phase done", notes, next_steps: "<next>" },
];
const createNotesCall = (action: string, more = {}): Call => ["notes", { action, path: "plan.md", ...more }];
const waitForever = () => new Promise<never>(() => {});

it("opens the next window at once with the notes, the request and the results of sibling calls", async () => {
  const driver = createStrategyDriver(createWindowStrategy(), { summary: waitForever });
  await driver.prompt("Old question.", ["Old answer."]);
  await driver.prompt("The task.", [
    ...createReads(3),
    [createNotesCall("write_file", { content: "<plan>" }), createResetCall(), createBashCall("sibling", 100)],
  ]);
  expect(["f2", "handoff", "next", "plan", "sibling"].map(driver.showsTag)).toEqual([false, true, true, true, true]);
  expect(driver.text()).toMatch(
    /^Old question\.\nThe task\.\n\[Window 2 opens\. Window 1 closed: phase done.*Earlier requests were answered.*Files read: f0, f1, f2/s,
  );
});

it("appends the working memory when it is ready, and regenerates one that an exit interrupted", async () => {
  const driver = createStrategyDriver(createWindowStrategy(), { summary: waitForever });
  await driver.prompt("The task.", [...createReads(3), [createResetCall()]]);
  expect(driver.sides).toMatchObject([{ purpose: "memory", text: expect.stringContaining("<f2> line 299") }]);
  const { harness: loop } = driver;
  loop.summaries.close();
  const usage = loop.journal.view.usage;
  loop.summaries = new SummaryScheduler(loop.journal, async ({ view }) => ({
    text: `<memory of ${view.items.length} items>`,
    stop: "stop",
    model: "m",
    usage,
  }));
  const before = driver.text();
  await driver.prompt("Go on.", [[createBashCall("a", 10)], [["history", { action: "list_items", window: 1 }]]]);
  expect(driver.text().startsWith(before)).toBe(true);
  expect(driver.results("history")[0]!.text).toMatch(/^Overview.*<memory of \d+ items>.*item 2 user: The task\./s);
});

it("rejects, with the reason, empty notes, huge notes or a reset straight after a reset", async () => {
  const driver = createStrategyDriver(createWindowStrategy());
  await driver.prompt("The task.", [
    ...createReads(1),
    [createResetCall(" ")],
    [createResetCall("x".repeat(50_000))],
    [createResetCall(), createResetCall()],
    [createResetCall()],
  ]);
  expect(driver.results("new_context").map(({ text }) => text)).toEqual(
    ["notes is empty", "notes pass", "closes after this batch", "already closes", "only just opened"].map((part) =>
      expect.stringContaining(part),
    ),
  );
  expect(driver.edits()).toHaveLength(1);
});

it("reminds once softly and once hard, then resets by force, keeping the tail and saying so", async () => {
  const driver = createStrategyDriver(createWindowStrategy({ soft: 0.45, hard: 0.8 }));
  await driver.prompt("The task.", createReads(17));
  const percents = driver.requests.flatMap(
    ({ fresh }) => /\[context-reminder\] The window is (\d+)%/.exec(fresh)?.[1] ?? [],
  );
  expect(percents.map((percent) => Math.floor(Number(percent) / 10))).toEqual([4, 8]);
  expect([driver.showsTag("f0"), driver.showsTag("f16"), driver.text().includes("[context-reminder]")]).toEqual([
    false,
    true,
    false,
  ]);
  expect(driver.text()).toContain("new_context had not been called");
});

it("gives the status after each user message and every further tenth, with a hint after a long pause", async () => {
  const driver = createStrategyDriver(createWindowStrategy());
  await driver.prompt("One.", createReads(6));
  expect(driver.requests.map(({ fresh }) => fresh.includes("[context-status]"))).toEqual([
    true,
    false,
    true,
    false,
    true,
    false,
    true,
  ]);
  driver.clock.now += 31 * 60_000;
  await driver.prompt("Two.", [[["get_context_remaining", {}]]]);
  expect(driver.requests.at(-2)!.fresh).toMatch(
    /^Two\.\n\[context-status\] window 1, 7 turns, \d+k of 51k tokens \(\d+%\), idle 31min\. If this/,
  );
  expect(driver.requests.at(-1)!.fresh).toMatch(
    new RegExp(`^\\d+ of ${getLoopBudget(driver.harness).limit} tokens left.*\\n.*plenty`),
  );
});

it("retains notes across windows, within their limits", async () => {
  const driver = createStrategyDriver(createWindowStrategy());
  await driver.prompt("The task.", [
    [
      createNotesCall("write_file", { content: "First" }),
      createNotesCall("append_to_file", { content: `Second ${"x".repeat(5000)}` }),
      createResetCall(),
    ],
    [
      createNotesCall("search_contents", { query: "FIRST" }),
      createNotesCall("list_files_by_prefix", { prefix: "pl" }),
      createNotesCall("read_file"),
      createNotesCall("read_file", { path: "nope" }),
    ],
    [createNotesCall("append_to_file", { content: "x".repeat(62_000) })],
  ]);
  expect(driver.requests[1]!.text).toContain("More notes, for the notes tool: plan.md");
  expect(
    driver
      .results("notes")
      .slice(2)
      .map(({ text }) => text.slice(0, 24)),
  ).toEqual([
    "plan.md:1: First",
    "plan.md (5013 bytes)",
    "First\nSecond xxxxxxxxxxx",
    'There is no note "nope".',
    "Not saved: a note holds ",
  ]);
});
