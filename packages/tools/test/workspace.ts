import { spawn, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import {
  EMPTY_VIEW,
  type EntryOf,
  getBuiltInKind,
  getErrorMessage,
  parseArguments,
  recordFileVersion,
  type Tool,
  type ToolCall,
  type ToolContext,
  type ToolOutput,
} from "@pilcrow/core";
import { expect, onTestFinished } from "vitest";
import { createTools } from "../src/create-tools.ts";
import type { ToolsOptions } from "../src/options.ts";

export function createTempDirectory(files: Record<string, string | Buffer> = {}) {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "pilcrow-tools-")));
  onTestFinished(() => rmSync(cwd, { recursive: true, force: true }));
  const path = (name: string) => join(cwd, name);
  const put = (name: string, content: string | Buffer) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) put(name, content);
  return {
    cwd,
    path,
    put,
    get: (name: string, encoding: BufferEncoding = "utf8") => readFileSync(path(name), encoding),
  };
}

/** Calls a tool as the loop does: arguments are parsed, and a thrown error is a failed result. */
export async function callTool(tools: Tool[], name: string, args: unknown, context: Partial<ToolContext> = {}) {
  const tool = tools.find((each) => each.name === name)!;
  const defaults = {
    signal: new AbortController().signal,
    maxBytes: 50 * 1024,
    view: EMPTY_VIEW,
    log: tools,
    onOutput() {},
  };
  try {
    return await tool.run(parseArguments(tool, args as ToolCall["args"]), {
      ...defaults,
      ...context,
    } as unknown as ToolContext);
  } catch (error) {
    return { text: getErrorMessage(error), isError: true } as ToolOutput;
  }
}

export function createWorkspace(files: Record<string, string | Buffer> = {}, options: Partial<ToolsOptions> = {}) {
  const directory = createTempDirectory(files);
  const { tools, close } = createTools({ cwd: directory.cwd, env: { PATH: process.env.PATH }, ...options });
  onTestFinished(close);
  let view = EMPTY_VIEW;
  /** Runs one call as a step of its own, and records the file version in its result. */
  async function call(name: string, args: unknown, context?: Partial<ToolContext>) {
    const output = await callTool(tools, name, args, { view, ...context });
    const result = { ...output, id: view.lastId + 1, tool: name } as EntryOf<"result">;
    view = {
      ...view,
      lastId: result.id,
      fileVersions: recordFileVersion(view.fileVersions, result, getBuiltInKind(name)),
    };
    return output;
  }
  return { ...directory, tools, close, call };
}

/** Returns false for a zombie, since a container may have no init process to reap it. */
export function isRunning(pid: number | string) {
  const state = spawnSync("ps", ["-o", "stat=", "-p", String(pid).trim()], { encoding: "utf8" }).stdout.trim();
  return state !== "" && !state.startsWith("Z");
}

export const expectPoll = <Value>(probe: () => Value) => expect.poll(probe, { timeout: 15_000 });

/** Runs `code` as a Node program of its own, with the package's sources at `SRC`. */
export function startProgram(code: string, cwd: string) {
  const source = `const SRC = ${JSON.stringify(new URL("../src", import.meta.url).href)};\n${code}`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", source], {
    cwd,
    stdio: ["pipe", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  return child;
}

export const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);
