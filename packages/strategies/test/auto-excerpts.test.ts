import { buildPrompt, getEntryText, getLoopBudget, getMessageText } from "@pilcrow/core";
import { expect, it } from "vitest";
import { createAutoStrategy } from "../src/auto/strategy.ts";
import {
  type Call,
  createBashCall,
  createEditCall,
  createReadCall,
  createStrategyDriver,
  repeatReplies,
  withOutput,
} from "./strategy-driver.ts";

const createDriver = (recoveryWeight?: number) =>
  createStrategyDriver(createAutoStrategy({ recoveryWeight }), { model: { window: 200_000 } });
const createUnrelatedSteps = (count: number, firstIndex = 0) =>
  repeatReplies(count, (index) => [[createBashCall(`job ${firstIndex + index}`, 2000)], [createEditCall("other.ts")]]);
const formatSourceFile = (name: string): string =>
  Array.from({ length: 400 }, (_, index) =>
    index === 249 ? `export function ${name}(limit: number) {` : `  // comment ${index} of a long file`,
  ).join("\n");
const readSourceFile = (path: string, name: string): Call =>
  createReadCall(path, 0, withOutput(formatSourceFile(name)));
const createLongRun = (firstIndex: number) => createUnrelatedSteps(60, firstIndex);

/** Returns a driver whose context no longer shows `queue.ts`, other than an excerpt. */
async function evictQueueFile(extraCalls: Call[] = [], recoveryWeight?: number) {
  const driver = createDriver(recoveryWeight);
  await driver.prompt("The task.", [
    [createBashCall("ls", 10)],
    [readSourceFile("queue.ts", "drainQueue")],
    ...extraCalls.map((call) => [call]),
    ...createLongRun(0),
  ]);
  return driver;
}

it("retains the line of a used identifier verbatim, with its file, line number and id, marked as partial", async () => {
  const driver = await evictQueueFile([
    createEditCall("main.ts", "a", "drainQueue(1)"),
    createEditCall("main.ts", "drainQueue(1)", "b"),
  ]);
  const [, id] =
    /\[queue\.ts: read in (\d+); partial\]\n@@ 250\nexport function drainQueue\(limit: number\) \{\n/.exec(
      driver.text(),
    ) ?? [];
  expect(driver.harness.journal.log.getFullText(Number(id))).toBe(formatSourceFile("drainQueue"));
  expect(driver.text()).not.toContain("comment 100 of");
});

it("gives a usable id for each evicted command and edit, and none for what is retained", async () => {
  const driver = createDriver();
  await driver.prompt("The task.", createUnrelatedSteps(20));
  const { log } = driver.harness.journal;
  const commands = [...driver.text().matchAll(/\[bash (job \d+): item (\d+)\]/g)];
  expect(commands.length).toBeGreaterThan(3);
  for (const [, command = "", id] of commands) {
    expect(log.getFullText(Number(id))).toContain(`<${command}>`);
    expect(driver.showsTag(command)).toBe(false);
  }
  const editId = Number(/\[other\.ts: edited in (\d+)/.exec(driver.text())?.[1]);
  expect(getEntryText(log.get(editId)!)).toContain("newText: new");
});

const REPLACEMENT = { oldText: "const firstValue = 'one';", newText: "const firstValue = 'uno';" };

it.each<[string, Call]>([
  ["an edit", ["edit", { path: "a.ts", edits: [REPLACEMENT] }]],
  ["edits in a string", ["edit", { path: "a.ts", edits: JSON.stringify([REPLACEMENT]) }]],
  ["a write", ["write", { path: "a.ts", content: REPLACEMENT.newText }]],
])("never shows a line that %s replaced without its replacement", async (_, change) => {
  const driver = createDriver(100);
  await driver.prompt("The task.", [
    [createBashCall("ls", 10)],
    [createEditCall("a.ts", `<a>${" ".repeat(200)}`, REPLACEMENT.oldText)],
    ...createUnrelatedSteps(15),
    [change],
    ...createLongRun(15),
  ]);
  const changeIndex = driver.requests.findIndex(({ text }) => text.includes("'uno'"));
  expect(driver.requests[changeIndex - 1]?.text).toContain(`partial]\n@@\n${REPLACEMENT.oldText}`);
  expect(
    driver.requests.slice(changeIndex).filter(({ text }) => text.includes("'one'") && !text.includes("'uno'")),
  ).toEqual([]);
  expect(driver.text()).not.toContain("'one'");
});

it("retains the files of an exploration after the first of them is edited", async () => {
  const driver = createDriver();
  const paths = Array.from({ length: 15 }, (_, index) => `f${index}.ts`);
  await driver.prompt("Rename it everywhere.", [
    ...paths.map((path) => [createReadCall(path, 1500)]),
    ...paths.map((path) => [createEditCall(path)]),
  ]);
  expect(paths.filter((path) => !driver.showsTag(path))).toEqual([]);
});

it("retains a conclusion and drops the announcement of its call", async () => {
  const driver = createDriver();
  const remark = "The cache key ignores the locale, which is the bug. Let me check the callers.";
  await driver.prompt("The task.", [
    [createBashCall("ls", 10)],
    [remark, createBashCall("check", 2000)],
    ...createLongRun(0),
  ]);
  expect(driver.text()).toMatch(/\[you noted in \d+\]\nThe cache key ignores the locale, which is the bug\.\n/);
  expect(driver.text()).not.toContain("Let me check");
});

it("does not evict a file twice for cost in one request", async () => {
  const driver = createDriver();
  await driver.prompt("The task.", [
    [createBashCall("ls", 10)],
    [createReadCall("a.ts")],
    ...createLongRun(0),
    [createReadCall("a.ts")],
    ...createLongRun(60),
  ]);
  expect(driver.requests[122]?.text).not.toContain("<a.ts>");
  expect(driver.text().match(/<a\.ts>/g)).toHaveLength(300);
  await driver.prompt("Something else.", createLongRun(120));
  expect(driver.showsTag("a.ts")).toBe(false);
});

it("retains more with a higher recovery weight", async () => {
  const isRetained = async (recoveryWeight: number): Promise<boolean> => {
    const driver = createDriver(recoveryWeight);
    await driver.prompt("The task.", [
      [createBashCall("ls", 10)],
      [createReadCall("a.ts")],
      ...createUnrelatedSteps(20),
    ]);
    return driver.showsTag("a.ts");
  };
  expect([await isRetained(1), await isRetained(100)]).toEqual([false, true]);
});

it("appends an evicted declaration that a prompt names, once", async () => {
  const driver = await evictQueueFile([], 0.01);
  expect(driver.text()).not.toContain("drainQueue");
  await driver.prompt("Why is drainQueue slow?", [[createBashCall("ls", 10)]]);
  expect(driver.requests.at(-2)?.fresh).toMatch(
    /Restored from history.*\[queue\.ts: read in \d+; partial\]\n@@ 241\n.*comment 260 of/s,
  );
  expect(driver.text().match(/Restored from history/g)).toHaveLength(1);
});

it.each([0, 110])("appends an evicted file that a prompt names, after %i other files", async (fileCount) => {
  const driver = createDriver(0.01);
  await driver.prompt("The task.", [
    [createBashCall("ls", 10)],
    [createReadCall("Makefile", 200)],
    ...repeatReplies(fileCount, (index) => [[createReadCall(`${index}.ts`, 10)]]),
    ...createLongRun(0),
  ]);
  await driver.prompt("Go on.");
  expect(driver.showsTag("Makefile")).toBe(false);
  await driver.prompt("Explain the Makefile.");
  expect(driver.showsTag("Makefile")).toBe(true);
});

it("appends the evicted lines that a failure points to, without those that an edit replaced", async () => {
  const driver = await evictQueueFile([createEditCall("queue.ts", "  // comment 101 of a long file", "")]);
  await driver.prompt("Run the tests.", [
    [createBashCall("npm test", 0, { fails: true, ...withOutput("at src/queue.ts:100:3") })],
  ]);
  const { fresh } = driver.requests.at(-1)!;
  expect(["99", "101", "300"].map((index) => fresh.includes(`comment ${index} of`))).toEqual([true, false, false]);
});

it("searches only the newest entries for named text", async () => {
  const driver = await evictQueueFile([], 0.01);
  await driver.prompt(
    "Continue.",
    repeatReplies(300, (index) => [[createBashCall(`noop ${index}`, 0)]]),
  );
  await driver.prompt("Why is drainQueue slow?");
  expect(driver.text()).not.toContain("Restored from history");
});

it("explains why each result is retained or was evicted", async () => {
  const driver = createDriver();
  await driver.prompt("The task.", [
    [createBashCall("ls", 10)],
    [createBashCall("npm test", 100, { fails: true })],
    ...createUnrelatedSteps(20),
  ]);
  const { strategy, journal } = driver.harness;
  const explanations = strategy.explain?.(journal.view, getLoopBudget(driver.harness));
  expect(explanations).toContainEqual(
    expect.objectContaining({ label: "bash npm test (failed)", state: "retained", reason: "the last failure" }),
  );
  expect(explanations).toContainEqual(expect.objectContaining({ label: "bash job 5", state: "evicted" }));
});

it("sets a cache breakpoint after the newest placeholder", async () => {
  const driver = createDriver();
  await driver.prompt("The task.", createUnrelatedSteps(20));
  const { messages, cacheBreakpoints } = buildPrompt(driver.harness.journal.view);
  expect(cacheBreakpoints?.at(-1)).toBe(
    messages.findLastIndex((message) => getMessageText(message).includes("[Moved to history")),
  );
});
