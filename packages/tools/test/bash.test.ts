import { once } from "node:events";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { MAX_STORED_BYTES } from "@pilcrow/core";
import { expect, test } from "vitest";
import { createTempDirectory, createWorkspace, expectPoll, isRunning, startProgram } from "./workspace.ts";

function createShellFixture(...options: Parameters<typeof createWorkspace>) {
  const fixture = createWorkspace(...options);
  return { ...fixture, run: async (command: string) => (await fixture.call("bash", { command })).text };
}

test("stdout and stderr are returned in order, and a failure ends with its exit code", async () => {
  const { call } = createShellFixture();
  expect(await call("bash", { command: "echo a; echo b >&2; echo c >/dev/stderr; printf d; exit 3" })).toEqual({
    text: "a\nb\nc\nd\n[Exit code 3]",
    isError: true,
    details: { exitCode: 3 },
  });
});

test("each command gets a fresh shell with the given environment", async () => {
  const { run, cwd } = createShellFixture({}, { env: { PATH: process.env.PATH, GIVEN: "it's" } });
  await run("cd /; export LEFT=1; umask 077; f() { :; }; set -e");
  expect(await run('echo "$PWD $GIVEN [$LEFT$HOME$_groups]"; type -t f; trap -p')).toBe(`${cwd} it's []\n`);
});

test("a command of any content and length is passed unchanged", async () => {
  const { run, get } = createShellFixture();
  const body = "'\"\\ $x `y` !z 汉\t\r\n";
  for (const text of [body, body.repeat(20_000)]) {
    await run(`cat > out <<'END'\n${text}END`);
    expect(get("out")).toBe(text);
  }
  expect(await run("echo 'open")).toContain("[Exit code 2]");
  expect(await run("")).toBe("[No output.]");
  expect(await run("echo a\0b")).toContain("NUL");
});

test("the shell and a prefix can be chosen", async () => {
  expect(await createShellFixture({}, { shellPath: "/bin/sh", shellCommandPrefix: "A=1" }).run("echo $0 $A")).toBe(
    "/bin/sh 1\n",
  );
  expect(await createShellFixture({}, { shellPath: "/no/shell" }).run("true")).toContain("/no/shell");
});

test("a plain command has the same words, builtins, functions and errors as in a shell", async () => {
  const { run, cwd } = createShellFixture({ "a b.txt": "1\n", "c.txt": "2\n" });
  expect(await run(`cat 'a b.txt' "c.txt" *.txt`)).toBe("1\n2\n1\n2\n");
  expect(await run("printenv PWD OLDPWD")).toBe(`${cwd}\n[Exit code 1]`);
  expect(await run("type -t cd")).toBe("builtin\n");
  expect(await run("time true")).toContain("real");
  expect(await run("no-such-program x")).toMatch(/command not found\n\[Exit code 127\]/);
  const env = { PATH: process.env.PATH, "BASH_FUNC_cat%%": "() { echo function; }" };
  expect(await createShellFixture({}, { env }).run("cat x")).toBe("function\n");
});

test("a command's stdin is empty", async () => {
  expect(await createShellFixture().run("cat; read x; echo done")).toBe("done\n");
});

test("a background child neither blocks the call nor writes into the next, and is killed when the tools close", async () => {
  const { run, close, get } = createShellFixture();
  const started = await run(
    "(until [ -e go ]; do sleep 0.01; done; echo late; touch said; sleep 600) & echo $! | tee pid",
  );
  expect(started).toMatch(/^\d+\n$/);
  expect(await run("touch go; until [ -e said ]; do sleep 0.01; done; echo next")).toBe("next\n");
  expect(isRunning(get("pid"))).toBe(true);
  close();
  await expectPoll(() => isRunning(get("pid"))).toBe(false);
});

test("a timeout kills the process group, including processes that ignore SIGTERM, and keeps the output", async () => {
  const { call, get } = createShellFixture();
  const command = "trap '' TERM; sleep 600 & echo $! > pid; echo so far; wait";
  const { text, isError } = await call("bash", { command, timeout: 1 });
  expect([text, isError]).toEqual([expect.stringMatching(/^so far\n\[Timed out after 1 second\./), true]);
  await expectPoll(() => isRunning(get("pid"))).toBe(false);
});

test("output is streamed, and an interruption kills the group", async () => {
  const { call, run } = createShellFixture();
  const stop = new AbortController();
  const context = { signal: stop.signal, onOutput: () => stop.abort() };
  const { text } = await call("bash", { command: "sleep 600 & echo $!; wait" }, context);
  expect(text).toMatch(/^\d+\n\[Interrupted\.\]$/);
  await expectPoll(() => isRunning(Number.parseInt(text, 10))).toBe(false);
  expect(await run("echo again")).toBe("again\n");
});

test("closing the tools ends a running command", async () => {
  const { call, close } = createShellFixture();
  const { text, isError } = await call("bash", { command: "echo $$; sleep 600" }, { onOutput: close });
  expect(isError).toBe(true);
  await expectPoll(() => isRunning(Number.parseInt(text, 10))).toBe(false);
});

test.each(["kill 0", "kill -INT $$", "sleep 0.2; kill -9 $PPID; sleep 600"])(
  "the tool survives %s",
  async (command) => {
    const { call, run } = createShellFixture();
    expect((await call("bash", { command })).isError).toBe(true);
    expect(await run("echo alive")).toBe("alive\n");
  },
);

test("two commands can run at once", async () => {
  const { run } = createShellFixture();
  const both = [run("until [ -e go ]; do sleep 0.01; done; echo a"), run("touch go; echo b")];
  expect(await Promise.all(both)).toEqual(["a\n", "b\n"]);
});

const PROGRAM = `
  process.env.TMPDIR = process.cwd() + "/tmp";
  const { createTools } = await import(SRC + "/index.ts");
  const bash = createTools({ cwd: process.cwd(), env: process.env }).tools.find(({ name }) => name === "bash");
  const run = (command) => bash.run({ command }, { signal: new AbortController().signal, log: {}, onOutput() {} });
  await run("sleep 600 & echo $! > background");`;

test("commands are terminated when Pilcrow is killed, and leave no files", async () => {
  const { cwd, get, path } = createTempDirectory({ "tmp/keep": "" });
  const program = startProgram(
    `${PROGRAM} await run("trap '' TERM; sleep 600 & echo $! > p; mv p running; wait");`,
    cwd,
  );
  await expectPoll(() => existsSync(path("running"))).toBe(true);
  expect([get("background"), get("running")].map(isRunning)).toEqual([true, true]);
  program.kill("SIGKILL");
  await expectPoll(() => [get("background"), get("running")].some(isRunning)).toBe(false);
  await expectPoll(() => readdirSync(path("tmp"))).toEqual(["keep"]);
});

test("unclosed tools do not keep the process alive, and work after the temp directory is emptied", async () => {
  const { cwd, get } = createTempDirectory({ "tmp/keep": "" });
  const program = startProgram(`${PROGRAM} await run("rm -rf tmp/*"); await run("echo yes > after");`, cwd);
  expect(await once(program, "exit")).toEqual([0, null]);
  expect(get("after")).toBe("yes\n");
  await expectPoll(() => isRunning(get("background"))).toBe(false);
});

test("long output is returned in full up to the limit, and never truncated inside a character", async () => {
  const text = `x${"😀".repeat(5_000_000)}y`;
  const { run } = createShellFixture({ text });
  expect((await run("cat text")) === text).toBe(true);
  const truncated = await run("cat text text");
  expect([truncated.includes("dropped here"), truncated.includes("\ufffd")]).toEqual([true, false]);
});

test("output past V8's string limit keeps its head and tail", async () => {
  const text = await createShellFixture().run("echo first; yes 0123456789 | head -c 600000000; echo last");
  const [gap, dropped] = /\n\[… (\d+) bytes of output were dropped here\]\n/.exec(text)!;
  expect([text.slice(0, 6), text.slice(-5)]).toEqual(["first\n", "last\n"]);
  expect(text.length - gap.length).toBeLessThanOrEqual(MAX_STORED_BYTES);
  expect(text.length - gap.length + Number(dropped)).toBe(600_000_011);
});

test("a deleted working directory is reported", async () => {
  const { run, cwd } = createShellFixture();
  rmSync(cwd, { recursive: true });
  expect(await run("true")).toContain(`${cwd} no longer exists`);
});
