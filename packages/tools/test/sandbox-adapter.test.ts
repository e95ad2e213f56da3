import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { beforeAll, describe, expect, test } from "vitest";
import { compileTarget } from "../src/sandbox/c-compiler.ts";
import { prepareLandstripCommand, spawnLandstrip } from "../src/sandbox/landstrip.ts";
import { createSandboxFixture } from "./sandbox-fixture.ts";

describe.runIf(process.platform === "linux")("on Linux", () => {
  let staticProgram: Buffer;
  beforeAll(async () => {
    const source = readFileSync(new URL("fixtures/file-operations.c", import.meta.url), "utf8");
    staticProgram = await compileTarget({ sources: { "main.c": source }, flags: ["-static"] });
  });

  test.each(["renames", "links", "umask", "descriptors", "fifos"])(
    "a statically linked program gets the same results for %s inside and outside the sandbox",
    async (group) => {
      const { runCommand, runSetup, path } = createSandboxFixture();
      writeFileSync(path("program"), staticProgram, { mode: 0o700 });
      const expectedOutput = runSetup(`cd tmp; ../program ${group}`);
      expect(expectedOutput).toContain(": ok\n");
      expect(await runCommand(`../program ${group}`)).toBe(expectedOutput);
    },
  );

  test("a rename of a link is judged by the link's own path", async () => {
    const { runCommand, runSetup, get } = createSandboxFixture();
    runSetup(
      "ln -s ../project/a.txt outside/link; cd project; git init -q; ln -s ../outside/file link; ln -s .git git",
    );
    for (const command of [
      "mv ../outside/link moved",
      "mv -f link ../outside/link",
      "mv link .mcp.json",
      "mv link .claude",
      "mv link git/hooks/pre-commit",
      "mv git/config moved",
      "mv ~/.ssh/id moved",
    ])
      expect(await runCommand(command), command).toContain("denied writing");
    expect(await runCommand("mv git moved; mv -f a.txt link; ls")).toBe("link\nmoved\n");
    expect(["outside/file", "project/link"].map((path) => get(path))).toEqual(["original\n", "old\n"]);
  });

  test("a protected path is also protected behind a symbolic link", async () => {
    const { runCommand, runSetup, get } = createSandboxFixture();
    runSetup(`cd project; git init -q; git init -q sub; mkdir shared; ln -s shared .claude; ln -s . self
      ln -s sub/.git git; ln -s sub/.git/config config; ln -s sub/.mcp.json dangling`);
    const originalConfig = get("project/config");
    for (const command of [
      "echo > git/hooks/pre-commit",
      "echo > config",
      "echo > dangling",
      "{ echo > /proc/self/fd/0; } < config",
      "mv a.txt git/config",
      "ln git/config hard-link",
      "ln -L config hard-link",
      "ln -s x git/hooks/pre-commit",
      "mkdir git/hooks/directory",
      "rm git/config",
      "rm self/.claude",
      "ln -sfn sub .claude",
    ])
      expect(await runCommand(command), command).toContain("which is protected");
    expect(get("project/config")).toBe(originalConfig);
  });

  test("named pipes and descriptor paths give no further access", async () => {
    const { runCommand, runSetup, get } = createSandboxFixture();
    runSetup("mkfifo outside/pipe home/.ssh/pipe");
    expect(await runCommand("echo > ../outside/pipe")).toContain("denied writing");
    expect(await runCommand("cat ~/.ssh/pipe")).toContain("denied reading");
    for (const path of ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"])
      expect(await runCommand(`{ echo changed > ${path}; } < ../outside/file`)).toContain("Exit code 1");
    expect(get("outside/file")).toBe("original\n");
  });

  test("a public directory is read without the policy, but cannot be written or left that way", async () => {
    const { path, runSetup, get } = createSandboxFixture();
    runSetup("ln -s ../home/.ssh/id outside/relative; ln -s ~/.ssh/id outside/absolute");
    const script = `for name in file ../home/.ssh/id relative absolute; do cat "$0/$name"; done; echo changed > "$0/file"`;
    const child = spawnLandstrip(
      await prepareLandstripCommand(path("pilcrow"), [path("outside")]),
      { filesystem: { allowWrite: [], denyRead: [path("home"), path("outside")] } },
      ["--", "/bin/sh", "-c", script, path("outside")],
      { PATH: process.env.PATH },
      ["pipe", "ignore"],
    );
    expect(await text(child.stdout!)).toBe("original\n");
    expect(get("outside/file")).toBe("original\n");
  });

  test("a system directory that contains a secret is not public", () => {
    const { policy } = createSandboxFixture({ variables: { KUBECONFIG: "/etc/cluster/config" } }).sandbox;
    expect(policy.listPublicDirectories()).toContain("/usr");
    expect(policy.listPublicDirectories()).not.toContain("/etc");
  });

  test("a read times out on a named pipe with no writer, and the next command runs", async () => {
    const { callTool, runCommand } = createSandboxFixture();
    await runCommand("mkfifo fifo");
    expect(await callTool("bash", { command: "cat fifo", timeout: 1 })).toContain("Timed out");
    expect(await runCommand("cat a.txt")).toBe("old\n");
  });

  test("openat2, which would bypass the corrections, is not available", async () => {
    const { runCommand, path } = createSandboxFixture();
    writeFileSync(path("program"), staticProgram, { mode: 0o700 });
    expect(await runCommand("../program openat2")).toContain("Function not implemented");
  });

  test("a killed reader of a named pipe does not remain as its other end", async () => {
    const { runCommand } = createSandboxFixture();
    const probe = "dd of=pipe oflag=nonblock count=0 status=none";
    expect(await runCommand(`mkfifo pipe; timeout 0.2 cat pipe; sleep 0.5; ${probe}`)).toContain("No such device");
  });

  test("the sandbox survives processes that are killed while they open files", async () => {
    const { runCommand } = createSandboxFixture();
    const command = `for i in {1..200}; do while :; do : <a.txt; done 2>/dev/null & sleep 0.002; kill -9 $!; done; echo done`;
    expect(await runCommand(`{ ${command}; wait; } 2>/dev/null`)).toBe("done\n");
  });

  test("no sandbox starts if the adapter cannot be installed", async () => {
    const { sandbox, put } = createSandboxFixture();
    put("pilcrow/lib", "");
    expect(await sandbox.getStatus()).toEqual({ state: "unavailable", reason: expect.stringContaining("pilcrow/lib") });
  });

  test("a deleted adapter is installed again", async () => {
    const { runCommand, path } = createSandboxFixture();
    await runCommand("true");
    rmSync(path("pilcrow/lib"), { recursive: true });
    expect(await runCommand("cat a.txt", "read-only")).toBe("old\n");
  });
});
