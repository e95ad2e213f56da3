import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createSession } from "@pilcrow/sdk";
import { type CliFixture, createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";

function writeProjectFiles(fixture: CliFixture, files: Record<string, string | object>) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(fixture.file(name)), { recursive: true });
    writeFileSync(fixture.file(name), typeof content === "string" ? content : JSON.stringify(content));
  }
}

const createCommand = (command: string): [string, object] => ["bash", { command }];

test("an untrusted project's deny rules refuse calls, although its other settings file is invalid", async () => {
  const fetchArgs = { url: "" };
  const cases: [call: [string, object], rule?: string][] = [
    [["read", { path: ".env" }], "read:./.env"],
    [["read", { path: "link" }], "read:./.env"],
    [["edit", { path: ".env", edits: [{ oldText: "KEY", newText: "NAME" }] }], "read:./.env"],
    [["write", { path: "vendor/a/b.txt", content: "" }], "write:./vendor/**"],
    [createCommand("cd build && cat ../.env"), "read:./.env"],
    [createCommand("echo x > vendor/c"), "write:./vendor/**"],
    [createCommand("true && A=1 timeout 5 /bin/date -u"), "bash:date"],
    [createCommand("bash -c 'echo $(date)'"), "bash:date"],
    [createCommand("echo one --force"), "bash-exact:echo * --force"],
    [["subagent", { prompt: "Look." }], "tool:subagent"],
    [["fetch", fetchArgs], "net:127.0.0.*"],
    [createCommand("echo date build .env --forced")],
    [["grep", { pattern: "KEY" }]],
  ];
  await using fixture = await createCliFixture({ turn: scriptReplies(cases.map(([call]) => ({ calls: [call] }))) });
  fetchArgs.url = fixture.provider.url;
  const deny = [
    ...["Read(./.env)", "Read(./build)", "Edit(/vendor/**)", "Bash(date:*)", "Bash(echo * --force)"],
    ...["Task", "WebSearch", "WebFetch(domain:127.0.0.*)", "Agent(Explore)"],
  ];
  writeProjectFiles(fixture, {
    ".claude/settings.json": { permissions: { deny } },
    ".claude/settings.local.json": "{",
    ".env": "KEY=private",
    "build/out": "",
    "a.txt": "KEY=public",
  });
  symlinkSync(".env", fixture.file("link"));
  const { stdout } = await fixture.run(["--mode", "json", "Go."]);
  const events = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const results = events.filter(({ type }) => type === "tool_result");
  expect(results.map(({ text }) => /deny rule "(.*?)"/.exec(text)?.[1])).toEqual(cases.map(([, rule]) => rule));
  expect(results.at(-1).text).toBe("a.txt:1:KEY=public");
  expect(stdout).toContain("cannot enforce Agent(Explore)");
});

test("an ask rule asks once in every mode, and an exact allow rule covers no longer command", async () => {
  const calls = ["touch a", "touch a b", "mkdir asked"].map(createCommand);
  await using fixture = await createCliFixture({ turn: scriptReplies([{ calls }, { text: "Done." }, { calls }]) });
  writeProjectFiles(fixture, {
    ".claude/settings.json": { permissions: { allow: ["Bash(touch a)"], ask: ["Bash(mkdir *)"] } },
  });
  async function listApprovalRequests(permissions: "ask" | "auto") {
    const summaries: string[] = [];
    const session = await createSession({
      ...{ env: fixture.env, cwd: fixture.work, approve: true, sandbox: false, permissions },
      async ask({ summary }) {
        summaries.push(summary);
        return "deny";
      },
    });
    await session.prompt("Go.").finally(() => session.close());
    return summaries;
  }
  expect(await listApprovalRequests("ask")).toEqual(["touch a b", "mkdir asked"]);
  expect(await listApprovalRequests("auto")).toEqual(["mkdir asked"]);
  expect(existsSync(fixture.file("asked"))).toBe(false);
});

test("a rule file is in the system prompt, or is appended once when a call matches its paths", async () => {
  const read = (path: string) => ({ calls: [["read", { path }]] as [string, object][] });
  await using fixture = await createCliFixture({ turn: scriptReplies([read("src/api/a.tsx"), read("src/api/b.ts")]) });
  writeProjectFiles(fixture, {
    ".claude/rules/always.md": "Always rule",
    ".claude/rules/web/list.md": '---\r\npaths:\r\n  - "src/**/*.{ts,tsx}"\r\n---\r\nList rule',
    ".claude/rules/unquoted.md": "---\npaths:\n  - **/*.tsx\n---\nUnquoted rule",
    ".claude/rules/commas.md": "---\npaths: docs/**, *.ts\n---\nComma rule",
    ".claude/rules/other.md": "---\npaths: [docs]\n---\nOther rule",
  });
  writeFileSync(join(fixture.home, "private.md"), "Private rule");
  symlinkSync(join(fixture.home, "private.md"), fixture.file(".claude/rules/link.md"));
  const { stderr } = await fixture.run(["-p", "Go."]);
  expect(fixture.requests.map(({ text }) => text.match(/[A-Z]\w+ rule$/gm)?.join())).toEqual([
    "Always rule",
    "Always rule,Unquoted rule,List rule",
    "Always rule,Unquoted rule,List rule,Comma rule",
  ]);
  expect(stderr).toContain("link.md was not read as instructions");
});
