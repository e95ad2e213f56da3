import { writeFileSync } from "node:fs";
import {
  type CliFixture,
  type CliFixtureOptions,
  createCliFixture,
  type FakeReply,
  scriptReplies,
} from "@pilcrow/testkit";
import { expect, onTestFinished } from "vitest";

export async function createSessionsFixture(options: Partial<CliFixtureOptions> = {}) {
  const fixture = await createCliFixture({ turn: scriptReplies([]), ...options });
  onTestFinished(() => fixture.close());
  return fixture;
}

/** Runs the CLI, asserts exit code 0, and returns stdout. */
export async function runSuccessfully(fixture: CliFixture, ...args: string[]) {
  const { code, stdout, stderr } = await fixture.run(args);
  expect(code, stderr).toBe(0);
  return stdout;
}

export const runForJson = async (fixture: CliFixture, ...args: string[]) =>
  JSON.parse(await runSuccessfully(fixture, ...args, "--json"));

export const createReadReplies = (...files: number[]): FakeReply[] =>
  files.map((file) => ({ calls: [["read", { path: `f${file}.txt` }]] }));

/** Writes f1.txt to f`count`.txt, of about 4,000 tokens each. */
export function writeFiles(fixture: CliFixture, count: number) {
  for (let file = 1; file <= count; file++) {
    const lines = Array.from({ length: 350 }, (_, line) => `file ${file}, line ${line}: some words to fill it`);
    writeFileSync(fixture.file(`f${file}.txt`), lines.join("\n"));
  }
}

/** Writes a Pi session in which `prompt` was answered and then compacted. */
export function writePiSession(
  fixture: CliFixture,
  name: string,
  prompt: string,
  metadata: { cwd?: string; timestamp?: string } = {},
) {
  const { cwd = "/not/on/this/machine", timestamp = new Date().toISOString() } = metadata;
  const lines = [
    { type: "session", version: 3, id: name, cwd },
    { type: "message", id: "a", parentId: null, message: { role: "user", content: prompt } },
    { type: "message", id: "b", parentId: "a", message: { role: "assistant", content: "Done.", stopReason: "stop" } },
    { type: "compaction", id: "c", parentId: "b", summary: "One question was answered.", firstKeptEntryId: "c" },
  ];
  writeFileSync(fixture.file(name), lines.map((line) => `${JSON.stringify({ ...line, timestamp })}\n`).join(""));
  return name;
}
