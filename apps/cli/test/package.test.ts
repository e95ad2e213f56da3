// Installs Pilcrow as a user does. This needs the package registry.
import { execFile, execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";
import { type CliFixture, createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createLargeOutputCalls, ROOT, writeFiles } from "./files.ts";

const INSTALL_TIMEOUT_MS = 300_000;
const tempDirectory = mkdtempSync(join(tmpdir(), "pilcrow-package-"));
const resolveTempPath = (...path: string[]) => join(tempDirectory, ...path);

/** A Node older than 26 in PATH, such as the system package. */
const oldNode = (process.env.PATH ?? "")
  .split(delimiter)
  .map((directory) => join(directory, "node"))
  .find((program) => /^v2[0-5]\./.test(spawnSync(program, ["--version"], { encoding: "utf8" }).stdout ?? ""));
/** The environment without the variables that pnpm sets for scripts. */
const cleanEnv = Object.entries(process.env).filter(
  ([name]) => !/^(npm_(?!config_(registry|cache)$)|pnpm_|NODE_PATH$)/.test(name),
);
const userEnv = Object.fromEntries(cleanEnv);

const runProgram = (program: string, args: string[], cwd: string, env: object = userEnv) =>
  promisify(execFile)(program, args, { cwd, env: env as NodeJS.ProcessEnv });

const project = resolveTempPath("project");
let installs: Record<"tarball" | "git" | "project", Promise<unknown>>;
let installed: Promise<unknown>;

// A copy is packed, since packing builds dist/, which other tests are running.
beforeAll(async () => {
  const files = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], { cwd: ROOT });
  for (const file of String(files).split("\0")) {
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), resolveTempPath("source", file));
  }
  const identity = ["-c", "user.name=t", "-c", "user.email=t@example.com"];
  for (const args of [["init"], ["add", "--all"], ["commit", "-m", "Copy"]]) {
    await runProgram("git", [...identity, ...args], resolveTempPath("source"));
  }
  await runProgram("npm", ["pack", "--pack-destination", tempDirectory], resolveTempPath("source"));
  const tarball = resolveTempPath(readdirSync(tempDirectory).find((name) => name.endsWith(".tgz"))!);
  writeFiles(project, { "package.json": '{"type": "module"}' });
  const install = (cwd: string, ...args: string[]) =>
    runProgram("npm", ["install", "--no-audit", "--no-fund", ...args], cwd);
  // The installations run concurrently, and each test group awaits the one it uses.
  installs = {
    tarball: install(tempDirectory, "--global", "--prefix", resolveTempPath("tarball"), tarball),
    git: install(
      tempDirectory,
      "--global",
      "--prefix",
      resolveTempPath("git"),
      "--install-links",
      `git+file://${resolveTempPath("source")}`,
    ),
    project: install(project, tarball, "@types/node@26"),
  };
  installed = Promise.allSettled(Object.values(installs));
}, INSTALL_TIMEOUT_MS);

afterAll(async () => {
  await installed;
  rmSync(tempDirectory, { recursive: true, force: true });
}, INSTALL_TIMEOUT_MS);

describe.each(["tarball", "git"] as const)("installed from %s", (kind) => {
  const pilcrow = resolveTempPath(kind, "bin/pilcrow");
  beforeAll(() => installs[kind].then(() => {}), INSTALL_TIMEOUT_MS);

  test("pilcrow runs tools, stores the session and loads an extension from any directory", async () => {
    const calls: [string, object][] = [
      ["grep", { pattern: "needle" }],
      ["dependency_version", { name: "left" }],
    ];
    await using fixture = await createCliFixture({ turn: scriptReplies([{ calls }]) });
    writeFiles(fixture.work, { "hay.txt": "a needle", "node_modules/left/package.json": '{"version": "1.2.3"}' });
    cpSync(join(ROOT, "examples/extensions/house-rules.ts"), join(fixture.home, "extensions/rules.ts"));
    const running = runProgram(pilcrow, ["-p", "go"], fixture.work, fixture.env);
    running.child.stdin!.end();
    expect((await running).stdout).toBe("All done.\n");
    expect(fixture.requests[1]!.fresh).toMatch(/a needle[\s\S]*1\.2\.3/);
    expect((await runProgram(pilcrow, ["sessions", "export"], fixture.work, fixture.env)).stdout).toContain("a needle");
  });

  test.runIf(oldNode)("an older Node is rejected with the required version", async () => {
    await expect(runProgram(oldNode!, [pilcrow, "--version"], tempDirectory)).rejects.toThrow(
      /Node 26 or newer is needed/,
    );
  });
});

describe("a project that depends on the tarball", () => {
  const runNode = (fixture: CliFixture, file: string, program = process.execPath) =>
    runProgram(program, [join(project, file)], fixture.work, fixture.env);

  beforeAll(async () => {
    await installs.project;
    cpSync(join(project, "node_modules/pilcrow/examples"), project, { recursive: true });
    cpSync(join(import.meta.dirname, "fixtures/sdk-user.ts"), join(project, "user.ts"));
  }, INSTALL_TIMEOUT_MS);

  test("type-checks its use of the SDK, and the examples", async () => {
    const compilerOptions = { strict: true, module: "nodenext", target: "es2022", types: ["node"], noEmit: true };
    writeFiles(project, { "tsconfig.json": JSON.stringify({ compilerOptions }) });
    const tsc = spawnSync(process.execPath, [join(ROOT, "node_modules/typescript/bin/tsc")], { cwd: project });
    expect([String(tsc.stdout), tsc.status]).toEqual(["", 0]);
  });

  test("creates, prompts, observes, aborts and resumes a session, and then exits by itself", async () => {
    const turn = scriptReplies([
      { calls: [["bash", { command: "touch refused", unconfined: true }]] },
      ...createLargeOutputCalls(10),
      { text: "First answer." },
      { text: "Half", stall: true },
      { text: "Resumed." },
    ]);
    await using fixture = await createCliFixture({ turn, window: 20_000 });
    expect(JSON.parse((await runNode(fixture, "user.ts")).stdout)).toMatchObject({
      first: { status: "done", answer: "First answer." },
      stopped: [{ status: "aborted" }, { status: "aborted" }],
      resumed: { status: "done", answer: "Resumed." },
      kinds: ["tool_call", "tool_result", "context", "text"],
      wasPaidFor: true,
      misspelt: expect.stringContaining("permission"),
    });
    expect(existsSync(fixture.file("refused"))).toBe(false);
    expect(fixture.requests.at(-1)!.text).toContain("First answer.");
    expect(fixture.rejections).toEqual([]);
  });

  test("runs the SDK's example, and imports an extension by itself", async () => {
    await using fixture = await createCliFixture({ turn: scriptReplies([{ text: "One." }, { text: "Two." }]) });
    expect((await runNode(fixture, "sdk.ts")).stdout).toBe("One.\nTwo.\n");
    writeFiles(project, {
      "own.js": `console.log((await import("./extensions/recent-results.ts")).default.strategies[0].name);`,
    });
    expect((await runNode(fixture, "own.js")).stdout).toBe("recent\n");
  });

  test.runIf(oldNode)("is told that its Node is too old, where it would otherwise crash", async () => {
    await using fixture = await createCliFixture({ turn: scriptReplies([]) });
    writeFiles(project, { "old.js": `await (await import("pilcrow")).createSession();` });
    await expect(runNode(fixture, "old.js", oldNode)).rejects.toThrow(/needs Node 26 or newer/);
  });
});
