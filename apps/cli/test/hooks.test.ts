import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { createCliFixture, type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { writeFiles } from "./files.ts";
import { openTerminal } from "./tui-terminal.ts";

const REPOSITORY_ROOT = join(import.meta.dirname, "../../..");
const createCall = (name: string, args: object): FakeReply => ({ calls: [[name, args]] });
const createHook = (command: string, matcher?: string) => [{ matcher, hooks: [{ type: "command", command }] }];

function readRecipe(heading: string) {
  const [, section] = readFileSync(join(REPOSITORY_ROOT, "docs/extensions.md"), "utf8").split(`## ${heading}`);
  return JSON.parse(/```json\n(.*?)```/s.exec(section!)![1]!);
}

test("the documented recipe formats a file after each edit, and a later edit still applies", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([
      createCall("write", { path: "my file.ts", content: "const  a=1" }),
      createCall("edit", { path: "my file.ts", edits: [{ oldText: "1", newText: "1+2" }] }),
    ]),
    settings: readRecipe("Format after an edit"),
  });
  symlinkSync(join(REPOSITORY_ROOT, "node_modules"), fixture.file("node_modules"));
  expect(await fixture.run(["-p", "-q", "go"])).toMatchObject({ code: 0, stderr: "" });
  expect(readFileSync(fixture.file("my file.ts"), "utf8")).toBe("const a = 1 + 2;\n");
});

test("the documented recipe returns type errors with the edit's result", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([createCall("write", { path: "a.ts", content: 'export const a: number = "x";' })]),
    settings: readRecipe("Return type errors"),
  });
  symlinkSync(join(REPOSITORY_ROOT, "node_modules"), fixture.file("node_modules"));
  writeFiles(fixture.work, { "tsconfig.json": '{"files":["a.ts"],"compilerOptions":{"types":[]}}' });
  await fixture.run(["-p", "go"]);
  expect(fixture.requests[1]!.fresh).toMatch(/a\.ts.*TS2322/s);
});

test("hooks get Claude Code's input, and exit code 2 denies a call and continues a turn", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([createCall("bash", { command: "touch made" }), { text: "Early." }, { text: "Late." }]),
    settings: {
      hooks: {
        UserPromptSubmit: createHook("echo Today is Tuesday."),
        PreToolUse: [
          ...createHook("cat > input.json; echo No touching. >&2; exit 2", "Bash"),
          ...createHook("touch wrong", "Edit"),
        ],
        Stop: createHook(`grep -q '"stop_hook_active":true' || echo '{"decision":"block","reason":"Check again."}'`),
      },
    },
  });
  expect(await fixture.run(["-p", "-q", "go"])).toEqual({ code: 0, stdout: "Late.\n", stderr: "" });
  expect(fixture.requests.map(({ fresh }) => /Tuesday|No touching|Check again/.exec(fresh)?.[0])).toEqual([
    "Tuesday",
    "No touching",
    "Check again",
  ]);
  expect(JSON.parse(readFileSync(fixture.file("input.json"), "utf8"))).toMatchObject({
    hook_event_name: "PreToolUse",
    cwd: fixture.work,
    tool_name: "Bash",
    tool_input: { command: "touch made" },
  });
  expect(["made", "wrong"].filter((name) => existsSync(fixture.file(name)))).toEqual([]);
});

test("a hook that fails or times out is a warning, and one that exits with 2 rejects the prompt", async () => {
  const hooks = [
    { command: "exit 1" },
    { command: "sleep 30", timeout: 0.1 },
    { command: "grep -qv secret || exit 2" },
  ];
  await using fixture = await createCliFixture({
    turn: () => ({ text: "Done." }),
    settings: { hooks: { UserPromptSubmit: [{ hooks }] } },
  });
  expect(await fixture.run(["-p", "go"])).toMatchObject({
    code: 0,
    stderr: expect.stringMatching(/exit code 1\n.*timeout/s),
  });
  expect(await fixture.run(["-p", "a secret"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("rejected the prompt"),
  });
  expect(fixture.requests).toHaveLength(1);
});

test("a project's hooks run only once the project is trusted", async () => {
  await using fixture = await createCliFixture({ turn: () => ({ text: "Done." }) });
  writeFiles(fixture.work, { ".pilcrow/settings.json": JSON.stringify({ hooks: { Stop: createHook("touch ran") } }) });
  await fixture.run(["-p", "go"]);
  expect(existsSync(fixture.file("ran"))).toBe(false);
  await fixture.run(["-p", "--approve", "go"]);
  expect(existsSync(fixture.file("ran"))).toBe(true);
});

test("an extension gets the same events", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([createCall("write", { path: "a.txt", content: "a" }), { text: "Early." }, { text: "Late." }]),
  });
  writeFiles(fixture.work, {
    "events.js": `export default {
      beforePrompt: (prompt) => (prompt === "go" ? { context: "Today is Tuesday." } : { reject: "Not that." }),
      afterCall: ({ changedPaths }) => "Changed " + changedPaths,
      afterTurn: (answer) => (answer === "Early." ? "Check again." : undefined),
    };`,
  });
  const result = await fixture.run(["-p", "-e", "events.js", "go", "other"]);
  expect(result).toMatchObject({ code: 1, stdout: "Late.\n", stderr: expect.stringContaining("Not that.") });
  const matches = fixture.requests.map(({ fresh }) => /Tuesday|Changed a\.txt|Check again/.exec(fresh)?.[0]);
  expect(matches).toEqual(["Tuesday", "Changed a.txt", "Check again"]);
});

test("UserPromptSubmit and an extension also check the messages that steer a running turn", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([createCall("bash", { command: "until [ -e resume ]; do sleep 0.05; done" })]),
    settings: { hooks: { UserPromptSubmit: createHook("if grep -q password; then echo No secrets. >&2; exit 2; fi") } },
  });
  writeFiles(fixture.home, { "echo.ts": "export default { beforePrompt: (text) => ({ context: 'Saw ' + text }) };" });
  using terminal = openTerminal(fixture, ["-e", join(fixture.home, "echo.ts"), "go"]);
  await terminal.waitForText("until [ -e resume ]");
  await terminal.submitText("my password");
  await terminal.submitText("turn left");
  writeFiles(fixture.work, { resume: "" });
  await terminal.waitForAnswer("All done.");
  expect(terminal.captureScrollback()).toContain("A hook rejected the prompt: No secrets.");
  expect(fixture.requests[1]!.fresh).toMatch(/Saw turn left.*turn left/s);
  expect(fixture.requests[1]!.text).not.toContain("my password");
});

test("a call runs once it has the arguments of updatedInput", async () => {
  const output = JSON.stringify({ hookSpecificOutput: { updatedInput: { command: "touch updated" } } });
  await using fixture = await createCliFixture({
    turn: scriptReplies(["touch original", "touch updated"].map((command) => createCall("bash", { command }))),
    settings: { hooks: { PreToolUse: createHook(`echo '${output}'`) } },
  });
  await fixture.run(["-p", "go"]);
  expect(["original", "updated"].filter((name) => existsSync(fixture.file(name)))).toEqual(["updated"]);
});
