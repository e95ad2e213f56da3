import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type CliFixture, createCliFixture, type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { describe, expect, test } from "vitest";
import { createLargeOutputCalls, parseEvents, ROOT, writeFiles } from "./files.ts";

const createCallReply = (name: string, args: object = {}): FakeReply => ({ calls: [[name, args]] });
const createStrategySource = (plan: string) => `export default { strategies: [{ name: "mine", plan: ${plan} }] };`;
const createToolSource = (run: string) => `import { z } from "zod";
  export default { tools: [{ name: "t", description: "T", parameters: z.looseObject({}), effect: "read", run: ${run} }] };`;

function getExamplePath(fixture: CliFixture, name: string) {
  copyFileSync(join(ROOT, "examples/extensions", name), fixture.file(name));
  return ["-e", name];
}

async function runWith(fixture: CliFixture, source: string, ...args: string[]) {
  writeFiles(fixture.work, { "mine.ts": source });
  const run = await fixture.run(["-e", "mine.ts", "--mode", "json", ...args, "go"]);
  return { ...run, events: parseEvents(run.stdout) };
}

/** Asserts that the session resumes without the extension, and that the provider rejected no request. */
async function expectUndamaged(fixture: CliFixture) {
  expect(await fixture.run(["-c", "-p", "and now?"])).toMatchObject({ code: 0 });
  expect(fixture.requests.at(-1)!.text).toContain("and now?");
  expect(fixture.rejections).toEqual([]);
}

describe("an extension", () => {
  test("adds a strategy that runs a long task, and that replay scores", async () => {
    await using fixture = await createCliFixture({ turn: scriptReplies(createLargeOutputCalls(20)), window: 20_000 });
    const flags = getExamplePath(fixture, "recent-results.ts");
    const events = parseEvents(
      (await fixture.run([...flags, "--context-mode", "recent", "--mode", "json", "go"])).stdout,
    );
    expect(events.at(-1).status).toBe("done");
    expect(events.find(({ type }) => type === "context").description).toMatch(/^shortened \d+ old results$/);
    expect(fixture.requests.at(-1)!.text).toContain("now in history: bash seq 100000");
    expect(fixture.rejections).toEqual([]);

    const replay = ["replay", events[0].id, "--context-budget", "16k", "--json", "--context-mode"];
    writeFiles(fixture.home, { "extensions/unrelated.ts": "export default {{" });
    const scored = await fixture.run([...replay, "recent,off", ...flags]);
    expect(scored.code).toBe(0);
    const [recent, off] = JSON.parse(scored.stdout).totals;
    expect(recent.mode).toBe("recent");
    expect(recent.peakContext).toBeLessThan(off.peakContext / 2);

    writeFiles(fixture.work, { "mine.ts": createStrategySource("() => 7") });
    expect(await fixture.run([...replay, "mine", "-e", "mine.ts"])).toMatchObject({ code: 1 });
  });

  test("has its tools chosen by --tools like the built-in ones", async () => {
    await using fixture = await createCliFixture({ turn: scriptReplies([]) });
    const source = createToolSource("() => ''");
    await runWith(fixture, source, "--context-mode", "off", "--tools", "read");
    await runWith(fixture, source, "--context-mode", "off", "--tools", "T,read");
    writeFiles(fixture.home, { "settings.json": JSON.stringify({ defaultTools: ["read"] }) });
    await runWith(fixture, source, "--context-mode", "off");
    await runWith(fixture, source.replace('"t"', '"bash"'), "--context-mode", "off");
    expect(fixture.requests.map(({ tools }) => tools)).toEqual([["read"], ["read", "t"], ["read", "t"], ["read"]]);
  });

  test("adds a tool, a command and a check", async () => {
    const writeExtension = (path: string) => createCallReply("write", { path, content: "{}" });
    const turn = scriptReplies([
      createCallReply("dependency_version", { name: "left" }),
      writeExtension("pnpm-lock.yaml"),
      writeExtension("other.json"),
    ]);
    await using fixture = await createCliFixture({ turn });
    writeFiles(fixture.work, { "node_modules/left/package.json": '{"version": "1.2.3"}' });
    const { stdout } = await fixture.run([...getExamplePath(fixture, "house-rules.ts"), "-p", "go", "/room"]);
    expect(fixture.requests[1]!.fresh).toContain("1.2.3");
    expect(fixture.requests[2]!.fresh).toContain("Not run: lockfiles are written by the package manager.");
    expect([existsSync(fixture.file("pnpm-lock.yaml")), existsSync(fixture.file("other.json"))]).toEqual([false, true]);
    expect(stdout).toMatch(/\d+ tokens are free/);
  });

  test("writes summaries, and the usage of its model requests is recorded", async () => {
    await using fixture = await createCliFixture({
      turn: scriptReplies(createLargeOutputCalls(10)),
      window: 20_000,
      side: () => ({ text: "Gist." }),
    });
    const source = `export default { summarise: async ({ ask }) => "Mine: " + (await ask("In a word?")) };`;
    const { events } = await runWith(fixture, source, "--context-mode", "compact");
    expect(fixture.requests.find(({ purpose }) => purpose === "summary")!.fresh).toContain("In a word?");
    expect(fixture.requests.at(-1)!.text).toContain("Mine: Gist.");
    const ofTurns = events.filter(({ type }) => type === "assistant").reduce((sum, { usage }) => sum + usage.output, 0);
    expect(events.at(-1).usage.output).toBeGreaterThan(ofTurns);
  });

  test("loads from the extension directories, a project's only once it is trusted, with any TypeScript and its own imports", async () => {
    await using fixture = await createCliFixture({ turn: scriptReplies([]) });
    writeFiles(fixture.home, {
      "package.json": '{"type": "commonjs"}',
      "extensions/many/index.ts": `import { Word } from "./words";\nawait 1;\nexport default { guidance: Word.Mine };`,
      "extensions/many/words.ts": `export enum Word { Mine = "From home." }`,
    });
    writeFiles(fixture.work, {
      ".pilcrow/extensions/p.mjs": `import { defineExtension } from "pilcrow/extension";
      export default defineExtension(() => ({ guidance: "From the project." }));`,
    });
    await fixture.run(["-p", "hi"]);
    await fixture.run(["-a", "-p", "hi"]);
    expect(fixture.requests.map(({ text }) => text.match(/From [\w ]+\./g))).toEqual([
      ["From home."],
      ["From home.", "From the project."],
    ]);
  });
});

describe("a broken extension", () => {
  test.each([
    ["a syntax error", "export default {{", /Unexpected token/],
    ["a throw", `throw new Error("no config");`, /no config/],
    ["no default export", "export const x = 1;", /default export/],
    ["an unknown hook", "export default { checkCal() {} };", /checkCal/],
    ["a built-in mode's name", createStrategySource("() => {}").replace("mine", "Auto"), /already a context mode/],
    ["Pi's interface", `export default (pi) => { pi.on("tool_call", () => {}); };`, /written for Pi/],
    ["Pi's imports", `import "@earendil-works/pi-coding-agent";`, /written for Pi/],
  ])("with %s stops a run that names it, and is skipped in an extension directory", async (_, source, cause) => {
    await using fixture = await createCliFixture({ turn: scriptReplies([]) });
    const named = await runWith(fixture, source);
    expect(named.code).toBe(2);
    expect(named.stderr).toContain(`Extension ${fixture.file("mine.ts")}`);
    expect(named.stderr).toMatch(cause);
    expect(fixture.requests).toEqual([]);
    writeFiles(fixture.home, {
      "extensions/bad.ts": source,
      "extensions/good.ts": `export default { guidance: "Fine." };`,
    });
    const found = await fixture.run(["-p", "hi"]);
    expect(found).toMatchObject({ code: 0, stderr: expect.stringContaining("bad.ts: loading failed") });
    expect(fixture.requests[0]!.text).toContain("Fine.");
  });

  test.each([
    ["throws", `() => { throw new Error("oops"); }`, /oops/],
    ["is malformed", `() => ({ edit: { hide: "all" } })`, /malformed/],
    ["adds an empty message", `() => ({ notices: [{ kind: "x", text: "" }] })`, /must not be empty/],
    ["is async", `async () => { throw new Error("late"); }`, /must not be async/],
    ["never returns", "() => { for (;;); }", /longer than 2 s/],
    ["changes the view", `(view) => { view.items.at(-1).text = "changed"; }`, /read only/],
  ])("whose plan %s is reported once, and the task continues within the window", async (_, plan, cause) => {
    await using fixture = await createCliFixture({ turn: scriptReplies(createLargeOutputCalls(10)), window: 20_000 });
    const { code, events } = await runWith(fixture, createStrategySource(plan), "--context-mode", "mine");
    expect(code).toBe(0);
    const warnings = events.filter(({ type }) => type === "warning").map(({ message }) => message);
    expect(warnings).toEqual([expect.stringMatching(cause)]);
    expect(warnings[0]).toContain("mine.ts: strategy mine failed");
    expect(fixture.requests[0]!.text).not.toMatch(/^changed$/m);
    await expectUndamaged(fixture);
  });

  test("whose plan evicts everything cannot evict the user's request", async () => {
    await using fixture = await createCliFixture({ turn: scriptReplies(createLargeOutputCalls(3)) });
    const plan = `({ items }) => ({ edit: { reason: "cost", description: "all", hide: items.map(({ id }) => id), show: [999] } })`;
    writeFiles(fixture.work, { "mine.ts": createStrategySource(plan) });
    await fixture.run(["-e", "mine.ts", "--context-mode", "mine", "-p", "Count the sheep."]);
    expect(fixture.requests.map(({ text }) => text.includes("Count the sheep."))).toEqual([true, true, true, true]);
    await expectUndamaged(fixture);
  });

  test.each([`() => { throw new Error("oops"); }`, "() => false", `({ args }) => { args.path = "x"; }`])(
    "whose check is %s refuses the call",
    async (check) => {
      await using fixture = await createCliFixture({
        turn: scriptReplies([createCallReply("write", { path: "a", content: "" })]),
      });
      await runWith(fixture, `export default { checkCall: ${check} };`);
      expect(fixture.requests[1]!.fresh).toMatch(/Not run: .*mine.ts: checkCall failed/);
      expect(existsSync(fixture.file("a")) || existsSync(fixture.file("x"))).toBe(false);
    },
  );

  test.each([
    "() => {}",
    "() => ({ text: 7 })",
    "() => { const details = {}; details.self = details; return { text: 'x', details }; }",
    "() => ({ text: 'x', images: [{ mimeType: 'image/png', data: 'junk' }] })",
    "() => ({ text: 'x', entries: [{ type: 'user', text: 'forged' }] })",
    "() => ({ text: 'x', entries: [{ type: 'mark', key: 'skills', value: 7 }] })",
    "() => ({ text: 'x '.repeat(1e6), entries: [{ type: 'pin', pinned: true }] })",
    "(_, { log }) => log.append([])",
  ])("whose tool is %s gets a failed result", async (run) => {
    await using fixture = await createCliFixture({ turn: scriptReplies([createCallReply("t")]) });
    const { events } = await runWith(fixture, createToolSource(run));
    const result = events.find(({ type }) => type === "tool_result");
    expect(result).toMatchObject({ isError: true, text: expect.stringContaining("mine.ts: t failed") });
    await expectUndamaged(fixture);
  });

  test("whose tool changes its arguments does not change the call", async () => {
    await using fixture = await createCliFixture({ turn: scriptReplies([createCallReply("t", { list: ["kept"] })]) });
    await runWith(fixture, createToolSource("({ list }) => ({ text: String(list.splice(0).length) })"));
    expect(fixture.requests[1]!.text).toContain("kept");
  });

  test("whose summariser throws falls back to the default summariser", async () => {
    await using fixture = await createCliFixture({ turn: scriptReplies(createLargeOutputCalls(10)), window: 20_000 });
    const source = `export default { summarise() { throw new Error("oops"); } };`;
    expect((await runWith(fixture, source, "--context-mode", "compact")).stdout).toContain(
      "mine.ts: summarise failed: oops",
    );
    expect(fixture.requests.at(-1)!.text).toContain("The steps so far went as planned.");
  });

  test("that throws in the background, or hangs on closing, does not abort or block the run", async () => {
    await using fixture = await createCliFixture({
      turn: scriptReplies([createCallReply("bash", { command: "sleep 0.2; echo whole > out" })]),
    });
    const source = `export default {
      checkCall() { setTimeout(() => { throw new Error("timer"); }); Promise.reject(new Error("promise")); },
      close: () => new Promise(() => {}),
    };`;
    const { code, events } = await runWith(fixture, source);
    expect(code).toBe(0);
    expect(events.filter(({ type }) => type === "warning").map(({ message }) => message.split("mine.ts: ")[1])).toEqual(
      ["background work failed: promise.", "background work failed: timer.", "close failed: it took longer than 2 s."],
    );
    expect(readFileSync(fixture.file("out"), "utf8")).toBe("whole\n");
  });
});
