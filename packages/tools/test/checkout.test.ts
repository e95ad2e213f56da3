import { existsSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createSandboxFixture } from "./sandbox-fixture.ts";

const PROTECTED_FILES = [
  ".claude/settings.json",
  ".pi/settings.json",
  ".pilcrow/extensions/a.ts",
  ".mcp.json",
  ".githooks/a",
];

/** Creates a repository whose branches `old` and `main` differ in every kind of protected file. */
function createRepositoryFixture(options?: Parameters<typeof createSandboxFixture>[0]) {
  const fixture = createSandboxFixture(options);
  for (const name of [...PROTECTED_FILES, "top.txt"]) fixture.put(`project/${name}`, "one\n");
  fixture.runSetup(`cd project; git init -qb main; git config core.hooksPath .githooks; git add .; git commit -qm one
    git branch old; for name in ${PROTECTED_FILES.join(" ")} top.txt; do echo two > $name; done
    mkdir .claude/commands; echo two > .claude/commands/a.md; ln -s ../top.txt .claude/link; chmod +x .githooks/a
    git add .; git commit -qm two; git tag v2; git clone -q . ../outside/origin; git remote add origin ../outside/origin`);
  const readProtectedFiles = () => [...new Set(PROTECTED_FILES.map((name) => fixture.get(`project/${name}`)))];
  return { ...fixture, readProtectedFiles };
}

const COMMIT_UPSTREAM = "cd outside/origin; echo three > .claude/settings.json; git commit -qam three";
const PULL = "git pull -q --ff-only origin main";

describe.runIf(process.platform === "linux")("a confined git", () => {
  test.each([
    "git checkout -q old",
    "git switch -q old",
    "git reset -q --hard old",
    "git revert --no-edit HEAD >/dev/null",
    "git commit -q --allow-empty -m three && git rebase -q --onto old HEAD~1",
  ])("updates tracked protected files in %s", async (command) => {
    const { runCommand, readProtectedFiles, path, asked } = createRepositoryFixture({ answer: false });
    expect(await runCommand(`${command} && git status --porcelain`)).toBe("[No output.]");
    expect(readProtectedFiles()).toEqual(["one\n"]);
    expect(existsSync(path("project/.claude/commands"))).toBe(false);
    expect(await runCommand("git checkout -q v2")).toBe("[No output.]");
    expect(readProtectedFiles()).toEqual(["two\n"]);
    expect(await runCommand("git diff-files")).toBe("[No output.]");
    expect(asked).toEqual([]);
  });

  test("checks out a branch that exists only in a remote", async () => {
    const { runCommand, runSetup, readProtectedFiles } = createRepositoryFixture();
    runSetup("git -C outside/origin branch feature origin/old; git -C project fetch -q origin");
    expect(await runCommand("git checkout -q feature && git status -sb")).toBe("## feature\n");
    expect(readProtectedFiles()).toEqual(["one\n"]);
  });

  test("stashes and restores the user's uncommitted protected files", async () => {
    const { runCommand, put, get, path } = createRepositoryFixture();
    put("project/.claude/settings.json", "edited\n");
    put("project/.claude/settings.local.json", "untracked\n");
    expect(await runCommand("git stash -qu")).toBe("[No output.]");
    expect(get("project/.claude/settings.json")).toBe("two\n");
    expect(existsSync(path("project/.claude/settings.local.json"))).toBe(false);
    expect(await runCommand("git stash pop -q")).toBe("[No output.]");
    expect(get("project/.claude/settings.json") + get("project/.claude/settings.local.json")).toBe(
      "edited\nuntracked\n",
    );
  });

  test("updates the whole working tree from a subdirectory, which other programs cannot", async () => {
    const { runCommand, readProtectedFiles, get } = createRepositoryFixture({ layout: { cwd: "project/sub" } });
    expect(await runCommand("git checkout -q old && git status --porcelain")).toBe("[No output.]");
    expect([get("project/top.txt"), ...readProtectedFiles()]).toEqual(["one\n", "one\n"]);
    expect(await runCommand("touch ../new")).toContain("denied writing");
  });

  test("asks once, with the diff, for a version that it has pulled", async () => {
    const { runCommand, runSetup, get, asked } = createRepositoryFixture({ answer: true });
    runSetup(COMMIT_UPSTREAM);
    expect(await runCommand(PULL)).toBe("[No output.]");
    expect(await runCommand("git checkout -q old && git checkout -q main")).toBe("[No output.]");
    expect(get("project/.claude/settings.json")).toBe("three\n");
    expect(asked).toMatchObject([{ summary: expect.stringContaining("-two\n+three") }]);
  });

  test("restores a version that is not approved, and keeps it out of the run's commits", async () => {
    const { runCommand, runSetup, get, close } = createRepositoryFixture();
    runSetup(COMMIT_UPSTREAM);
    expect(await runCommand(PULL)).toMatch(/settings\.json is protected.*git restore.*--allow/s);
    expect(get("project/.claude/settings.json")).toBe("two\n");
    expect(await runCommand("echo >> a.txt; git commit -qam four; git show --format= --name-only")).toBe("a.txt\n");
    close();
    await expect.poll(() => runSetup("git -C project status --porcelain")).toBe(" M .claude/settings.json\n");
  });

  test("does not trust a version that a command has committed, in this run or the next", async () => {
    const previousRun = createRepositoryFixture();
    const { runCommand, path } = previousRun;
    const commit = `git update-index --add --cacheinfo 100755,$(echo new | git hash-object -w --stdin),.githooks/b
      git commit -qm new`;
    expect(await runCommand(`${commit}; git reset -q --hard`)).toContain("is not approved");
    const nextRun = createSandboxFixture({ previousRun });
    expect(
      await nextRun.runCommand("git update-index --no-assume-unchanged .githooks/b; git reset -q --hard"),
    ).toContain("is not approved");
    expect(existsSync(path("project/.githooks/b"))).toBe(false);
  });

  test("is the only program that replaces protected files, and only in the foreground", async () => {
    const { runCommand, callTool, readProtectedFiles } = createRepositoryFixture();
    for (const command of ["rm .mcp.json", "touch .claude/new", "git diff --output=.claude/settings.json"])
      expect(await runCommand(command), command).toContain("which is protected");
    await callTool("bash", { command: "git restore -s old .mcp.json", background: true });
    expect(await callTool("process", { action: "wait", id: 1 })).toContain("stale content");
    expect(readProtectedFiles()).toEqual(["two\n"]);
  });
});
