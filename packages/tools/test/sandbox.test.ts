import { existsSync, statSync } from "node:fs";
import { release } from "node:os";
import { expect, test } from "vitest";
import { createNetworkCheck } from "../src/permissions/network-check.ts";
import { createSandboxFixture } from "./sandbox-fixture.ts";
import { expectPoll, isRunning } from "./workspace.ts";

const INIT_REPOSITORY = "cd project; git init -q; echo 'build/\n.env' > .gitignore; git add .; git commit -qm first";
const IS_LINUX = process.platform === "linux";

test("a command writes the workspace, the temp directory, caches and an added directory, and nothing else", async () => {
  const { runCommand, put, get } = createSandboxFixture({ layout: { addedDirectory: "added" } });
  put("added/.keep", "");
  const allowed = "mkdir -p ~/.npm ~/.cargo/registry; touch . new $TMPDIR/x ~/.npm/x ~/.cargo/registry/x ../added/x";
  expect(await runCommand(allowed)).toBe("[No output.]");
  const output = await runCommand("echo x > ../outside/file; touch ~/.bashrc ~/.cargo/config.toml; mv new ../outside");
  expect(output).toMatch(
    /denied writing \S+outside\/file.*\.bashrc.*config\.toml.*--add-dir \S+outside .*--no-sandbox/s,
  );
  expect(get("outside/file")).toBe("original\n");
});

test.each([
  ["beside", {}],
  ["within", { temp: "." }],
  ["equal to the user's and within", { temp: ".", pilcrowHome: "home" }],
])("with a home directory %s the temp directory, secrets are unreadable and skills readable", async (_, layout) => {
  const { runCommand, callTool, put, path } = createSandboxFixture({ layout });
  const home = "pilcrowHome" in layout ? "home" : "pilcrow";
  expect(await runCommand(`sh ../${home}/skills/a/run.sh; ls / ~ >/dev/null`)).toBe("skill-output\n");
  put(`${home}/checkpoints/a`, "checkpoint-content");
  const secrets = ["home/.ssh/id", `${home}/sessions.db`, `${home}/checkpoints/a`];
  for (const secret of secrets) {
    expect(await runCommand(`cat ../${secret}`)).toContain(`denied reading ${path(secret)}`);
    expect(await runCommand(`echo > ../${secret}`)).toContain("denied writing");
    expect(await callTool("read", { path: path(secret) })).toContain("holds credentials");
  }
  for (const command of [`mv ../${home} ../moved`, `touch ../${home}/settings.json`, `touch ../${home}/skills/a/x`])
    expect(await runCommand(command)).toContain("denied writing");
  expect(await runCommand("mkdir -p ~/.npm/a && mv ~/.npm/a ~/.npm/b && rmdir ~/.npm/b")).toBe("[No output.]");
});

test("a project in the temp directory cannot move its protected paths by renaming itself", async () => {
  const { runCommand } = createSandboxFixture({ layout: { temp: "." } });
  expect(await runCommand("mv ../project ../moved")).toContain("denied writing");
});

test.runIf(IS_LINUX)("a command cannot read the environment of Pilcrow's process", async () => {
  const { runCommand } = createSandboxFixture();
  expect(await runCommand(`wc -c /proc/${process.pid}/environ`)).toContain("denied reading");
  expect(await runCommand("head -1 /proc/self/status")).toBe("Name:\thead\n");
});

test.each(["project", "tree", "project/sub", "a [b]*"])(
  "git commit works in %s, with hooks and config protected",
  async (cwd) => {
    const { runCommand, runSetup } = createSandboxFixture({ layout: { cwd } });
    if (cwd.startsWith("project")) runSetup(INIT_REPOSITORY);
    else runSetup(`rm -r '${cwd}'; mkdir project; (${INIT_REPOSITORY}; git worktree add -qb other '../${cwd}')`);
    expect(
      await runCommand("echo > b && git add b && git commit -qm second && git branch config && git log --format=%s"),
    ).toBe("second\nfirst\n");
    const commands = [
      "echo > $ROOT/project/.git/hooks/pre-commit",
      "git config core.fsmonitor x",
      "echo > $(git rev-parse --git-dir)/commondir",
      'mv "$(git rev-parse --show-toplevel)/.git" moved',
      "mkdir .pilcrow",
      "mkdir -p sub && echo > sub/.mcp.json",
    ];
    for (const command of commands) expect(await runCommand(command), command).toContain("which is protected");
    expect(await runCommand("git init -q $TMPDIR/scratch")).toBe("[No output.]");
  },
);

test("git clone and git init create repositories below the workspace, which are then protected", async () => {
  const { runCommand, runSetup, put, get } = createSandboxFixture();
  put("project/.mcp.json", "{}");
  runSetup(`${INIT_REPOSITORY}; git clone -q . ../outside/origin; git clone -q . existing`);
  expect(await runCommand("git clone -q ../outside/origin copy && git init -q deep/new")).toBe("[No output.]");
  expect(get("project/copy/.mcp.json")).toBe("{}");
  expect(await runCommand("cd copy && git commit -q --allow-empty -m second")).toBe("[No output.]");
  for (const command of [
    "git -C copy config core.fsmonitor x",
    "git init -q other; git config core.fsmonitor x",
    "git init -q other; touch existing/.git/hooks/pre-commit",
    "git init -q other; touch copy/.git/hooks/pre-commit",
    "git init -q other; echo > .mcp.json",
  ])
    expect(await runCommand(command), command).toContain("which is protected");
});

test("a plain git init creates a repository only in a writable directory", async () => {
  const { runCommand, callTool } = createSandboxFixture();
  expect(await runCommand("git init --template=$TMPDIR")).toContain("which is protected");
  expect(await runCommand("git init", "read-only")).toContain("denied writing");
  expect(await callTool("bash", { command: "git init", cwd: "../outside" })).toContain("denied writing");
  expect(await runCommand("git init -q -b trunk && git add . && git commit -qm first && git branch")).toBe("* trunk\n");
  expect(await runCommand("git config core.fsmonitor x")).toContain("which is protected");
});

test("a hooks directory that is configured during the session is protected from commands", async () => {
  const { runCommand, runSetup } = createSandboxFixture();
  runSetup(INIT_REPOSITORY);
  expect(await runCommand("mkdir .githooks")).toBe("[No output.]");
  runSetup("git -C project config core.hooksPath .githooks");
  expect(await runCommand("touch .githooks/pre-commit")).toContain("which is protected");
});

test.each([{}, { temp: "." }])(
  "a read-only command runs beside one in auto, and writes only the temp directory",
  async (layout) => {
    const { runCommand, path } = createSandboxFixture({ layout });
    const [writer, reader] = await Promise.all([
      runCommand("until [ -e $TMPDIR/ready ]; do sleep 0.05; done; touch written"),
      runCommand("cat a.txt; touch denied; mkdir ~/.npm; touch $TMPDIR/ready", "read-only"),
    ]);
    expect(writer).toBe("[No output.]");
    expect(reader).toMatch(/^old\n.*denied writing.*read-only.*--permissions auto/s);
    expect(["project/written", "project/denied", "home/.npm"].map((name) => existsSync(path(name)))).toEqual([
      true,
      false,
      false,
    ]);
  },
);

test("under ask, an ordinary bug fix needs no approval", async () => {
  const { runCommand, runSetup, asked } = createSandboxFixture({ mode: "ask", answer: false });
  runSetup(`${INIT_REPOSITORY}; touch untracked .env`);
  const commands = [
    "git status",
    "cd . && VAR=1 cat a.txt | tail -1",
    "sed -i.bak s/old/new/ a.txt && rm *.bak untracked",
    "git diff; git reset HEAD a.txt; git checkout -qb fix; git clean -fd",
    "git commit -am 'do not git push'",
  ];
  for (const command of commands) expect(await runCommand(command)).not.toMatch(/Exit code|denied|Not run/);
  expect(asked).toEqual([]);
});

test("under ask, each irreversible command needs approval", async () => {
  const { runCommand, runSetup } = createSandboxFixture({ mode: "ask" });
  runSetup(`${INIT_REPOSITORY}; mkdir -p build/deep; touch .env build/deep/a`);
  const commandsByReason = {
    pushes: [
      "git push",
      "X=1 git -C . push",
      "echo $(timeout 9 git push)",
      "bash -c 'git push'",
      "if :; then git push; fi",
    ],
    "discards git history": [
      "git reset --hard HEAD~1",
      "git branch -D a",
      "git stash drop",
      "git commit --amend",
      "rm -rf .git",
    ],
    "ignored files": [
      "git clean -fdx",
      "rm .env",
      "rm -r bu*",
      "cd build && rm deep/a",
      'rm "$X"',
      "find . -delete",
      "ls | xargs rm",
    ],
  };
  for (const [reason, commands] of Object.entries(commandsByReason))
    for (const command of commands)
      expect(await runCommand(command), command).toMatch(new RegExp(`${reason}.*with --`));
  expect(await runCommand("git status && git push")).toContain("--allow 'bash:git push'");
});

test("a bash rule allows an irreversible command, which stays confined", async () => {
  const { runCommand } = createSandboxFixture({ mode: "ask", rules: ["bash:git push", "bash:touch"] });
  expect(await runCommand("git push; touch ../outside/new")).toContain("denied writing");
});

test("an unconfined command needs approval or a rule, also in auto, and never runs in read-only", async () => {
  const args = { command: "touch ../outside/new", unconfined: true };
  expect(await createSandboxFixture().callTool("bash", args)).toContain("--allow 'unconfined:touch ../outside/new'");
  expect(await createSandboxFixture({ rules: ["unconfined:touch"] }).callTool("bash", args)).toBe("[No output.]");
  const { callTool, runCommand, asked } = createSandboxFixture({ answer: true });
  expect(await runCommand(args.command)).toContain("unconfined: true");
  expect(await callTool("bash", args, "read-only")).toContain("read-only");
  expect(await callTool("bash", args)).toBe("[No output.]");
  expect(asked).toMatchObject([{ reason: "the command would run outside the sandbox" }]);
});

test("process substitution, /dev/stderr, pseudo-terminals and Unix sockets work in a command", async () => {
  const { runCommand } = createSandboxFixture();
  expect(await runCommand("cat <(echo a) <(cat <(echo b)); echo c >/dev/stderr; echo '<(d)' 2>/dev/stdout")).toBe(
    "a\nb\nc\n<(d)\n",
  );
  expect(await runCommand(`node -e 'net.createServer().listen(os.tmpdir() + "/s", () => process.exit())'`)).toBe(
    "[No output.]",
  );
  if (IS_LINUX) expect(await runCommand("script -qc tty /dev/null")).toMatch(/^\/dev\/pts\/\d+\s*$/);
});

test("a script uses descriptor paths and process substitution", async () => {
  const { runCommand, put } = createSandboxFixture();
  put(
    "project/script.sh",
    `diff <(echo a) <(echo a) && sort <(echo b) && uniq <(echo c)
    echo d | cat /dev/stdin; echo e | tee /dev/stderr >/dev/null; echo "[$(echo f >/dev/stdout)]"
    echo g | node -p 'fs.readFileSync("/dev/stdin", "utf8").trim()'; echo h > >(cat); wait $!`,
  );
  expect(await runCommand("bash script.sh")).toBe("b\nc\nd\ne\n[f]\ng\nh\n");
});

test("a named pipe waits for its other end, whichever opens first", async () => {
  const { runCommand } = createSandboxFixture();
  expect(await runCommand("mkfifo p q; (sleep 0.1; echo a > p) & cat p; echo b > p & sleep 0.1; sort p")).toBe(
    "a\nb\n",
  );
  expect(await runCommand("(exec >p <q; cat) & exec 3<p 4>q; echo c >&4; head -1 <&3")).toBe("c\n");
});

test.each([
  ["077", "-rw-------", "drwx------"],
  ["002", "-rw-rw-r--", "drwxrwxr-x"],
])("umask %s applies to new files and directories", async (mask, fileMode, directoryMode) => {
  const { runCommand } = createSandboxFixture();
  const command = `umask ${mask}; echo > b; awk 'BEGIN { print > "c" }'; mkdir d; ls -ld b c d | cut -c1-10`;
  expect(await runCommand(command)).toBe(`${fileMode}\n${fileMode}\n${directoryMode}\n`);
});

test("renaming or replacing a symbolic link leaves its target unchanged", async () => {
  const { runCommand, put, get } = createSandboxFixture();
  put("project/b.txt", "b\n");
  const command = "ln -s a.txt first; mv first link; ln -sf b.txt link; readlink link; echo c > c; mv c link; ls -F";
  expect(await runCommand(command)).toBe("b.txt\na.txt\nb.txt\nlink\n");
  expect(["a.txt", "b.txt", "link"].map((name) => get(`project/${name}`))).toEqual(["old\n", "b\n", "c\n"]);
  const openLink = `ln -s a.txt l; node -e 'fs.open("l", fs.constants.O_NOFOLLOW, (error) => console.log(error.code))'`;
  expect(await runCommand(openLink)).toBe("ELOOP\n");
});

test("a command creates a file for reading and writing in a new cache directory", async () => {
  const { runCommand } = createSandboxFixture();
  const command =
    "mkdir -p ~/.cache/tool ~/.cargo ~/.config/go/telemetry; : <> ~/.cache/tool/a <> ~/.cargo/.package-cache";
  expect(await runCommand(command)).toBe("[No output.]");
});

test.runIf(IS_LINUX)("a denied write of Python's bytecode cache is reported only with an error", async () => {
  const { runCommand } = createSandboxFixture();
  expect(await runCommand("mkdir ../outside/__pycache__ 2>/dev/null; true")).toBe("[No output.]");
  expect(await runCommand("mkdir ../outside/__pycache__")).toContain("denied writing");
});

test("a command lists the loopback interface", async () => {
  const { runCommand } = createSandboxFixture();
  expect(await runCommand("node -p 'JSON.stringify(os.networkInterfaces())'")).toContain('"address":"127.0.0.1"');
});

test("a successful probe is reused until the system differs", async () => {
  const previousRun = createSandboxFixture();
  const getStatus = () => createSandboxFixture({ previousRun }).sandbox.getStatus();
  const getCacheInode = () => statSync(previousRun.path("pilcrow/lib/sandbox-probe")).ino;
  await getStatus();
  const [inode, key] = [getCacheInode(), previousRun.get("pilcrow/lib/sandbox-probe")];
  expect([await getStatus(), getCacheInode()]).toEqual([{ state: "enforced" }, inode]);
  previousRun.put("pilcrow/lib/sandbox-probe", key.replace(release(), "another-kernel"));
  await getStatus();
  expect(previousRun.get("pilcrow/lib/sandbox-probe")).toBe(key);
});

test("the network check allows loopback and rules, asks once for each host, and names the flag", async () => {
  const { signal } = new AbortController();
  const caller = { callId: "first", tool: "fetch" };
  const check = createNetworkCheck({ getRules: () => ["net:Allowed.test"] });
  for (const host of ["localhost", "127.0.0.2", "[::1]", "::ffff:127.0.0.1", "allowed.test."])
    expect(await check(host, caller, signal), host).toBeUndefined();
  for (const host of ["sub.allowed.test", "localhost.test", "127.0.0.1.test"])
    expect(await check(host, caller, signal)).toContain(`--allow net:${host}`);
  expect(await check("user@allowed.test", caller, signal)).toContain("not a host name");

  const askedRules: string[] = [];
  const checkByAsking = createNetworkCheck({
    getRules: () => [],
    ask: async ({ rules }) => askedRules.push(...rules) > 0 && rules[0] === "net:yes.test",
  });
  for (const callId of ["first", "second"])
    await Promise.all(
      ["yes.test", "yes.test", "no.test", "no.test"].map((host) => checkByAsking(host, { ...caller, callId }, signal)),
    );
  expect(askedRules).toEqual(["net:yes.test", "net:no.test", "net:no.test"]);
});

test("process waits for a pattern and an exit, reads each line once, and stops a process group", async () => {
  const { callTool, put, get } = createSandboxFixture();
  const command = "echo ready on 80; until [ -e go ]; do sleep 0.05; done; echo finished; exit 3";
  expect(await callTool("bash", { command, background: true })).toContain("background process 1");
  expect(await callTool("process", { action: "wait", id: 1, pattern: "ready on \\d+" })).toBe(
    "ready on 80\n[Process 1 is running. The pattern matched.]",
  );
  expect(await callTool("process", { action: "wait", id: 1, pattern: "(", timeout: 0.05 })).toMatch(
    /timed out.*No new output/,
  );
  put("project/go", "");
  expect(await callTool("process", { action: "wait", id: 1 })).toBe("finished\n[Process 1 exited with code 3.]");

  await callTool("bash", {
    command: "touch ../outside/x; sleep 600 & echo $! > pid; echo started; wait",
    background: true,
  });
  expect(await callTool("process", { action: "wait", id: 2, pattern: "started" })).toContain("denied writing");
  expect(await callTool("process", { action: "list" })).toMatch(/^1 {2}exited with code 3.*\n2 {2}running/);
  expect(await callTool("process", { action: "stop", id: 2 })).toContain("was stopped");
  await expectPoll(() => isRunning(get("project/pid"))).toBe(false);
  await expect(callTool("process", { action: "read", id: 9 })).rejects.toThrow("there is no process 9");
});
