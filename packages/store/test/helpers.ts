import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Draft, Journal, NO_USAGE, type Part } from "@pilcrow/core";
import { onTestFinished } from "vitest";
import { openStore, type Store } from "../src/store.ts";

export function createTempDirectory() {
  const directory = mkdtempSync(join(tmpdir(), "pilcrow-store-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export function createTempStore(home = join(createTempDirectory(), "home")) {
  const store = openStore(home);
  onTestFinished(() => store.close());
  return { home, store };
}

export const createUserDraft = (text: string): Draft => ({ type: "user", text });

export const createReplyDraft = (parts: Part[], cost = 0): Draft => ({
  type: "assistant",
  parts,
  origin: { provider: "p", model: "m", api: "a" },
  usage: { ...NO_USAGE, cost },
  stop: "stop",
});

export const createResultDraft = (text: string, overrides = {}): Draft => ({
  type: "result",
  callId: "c",
  tool: "bash",
  text,
  isError: false,
  ...overrides,
});

/** Creates a closed session with `drafts`, and returns its id. */
export function createSessionWith(store: Store, drafts: Draft[], options: { cwd?: string; name?: string } = {}) {
  const log = store.create({ cwd: "/project", ...options });
  const journal = new Journal(log);
  for (const draft of drafts) journal.append(draft);
  log.close();
  return log.info.id;
}

export function readAllFiles(home: string) {
  const files = readdirSync(home, { withFileTypes: true }).filter((file) => file.isFile());
  return Buffer.concat(files.map(({ name }) => readFileSync(join(home, name))));
}

/** Runs `code` in a child process, with `openStore` and `home` in scope, after the shell commands `shellPrefix`. */
export function runInChildProcess(home: string, code: string, shellPrefix = "") {
  const index = new URL("../src/index.ts", import.meta.url).href;
  const script = `import { openStore } from "${index}"; const home = ${JSON.stringify(home)}; ${code}`;
  const child = spawn("sh", ["-c", `${shellPrefix}\nexec "$0" --input-type=module -e "$1"`, process.execPath, script]);
  onTestFinished(() => void child.kill("SIGKILL"));
  let output = "";
  const collectOutput = (data: Buffer) => {
    output += data;
  };
  child.stdout.on("data", collectOutput);
  child.stderr.on("data", collectOutput);
  return { child, firstOutput: once(child.stdout, "data"), done: once(child, "close").then(() => output.trim()) };
}
