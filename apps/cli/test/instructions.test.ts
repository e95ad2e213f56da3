import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type CliFixture, type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { writeFiles } from "./files.ts";
import { createSessionsFixture, runSuccessfully } from "./sessions-fixture.ts";

const callTool = (name: string, args: object): FakeReply => ({ calls: [[name, args]] });
const listRules = (fixture: CliFixture, index = -1) => fixture.requests.at(index)!.text.match(/\w+_RULE/g) ?? [];
const runGit = (fixture: CliFixture, ...args: string[]) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.invalid", ...args], {
    cwd: fixture.work,
    env: fixture.env,
    stdio: "pipe",
  });

test.each([".git/config", ".env", "credentials.json", "../home/other/AGENTS.md"])(
  "an untrusted project includes %s through neither a link nor an import",
  async (target) => {
    const fixture = await createSessionsFixture({ turn: scriptReplies([callTool("ls", { path: "web" })]) });
    runGit(fixture, "init");
    writeFiles(fixture.work, { [target]: "# PRIVATE_RULE\n", "CLAUDE.md": `@${target}`, "web/a.ts": "" });
    symlinkSync(target, fixture.file("AGENTS.md"));
    symlinkSync(`../${target}`, fixture.file("web/AGENTS.md"));
    expect((await fixture.run(["-p", "hi"])).stderr).toContain("was not read as instructions");
    expect(listRules(fixture)).toEqual([]);
    await runSuccessfully(fixture, "--approve", "-p", "hi");
    expect(listRules(fixture)).toEqual(["PRIVATE_RULE"]);
  },
);

test("imports are expanded once each, outside code and within the depth and size limits", async () => {
  const fixture = await createSessionsFixture();
  writeFiles(fixture.work, {
    "CLAUDE.md": "See @docs/1.md, @types/node, `@code.md`, @big.md and @style.txt.\n```\n@code.md\n```",
    "code.md": "CODE_RULE",
    "big.md": "BIG_RULE ".repeat(40_000),
    "style.txt": "TRACKED_RULE",
    ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`docs/${n}.md`, `D${n}_RULE @../CLAUDE.md @${n + 1}.md`])),
  });
  runGit(fixture, "init");
  runGit(fixture, "add", "style.txt");
  const { stderr } = await fixture.run(["-p", "hi"]);
  expect(listRules(fixture)).toEqual(["D1_RULE", "D2_RULE", "D3_RULE", "D4_RULE", "D5_RULE", "TRACKED_RULE"]);
  expect(stderr).toMatch(/more than 5 deep[\s\S]*limit of 256 KB/);
});

test("a subdirectory's instructions are appended once, when a call or an attachment first concerns it", async () => {
  const read = callTool("read", { path: "web/src/a.ts" });
  const fixture = await createSessionsFixture({
    turn: scriptReplies([read, read, callTool("bash", { command: "cd api && ls ../node_modules/x" })]),
  });
  writeFiles(fixture.work, {
    "AGENTS.md": "ROOT_RULE",
    "web/AGENTS.md": "WEB_RULE @../AGENTS.md",
    "web/src/a.ts": "let a;",
    "api/CLAUDE.md": "API_RULE",
    "docs/AGENTS.md": "DOCS_RULE",
    "docs/a.md": "Text.",
    "node_modules/x/AGENTS.md": "DEPENDENCY_RULE",
  });
  await runSuccessfully(fixture, "-p", "hi");
  expect(listRules(fixture, 0)).toEqual(["ROOT_RULE"]);
  expect(fixture.requests[1]!.fresh).toContain("WEB_RULE");
  await runSuccessfully(fixture, "-c", "-p", "@docs/a.md", "@web/src/a.ts", "more");
  expect(listRules(fixture)).toEqual(["ROOT_RULE", "WEB_RULE", "API_RULE", "DOCS_RULE"]);
});

test("a nested worktree excludes the rules of the main checkout", async () => {
  const fixture = await createSessionsFixture();
  writeFiles(fixture.work, { "CLAUDE.md": "MAIN_RULE", "../AGENTS.md": "OUTER_RULE" });
  runGit(fixture, "init");
  runGit(fixture, "add", ".");
  runGit(fixture, "commit", "-m", "base");
  runGit(fixture, "worktree", "add", ".claude/worktrees/topic");
  const worktree = fixture.file(".claude/worktrees/topic");
  writeFiles(worktree, { "CLAUDE.md": "BRANCH_RULE" });
  writeFiles(fixture.work, {
    "t.jsonl": [
      { type: "session", version: 3, cwd: worktree },
      { type: "message", id: "a", message: { role: "user", content: "hi" } },
    ]
      .map((line) => JSON.stringify(line))
      .join("\n"),
  });
  const [{ id }] = JSON.parse(await runSuccessfully(fixture, "sessions", "import", "t.jsonl", "--json"));
  await runSuccessfully(fixture, "--session", id, "--model", "fake/m", "-p", "hi");
  expect(listRules(fixture)).toEqual(["OUTER_RULE", "BRANCH_RULE"]);
});

test("instruction, skill, template and settings files may be UTF-16 with a BOM", async () => {
  const fixture = await createSessionsFixture();
  const encode = (text: string) => Buffer.from(`\ufeff${text}`, "utf16le");
  for (const name of ["skills/a", "prompts"]) mkdirSync(join(fixture.home, name), { recursive: true });
  writeFileSync(fixture.file("AGENTS.md"), encode("PROJECT_RULE\r\n").swap16());
  writeFileSync(join(fixture.home, "skills/a/SKILL.md"), encode("---\r\ndescription: SKILL_RULE\r\n---\r\nText."));
  writeFileSync(join(fixture.home, "prompts/go.md"), encode("TEMPLATE_RULE"));
  writeFileSync(join(fixture.home, "settings.json"), encode('{"contextMode": "compact"}'));
  await runSuccessfully(fixture, "-p", "/go");
  expect(listRules(fixture)).toEqual(["SKILL_RULE", "PROJECT_RULE", "TEMPLATE_RULE"]);
});

test("front matter that is not strict YAML loads", async () => {
  const fixture = await createSessionsFixture();
  const cases = [
    ["description: Use when: ever", "Use when: ever"],
    ["description: [beta] Ships it", "[beta] Ships it"],
    ['description: "Says "hi" twice"', 'Says "hi" twice'],
    ["description: *Bold* start", "*Bold* start"],
    ["description:\n  Triggers: tag", "Triggers: tag"],
    ["description:\u00a0No-break", "No-break"],
    ["description: >\n  Folded\n  text\nargument-hint: [a] [b]", "Folded text"],
    ["description: Old\ndescription: New", "New"],
  ];
  writeFiles(
    fixture.home,
    Object.fromEntries(cases.map(([source], n) => [`skills/s${n}/SKILL.md`, `---\n${source}\n---\nText.`])),
  );
  await runSuccessfully(fixture, "-p", "hi");
  for (const [n, [, expected]] of cases.entries()) expect(fixture.requests[0]!.text).toContain(`- s${n}: ${expected}`);
});
