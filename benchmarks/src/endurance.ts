// Runs one very long scripted session per mode, and measures step time, memory, overflows and recall. Linux only.
// usage: node benchmarks/src/endurance.ts [STEPS] [MODE...]
import { hash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { formatTokens } from "@pilcrow/core";
import { createCliFixture, type FakeAnswer, type FakeRequest, type RunResult } from "@pilcrow/testkit";
import { formatMarkdownTable } from "./markdown.ts";
import { computeMedian, generateSourceText, readMemoryMb } from "./measure.ts";

const [stepsArgument = "24000", ...selectedModes] = process.argv.slice(2);
const STEPS = Number(stepsArgument);
const STEPS_PER_TASK = 100;
const STEPS_PER_FACT = 20;
const FACT_COUNT = Math.ceil(STEPS / STEPS_PER_FACT);
const FILE_COUNT = 200;
/** Step time varies with the context size, so each sample is a median over many eviction cycles. */
const SAMPLE_STEPS = Math.min(1000, STEPS / 4);

type Call = NonNullable<FakeAnswer["calls"]>[number];
type Script = Generator<FakeAnswer, void, FakeRequest>;

const formatFact = (number: number): string => `fact ${number} is «${hash("sha1", `${number}`)} 汉 😀»`;

/** Scripts cycles of reads and one edit. Every `STEPS_PER_FACT` steps, a fact is printed once and its file deleted. */
function* scriptWorkSteps(writeFact: (number: number) => void): Generator<FakeAnswer, FakeRequest, FakeRequest> {
  let request = yield {};
  for (let step = 1; step <= STEPS; step++) {
    if (request.fresh.includes("[context-reminder]")) {
      request = yield { calls: [["new_context", { reason: "reminded", notes: `Go on from step ${step}.` }]] };
    }
    const path = `file${(step * 7) % FILE_COUNT}.ts`;
    const phase = step % 10;
    let call: Call = step % 2 ? ["read", { path }] : ["bash", { command: `cat ${path}; echo ${step}` }];
    if (phase === 0) call = ["edit", { path, edits: [{ oldText: "// end", newText: `// step ${step}\n// end` }] }];
    if (step % STEPS_PER_FACT === 2) {
      writeFact(Math.ceil(step / STEPS_PER_FACT));
      call = ["bash", { command: "cat once.log; rm once.log" }];
    }
    request = yield { calls: [...(request.tools.includes("delimiter") ? createDelimiterCalls(step) : []), call] };
    if (step % STEPS_PER_TASK === 0) request = yield { text: `Done up to step ${step}.` };
  }
  return request;
}

function createDelimiterCalls(step: number): Call[] {
  const name = `look ${Math.ceil(step / 10)}`;
  if (step % 10 === 1) {
    const end: Call[] = step > 1 ? [["delimiter", { action: "end" }]] : [];
    return [...end, ["delimiter", { action: "start", name, type: "expl" }]];
  }
  if (step % 10) return [];
  return [
    ["delimiter", { action: "end", description: "The files are in order." }],
    ["delimiter", { action: "start", name: `change ${step}`, type: "act", dependencies: [name] }],
  ];
}

interface Sample {
  ms: number;
  mb: number;
}

/** Starts a session whose replies are each withheld until `advance` is called. */
async function startSession(mode: string) {
  const progress = { requests: 0, promptTokens: 0, recalled: 0, isWorking: true };
  function* scriptSession(): Script {
    yield* scriptWorkSteps((number) =>
      writeFileSync(fixture.file("once.log"), `${generateSourceText("log", 500)}\n${formatFact(number)}\n`),
    );
    progress.isWorking = false;
    for (let number = 1; number <= FACT_COUNT; number++) {
      const { fresh } = yield { calls: [["history", { action: "search_contents", query: `fact ${number} is «` }]] };
      if (fresh.includes(formatFact(number))) progress.recalled++;
    }
  }
  const model = scriptSession();
  model.next();

  let arrival = Promise.withResolvers<number>();
  let release = Promise.withResolvers<void>();
  const fixture = await createCliFixture({
    record: false,
    async turn(request) {
      progress.promptTokens += request.tokens;
      if (progress.isWorking) progress.requests++;
      const reply = model.next(request).value ?? { text: "Done." };
      arrival.resolve(request.arrivedAt);
      await release.promise;
      return reply;
    },
  });
  for (let file = 0; file < FILE_COUNT; file++)
    writeFileSync(fixture.file(`file${file}.ts`), `${generateSourceText(`file${file}`, 3500)}\n// end\n`);
  const prompts = Array.from({ length: STEPS / STEPS_PER_TASK }, (_, task) => `Do task ${task}.`);
  const { child, done } = fixture.start(["-p", "-q", "--context-mode", mode, ...prompts, "Recall the facts."], {
    stdin: "",
  });
  const createExitError = ({ code, stderr }: RunResult): Error => new Error(`${mode} ended with ${code}: ${stderr}`);
  void done.then((result) => arrival.reject(createExitError(result)));
  await arrival.promise;

  return {
    progress,
    rejections: fixture.rejections,
    async advance(): Promise<Sample> {
      release.resolve();
      [arrival, release] = [Promise.withResolvers(), Promise.withResolvers()];
      const answeredAt = performance.now();
      return { ms: (await arrival.promise) - answeredAt, mb: readMemoryMb(child.pid, "VmRSS") };
    },
    async finish(): Promise<void> {
      release.resolve();
      const result = await done;
      if (result.code !== 0) throw createExitError(result);
    },
    [Symbol.asyncDispose]: () => fixture[Symbol.asyncDispose](),
  };
}

/** Machine speed drifts over minutes, so the last steps are interleaved with those of a new session for comparison. */
async function measureMode(mode: string): Promise<(string | number)[]> {
  await using longSession = await startSession(mode);
  while (longSession.progress.requests < STEPS - SAMPLE_STEPS) await longSession.advance();
  await using newSession = await startSession(mode);
  while (newSession.progress.requests < SAMPLE_STEPS / 2) await newSession.advance();
  const early: Sample[] = [];
  const late: Sample[] = [];
  while (longSession.progress.isWorking) {
    early.push(await newSession.advance());
    late.push(await longSession.advance());
  }
  await longSession.finish();

  const formatChange = (key: keyof Sample): string => {
    const [before = 0, after = 0] = [early, late].map((samples) => computeMedian(samples.map((sample) => sample[key])));
    return `${before.toPrecision(3)} → ${after.toPrecision(3)} (${(after / before).toFixed(2)}×)`;
  };
  const { requests, promptTokens, recalled } = longSession.progress;
  return [
    mode,
    requests,
    formatTokens(promptTokens),
    longSession.rejections.length,
    formatChange("ms"),
    formatChange("mb"),
    `${recalled} of ${FACT_COUNT}`,
  ];
}

const rows = [];
for (const mode of selectedModes.length ? selectedModes : ["auto", "compact", "window", "graph"])
  rows.push(await measureMode(mode));
console.log(
  formatMarkdownTable(
    ["mode", "requests", "prompt tokens", "rejected", "step, ms", "memory, MB", "facts recalled"],
    rows,
  ),
);
