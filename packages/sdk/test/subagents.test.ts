import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createHeadlessQueue } from "@pilcrow/session";
import { type FakeReply, type FakeRequest, type Responder, scriptReplies } from "@pilcrow/testkit";
import { expect, it, vi } from "vitest";
import { createMemoryFixture } from "./memory-fixture.ts";

const createCall = (name: string, args: object): FakeReply => ({ calls: [[name, args]] });
const createLines = (tag: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${tag} line ${index + 1} of the source`).join("\n");

async function createFixture(parentReplies: (FakeReply | Responder)[], respondAsChild: Responder, options = {}) {
  const side: Responder = (request) =>
    request.purpose === "subagent" ? respondAsChild(request) : { text: "Summary." };
  const fixture = await createMemoryFixture({
    api: "anthropic-messages",
    turn: scriptReplies(parentReplies),
    side,
    ...options,
  });
  writeFileSync(fixture.file("a.txt"), createLines("alpha", 200));
  const listRequests = (purpose: string) => fixture.requests.filter((request) => request.purpose === purpose);
  return { ...fixture, listRequests };
}

it("returns only the report and its cited lines, and keeps the rest in the history and the export", async () => {
  const citeResult = ({ fresh }: FakeRequest) => ({
    text: `It is here: [item ${/\[item (\d+)\]/.exec(fresh)![1]}:41-42]`,
  });
  const fixture = await createFixture(
    [
      createCall("subagent", { prompt: "Find it." }),
      createCall("history", { action: "search_contents", query: "alpha line 77 " }),
    ],
    scriptReplies([createCall("read", { path: "a.txt", offset: 30 }), citeResult]),
  );
  const session = await fixture.open();
  await session.prompt("The parent's task.");
  const [firstChildRequest] = fixture.listRequests("subagent");
  expect(firstChildRequest!.text).not.toContain("The parent's task.");
  expect(firstChildRequest!.tools.filter((name) => ["write", "edit", "subagent"].includes(name))).toEqual([]);
  const [, afterReport, afterSearch] = fixture.listRequests("turn");
  expect(afterReport!.text.match(/alpha line \d+/g)).toEqual(["alpha line 41", "alpha line 42"]);
  expect(afterSearch!.fresh).toMatch(/sub-agent \d+, read result.*alpha line 77 /s);
  expect(session.runUsage.turns).toBe(5);
  expect(session.log.info.cost).toBeCloseTo(session.view.usage.cost);
  await session.close();

  const { stdout: exported } = await fixture.run(["sessions", "export"]);
  writeFileSync(fixture.file("export.jsonl"), exported);
  const env = { PILCROW_HOME: fixture.file("other-home") };
  expect(await fixture.run(["sessions", "import", "export.jsonl"], { env })).toMatchObject({ code: 0, stderr: "" });
  expect((await fixture.run(["sessions", "search", "alpha line 150"], { env })).stdout).toContain("alpha line 150");
  expect((await fixture.run(["-c", "-p", "/agents"])).stdout).toMatch(/^#\d+ Find it\.\n$/);
});

it("starts a fork from the parent's cached prefix, and denies it writes and further sub-agents", async () => {
  const childCalls: FakeReply = {
    calls: [
      ["write", { path: "b.txt", content: "x" }],
      ["subagent", { prompt: "Deeper." }],
    ],
  };
  const fixture = await createFixture(
    [
      { thinking: "Look.", ...createCall("read", { path: "a.txt" }) },
      createCall("subagent", { prompt: "Go.", context: "fork" }),
    ],
    scriptReplies([childCalls]),
  );
  await (await fixture.open()).prompt("The parent's task.");
  const parentRequest = fixture.listRequests("turn")[1]!;
  const [forkRequest, afterCalls] = fixture.listRequests("subagent");
  expect(forkRequest!.text.startsWith(parentRequest.text)).toBe(true);
  expect(forkRequest!.usage.cacheRead).toBe(parentRequest.tokens);
  expect(afterCalls!.fresh).toMatch(/cannot use write.*cannot use subagent/s);
  expect(existsSync(fixture.file("b.txt"))).toBe(false);
  expect(fixture.rejections).toEqual([]);
});

it.each([
  ["read", 4],
  ["write", 1],
])("runs children with %s access at most %i at a time", async (access, expectedCount) => {
  let [runningCount, peakCount] = [0, 0];
  const calls = Array.from({ length: 6 }, (_, index): [string, object] => [
    "subagent",
    { prompt: `Task ${index}.`, access },
  ]);
  const fixture = await createFixture([{ calls }], async ({ text }) => {
    peakCount = Math.max(peakCount, ++runningCount);
    await vi.waitFor(() => expect(peakCount).toBeGreaterThanOrEqual(expectedCount), { timeout: 20_000 });
    runningCount--;
    return { text: `Report on ${/Task \d/.exec(text)![0]}.` };
  });
  await (await fixture.open()).prompt("Delegate.");
  expect(peakCount).toBe(expectedCount);
  expect(fixture.listRequests("turn")[1]!.fresh.match(/(?<=Report on Task )\d/g)).toEqual([..."012345"]);
});

it.each(["auto", "compact", "window", "graph"])("manages a child's context in %s", async (contextMode) => {
  const reads = Array.from({ length: 30 }, (_, index) => createCall("read", { path: `f${index}.txt` }));
  const fixture = await createFixture([createCall("subagent", { prompt: "Read them all." })], scriptReplies(reads), {
    window: 24_000,
  });
  for (const index of reads.keys()) writeFileSync(fixture.file(`f${index}.txt`), createLines(`file ${index}`, 250));
  const session = await fixture.open({ contextMode });
  await session.prompt("Delegate.");
  expect(fixture.listRequests("turn")[1]!.fresh).toContain("Sub-agent finished.");
  expect(fixture.listRequests("subagent").every(({ text }) => text.includes("Read them all."))).toBe(true);
  expect(fixture.rejections).toEqual([]);
  expect(session.view.window.number).toBe(1);
});

it("makes a failed child a result, and stops children at the cost limit", async () => {
  const failing = await createFixture([createCall("subagent", { prompt: "Go." })], () => ({
    status: 400,
    message: "invalid request",
  }));
  expect((await (await failing.open()).prompt("Delegate.")).status).toBe("done");
  expect(failing.listRequests("turn")[1]!.fresh).toMatch(/Sub-agent did not finish: .*invalid request/);

  let offset = 0;
  const endless = await createFixture([createCall("subagent", { prompt: "Go." })], () =>
    createCall("read", { path: "a.txt", offset: ++offset }),
  );
  expect((await (await endless.open({ maxCost: 0.05 })).prompt("Delegate.")).status).toBe("limit");
  expect(offset).toBeLessThan(10);
});

it("interrupts a child with its parent, and resumes well formed", async () => {
  const fixture = await createFixture([createCall("subagent", { prompt: "Go." })], () => {
    session.abort();
    return { text: "Working", stall: true };
  });
  const session = await fixture.open();
  expect((await session.prompt("Delegate.")).status).toBe("aborted");
  await session.close();
  expect((await (await fixture.open({ continue: true })).prompt("Go on.")).status).toBe("done");
  expect(fixture.rejections).toEqual([]);
});

it("runs a named agent in Claude Code's format with its prompt and tools", async () => {
  const fixture = await createFixture([createCall("subagent", { prompt: "Go.", agent: "Finder" })], () => ({
    text: "Found.",
  }));
  mkdirSync(join(fixture.home, "agents"));
  const definition =
    "\ufeff---\r\nname: finder\r\ndescription: Finds files. Use when: searching\r\ntools: Read, Glob\r\nmodel: inherit\r\n---\r\nYou find files.\r\n";
  writeFileSync(join(fixture.home, "agents", "finder.md"), definition);
  await (await fixture.open({ contextMode: "compact" })).prompt("Delegate.");
  expect(JSON.stringify(fixture.requests[0]!.body.tools)).toContain("finder: Finds files.");
  expect(fixture.listRequests("subagent")[0]).toMatchObject({
    text: expect.stringContaining("You find files."),
    tools: ["read", "find", "history"],
  });
});

it("reviews the session's diff with a fresh agent, and gives the model its report", async () => {
  const edits = [{ oldText: "alpha line 9 ", newText: "beta line 9 " }];
  const fixture = await createFixture([createCall("edit", { path: "a.txt", edits })], () => ({ text: "One finding." }));
  const queue = createHeadlessQueue(await fixture.open());
  await queue.submit({ text: "Change it." });
  expect((await queue.submit({ text: "/review naming" })).answer).toContain("One finding.");
  expect(fixture.listRequests("subagent")[0]!.text).toMatch(/focus on: naming.*\+beta line 9/s);
  await queue.submit({ text: "Fix it." });
  expect(fixture.requests.at(-1)!.text).toContain("One finding.");
});
