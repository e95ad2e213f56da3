import { execFileSync } from "node:child_process";
import { linkSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import type { Tool } from "@pilcrow/core";
import { computeCallMetadata } from "@pilcrow/core";
import { expect, test } from "vitest";
import type { PermissionMode } from "../src/permissions/permission-check.ts";
import { createSandboxFixture } from "./sandbox-fixture.ts";

/** The permission check writes nothing, so this directory need not exist. */
const OUTSIDE_DIRECTORY = "/pilcrow-test-elsewhere";

/** Without a sandbox, `bash:` rules decide on every command. */
function createPermissionFixture(
  mode: PermissionMode,
  { rules = [], answer }: { rules?: string[]; answer?: boolean } = {},
) {
  const fixture = createSandboxFixture({ mode, rules, answer, isEnabled: false });
  const { checkPermission } = fixture;
  const others = [
    { name: "deploy", effect: "execute" },
    { name: "mcp_call", effect: "execute", resolveTarget: ({ tool }: { tool: string }) => ({ name: tool, args: {} }) },
    { name: "notes", effect: "control" },
  ];
  const decide = async (name: string, args: object = {}) => {
    const tool = [...fixture.tools, ...others].find((each) => each.name === name) as Tool;
    return (
      (await checkPermission(
        { id: "call", tool, args, metadata: computeCallMetadata(tool, args) },
        new AbortController().signal,
      )) ?? "allowed"
    );
  };
  return { ...fixture, decide };
}

test("without a sandbox, read-only allows only read and control tools, and never requests approval", async () => {
  const { decide } = createPermissionFixture("read-only", { answer: true, rules: ["bash:ls", "tool:deploy"] });
  expect([await decide("read", { path: "a.txt" }), await decide("notes")]).toEqual(["allowed", "allowed"]);
  for (const name of ["write", "edit", "bash", "deploy"])
    expect(await decide(name, { path: "a.txt", command: "ls" })).toContain("read-only");
});

test("auto allows commands, and writes only in the workspace and the temp directory", async () => {
  const { decide, path } = createPermissionFixture("auto");
  expect([await decide("bash", { command: "a | b" }), await decide("deploy")]).toEqual(["allowed", "allowed"]);
  for (const name of ["new/file", ".gitignore", path("tmp/file")])
    expect(await decide("write", { path: name })).toBe("allowed");
  symlinkSync(OUTSIDE_DIRECTORY, path("project/dangling"));
  symlinkSync("/", path("project/root"));
  for (const name of [
    `${OUTSIDE_DIRECTORY}/file`,
    `${"../".repeat(20)}file`,
    "dangling",
    "dangling/file",
    `root${OUTSIDE_DIRECTORY}`,
  ])
    expect(await decide("write", { path: name })).toContain("outside the workspace");
  const edits = [{ oldText: "a", newText: "b" }];
  await expect(decide("edit", { path: `${OUTSIDE_DIRECTORY}/absent`, edits })).rejects.toThrow("does not exist");
});

test("protected paths always need approval, and no rule is offered", async () => {
  const { decide, asked, path } = createPermissionFixture("auto", { answer: false, rules: ["write:/"] });
  symlinkSync(".git/hooks", path("project/hooks"));
  const names = [
    ".git/config",
    "sub/.GIT/x",
    "hooks/pre-commit",
    ".pilcrow/settings.json",
    ".mcp.json",
    "../pilcrow/x",
  ];
  for (const name of names) expect(await decide("write", { path: name })).toContain("declined");
  expect(asked.map(({ rules }) => rules)).toEqual(names.map(() => []));
});

test("secret files are denied under any path", async () => {
  const { decide, path } = createPermissionFixture("auto", { answer: true });
  symlinkSync(path("pilcrow/auth.json"), path("project/soft"));
  linkSync(path("pilcrow/auth.json"), path("project/hard"));
  for (const tool of ["read", "grep", "edit"])
    for (const name of ["../pilcrow/auth.json", "soft", "hard"])
      expect(await decide(tool, { path: name })).toContain("credentials");
  expect(await decide("grep", { path: ".." })).toContain("credentials");
  expect([await decide("grep"), await decide("ls", { path: "../pilcrow" })]).toEqual(["allowed", "allowed"]);
});

test("ask allows edits in the workspace, and its suggested rules allow the same call", async () => {
  const calls: [string, object][] = [
    ["edit", { path: "a.txt" }],
    ["write", { path: `${OUTSIDE_DIRECTORY}/file` }],
    ["write", { path: "~/pilcrow-test-file" }],
    ["bash", { command: "npm run build -- --fast 2>&1 | tail -n 5" }],
    ["deploy", {}],
    ["mcp_call", { tool: "mcp__a__b" }],
  ];
  const first = createPermissionFixture("ask", { answer: true });
  for (const call of calls) expect(await first.decide(...call)).toBe("allowed");
  const rules = first.asked.flatMap((request) => request.rules);
  expect(rules).toEqual([
    `write:${OUTSIDE_DIRECTORY}`,
    `write:${homedir()}/pilcrow-test-file`,
    "bash:npm run build",
    "bash:tail",
    "tool:deploy",
    "tool:mcp__a__b",
  ]);
  const { decide } = createPermissionFixture("ask", { rules });
  for (const call of calls) expect(await decide(...call)).toBe("allowed");
  expect(await decide("write", { path: `${OUTSIDE_DIRECTORY}-2/file` })).toContain("cannot ask");
  expect(await decide("mcp_call", { tool: "mcp__a__c" })).toContain("cannot ask");
});

test.each(["npm test", "npm  'test' -- \"a; b\" src/*.ts", "npm test && npm test >/dev/null 2>&1 # done"])(
  "bash:npm test covers %j",
  async (command) => {
    expect(await createPermissionFixture("ask", { rules: ["bash:npm test"] }).decide("bash", { command })).toBe(
      "allowed",
    );
  },
);

test.each([
  "npm testing",
  "npm",
  "npm test; other",
  "npm test && other",
  "npm test || other",
  "npm test & other",
  "npm test | other",
  "npm test\nother",
  "npm test # note\nother",
  "npm test $(other)",
  'npm test "`other`"',
  "npm test <(other)",
  "npm test $VARIABLE",
  "npm test $((1 + 1))",
  "npm test > file",
  "npm test >& file",
  "npm test < file",
  "npm test <<END\n$(other)\nEND",
  "> file npm test",
  "NODE_OPTIONS=x npm test",
  "(npm test; other)",
  "npm() { other; }; npm test",
  "npm test 'open",
  "npm test ) other",
])("bash:npm test does not cover %j", async (command) => {
  expect(
    await createPermissionFixture("ask", { rules: ["bash:npm test", "bash:"] }).decide("bash", { command }),
  ).toContain("cannot ask");
});

test.each([
  "rm -rf build",
  "sudo ls",
  "bash -c ls",
  "python3 -c 1",
  "git -C x log",
  "npm exec sh",
  "ls > file",
  "ls | xargs rm",
])("no rule is offered for %j", async (command) => {
  const { decide, asked } = createPermissionFixture("ask", { answer: true });
  await decide("bash", { command });
  expect(asked).toMatchObject([
    { callId: "call", tool: "bash", kind: "command", args: { command }, summary: command, rules: [] },
  ]);
});

test.each([
  [".githooks", ".githooks/pre-commit"],
  [".husky/_", ".husky/pre-commit"],
  ["tools/hooks/", "link/pre-push"],
])("with core.hooksPath %s, a write to %s needs approval", async (hooksPath, hook) => {
  const { decide, path } = createPermissionFixture("auto");
  execFileSync("git", ["init", "--quiet"], { cwd: path("project") });
  symlinkSync("tools/hooks", path("project/link"));
  expect(await decide("write", { path: hook })).toBe("allowed");
  execFileSync("git", ["config", "core.hooksPath", hooksPath], { cwd: path("project") });
  expect(await decide("write", { path: hook })).toContain("git hooks directory");
  expect(await decide("edit", { path: "a.txt" })).toBe("allowed");
});

test("a bash rule holds only for a cwd in the workspace, and the approval shows the cwd", async () => {
  const { decide, asked, path } = createPermissionFixture("ask", { rules: ["bash:npm test"], answer: false });
  symlinkSync("../home", path("project/link"));
  expect(await decide("bash", { command: "npm test", cwd: "packages/web" })).toBe("allowed");
  expect(await decide("bash", { command: "npm test", cwd: "link" })).toContain("declined");
  expect(asked).toMatchObject([{ summary: `cd ${path("home")} && npm test`, rules: [] }]);
});

test("a Unicode variant of a path is checked as the file that it resolves to", async () => {
  const { decide, path } = createPermissionFixture("auto");
  symlinkSync("../pilcrow/auth.json", path("project/it’s"));
  expect(await decide("read", { path: "it's" })).toContain("holds credentials");
});
