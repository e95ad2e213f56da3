import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { describe, expect, it } from "vitest";
import { parseEvents } from "./files.ts";
import { waitUntil } from "./polling.ts";
import {
  createReadReplies,
  createSessionsFixture,
  runForJson,
  runSuccessfully,
  writeFiles,
} from "./sessions-fixture.ts";

const createBashReply = (command: string): FakeReply => ({ calls: [["bash", { command }]] });

describe("a run", () => {
  it("fixes a file, with the answer on stdout and progress on stderr", async () => {
    const edit: FakeReply = { calls: [["edit", { path: "a.js", edits: [{ oldText: "1 - 1", newText: "1 + 1" }] }]] };
    const fixture = await createSessionsFixture({
      turn: scriptReplies([
        edit,
        createBashReply('node -p "$(cat a.js)"'),
        ({ fresh }) => ({ text: `It gives ${fresh.trim()}` }),
      ]),
    });
    writeFileSync(fixture.file("a.js"), "1 - 1");
    const { code, stdout, stderr } = await fixture.run(["-p", "Fix it."]);
    expect([code, stdout]).toEqual([0, "It gives 2\n"]);
    expect(stderr).toMatch(/→ edit a\.js\n→ bash node.*\n3 turns · /);
  });

  it("runs several prompts in turn, even one that is the name of a subcommand", async () => {
    const fixture = await createSessionsFixture({ turn: ({ fresh }) => ({ text: `Re: ${fresh.split("\n").at(-1)}` }) });
    expect(await runSuccessfully(fixture, "-p", "models", "second")).toBe("Re: models\nRe: second\n");
  });

  it("keeps the system prompt under 1,000 tokens, and under 2,500 with tools, in every mode", async () => {
    const fixture = await createSessionsFixture();
    for (const mode of ["auto", "compact", "window", "graph"])
      await runSuccessfully(fixture, "-p", "Hi.", "--context-mode", mode);
    for (const { body, tokens } of fixture.requests) {
      expect(body.messages[0].content.length / 3.5).toBeLessThan(1000);
      expect(tokens).toBeLessThan(2500);
    }
  });

  it("prints what the model says without its terminal escapes", async () => {
    const fixture = await createSessionsFixture({ turn: scriptReplies([{ text: "\x1b]0;title\x07safe\x1b[2J" }]) });
    expect(await runSuccessfully(fixture, "-p", "Hi.")).toBe("safe\n");
  });

  it("tells the model the git status with each prompt, when it has changed", async () => {
    const fixture = await createSessionsFixture({
      turn: scriptReplies([createBashReply("git init -q; touch new.txt")]),
    });
    await runSuccessfully(fixture, "-p", "One.", "Two.", "Three.");
    expect(fixture.requests.map(({ fresh }) => fresh.includes("?? new.txt"))).toEqual([false, false, true, false]);
  });

  it("stops with advice when mode off is full, and continues in another mode", async () => {
    const fixture = await createSessionsFixture({
      window: 16_000,
      turn: scriptReplies(createReadReplies(1, 2, 3, 4, 5)),
    });
    writeFiles(fixture, 5);
    const full = await fixture.run(["-p", "Read.", "--context-mode", "off"]);
    expect(full).toMatchObject({ code: 1, stderr: expect.stringContaining("The context is full") });
    expect(await runSuccessfully(fixture, "-c", "-p", "Go on.", "--context-mode", "auto")).toBe("All done.\n");
    expect(fixture.rejections).toEqual([]);
  });

  it("stops a model that refills the context with the same calls, and says why", async () => {
    let step = 0;
    const fixture = await createSessionsFixture({
      window: 16_000,
      turn: () => createReadReplies((step++ % 4) + 1)[0]!,
    });
    writeFiles(fixture, 4);
    expect(await fixture.run(["-p", "Read."])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining("calls that it had made before"),
    });
  });

  it("says how to add a model when there is none, and offers the demo, which works", async () => {
    const fixture = await createSessionsFixture();
    rmSync(`${fixture.home}/models.json`);
    expect(await fixture.run(["-p", "Hi."])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("pilcrow demo"),
    });
    const demo = await runSuccessfully(fixture, "demo");
    expect(demo).toContain("The model is scripted");
    expect(demo.match(/The checksum was \d+-\d+/g)).toHaveLength(4);
    expect(demo.match(/¶/g)!.length).toBeGreaterThan(7);
  });
});

describe("input", () => {
  it("attaches files and piped text to the prompt", async () => {
    const fixture = await createSessionsFixture();
    writeFileSync(fixture.file("a.txt"), "\ufefffrom the file");
    await fixture.run(["-p", "@a.txt", "@types/node is old."], { stdin: "from the pipe" });
    expect(fixture.requests[0]!.fresh).toMatch(
      /"stdin">\nfrom the pipe\n.*"a.txt">\nfrom the file\n.*@types\/node is old\.$/s,
    );
  });

  it("takes the prompt from stdin, and fails without one", async () => {
    const fixture = await createSessionsFixture();
    expect((await fixture.run(["-p"], { stdin: "Piped." })).code).toBe(0);
    expect(fixture.requests[0]!.fresh).toMatch(/\nPiped\.$/);
    expect(await fixture.run(["-p"])).toMatchObject({ code: 2, stderr: expect.stringContaining("no prompt") });
    expect(await fixture.run(["-p", "@gone.txt", "Hi."])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("gone.txt"),
    });
  });

  it("does not wait for a silent stdin, and forwards its later data", async () => {
    const fixture = await createSessionsFixture({ turn: scriptReplies([createBashReply("touch started; sleep 0.5")]) });
    const { child, done } = fixture.start(["-p", "Hi."]);
    await waitUntil(() => existsSync(fixture.file("started")));
    child.stdin.end("late words");
    expect((await done).code).toBe(0);
    expect(fixture.requests[1]!.fresh).toContain("late words");
  });

  it("shows the ends of a huge attachment, and keeps its middle for history", async () => {
    const search: FakeReply = { calls: [["history", { action: "search_contents", query: "needle" }]] };
    const fixture = await createSessionsFixture({ window: 16_000, turn: scriptReplies([search]) });
    writeFileSync(fixture.file("huge.txt"), `${"hay\n".repeat(100_000)}needle 42\n${"hay\n".repeat(100_000)}`);
    await runSuccessfully(fixture, "-p", "@huge.txt", "Find it.");
    expect(fixture.requests.map(({ text }) => text.includes("needle 42"))).toEqual([false, true]);
  });

  it("rejects a prompt that exceeds the budget, and leaves the session usable", async () => {
    const fixture = await createSessionsFixture({ window: 16_000 });
    await runSuccessfully(fixture, "-p", "Hi.");
    expect(await fixture.run(["-c", "-p", "word ".repeat(15_000)])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("@file"),
    });
    expect(await runSuccessfully(fixture, "-c", "-p", "Hi again.")).toBe("All done.\n");
  });
});

describe("--mode json", () => {
  it("prints the session, each entry and context change, and one result with usage and cost", async () => {
    const fixture = await createSessionsFixture({ window: 16_000, turn: scriptReplies(createReadReplies(1, 2, 3, 4)) });
    writeFiles(fixture, 4);
    const events = parseEvents(await runSuccessfully(fixture, "--mode", "json", "--context-mode", "compact", "Read."));
    expect(new Set(events.map(({ type }) => type))).toEqual(
      new Set(["session", "notice", "user", "assistant", "tool_result", "context", "result"]),
    );
    const change = events.find(({ type }) => type === "context");
    expect(change.tokensAfter).toBeLessThan(change.tokensBefore);
    expect(events.at(-1)).toMatchObject({
      type: "result",
      status: "done",
      answer: "All done.",
      turns: 5,
      session: events[0].id,
    });
    expect(events.at(-1).cost).toBeGreaterThan(0);
  });

  it("ends in a result when the provider or the settings fail", async () => {
    const fixture = await createSessionsFixture({ turn: () => ({ status: 400, message: "unknown parameter" }) });
    const failed = await fixture.run(["--mode", "json", "Hi."]);
    expect([failed.code, parseEvents(failed.stdout).at(-1)]).toMatchObject([
      1,
      { status: "failed", error: expect.stringContaining("unknown parameter") },
    ]);
    const usageFailure = await fixture.run(["--mode", "json", "--context-mode", "nope", "Hi."]);
    expect([usageFailure.code, parseEvents(usageFailure.stdout)]).toMatchObject([
      2,
      [{ type: "result", status: "usage" }],
    ]);
  });
});

describe("limits and signals", () => {
  it.each([
    ["--max-turns", "3", "limit of 3 turns"],
    ["--max-cost", "0.01", "cost limit"],
    ["--timeout", "0.5", "time limit"],
  ])("%s ends an endless run with exit code 3", async (flag, value, message) => {
    let step = 0;
    const fixture = await createSessionsFixture({ turn: () => createBashReply(`echo ${step++}`) });
    expect(await fixture.run(["-p", "Go.", flag, value])).toMatchObject({
      code: 3,
      stderr: expect.stringContaining(message),
    });
    if (flag === "--max-turns") expect(fixture.requests).toHaveLength(3);
  });

  it.each([
    ["--max-turns", "0"],
    ["--timeout", "soon"],
    ["--context-budget", "lots"],
    ["--tools", "raed"],
    ["--nope", "1"],
    ["--system-prompt", "./missing.md"],
    ["-c", "--no-session"],
  ])("%s %s is bad usage", async (...flags) => {
    const fixture = await createSessionsFixture();
    expect((await fixture.run(["-p", "Hi.", ...flags])).code).toBe(2);
    expect(fixture.requests).toEqual([]);
  });

  it.each([
    ["SIGINT", 130],
    ["SIGTERM", 143],
    ["SIGKILL", null],
  ] as const)("%s ends the command too, and the session resumes with its output so far", async (signal, code) => {
    const fixture = await createSessionsFixture({
      turn: scriptReplies([createBashReply("echo so far$((1+1)); sleep 0.6; echo $$ > pid; sleep 60")]),
    });
    const { child, done } = fixture.start(["-p", "Go."], { stdin: "" });
    const pid = await waitUntil(
      () => existsSync(fixture.file("pid")) && Number(readFileSync(fixture.file("pid"), "utf8")),
    );
    child.kill(signal);
    expect((await done).code).toBe(code);
    await waitUntil(() => !existsSync(`/proc/${pid}`) || readFileSync(`/proc/${pid}/stat`, "utf8").includes(" Z "));
    await runSuccessfully(fixture, "-c", "-p", "Go on.");
    expect(fixture.requests.at(-1)!.text).toContain("so far2");
    expect(fixture.rejections).toEqual([]);
  });
});

describe("sessions", () => {
  it("does not resume a proxied session directly against the provider", async () => {
    const [fixture, proxy] = [await createSessionsFixture(), await createSessionsFixture()];
    const through = ["--model", "fake/m", "--base-url", proxy.provider.url];
    await runSuccessfully(fixture, "-p", "One.", ...through);
    expect(await fixture.run(["-c", "-p", "Two."])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--base-url"),
    });
    await runSuccessfully(fixture, "-c", "-p", "Two.", ...through);
    expect([fixture.requests.length, proxy.requests.length]).toEqual([0, 2]);
    await runSuccessfully(fixture, "-c", "-p", "Three.", "--model", "fake/m");
    await runSuccessfully(fixture, "-c", "-p", "Four.");
    expect(fixture.requests).toHaveLength(2);
  });

  it("resumes with the same mode, tools and prompt, so that the cache remains valid", async () => {
    const fixture = await createSessionsFixture();
    await runSuccessfully(
      fixture,
      "-p",
      "One.",
      "--context-mode",
      "graph",
      "--tools",
      "read",
      "--append-system-prompt",
      "Be terse.",
    );
    await runSuccessfully(fixture, "-c", "-p", "Two.");
    const [first, second] = fixture.requests;
    expect(second!.tools).toEqual(["read", "history", "delimiter"]);
    expect(second!.usage.cacheRead).toBeGreaterThanOrEqual(first!.tokens);
  });

  it("continues by name, forks without touching the original, and stores nothing with --no-session", async () => {
    const fixture = await createSessionsFixture();
    await runSuccessfully(fixture, "-p", "One.", "--name", "first");
    await runSuccessfully(fixture, "-p", "Secret.", "--no-session");
    await runSuccessfully(fixture, "-p", "Forked.", "--fork", "first");
    await runSuccessfully(fixture, "-p", "Again.", "--session", "first");
    const wasSent = (word: string) => fixture.requests.map(({ text }) => text.includes(word));
    expect([wasSent("One."), wasSent("Forked.")]).toEqual([
      [true, false, true, true],
      [false, false, true, false],
    ]);
    expect(await runForJson(fixture, "sessions", "list")).toHaveLength(2);
  });

  it("rejects a second writer", async () => {
    const fixture = await createSessionsFixture({ turn: scriptReplies([{ stall: true }]) });
    fixture.start(["-p", "One."], { stdin: "" });
    await waitUntil(() => fixture.requests.length);
    expect(await fixture.run(["-c", "-p", "Two."])).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/another/i),
    });
  });

  it("does not move a session to another model when its model is unavailable", async () => {
    const fixture = await createSessionsFixture();
    await runSuccessfully(fixture, "-p", "One.");
    const file = `${fixture.home}/models.json`;
    writeFileSync(file, readFileSync(file, "utf8").replace('"fake"', '"other"'));
    expect(await fixture.run(["-c", "-p", "Two."])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("This session used fake/m"),
    });
    expect(await runSuccessfully(fixture, "-c", "-p", "Two.", "--model", "other/m")).toBe("All done.\n");
  });

  it("tells the model, and finishes, when the working directory is deleted", async () => {
    const fixture = await createSessionsFixture({
      turn: scriptReplies([createBashReply("rmdir $PWD"), createBashReply("ls")]),
    });
    expect(await runSuccessfully(fixture, "--no-sandbox", "-p", "One.", "Two.")).toBe("All done.\nAll done.\n");
    expect(fixture.requests[2]!.fresh).toMatch(/working directory/i);
  });
});

describe("slash commands", () => {
  it("runs /mode, /pin and /compact without sending them to the model", async () => {
    const fixture = await createSessionsFixture({
      turn: scriptReplies(createReadReplies(1, 2, 3)),
      side: () => ({ text: "Three files were read." }),
    });
    writeFiles(fixture, 3);
    const prompts = ["Read.", "/mode compact", "/pin Always use tabs.", "/compact", "Continue."];
    const stdout = await runSuccessfully(fixture, "--context-budget", "20k", "-p", ...prompts);
    expect(stdout).toContain("The mode is compact");
    const { text } = fixture.requests.at(-1)!;
    expect(text).toContain("Always use tabs.");
    expect(text).toContain("Three files were read.");
    expect(text).not.toMatch(/\/(mode compact|pin Always)/);
  });

  it("exits with code 2 for an unknown command, without a model request", async () => {
    const fixture = await createSessionsFixture();
    const result = await fixture.run(["-p", "/nonexistent now"]);
    expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("/nonexistent") });
    expect(fixture.requests).toEqual([]);
  });

  it.each(["/src/main.ts is slow", "/tmp is full", "/notes.md is stale"])("sends %j as a prompt", async (prompt) => {
    const fixture = await createSessionsFixture();
    await runSuccessfully(fixture, "-p", prompt);
    expect(fixture.requests[0]!.text).toContain(prompt);
  });
});
