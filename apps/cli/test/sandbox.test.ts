import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  CLI_PATH,
  type CliFixture,
  createCliFixture,
  type FakeReply,
  scriptReplies,
  startHttpServer,
} from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { waitUntil } from "./polling.ts";
import { openTerminal } from "./tui-terminal.ts";

const callBash = (command: string, args = {}): FakeReply => ({ calls: [["bash", { command, ...args }]] });
const callProcess = (args: object): FakeReply => ({ calls: [["process", args]] });
const waitForFile = (name: string): string => `until [ -e ${name} ]; do sleep 0.05; done`;
const fetchText = (url: string): string => `curl -sS ${url}`;

function isRunning(pid: string): boolean {
  return /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid.trim()], { encoding: "utf8" }).stdout.trim());
}

/** Returns the path of a copy of the CLI that was installed without optional dependencies. */
function installWithoutSandbox(fixture: CliFixture): string {
  const [source, target] = [join(CLI_PATH, "../.."), join(dirname(fixture.work), "install")];
  for (const name of ["bin", "dist", "package.json"])
    cpSync(join(source, name), join(target, name), { recursive: true });
  mkdirSync(join(target, "node_modules"));
  symlinkSync(join(source, "node_modules/better-sqlite3"), join(target, "node_modules/better-sqlite3"));
  return join(target, "bin/pilcrow.js");
}

test("a headless command is confined, and --add-dir, --allow and --no-sandbox each lift the denial", async () => {
  await using fixture = await createCliFixture({
    turn: ({ fresh }) =>
      fresh.includes("Write it.") ? callBash("touch ../outside/file && echo written") : { text: fresh },
  });
  mkdirSync(fixture.file("../outside"));
  expect((await fixture.run(["-p", "Write it."])).stdout).toMatch(/denied writing.*--add-dir/s);
  expect(fixture.requests[0]!.text).toContain("Permission mode: auto. Commands run in a sandbox");
  for (const flags of [["--add-dir", "../outside"], ["--allow", "write:../outside"], ["--no-sandbox"]])
    expect((await fixture.run(["-p", "Write it.", ...flags])).stdout).toContain("written");
  for (const flags of [
    ["--add-dir", "missing"],
    ["--allow", "example.com"],
  ])
    expect((await fixture.run(["-p", "Write it.", ...flags])).code).toBe(2);
});

test("a command cannot change the compiled code that Pilcrow caches", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([callBash("mkdir -p $PILCROW_HOME/cache/code && touch $PILCROW_HOME/cache/code/file")]),
  });
  await fixture.run(["-p", "Write it."]);
  expect(fixture.requests[1]!.fresh).toContain("Permission denied");
  expect(existsSync(join(fixture.home, "cache/code/file"))).toBe(false);
});

test("read-only offers no write tools, and the model is told of a change of mode", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([{ text: "One." }, callBash("echo seen; touch file")]),
  });
  await fixture.run(["-p", "First.", "/permissions read-only", "Second."]);
  const [first, second, third] = fixture.requests;
  expect(first!.tools.filter((name) => !second!.tools.includes(name))).toEqual(["write", "edit"]);
  expect(second!.fresh).toContain("Permission mode: read-only");
  expect(third!.fresh).toMatch(/seen.*denied writing/s);
});

test("a host needs a net rule or one approval, and loopback needs neither", async () => {
  // The user's own proxy stands in for every remote host.
  const urls: string[] = [];
  await using server = await startHttpServer((request, response) => {
    urls.push(request.url!);
    response.end("served");
  });
  const env = { http_proxy: server.url, no_proxy: "127.0.0.1" };
  const remoteCall = callBash(fetchText("http://remote.test/a"));
  const done = { text: "Done." };
  await using fixture = await createCliFixture({
    turn: scriptReplies([callBash(fetchText(server.url)), remoteCall, done, remoteCall, done, remoteCall, remoteCall]),
  });
  await fixture.run(["-p", "Fetch."], { env });
  expect(fixture.requests[1]!.fresh).toContain("served");
  expect(fixture.requests[2]!.fresh).toContain("--allow net:remote.test");
  expect(urls).toEqual(["/"]);
  await fixture.run(["-p", "Fetch.", "--allow", "net:remote.test"], { env });
  expect(fixture.requests[4]!.fresh).toContain("served");

  using terminal = openTerminal(fixture, ["Fetch."], { env });
  await terminal.waitForText(/connect to remote.test\s+❯ 1/);
  terminal.pressKeys("Enter");
  await terminal.waitForAnswer("All done.");
  expect(urls).toHaveLength(4);
});

test("without a sandbox, a headless run exits with 2, the terminal asks for each command, and doctor says so", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([{ text: "Ran." }, callBash("touch file")]) });
  const cliPath = installWithoutSandbox(fixture);
  const options = { cwd: fixture.work, env: fixture.env, encoding: "utf8" } as const;
  const { status, stderr } = spawnSync(process.execPath, [cliPath, "-p", "Go."], options);
  expect([status, stderr]).toEqual([2, expect.stringContaining("--no-sandbox")]);
  expect(spawnSync(process.execPath, [cliPath, "doctor"], options).stdout).toContain("sandbox: Nothing is enforced");
  expect((await fixture.run(["doctor"])).stdout).toMatch(/sandbox: Commands are confined.*Network: loopback/);
  using terminal = openTerminal(fixture, [], { shell: `"$1" ${cliPath} --no-sandbox -p Go. && "$1" ${cliPath} Go.` });
  await terminal.waitForText(/Ran\..*touch file\s+❯ 1.*no sandbox can start/s);
});

test("the user's own command is not confined", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  using terminal = openTerminal(fixture, ["--permissions", "read-only"]);
  await terminal.waitForIdle();
  terminal.typeText("!touch ../outside");
  await terminal.waitForText("touch ../outside");
  terminal.pressKeys("Enter");
  await waitUntil(() => existsSync(fixture.file("../outside")));
});

test("a background server is reachable, and its exit reaches the model with its output stored", async () => {
  const script = `http.createServer((_, response) => response.end("page", () => process.exit(4)))
    .listen(0, function () { console.log("port " + this.address().port) })`;
  let page = "";
  await using fixture = await createCliFixture({
    turn: scriptReplies([
      callBash(`node -e '${script}'; seq -f line-%g 100; exit 4`, { background: true }),
      callProcess({ action: "wait", id: 1, pattern: "port \\d+" }),
      async ({ fresh }) => {
        page = await (await fetch(`http://127.0.0.1:${/port (\d+)/.exec(fresh)![1]}`)).text();
        return callBash("sleep 600", { background: true });
      },
      ...Array.from({ length: 200 }, (_, index) => ({ text }: { text: string }): FakeReply => {
        if (!text.includes("exited with code 4")) return callBash(`sleep 0.1; echo ${index}`);
        return text.includes("line-17")
          ? { text: "Found." }
          : { calls: [["history", { action: "search", query: "line-17" }]] };
      }),
    ]),
  });
  expect((await fixture.run(["-p", "Serve."])).stdout).toBe("Found.\n");
  expect(page).toBe("page");
  expect(fixture.requests.at(-1)!.text).toMatch(/exited with code 4. Its last lines:\]\nline-81\n.*line-100/s);
  await fixture.run(["-c", "-p", "Continue."]);
  expect(fixture.requests.at(-1)!.text).toContain("Process 2 (sleep 600) was stopped");
});

test("kill -9 ends background processes and daemons, and the resumed session has their output", async () => {
  const command = "setsid sleep 600 & echo $! $$ > pids; echo server output; wait";
  await using fixture = await createCliFixture({
    turn: scriptReplies([
      callBash(process.platform === "linux" ? command : command.slice(7), { background: true }),
      { stall: true },
    ]),
  });
  const { child, done } = fixture.start(["-p", "Serve."], { stdin: "" });
  const { DatabaseSync } = await import("node:sqlite");
  await waitUntil(() => fixture.requests.length === 2);
  await waitUntil(() => {
    using database = new DatabaseSync(join(fixture.home, "sessions.db"), { readOnly: true });
    return database.prepare("SELECT 1 FROM spool").get();
  });
  const pids = readFileSync(fixture.file("pids"), "utf8").split(" ");
  expect(pids.map(isRunning)).toEqual([true, true]);
  child.kill("SIGKILL");
  await done;
  await waitUntil(() => !pids.some(isRunning));
  await fixture.run(["-c", "-p", "Continue."]);
  expect(fixture.requests.at(-1)!.text).toContain("ended when Pilcrow stopped.]\nserver output");
});

test("ctrl+b moves a command to the background, where the footer and /ps show it", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([callBash(`echo early; ${waitForFile("go")}`)]) });
  using terminal = openTerminal(fixture, ["Run it."]);
  await terminal.waitForText(/│ early.*ctrl\+b to background/s);
  terminal.pressKeys("C-b");
  await terminal.waitForAnswer("All done.");
  expect(fixture.requests[1]!.fresh).toMatch(/early\n\[The user moved this command to the background, as process 1/);
  await terminal.waitForText("1 in background: echo early");
  await terminal.submitText("/ps");
  await terminal.waitForText(/1 {2}running for \d+ s {2}echo early/);
  writeFileSync(fixture.file("go"), "");
  await terminal.waitUntil(() => !terminal.captureScreen().includes("in background:"));
});
