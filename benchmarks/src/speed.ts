// Compares Pilcrow with Pi, on the same Node and the same scripted loopback server. Linux only.
// usage: node benchmarks/src/speed.ts [ROUNDS] [MB of the session to resume]
import { execFile } from "node:child_process";
import { writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { CLI_PATH, type CliFixture, createCliFixture, type FakeApi, type FakeReply } from "@pilcrow/testkit";
import { formatMarkdownTable } from "./markdown.ts";
import { computeMedian, generateSourceText, readMemoryMb } from "./measure.ts";
import { getPeerCommand, getPeerEnv } from "./peer.ts";

const STEPS = 400;
const APIS: FakeApi[] = ["openai-completions", "openai-responses", "anthropic-messages"];
const roundCount = Number(process.argv[2] ?? 5);
const resumeMb = Number(process.argv[3] ?? 100);

type Metrics = Record<string, number>;

function launchAgent([program = "", ...words]: string[], fixture: CliFixture, ...args: string[]) {
  const env = { ...fixture.env, ...getPeerEnv(fixture.home) };
  const running = promisify(execFile)(program, [...words, "--model", "fake/m", ...args], {
    cwd: fixture.work,
    env,
    maxBuffer: Infinity,
  });
  running.child.stdin?.end();
  return running;
}

/** Returns the median milliseconds from spawn to first request, after one warm-up run. */
async function measureTimeToRequest(
  command: string[],
  fixture: CliFixture,
  runs: number,
  ...args: string[]
): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run <= runs; run++) {
    fixture.requests.length = 0;
    const spawnedAt = performance.now();
    await launchAgent(command, fixture, ...args);
    times.push((fixture.requests[0]?.arrivedAt ?? Number.NaN) - spawnedAt);
  }
  return computeMedian(times.slice(1));
}

async function measureStart(command: string[], api: FakeApi): Promise<Metrics> {
  await using fixture = await createCliFixture({ api, turn: () => ({ text: "Hello." }) });
  return { "start to first request, ms": await measureTimeToRequest(command, fixture, 5, "-p", "Hello.") };
}

async function measureSteps(command: string[], api: FakeApi): Promise<Metrics> {
  const gaps: number[] = [];
  let step = 0;
  let answeredAt = 0;
  let pid: number | undefined;
  let peak = 0;
  await using fixture = await createCliFixture({
    api,
    record: false,
    turn({ arrivedAt, tools }): FakeReply {
      // Pi's summary requests have no tools.
      if (tools.length === 0) return { text: "The files were read." };
      if (step > 0) gaps.push(arrivedAt - answeredAt);
      if (step === STEPS) peak = readMemoryMb(pid, "VmHWM");
      const path = `file${step}.ts`;
      const call: FakeReply = { calls: [step % 2 ? ["bash", { command: `cat ${path}` }] : ["read", { path }]] };
      answeredAt = performance.now();
      return step++ < STEPS ? call : { text: "Done." };
    },
  });
  for (let file = 0; file < STEPS; file++)
    writeFileSync(fixture.file(`file${file}.ts`), generateSourceText(`file${file}`, 600));
  const running = launchAgent(command, fixture, "-p", "Read every file.");
  pid = running.child.pid;
  await running;
  return {
    "a read step, ms": computeMedian(gaps.filter((_, index) => index % 2 === 0)),
    "a bash step, ms": computeMedian(gaps.filter((_, index) => index % 2 === 1)),
    [`peak memory over ${STEPS} steps, MB`]: peak,
  };
}

/** Returns a session in Pi's format, which both agents can resume, compacted near its end. */
function generateLongSession(cwd: string): string {
  const timestamp = new Date().toISOString();
  const usage = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, totalTokens: 0, cost: { total: 0 } };
  const reply = {
    role: "assistant",
    api: "openai-completions",
    provider: "fake",
    model: "m",
    usage,
    stopReason: "stop",
  };
  const exchanges = Array.from({ length: (resumeMb * 1e6) / 4200 }, (_, index) => [
    { type: "message", message: { role: "user", content: `Question ${index}` } },
    {
      type: "message",
      message: { ...reply, content: [{ type: "text", text: generateSourceText(`answer${index}`, 1060) }] },
    },
  ]).flat();
  const compaction = {
    type: "compaction",
    summary: "Questions were answered.",
    firstKeptEntryId: `e${exchanges.length - 2}`,
    tokensBefore: 1,
  };
  const entries = [...exchanges, compaction].map((entry, index) => ({
    id: `e${index}`,
    parentId: index ? `e${index - 1}` : null,
    timestamp,
    ...entry,
  }));
  return [{ type: "session", version: 3, id: "long", timestamp, cwd }, ...entries]
    .map((line) => `${JSON.stringify(line)}\n`)
    .join("");
}

async function measureResume(command: string[]): Promise<Metrics> {
  await using fixture = await createCliFixture({ turn: () => ({ text: "Hello." }) });
  writeFileSync(fixture.file("long.jsonl"), generateLongSession(fixture.work));
  await launchAgent(command, fixture, "--fork", fixture.file("long.jsonl"), "-p", "Hello.");
  return {
    [`resume of a ${resumeMb} MB session, ms`]: await measureTimeToRequest(command, fixture, 3, "-c", "-p", "Hello."),
  };
}

const rows: string[][] = [];
const measurements = [measureStart, measureSteps].flatMap((measure) => APIS.map((api) => ({ measure, api })));
for (const { measure, api } of [...measurements, { measure: measureResume, api: "openai-completions" as const }]) {
  const [pilcrowResults, peerResults]: [Metrics[], Metrics[]] = [[], []];
  // The runs are interleaved, so that background load affects both equally.
  for (let round = 0; round < roundCount; round++) {
    pilcrowResults.push(await measure([process.execPath, CLI_PATH], api));
    peerResults.push(await measure(getPeerCommand(), api));
  }
  for (const name of Object.keys(pilcrowResults[0] ?? {})) {
    const getMedian = (rounds: Metrics[]): number =>
      computeMedian(rounds.map((metrics) => metrics[name] ?? Number.NaN));
    const [value, peer] = [getMedian(pilcrowResults), getMedian(peerResults)];
    rows.push([
      name,
      api,
      value.toFixed(value < 20 ? 1 : 0),
      peer.toFixed(peer < 20 ? 1 : 0),
      (value / peer).toFixed(2),
    ]);
  }
}
console.log(formatMarkdownTable(["", "format", "Pilcrow", "Pi", "ratio"], rows));
