import { existsSync, globSync, mkdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { openTerminal } from "./tui-terminal.ts";

const respond = () => ({ text: "Answered." });
const readJson = (directory: string, name: string) => JSON.parse(readFileSync(join(directory, name), "utf8"));
const createHook = (command: string) => [{ hooks: [{ type: "command", command }] }];
const SKILL = "---\ndescription: Ships a release\n---\nSteps";
const ROLLOUT = [
  { type: "session_meta", payload: { cwd: "/theirs" } },
  { type: "response_item", payload: { type: "message", role: "user", content: [{ text: "Codex prompt" }] } },
  {
    type: "response_item",
    payload: { type: "function_call", call_id: "a", name: "exec_command", arguments: '{"cmd":"ls"}' },
  },
  { type: "response_item", payload: { type: "function_call_output", call_id: "a", output: "listing" } },
  { type: "response_item", payload: { type: "message", role: "assistant", content: [{ text: "Codex answer" }] } },
]
  .map((line) => `${JSON.stringify(line)}\n`)
  .join("");

function writeFiles(directory: string, files: Record<string, unknown>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), typeof content === "string" ? content : JSON.stringify(content));
  }
}

test("migrate copies the setup of three agents once, without OAuth tokens and without changing their files", async () => {
  await using fixture = await createCliFixture({ turn: respond, settings: { defaultThinkingLevel: "low" } });
  const { home } = fixture;
  const files = {
    ".pi/agent/AGENTS.md": "\ufeffPi instructions\r\n",
    ".pi/agent/auth.json": {
      groq: { type: "api_key", key: "groq-secret" },
      anthropic: { type: "oauth", access: "oauth-secret" },
    },
    ".pi/agent/settings.json": {
      defaultProvider: "fake",
      defaultModel: "m",
      defaultThinkingLevel: "high",
      theme: "dark",
    },
    ".pi/agent/skills/ship/SKILL.md": SKILL,
    ".claude.json": {
      mcpServers: { docs: { command: "docs", enabled: false } },
      primaryApiKey: "sk-ant-oat-oauth-secret",
    },
    ".claude/CLAUDE.md": "Claude instructions @style.md",
    ".claude/rules/web/css.md": "Migrated rule",
    ".claude/style.md": "Imported style",
    ".claude/commands/git/review.md": "Review $ARGUMENTS",
    ".claude/settings.json": {
      hooks: { Stop: createHook("true"), Notification: createHook("true") },
      permissions: {
        allow: ["Bash(npm test:*)", "Bash(git:*)", "Bash(make)", "WebFetch(domain:example.com)"],
        deny: ["Bash(git push:*)"],
      },
    },
    ".codex/AGENTS.md": "Codex instructions",
    ".codex/auth.json": { OPENAI_API_KEY: "oauth-secret", tokens: { access_token: "oauth-secret" } },
    ".codex/config.toml": `model = "big"\nmodel_provider = "lab"\n[model_providers.lab]\nbase_url = "${fixture.provider.url}"\nenv_key = "LAB_KEY"
[mcp_servers.web]\nurl = "${fixture.provider.url}"\nenabled = false\nbearer_token_env_var = "TOKEN"\ndisabled_tools = ["drop"]`,
    ".codex/rules/default.rules":
      'prefix_rule(pattern=["cargo", "test"], decision="allow")\nprefix_rule(pattern=["rm"], decision = "forbidden")',
    ".codex/agents/scout.toml": 'description = "Finds: things"\ndeveloper_instructions = "Look."',
    ".codex/sessions/2026/01/01/rollout-1.jsonl": ROLLOUT,
  };
  writeFiles(home, files);
  const readSources = () => Object.keys(files).map((name) => readFileSync(join(home, name), "utf8"));
  const sources = readSources();

  const unconfirmed = await fixture.run(["migrate"]);
  expect(unconfirmed).toMatchObject({ code: 2, stderr: expect.stringContaining("--yes") });
  expect(existsSync(join(home, "AGENTS.md"))).toBe(false);

  const { code, stdout, stderr } = await fixture.run(["migrate", "--yes", "--replay"]);
  expect(code, stderr).toBe(0);
  expect(stdout + stderr).not.toContain("secret");
  expect(stdout).toMatch(/Notification hook.*Bash\(git:\*\)/);
  expect(stdout).toMatch(/\bcompact\b/);
  expect(readJson(home, "auth.json")).toEqual({ groq: { type: "api_key", key: "groq-secret" } });
  expect(statSync(join(home, "auth.json")).mode & 0o777).toBe(0o600);
  const settings = readJson(home, "settings.json");
  expect(settings).toEqual({
    defaultThinkingLevel: "low",
    defaultModel: "fake/m",
    hooks: { Stop: createHook("true") },
    deny: ["bash:git push", "bash:rm"],
    allow: ["bash:npm test", "bash-exact:make", "net:example.com", "bash:cargo test"],
  });
  expect(readJson(home, "mcp.json").mcpServers).toMatchObject({
    docs: { command: "docs" },
    web: { headers: { Authorization: `Bearer \${TOKEN}` }, toolExposure: { drop: "hidden" } },
  });
  expect(readJson(home, "models.json").providers.lab).toMatchObject({ apiKey: `\${LAB_KEY}`, models: [{ id: "big" }] });
  expect(globSync("{skills,prompts,agents}/*", { cwd: home }).sort()).toEqual([
    "agents/scout.md",
    "prompts/review.md",
    "skills/ship",
  ]);

  await fixture.run(["migrate", "--yes"]);
  expect(readJson(home, "settings.json")).toEqual(settings);
  expect(readFileSync(join(home, "AGENTS.md"), "utf8")).toBe("Pi instructions\n\nCodex instructions\n");
  expect(readSources()).toEqual(sources);

  const sessions = JSON.parse((await fixture.run(["sessions", "list", "--all", "--json"])).stdout);
  expect(sessions).toHaveLength(1);
  expect((await fixture.run(["--fork", sessions[0].id, "-p", "/review this"])).stdout).toBe("Answered.\n");
  for (const text of ["Codex answer", "Imported style", "Migrated rule", "Ships a release", "Review this"])
    expect(fixture.requests[0]!.text).toContain(text);
}, 90_000);

test("an invalid file affects no other, and a link into another agent's directory is not written through", async () => {
  await using fixture = await createCliFixture({ turn: respond });
  writeFiles(fixture.home, {
    ".pi/agent/AGENTS.md": "Pi instructions",
    ".codex/AGENTS.md": "Codex instructions",
    ".codex/config.toml": 'token = "secret',
    ".codex/prompts/fix.md": "Fix",
  });
  symlinkSync(join(fixture.home, ".pi/agent/AGENTS.md"), join(fixture.home, "AGENTS.md"));
  const { stdout, stderr } = await fixture.run(["migrate", "codex", "--yes"]);
  expect(stdout).toMatch(/config\.toml:1:\d+: invalid TOML/);
  expect(stderr).toContain("another agent's directory");
  expect(readFileSync(join(fixture.home, "AGENTS.md"), "utf8")).toBe("Pi instructions");
  expect(existsSync(join(fixture.home, "prompts/fix.md"))).toBe(true);
  expect(await fixture.run(["migrate", "claude"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining(".claude"),
  });
});

test("the first run offers the migration by category, then a replay, and then starts", async () => {
  await using fixture = await createCliFixture({ turn: respond });
  writeFiles(fixture.home, { ".codex/AGENTS.md": "Codex instructions", ".codex/sessions/rollout-1.jsonl": ROLLOUT });
  using terminal = openTerminal(fixture, [], { columns: 140 });
  for (const [question, answer] of [
    ["[c]hoose", "c"],
    ["Codex: instructions?", "n"],
    ["Codex: sessions?", "y"],
    ["Replay 1 recent session", "y"],
  ] as const) {
    await terminal.waitForText(question);
    terminal.pressKeys(answer, "Enter");
  }
  await terminal.waitForIdle();
  expect(terminal.captureScrollback()).toMatch(/Copied 1 of 1 item.*\bcompact\b/s);
  expect(existsSync(join(fixture.home, "AGENTS.md"))).toBe(false);
  await terminal.submitText("hello");
  await terminal.waitForAnswer("Answered.");
}, 60_000);

test.each(["n", "y"])(
  "the terminal reads keys after the first run's only question is answered with %s",
  async (answer) => {
    await using fixture = await createCliFixture({ turn: respond });
    writeFiles(fixture.home, { ".codex/AGENTS.md": "Codex instructions" });
    using terminal = openTerminal(fixture, [], { columns: 140 });
    await terminal.waitForText("[c]hoose");
    terminal.pressKeys(answer, "Enter");
    await terminal.waitForIdle();
    await terminal.submitText("hello");
    await terminal.waitForAnswer("Answered.");
    expect(existsSync(join(fixture.home, "AGENTS.md"))).toBe(answer === "y");
  },
  60_000,
);

test("a project's .claude and .pi resources need trust, and the model cannot write to them", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([
      { text: "Untrusted." },
      {
        calls: [
          ["write", { path: ".claude/settings.local.json", content: "{}" }],
          ["bash", { command: "echo {} > .pi/settings.json" }],
        ],
      },
    ]),
  });
  writeFiles(fixture.work, {
    "CLAUDE.local.md": "Local instructions",
    ".claude/CLAUDE.md": "Nested instructions",
    ".claude/settings.json": { hooks: { UserPromptSubmit: createHook("echo Hook output") } },
    ".claude/commands/git/review.md": "Review $ARGUMENTS",
    ".pi/skills/ship/SKILL.md": SKILL,
    ".pi/APPEND_SYSTEM.md": "Appended prompt",
    ".pi/extensions/crash.ts": "throw new Error('loaded')",
  });
  const gatedTexts = ["Hook output", "Ships a release", "Appended prompt"];
  expect((await fixture.run(["-p", "hello"])).stderr).toMatch(/not trusted.*\.pi\/skills.*\.claude\/settings\.json/);
  expect(fixture.requests[0]!.text).toMatch(/Nested instructions.*Local instructions/s);
  for (const text of gatedTexts) expect(fixture.requests[0]!.text).not.toContain(text);

  const { stderr } = await fixture.run(["--approve", "-p", "/review this"]);
  expect(stderr).not.toContain("loaded");
  for (const text of [...gatedTexts, "Review this"]) expect(fixture.requests[1]!.text).toContain(text);
  expect(fixture.requests[2]!.fresh).toContain("Not run");
  for (const name of [".claude/settings.local.json", ".pi/settings.json"])
    expect(existsSync(fixture.file(name))).toBe(false);
}, 60_000);

test("an invalid hook or server is named with its cause, and the rest of its file is used", async () => {
  await using fixture = await createCliFixture({ turn: respond });
  const claudeSettings = {
    hooks: { PreToolUse: [{ hooks: [{ command: "a", timeout: "5" }, { command: "b" }] }], Stop: [{ command: "c" }] },
    permissions: { deny: ["Read(//etc/**)"] },
  };
  writeFiles(fixture.work, { ".claude/settings.json": claudeSettings });
  expect((await fixture.run(["--approve", "-p", "hello"])).stderr).toMatch(/Skipped a PreToolUse hook \(timeout: /);
  writeFiles(fixture.home, {
    ".claude/settings.json": claudeSettings,
    ".codex/config.toml": '[mcp_servers.bad]\ncommand = "a"\nargs = "x"\n[mcp_servers.good]\ncommand = "b"',
  });
  const { stdout } = await fixture.run(["migrate", "--yes"]);
  expect(stdout).toMatch(/PreToolUse hook \(timeout: .*Stop hook \(.*hooks.*mcp: bad: args/s);
  expect(readJson(fixture.home, "settings.json")).toEqual({
    hooks: { PreToolUse: [{ hooks: [{ command: "b" }] }] },
    deny: ["read:/etc/**"],
  });
  expect(readJson(fixture.home, "mcp.json")).toEqual({ mcpServers: { good: { command: "b" } } });
});
