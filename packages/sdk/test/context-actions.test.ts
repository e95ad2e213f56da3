import { writeFileSync } from "node:fs";
import { stepsOf } from "@pilcrow/core";
import * as actions from "@pilcrow/session";
import { Scheduler } from "@pilcrow/session";
import { createCliFixture, type FakeApi } from "@pilcrow/testkit";
import { expect, onTestFinished, test } from "vitest";
import { createSession } from "../src/create-session.ts";

/** A session that has read a.txt, b.txt and c.txt, a turn each. Every file holds its name's `contents-of-`. */
async function createSessionWithReads(contextMode = "compact", api: FakeApi = "anthropic-messages") {
  const fixture = await createCliFixture({
    api,
    turn({ fresh }) {
      const path = /please read (\S+)(?:\n\[context-status.*)?$/.exec(fresh)?.[1];
      return path ? { thinking: "Reading.", calls: [["read", { path }]] } : { text: "Fine." };
    },
  });
  const options = { cwd: fixture.work, env: fixture.env };
  const context = {
    rig: fixture,
    session: await createSession({ ...options, contextMode, contextBudget: "20k" }),
    resultOf: (path: string) =>
      stepsOf(context.session.view)
        .flatMap(({ results }) => results)
        .find(({ call }) => call.args.path === path)!.id,
    /** What the model is sent next, after a resume. */
    async next(): Promise<string> {
      await context.session.close();
      context.session = await createSession({ ...options, continue: true });
      expect(await context.session.prompt("and now?")).toMatchObject({ status: "done" });
      expect(fixture.rejections).toEqual([]);
      return fixture.requests.findLast(({ purpose }) => purpose === "turn")!.text;
    },
  };
  onTestFinished(() => context.session.close().then(fixture.close));
  for (const name of ["a", "b", "c"]) {
    writeFileSync(fixture.file(`${name}.txt`), `${"filler words here\n".repeat(750)}contents-of-${name}`);
    await context.session.prompt(`please read ${name}.txt`);
  }
  return context;
}

test("compacting passes on the instructions, and undoing it keeps what came since", async () => {
  const context = await createSessionWithReads();
  await actions.compactContext(context.session, "mind the API");
  expect(context.rig.requests.at(-1)!.fresh).toContain("mind the API");
  expect(await context.next()).not.toContain("contents-of-a");
  await actions.undoContext(context.session);
  const text = await context.next();
  expect(text).toMatch(/contents-of-a[\s\S]*contents-of-c[\s\S]*and now\?[\s\S]*and now\?/);
  expect(text).not.toContain("## Goal");
});

test("a drop says what left, and undoing it again and again keeps the description short", async () => {
  const { session, resultOf } = await createSessionWithReads();
  const id = resultOf("a.txt");
  await actions.dropItem(session, id);
  for (let undos = 0; undos < 3; undos++) await actions.undoContext(session);
  const dropped = `dropped item ${id} (read a.txt)`;
  expect([...session.log.entries({ types: ["edit"] })].map(({ description }) => description)).toEqual([
    dropped,
    ...["undid", "redid", "undid"].map((verb) => `${verb} "${dropped}"`),
  ]);
});

test("an undo that would not fit is refused and changes nothing", async () => {
  const { session } = await createSessionWithReads();
  await expect(actions.undoContext(session)).rejects.toThrow("not been changed");
  await actions.compactContext(session);
  await session.configure({ contextBudget: "9k" });
  const { lastId } = session.view;
  await expect(actions.undoContext(session)).rejects.toThrow("the budget is 9000");
  expect(session.view.lastId).toBe(lastId);
});

test.each(["compact", "window", "graph", "auto"])(
  "in %s, pins outlast a new window until they are taken away",
  async (mode) => {
    const context = await createSessionWithReads(mode);
    const result = context.resultOf("a.txt");
    await actions.pinItem(context.session, result);
    const rule = await actions.pinInstruction(context.session, "Never use tabs.");
    await actions.startNewWindow(context.session, "my handoff");
    const text = await context.next();
    for (const expectedText of ["contents-of-a", "Never use tabs.", "my handoff"]) expect(text).toContain(expectedText);
    expect(text).not.toContain("contents-of-b");
    await expect(actions.dropItem(context.session, result)).rejects.toThrow("pinned");
    await actions.unpinItem(context.session, result);
    await actions.unpinItem(context.session, rule);
    await actions.dropItem(context.session, result);
    expect(await context.next()).not.toMatch(/contents-of-a|Never use tabs/);
  },
);

test("a window can be opened after a compaction was undone, but not twice in a row", async () => {
  const context = await createSessionWithReads();
  await actions.compactContext(context.session);
  await actions.undoContext(context.session);
  await actions.startNewWindow(context.session, "my handoff");
  await expect(actions.startNewWindow(context.session)).rejects.toThrow("only just opened");
  expect(await context.next()).not.toContain("contents-of-");
});

test("pins may not take more than half of the budget", async () => {
  const { session, resultOf } = await createSessionWithReads();
  for (const path of ["a.txt", "b.txt", "b.txt"]) await actions.pinItem(session, resultOf(path));
  await expect(actions.pinItem(session, resultOf("c.txt"))).rejects.toThrow("half of the budget");
  await expect(actions.pinItem(session, 999)).rejects.toThrow("not in the context");
});

test("an instruction whose withdrawal is undone is pinned again", async () => {
  const { session } = await createSessionWithReads();
  const rule = await actions.pinInstruction(session, "Never use tabs.");
  await actions.unpinItem(session, rule);
  await actions.undoContext(session);
  expect(session.view.pins).toEqual([rule]);
});

test.each(["anthropic-messages", "openai-responses", "google-generative-ai"] as const)(
  "on %s, a dropped result leaves a trace, and can be brought back",
  async (api) => {
    const context = await createSessionWithReads("compact", api);
    const id = context.resultOf("b.txt");
    await actions.dropItem(context.session, id);
    const text = await context.next();
    expect(text).toContain(`item ${id} moved to history: read b.txt (item ${id})`);
    expect(text).not.toContain("contents-of-b");
    await actions.restoreItem(context.session, id);
    expect(await context.next()).toMatch(/contents-of-c[\s\S]*contents-of-b/);
  },
);

test("going back restores what was compacted, leaves out what came later, and keeps standing instructions", async () => {
  const context = await createSessionWithReads();
  const second = context.session.view.items.filter(({ type }) => type === "user")[1]!;
  await actions.pinInstruction(context.session, "Never use tabs.");
  await actions.compactContext(context.session);
  await actions.rewindTo(context.session, second.id);
  const text = await context.next();
  expect(text).toMatch(/contents-of-a[\s\S]*Never use tabs/);
  expect(text).not.toMatch(/b\.txt|contents-of-c|## Goal/);
  expect([...context.session.log.search({ query: "contents-of-c" })]).toHaveLength(1);
});

test("the user's text takes the place of a summary, and keeps its pin", async () => {
  const context = await createSessionWithReads();
  await actions.compactContext(context.session);
  const findSummary = () =>
    context.session.view.items.find((item) => item.type === "notice" && item.kind === "summary")!;
  await actions.pinItem(context.session, findSummary().id);
  await expect(actions.rewriteNotice(context.session, findSummary().id, " ")).rejects.toThrow("empty");
  await actions.rewriteNotice(context.session, findSummary().id, "My own account.");
  const text = await context.next();
  expect(text).toContain("My own account.");
  expect(text).not.toContain("## Goal");
  expect(context.session.view.pins).toEqual([findSummary().id]);
});

test("a note that the user wrote opens the next window", async () => {
  const context = await createSessionWithReads("window");
  await actions.writeNote(context.session, "plan.md", "First the parser.");
  await actions.startNewWindow(context.session);
  expect(await context.next()).toContain("First the parser.");
});

test("an action during a turn takes effect before its next request", async () => {
  const { session, rig: fixture } = await createSessionWithReads();
  const stop = session.subscribe((event) => {
    if (event.type === "tool_start") actions.appendAttachmentText(session, "a remark", "between the steps");
  });
  await session.prompt("please read missing.txt");
  stop();
  expect(fixture.requests.at(-1)!.fresh).toContain("between the steps");
});

test("mode off refuses to summarise what it could not read back", async () => {
  const { session } = await createSessionWithReads("off");
  await expect(actions.compactContext(session)).rejects.toThrow("Change the mode first");
});

test.each([0, 1, 2, 3, 4, 5, 6])("a task that is added %i ticks after a job ends still runs", async (ticks) => {
  const scheduler = new Scheduler();
  await new Promise<void>((ended) => scheduler.run(() => ended()));
  for (let tick = 0; tick < ticks; tick++) await null;
  expect(await scheduler.enqueueTask(() => "ran")).toBe("ran");
});
