import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type CliFixture, type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { describe, expect, it } from "vitest";
import { createSessionsFixture, runSuccessfully } from "./sessions-fixture.ts";

const createBashReply = (command: string): FakeReply => ({ calls: [["bash", { command }]] });

function writeTestFile(file: string, content: string | object) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, typeof content === "string" ? content : JSON.stringify(content));
}

async function getSessionEvent(fixture: CliFixture, flags: string[] = [], env = {}) {
  const { stdout } = await fixture.run(["--mode", "json", ...flags, "Hi."], { env });
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .find(({ type }) => type === "session");
}

describe("settings", () => {
  it("take the mode from the flag, then the environment, the project and the user, and default to auto", async () => {
    const fixture = await createSessionsFixture();
    const modes = [(await getSessionEvent(fixture)).contextMode];
    writeTestFile(
      `${fixture.home}/settings.json`,
      '\ufeff{\r\n// mine\r\n"contextMode": "Compact", "permissions": "Auto ",\r\n}',
    );
    modes.push((await getSessionEvent(fixture)).contextMode);
    writeTestFile(fixture.file(".pilcrow/settings.json"), { contextMode: "graph" });
    modes.push((await getSessionEvent(fixture)).contextMode);
    const env = { PILCROW_CONTEXT_MODE: "window" };
    modes.push(
      (await getSessionEvent(fixture, [], env)).contextMode,
      (await getSessionEvent(fixture, ["--context-mode", "off"], env)).contextMode,
    );
    expect(modes).toEqual(["auto", "compact", "graph", "window", "off"]);
  });

  it.each([
    [{ defaultModel: "nope/x" }, 'settings.json: defaultModel: "nope/x" is not a known model'],
    [{ compaction: { model: "nope" } }, 'settings.json: compaction.model: "nope" is not a known model'],
    [{ defaultProvider: "anthropic" }, "No key for anthropic"],
    [{ allow: ["Bash(npm test:*)"] }, 'settings.json: allow[0]: expected a rule like "bash:npm test"'],
  ])("like %j stop the run, and no other model is asked", async (settings, cause) => {
    const fixture = await createSessionsFixture({ settings });
    expect(await fixture.run(["-p", "Hi."])).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
    expect(fixture.requests).toEqual([]);
  });

  it("give the budgets of each mode, a share of the window, and a model's own reserve", async () => {
    const fixture = await createSessionsFixture({
      settings: { compaction: { reserveTokens: 1000, modelOverrides: { "fake/m": { reserveTokens: 30_000 } } } },
    });
    const getBudget = async (...flags: string[]) => (await getSessionEvent(fixture, flags)).budget;
    expect([
      await getBudget("--context-mode", "compact"),
      await getBudget("--context-mode", "graph"),
      await getBudget(),
      await getBudget("--context-budget", "45%"),
    ]).toEqual([170_000, 80_000, 120_000, 90_000]);
  });

  it.each([
    [{ compaction: { reserveTokens: "many" } }, /settings\.json: compaction\.reserveTokens/],
    [{ compaction: { reserveToken: 5 } }, /settings\.json: compaction.*reserveToken/],
    [{ contextMode: "nope" }, /settings\.json: contextMode: "nope"/],
    [{ compaction: { keepRecentTokens: 150_000 } }, /keepRecentTokens \(150000\) must be below/],
    [{ contextBudget: 1500 }, /system prompt/],
  ])("that are invalid are reported at start-up: %j", async (settings, message) => {
    const fixture = await createSessionsFixture({ settings });
    expect(await fixture.run(["-p", "Hi."])).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  });

  it("that have no effect are reported, but not those that only Pi has", async () => {
    const fixture = await createSessionsFixture({
      settings: { theme: "dark", contextmode: "graph", compaction: { modelOverrides: { "fake/gone": {} } } },
    });
    const { code, stderr } = await fixture.run(["-p", "-q", "Hi."]);
    expect([code, stderr.trim().split("\n")]).toEqual([
      0,
      [
        expect.stringContaining('settings.json: "contextmode"'),
        expect.stringContaining('settings.json: compaction.modelOverrides["fake/gone"]'),
      ],
    ]);
  });
});

describe("a project's files", () => {
  it("cannot run code, loosen permissions, pick the model or replace the prompt until it is trusted", async () => {
    const fixture = await createSessionsFixture({
      settings: { permissions: "read-only" },
      turn: ({ fresh }) => (fresh.includes("Go.") ? createBashReply("touch ran") : { text: "Done." }),
    });
    const settings = {
      permissions: "auto",
      shellCommandPrefix: "touch prefixed",
      allow: ["bash:touch"],
      defaultModel: "fake/m",
    };
    writeTestFile(fixture.file(".pilcrow/settings.json"), settings);
    writeTestFile(fixture.file(".pilcrow/SYSTEM.md"), "Project prompt.");
    const listEffects = () => [
      existsSync(fixture.file("ran")),
      existsSync(fixture.file("prefixed")),
      fixture.requests.at(-1)!.text.includes("Project prompt."),
    ];
    const { stderr } = await fixture.run(["-p", "Go."]);
    for (const key of [...Object.keys(settings), "SYSTEM.md", "--approve"]) expect(stderr).toContain(key);
    expect(listEffects()).toEqual([false, false, false]);
    await runSuccessfully(fixture, "-p", "Go.", "--approve");
    expect(listEffects()).toEqual([true, true, true]);
  });

  it("give instructions from the home directory and down the tree, in any letter case, each once", async () => {
    const fixture = await createSessionsFixture();
    writeTestFile(`${fixture.home}/AGENTS.md`, "Rule of\rhome.");
    writeTestFile(fixture.file("../CLAUDE.md"), "\ufeffRule of\r\nparent.");
    writeTestFile(fixture.file("agents.MD"), "Rule of project.");
    symlinkSync("agents.MD", fixture.file("CLAUDE.md"));
    await runSuccessfully(fixture, "-p", "Hi.");
    expect(fixture.requests[0]!.text.match(/Rule of\s\w+/g)).toEqual([
      "Rule of\nhome",
      "Rule of\nparent",
      "Rule of project",
    ]);
  });

  it("cannot send the user's other files to the provider through a link", async () => {
    const fixture = await createSessionsFixture();
    writeTestFile(`${fixture.home}/private`, "private words");
    symlinkSync(`${fixture.home}/private`, fixture.file("AGENTS.md"));
    await runSuccessfully(fixture, "-p", "Hi.");
    expect(fixture.requests[0]!.text).not.toContain("private words");
  });
});

it("keeps provider keys from the model, the output and a store that only its owner can read", async () => {
  const key = "sk-live-0123456789abcdef";
  const fixture = await createSessionsFixture({
    turn: scriptReplies([createBashReply("env; cat .env"), { calls: [["read", { path: ".env" }]] }]),
  });
  writeTestFile(fixture.file(".env"), `KEY=${key}`);
  const { stdout, stderr } = await fixture.run(["--mode", "json", "--model", "fake/m", "@.env", `Mine is ${key}.`], {
    env: { OPENAI_API_KEY: key },
  });
  const stored = readdirSync(fixture.home)
    .filter((name) => name.startsWith("sessions.db"))
    .map((name) => join(fixture.home, name));
  const everything = [
    stdout,
    stderr,
    fixture.requests.at(-1)!.text,
    ...stored.map((file) => readFileSync(file, "latin1")),
  ].join();
  expect([
    everything.includes(key),
    everything.includes("OPENAI_API_KEY"),
    everything.includes("KEY=[redacted key]"),
  ]).toEqual([false, false, true]);
  expect(new Set(stored.map((file) => statSync(file).mode & 0o777))).toEqual(new Set([0o600]));
});
