// Runs Pilcrow against a real model server: streaming, a real overflow error, tool calls and context changes.
// usage: node scripts/test-real.ts [--repeats COUNT] [--verbose] [TEST…]
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { openModels } from "@pilcrow/providers";
import { startLocalModel } from "./local-model.ts";

const BIN = join(import.meta.dirname, "../bin/pilcrow.js");
const WINDOW = 6144;

type JsonEvent = { type: string; [field: string]: unknown };

const { values: flags, positionals: testNames } = parseArgs({
  options: { repeats: { type: "string", default: "3" }, verbose: { type: "boolean" } },
  allowPositionals: true,
});
const repeatCount = Number(flags.repeats);

await using server = await startLocalModel({ window: WINDOW });
using tempDirectory = mkdtempDisposableSync(join(tmpdir(), "pilcrow-real-"));
const [home, work] = [join(tempDirectory.path, "home"), join(tempDirectory.path, "work")];
for (const directory of [home, work]) mkdirSync(directory);

// The declared window is deliberately wrong, so that the real one must be inferred from the server's error.
const entry = { contextWindow: 100_000, maxTokens: 200 };
const models = [
  // A tiny model can generate up to the output limit, which fails a run. This one is stopped after a sentence.
  { ...entry, id: "terse", samplingParams: { temperature: 0, stop: [".", "\n"] } },
  { ...entry, id: "free", samplingParams: { temperature: 0.3 } },
];
const real = { baseUrl: server.url, api: "openai-completions", models };
writeFileSync(join(home, "models.json"), JSON.stringify({ providers: { real } }));
// With the default, `/compact` would retain all of so short a session.
writeFileSync(join(home, "settings.json"), JSON.stringify({ compaction: { keepRecentTokens: 150 } }));

function runPilcrow(...args: string[]): JsonEvent[] {
  const commonArgs = ["--mode", "json", "--no-memory", "--max-turns", "8"];
  const env = { PATH: process.env.PATH, HOME: home, PILCROW_HOME: home };
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...commonArgs, ...args], {
    cwd: work,
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "pipe"],
    timeout: 1_800_000,
  });
  assert.ok(stdout, `pilcrow exited with ${status}:\n${stderr}`);
  if (flags.verbose) console.error(stdout);
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

async function testStreaming(): Promise<string> {
  const configuredModels = openModels({ home, env: {}, warn: console.error });
  const model = await configuredModels.resolve(undefined, { baseUrl: server.url });
  assert.deepEqual([model.info.ref, model.info.window], [`local/${server.name}`, WINDOW]);
  const deltas: string[] = [];
  const messages = [
    { role: "user" as const, content: [{ type: "text" as const, text: "What is the capital of France?" }] },
  ];
  const reply = await (await configuredModels.resolve(undefined, { thinking: "off" })).complete(
    { system: "Answer in a sentence.", tools: [], messages, cacheBreakpoints: [], purpose: "turn", maxTokens: 64 },
    AbortSignal.timeout(120_000),
    (event) => event.type === "delta" && deltas.push(event.text),
  );
  assert.match(deltas.join(""), /Paris/, reply.error);
  assert.ok(deltas.length > 1 && reply.usage.output > 1, "the reply did not come in pieces, with usage");
  return `${deltas.length} pieces: ${JSON.stringify(deltas.join(""))}`;
}

function testOverflowRecovery(): string {
  const generateLog = (part: number): string =>
    Array.from({ length: 130 }, (_, n) => `Part ${part}, line ${n}: all is well.`).join("\n");
  const prompts = [1, 2, 3, 4].map((part) => `${generateLog(part)}\n\nIs all well? Say yes or no.`);
  const events = runPilcrow("--model", "terse", "--tools", "read", "--context-mode", "compact", "-p", ...prompts);
  assert.equal(events.at(-1)?.status, "done", String(events.at(-1)?.error));
  const retryEvents = events.filter(({ type }) => type === "retry");
  assert.match(String(retryEvents[0]?.error), /context size/, "the server never rejected a request");
  assert.equal(retryEvents.length, 1, "the window was not learned from one rejection");
  assert.ok(events.some(({ type, message }) => type === "warning" && String(message).includes(String(WINDOW))));
  assert.equal(events.filter(({ type }) => type === "user").length, prompts.length);
  const after = events.slice(events.findIndex(({ type }) => type === "retry"));
  assert.ok(after.some(({ type }) => type === "context") && after.some(({ type }) => type === "assistant"));
  return String(retryEvents[0]?.error);
}

const hasSuccessfulCall = (events: JsonEvent[], name: string): boolean =>
  events.some(({ type, tool, isError }) => type === "tool_result" && tool === name && !isError);

const CASES = [
  { file: "pool.ini", key: "connections", before: 6, after: 48, word: "tamarind" },
  { file: "mail.cfg", key: "port", before: 25, after: 587, word: "saffron" },
  { file: "lint.toml", key: "indent", before: 3, after: 2, word: "obsidian" },
] as const;

const getCase = (repeatIndex: number): (typeof CASES)[number] => CASES[repeatIndex % CASES.length] ?? CASES[0];

/** Returns which parts of a read, edit and check task succeeded. Each repeat has another file. */
function runEditTask(repeatIndex: number, isOnePrompt: boolean): Record<string, boolean> {
  const { file, key, before, after } = getCase(repeatIndex);
  writeFileSync(join(work, file), `debug = false\n${key} = ${before}\n`);
  writeFileSync(join(work, "check.sh"), `grep -qx "${key} = ${after}" ${file} && echo CHECK PASSED\n`);
  const steps = [
    `Read ${file} and tell me the value of ${key}.`,
    `In ${file}, replace ${before} with ${after}.`,
    "Run the command: sh check.sh",
  ];
  const events = runPilcrow(
    "--model",
    "free",
    "--tools",
    "read,edit,bash",
    ...(isOnePrompt ? [steps.join(" ")] : steps),
  );
  return {
    read: hasSuccessfulCall(events, "read"),
    edited: readFileSync(join(work, file), "utf8") === `debug = false\n${key} = ${after}\n`,
    checked: events.some(({ tool, text }) => tool === "bash" && String(text).startsWith("CHECK PASSED")),
    finished: events.at(-1)?.status === "done",
  };
}

const BUILD_REPORT =
  "The nightly build started at two o'clock on a fresh runner. It restored the dependency cache, which took forty " +
  "seconds, and then compiled the parser, the scheduler and the storage layer. The linker printed no warning. Unit " +
  "tests ran on four workers, and all 212 of them passed. Integration tests needed a database, so the job started one, " +
  "loaded the sample data and shut it down afterwards. Coverage rose slightly, mostly in the code that handles retries. " +
  "The documentation was generated and checked for broken links, of which there were none. Packages were produced for " +
  "three platforms, signed, and uploaded to the staging bucket. A smoke test installed each of them and asked for its " +
  "version. Finally the job removed its temporary files and posted a note to the release channel. Result: success.";

/** Returns whether the model reads a file before `/compact` and another after it. */
function runContextChangeTask(repeatIndex: number, mode: string): Record<string, boolean> {
  const { word } = getCase(repeatIndex);
  writeFileSync(join(work, "report.txt"), `${BUILD_REPORT}\n`);
  writeFileSync(join(work, "owner.txt"), `${word}\n`);
  writeFileSync(join(work, "branch.txt"), "main\n");
  // The second turn stays in the context, as recent calls do in a real session. Without one, a small model stops calling.
  const prompts = [
    "Read report.txt and tell me its last word.",
    "Read branch.txt and tell me the name in it.",
    "/compact",
    "Read owner.txt and tell me the word in it.",
  ];
  const events = runPilcrow("--model", "free", "--tools", "read", "--context-mode", mode, ...prompts);
  const changeIndex = events.findIndex(({ type }) => type === "context");
  const laterEvents = changeIndex < 0 ? [] : events.slice(changeIndex);
  return {
    "read before": hasSuccessfulCall(events.slice(0, events.length - laterEvents.length), "read"),
    changed: changeIndex >= 0,
    "read after": laterEvents.some(({ tool, text }) => tool === "read" && text === `${word}\n`),
    answered: laterEvents.some(({ type, answer }) => type === "result" && String(answer).toLowerCase().includes(word)),
  };
}

/** Success depends on the model, so it is reported and not asserted. */
function countSuccesses(runTask: (repeatIndex: number) => Record<string, boolean>): string {
  const results = Array.from({ length: repeatCount }, (_, repeatIndex) => runTask(repeatIndex));
  const formatCount = (name: string): string =>
    `${name} ${results.filter((result) => result[name]).length}/${repeatCount}`;
  return Object.keys(results[0] ?? {})
    .map(formatCount)
    .join(", ");
}

const tests: Record<string, () => string | Promise<string>> = {
  streaming: testStreaming,
  overflow: testOverflowRecovery,
  "three-prompts": () => countSuccesses((index) => runEditTask(index, false)),
  "one-prompt": () => countSuccesses((index) => runEditTask(index, true)),
};
for (const mode of ["auto", "compact", "window", "graph"])
  tests[mode] = () => countSuccesses((index) => runContextChangeTask(index, mode));

console.log(`${server.name} on llama.cpp, with a window of ${WINDOW}`);
for (const name of testNames.length ? testNames : Object.keys(tests)) {
  const runTest = tests[name];
  assert.ok(runTest, `"${name}" is not one of ${Object.keys(tests).join(", ")}`);
  console.log(`${name}: ${await runTest()}`);
}
