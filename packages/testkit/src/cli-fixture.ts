// Runs the built `pilcrow` in a temporary home and workspace, against a fake provider.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type FakeProvider, type FakeProviderOptions, startFakeProvider } from "./fake-provider.ts";

export interface CliFixtureOptions extends FakeProviderOptions {
  /** The contents of settings.json. */
  settings?: object;
  /** Changes to the entry of `fake/m` in models.json, such as a `contextWindow` that is not the real one. */
  model?: object;
}

export interface RunOptions {
  stdin?: string;
  /** Added to the fixture's environment. */
  env?: Record<string, string | undefined>;
}

export interface RunResult {
  /** Null if a signal ended the process. */
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface RunningProcess {
  /** Its stdin stays open unless `stdin` was given. */
  child: ChildProcessWithoutNullStreams;
  /** The output so far. */
  output: { stdout: string; stderr: string };
  done: Promise<RunResult>;
}

export interface CliFixture extends AsyncDisposable, Pick<FakeProvider, "requests" | "rejections"> {
  /** `$PILCROW_HOME`. Its models.json has one model, `fake/m`, which is therefore the default. */
  home: string;
  work: string;
  env: Record<string, string>;
  provider: FakeProvider;
  /** The path of `name` in `work`. */
  file(name: string): string;
  run(args: string[], options?: RunOptions): Promise<RunResult>;
  start(args: string[], options?: RunOptions): RunningProcess;
  close(): Promise<void>;
}

export const CLI_PATH: string = join(import.meta.dirname, "../../../bin/pilcrow.js");

export async function createCliFixture({ settings = {}, model, ...options }: CliFixtureOptions): Promise<CliFixture> {
  const provider = await startFakeProvider(options);
  const root = realpathSync(mkdtempSync(join(tmpdir(), "pilcrow-fixture-")));
  const createDirectory = (name: string): string => mkdirSync(join(root, name), { recursive: true }) ?? "";
  const home = createDirectory("home");
  const work = createDirectory("work");
  const entry = {
    id: "m",
    contextWindow: options.window ?? 200_000,
    maxTokens: 8192,
    reasoning: true,
    input: ["text", "image"],
    cost: { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 },
    ...model,
  };
  const fake = { baseUrl: provider.url, api: provider.api, apiKey: "none", models: [entry] };
  writeFileSync(join(home, "models.json"), JSON.stringify({ providers: { fake } }));
  writeFileSync(join(home, "settings.json"), JSON.stringify(settings));
  const env = {
    PATH: process.env.PATH ?? "",
    LANG: "C.UTF-8",
    HOME: home,
    PILCROW_HOME: home,
    TMPDIR: createDirectory("tmp"),
  };
  const running = new Set<RunningProcess>();

  function start(args: string[], { stdin, env: extraEnv }: RunOptions = {}): RunningProcess {
    const child = spawn(process.execPath, [CLI_PATH, ...args], { cwd: work, env: { ...env, ...extraEnv } });
    const output = { stdout: "", stderr: "" };
    for (const name of ["stdout", "stderr"] as const) {
      child[name].setEncoding("utf8").on("data", (text) => {
        output[name] += text;
      });
    }
    // The program may exit without reading its input.
    child.stdin.on("error", () => {});
    if (stdin !== undefined) child.stdin.end(stdin);
    const done = new Promise<RunResult>((resolve) => child.on("close", (code) => resolve({ code, ...output })));
    const started = { child, output, done };
    running.add(started);
    done.then(() => running.delete(started));
    return started;
  }

  async function close(): Promise<void> {
    for (const { child } of running) child.kill("SIGKILL");
    await Promise.all([provider.close(), ...[...running].map(({ done }) => done)]);
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  }

  return {
    home,
    work,
    env,
    provider,
    requests: provider.requests,
    rejections: provider.rejections,
    file: (name) => join(work, name),
    run: (args, { stdin = "", env } = {}) => start(args, { stdin, env }).done,
    start,
    close,
    [Symbol.asyncDispose]: close,
  };
}
