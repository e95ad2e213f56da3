import { mkdirSync, readdirSync, rmSync, watch } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { getEntryText, unwrapEntry } from "@pilcrow/core";
import { openWorkspace } from "@pilcrow/session";
import { type FakeReply, type FakeRequest, scriptReplies } from "@pilcrow/testkit";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { waitUntil } from "./polling.ts";
import { createCommandReply, createRewindFixture } from "./rewind-fixture.ts";
import {
  createReadReplies,
  createSessionsFixture,
  runForJson,
  runSuccessfully,
  writeFiles,
} from "./sessions-fixture.ts";

const { KILLS = 24, SEED = 1 } = process.env;
const KILLS_PER_STORE = 6;
const TIMEOUT_PER_KILL_MS = 8000;

/** SIGKILL is sent a random `afterMs` after its trigger. The first kill on each store occurs during schema creation. */
const killPlan = fc.record({
  trigger: fc.constantFrom("start", "step", "reset", "summary", "child"),
  mode: fc.constantFrom("auto", "compact", "window", "graph"),
  afterMs: fc.noBias(fc.integer({ min: 0, max: 8 })),
  steps: fc.noBias(fc.integer({ min: 1, max: 15 })),
});

it("loses nothing committed to a kill -9 at any moment, and resumes well formed", {
  timeout: Number(KILLS) * TIMEOUT_PER_KILL_MS,
}, async () => {
  let onRequest = (_: string) => {};
  let step = 0;
  let isResuming = false;
  let isDelegating = false;
  function respondToTurn({ tools }: FakeRequest): FakeReply {
    if (isResuming) return { text: "Here." };
    if (isDelegating) return { calls: ["fresh", "fork"].map((context) => ["subagent", { prompt: "Read.", context }]) };
    const resets = tools.includes("get_context_remaining") && ++step % 4 === 0;
    onRequest(resets ? "reset" : "step");
    if (resets) return { calls: [["new_context", { reason: "done", notes: "Notes." }]] };
    return {
      thinking: "Hm.",
      calls: [["bash", { command: `echo ${Math.random()}` }], ...(createReadReplies(1)[0] as any).calls],
    };
  }
  function respondToSideRequest({ purpose }: FakeRequest): FakeReply {
    if (purpose === "subagent") {
      onRequest("child");
      return createReadReplies(1)[0] as FakeReply;
    }
    onRequest("summary");
    return { text: "The work so far." };
  }
  const fixture = await createSessionsFixture({
    api: "anthropic-messages",
    window: 24_000,
    turn: respondToTurn,
    side: respondToSideRequest,
    record: false,
  });
  writeFiles(fixture, 1);

  for (const [index, plan] of (await fc.sample(killPlan, { seed: Number(SEED), numRuns: Number(KILLS) })).entries()) {
    const trigger = index % KILLS_PER_STORE ? plan.trigger : "schema";
    const mode = { reset: "window", summary: "compact" }[trigger as string] ?? plan.mode;
    if (trigger === "schema")
      for (const suffix of ["", "-wal", "-shm"]) rmSync(join(fixture.home, `sessions.db${suffix}`), { force: true });
    const { child, done } = fixture.start(["-c", "--mode", "json", "--context-mode", mode, `Task ${index}.`], {
      stdin: "",
    });
    const killAfter = (afterMs: number) => sleep(afterMs).then(() => child.kill("SIGKILL"));
    isDelegating = trigger === "child";
    let remainingTriggers = trigger === "step" || isDelegating ? plan.steps : 1;
    onRequest = (kind) => kind === trigger && --remainingTriggers === 0 && killAfter(plan.afterMs);
    const watcher = watch(
      fixture.home,
      (_, name) => trigger === "schema" && name === "sessions.db" && killAfter(plan.afterMs),
    );
    if (trigger === "start") killAfter(40 + plan.steps * 10 + plan.afterMs);
    const { code, stdout, stderr } = await done;
    watcher.close();
    onRequest = () => {};
    expect(code, stderr).toBeNull();

    // An event is printed only once its entry is committed.
    const [sessionEvent, ...events] = stdout
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
    isResuming = true;
    expect(await runSuccessfully(fixture, "-c", "-p", "Are you there?")).toBe("Here.\n");
    isResuming = false;
    const workspace = openWorkspace({ cwd: fixture.work, env: fixture.env });
    const log = sessionEvent && workspace.store().read(sessionEvent.id);
    for (const { id, text = "" } of events.map((event) => event.event ?? event).filter((event) => event.id))
      expect(getEntryText(unwrapEntry(log.get(id)))).toContain(text);
    // Every edit is committed together with the notice that replaces the evicted entries.
    for (const { id } of log?.entries({ types: ["edit"] }) ?? []) expect(log.get(id + 1).type).toBe("notice");
    workspace.close();
    if (index % KILLS_PER_STORE === KILLS_PER_STORE - 1) await runSuccessfully(fixture, "doctor");
  }
  expect(fixture.rejections).toEqual([]);
});

it("lets 32 agents start at once in a new home", async () => {
  const respondToTurn = ({ body }: FakeRequest): FakeReply =>
    body.messages.length < 20 ? { calls: [["bash", { command: "echo step" }]] } : { text: "All done." };
  const fixture = await createSessionsFixture({ turn: respondToTurn, record: false });
  await Promise.all(Array.from({ length: 32 }, (_, index) => runSuccessfully(fixture, "-p", `Task ${index}.`)));
  const sessions = await runForJson(fixture, "sessions", "list", "--limit", "100");
  expect([sessions.length, new Set(sessions.map(({ entries }: any) => entries)).size]).toEqual([32, 1]);
});

it("keeps what a command had printed when it was killed, and says that it did not finish", async () => {
  const fixture = await createSessionsFixture({
    turn: scriptReplies([{ calls: [["bash", { command: "echo half $((6 * 7)); sleep 600" }]] }]),
  });
  const { child, done } = fixture.start(["-p", "Run it."], { stdin: "" });
  const findSpoolFile = () => {
    const workspace = openWorkspace({ cwd: fixture.work, env: fixture.env });
    const row = workspace.store().db.get("SELECT text FROM spool");
    workspace.close();
    return row;
  };
  await waitUntil(findSpoolFile);
  child.kill("SIGKILL");
  await done;
  await runSuccessfully(fixture, "-c", "-p", "Go on.");
  expect(fixture.requests.at(-1)!.fresh).toMatch(/half 42\s+\[Pilcrow stopped before this call finished/);
});

it("loses no file to a kill -9 during a checkpoint or a rewind", {
  timeout: Number(KILLS) * TIMEOUT_PER_KILL_MS,
}, async () => {
  const names = Array.from({ length: 400 }, (_, index) => `file-${index}`).sort();
  const fixture = await createRewindFixture();
  const checkpointDirectory = join(fixture.home, "checkpoints");
  mkdirSync(checkpointDirectory);

  /** Runs the CLI, and kills it `delayMs` after the first change in `directory` for which `isArmed` is true. */
  async function runUntilKilled(args: string[], directory: string, delayMs: number, isArmed = () => true) {
    const { child, done } = fixture.start(args, { stdin: "" });
    const watcher = watch(directory, () => isArmed() && sleep(delayMs).then(() => child.kill("SIGKILL")));
    await done;
    watcher.close();
    fixture.pendingReplies.length = 0;
  }

  const delays = await fc.sample(fc.noBias(fc.integer({ min: 0, max: 15 })), {
    seed: Number(SEED),
    numRuns: Math.ceil(Number(KILLS) / 8),
  });
  for (const [round, delayMs] of delays.entries()) {
    const originals = names.map((name) => `${name} in round ${round}\n`);
    const changed = originals.map((text) => `${text}changed\n`);
    const readFiles = () => names.map(fixture.readFile);
    for (const [index, name] of names.entries()) fixture.writeFile(name, originals[index]!);

    // The first checkpoint.
    fixture.pendingReplies.push(createCommandReply("sleep 600"));
    await runUntilKilled(["-p", "Wait."], checkpointDirectory, delayMs);
    expect(readFiles()).toEqual(originals);

    // The final checkpoint.
    fixture.pendingReplies.push(createCommandReply("for name in file-*; do echo changed >> $name; done"), {
      text: "Done.",
    });
    await runUntilKilled(["-p", "Change."], checkpointDirectory, delayMs, () => fixture.pendingReplies.length === 0);
    expect(readFiles()).toEqual(changed);

    await runUntilKilled(["rewind", "--yes", "--files"], fixture.work, delayMs);
    expect(readFiles().filter((text, index) => text !== originals[index] && text !== changed[index])).toEqual([]);
    if ((await fixture.runCli("rewind", "--list")).includes("Interrupted")) await fixture.runCli("rewind", "--yes");
    expect([readFiles(), readdirSync(fixture.work)]).toEqual([originals, names]);
    await fixture.runCli("rewind", "--yes", "--redo");
    expect(readFiles()).toEqual(changed);
  }
});

it("rewinds a prompt that was killed during a command, and retains the user's later files", async () => {
  const fixture = await createRewindFixture({ a: "old\n" });
  fixture.pendingReplies.push(createCommandReply("echo new > a; sleep 600"));
  const { child, done } = fixture.start(["-p", "Change it."], { stdin: "" });
  await waitUntil(() => fixture.readFile("a") === "new\n");
  child.kill("SIGKILL");
  await done;
  await waitUntil(async () => {
    fixture.writeFile("user", "user\n");
    return !(await fixture.runCli("diff")).includes("user");
  });
  await fixture.runCli("rewind", "--yes", "--files");
  expect(["a", "user"].map(fixture.readFile)).toEqual(["old\n", "user\n"]);
  await fixture.runPrompt("Go on.");
  expect(fixture.rejections).toEqual([]);
});
