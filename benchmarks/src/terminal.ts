// Times the interactive terminal in tmux, beside Pi: the first usable frame, key to echo while a reply streams, and
// opening a huge session. The model is a script on loopback.
// usage: node benchmarks/src/terminal.ts [runs]
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { closeSync, cpSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { openStore } from "@pilcrow/store";
import { importTranscript } from "@pilcrow/store/import";
import { CLI_PATH, type CliFixture, createCliFixture } from "@pilcrow/testkit";
import { formatMarkdownTable } from "./markdown.ts";
import { computeMedian } from "./measure.ts";
import { getPeerCommand, getPeerEnv } from "./peer.ts";

const RUNS = Number(process.argv[2] ?? 9);
if (!Number.isInteger(RUNS) || RUNS < 1) throw new Error("usage: node benchmarks/src/terminal.ts [runs]");
const MODEL = "bench-model";
const END_MARKER = "Sessionends";
const KEY_COUNT = 150;
const TIMEOUT_MS = 60_000;
/** 25 kB of output in each of 10,000 steps make 250 MB. */
const SESSIONS = { long: { steps: 5000, outputBytes: 1000 }, huge: { steps: 10_000, outputBytes: 25_000 } };
const STEPS_PER_COMPACTION = 10;
const REPLY = `## Streaming\n\n${"A sentence with **bold** words and some `code` in it. ".repeat(8)}

${"- an item of a list that goes on for a while\n".repeat(5)}
\`\`\`ts\n${"export const total = (items: Item[]) => items.reduce((sum, item) => sum + item.price, 0);\n".repeat(12)}\`\`\`\n\n`;

interface Agent {
  command: string;
  /** The arguments that continue a Pi transcript. */
  resume(file: string): Promise<string>;
}

/** Starts tmux in control mode, which reports output as events, so that timing needs no polling. */
function openTmux(fixture: CliFixture, env: Record<string, string>) {
  const socket = join(fixture.work, "..", "tmux");
  const args = ["-u", "-C", "-f", "/dev/null", "-S", socket, "new-session", "-x", "120", "-y", "40", "cat"];
  const child = spawn("tmux", args, { cwd: fixture.work, env, stdio: ["pipe", "pipe", "inherit"] });
  const sendCommand = (command: string): boolean => child.stdin.write(`${command}\n`);
  const queryTmux = (...words: string[]): string =>
    execFileSync("tmux", ["-S", socket, ...words], { encoding: "utf8" });
  const exited = once(child, "exit");
  let output = "";
  sendCommand("set -g remain-on-exit on");
  let onOutput = (): void => {};
  createInterface(child.stdout).on("line", (line) => {
    output = output.slice(-1000) + (/^%output \S+ (.*)/s.exec(line)?.[1] ?? "");
    onOutput();
  });
  /** Sends `command` to tmux, and returns the milliseconds until `text` is written to the terminal. */
  const measureTimeToText = (text: string, command: string): Promise<number> =>
    new Promise<number>((resolve, reject) => {
      const start = performance.now();
      const timer = setTimeout(
        () => reject(new Error(`"${text}" never came after: ${command}\n${queryTmux("capture-pane", "-p")}`)),
        TIMEOUT_MS,
      );
      output = "";
      onOutput = () => {
        if (!output.includes(text)) return;
        clearTimeout(timer);
        resolve(performance.now() - start);
      };
      sendCommand(command);
    });
  const measureEcho = (key: string): Promise<number> => measureTimeToText(key, `send-keys -l ${key}`);
  return {
    timeTo: measureTimeToText,
    echo: measureEcho,
    /** Returns the milliseconds until the program has shown `text` and then echoed a key. */
    start: async (command: string, text: string) =>
      (await measureTimeToText(text, `new-window 'exec ${command}'`)) + (await measureEcho("ж")),
    async stop() {
      const pid = Number(queryTmux("display", "-p", "#{pane_pid}"));
      sendCommand("kill-window");
      // Until it exits, the process holds its session lock and uses a CPU core.
      while (spawnSync("kill", ["-0", `${pid}`]).status === 0) await sleep(50);
    },
    async [Symbol.asyncDispose]() {
      sendCommand("kill-server");
      await exited;
    },
  };
}

/** Writes a Pi session with regular compactions, so that its context is small and its file is large. */
function writeSession(file: string, cwd: string, { steps, outputBytes }: typeof SESSIONS.long): string {
  const fd = openSync(file, "w");
  const timestamp = new Date().toISOString();
  const cost = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, total: 0 };
  const reply = {
    role: "assistant",
    api: "openai-completions",
    provider: "fake",
    model: MODEL,
    usage: { ...cost, totalTokens: 0, cost },
  };
  let id = 0;
  const writeEntry = (entry: object): number =>
    writeSync(fd, `${JSON.stringify({ ...entry, parentId: id ? `n${id}` : null, id: `n${++id}`, timestamp })}\n`);
  const writeMessage = (message: object): number =>
    writeEntry({ type: "message", message: { ...message, timestamp: Date.now() } });
  writeSync(fd, `${JSON.stringify({ type: "session", version: 3, id: crypto.randomUUID(), timestamp, cwd })}\n`);
  for (let step = 0; step < steps; step++) {
    if (step % STEPS_PER_COMPACTION === 0) {
      writeMessage({ role: "user", content: `Task ${step}` });
      if (step)
        writeEntry({
          type: "compaction",
          summary: `Done up to ${step}.`,
          firstKeptEntryId: `n${id}`,
          tokensBefore: 80_000,
        });
    }
    const call = { type: "toolCall", id: `call${step}`, name: "read", arguments: { path: `src/file${step}.ts` } };
    const text = `export const value${step} = compute(${step});\n`.repeat(outputBytes / 30).slice(0, outputBytes);
    writeMessage({ ...reply, content: [call], stopReason: "toolUse" });
    writeMessage({
      role: "toolResult",
      toolCallId: call.id,
      toolName: "read",
      content: [{ type: "text", text }],
      isError: false,
    });
  }
  writeMessage({ ...reply, content: [{ type: "text", text: END_MARKER }], stopReason: "stop" });
  closeSync(fd);
  return file;
}

await using fixture = await createCliFixture({
  model: { id: MODEL },
  record: false,
  turn: () => ({ text: REPLY.repeat(100), chunkDelayMs: 5 }),
});
const peerHome = join(fixture.work, "..", "peer");
cpSync(fixture.home, peerHome, { recursive: true });

const AGENTS: Agent[] = [
  {
    command: `${process.execPath} ${CLI_PATH} --model fake/${MODEL}`,
    async resume(file) {
      const store = openStore(fixture.home);
      const { info } = await importTranscript(store, file).finally(() => store.close());
      return `--session ${info.id}`;
    },
  },
  { command: `${getPeerCommand().join(" ")} --model fake/${MODEL}`, resume: async (file) => `--session ${file}` },
];
await using tmux = openTmux(fixture, { ...fixture.env, ...getPeerEnv(peerHome) });

/** Writes session `name`, and returns each agent's command to resume it. */
function buildResumeCommands(name: keyof typeof SESSIONS): Promise<string[]> {
  const file = writeSession(join(fixture.work, "..", `${name}.jsonl`), fixture.work, SESSIONS[name]);
  return Promise.all(AGENTS.map(async ({ command, resume }) => `${command} ${await resume(file)}`));
}

/** Returns the median start time of each command. Runs are interleaved, after one warm-up round. */
async function measureMedianStarts(commands: string[], text: string, runs: number): Promise<number[]> {
  const times = commands.map((): number[] => []);
  for (let run = 0; run <= runs; run++) {
    for (const [index, command] of commands.entries()) {
      times[index]?.push(await tmux.start(command, text));
      await tmux.stop();
    }
  }
  return times.map((samples) => computeMedian(samples.slice(1)));
}

/** Returns the 95th percentile of echo latency. Each key is a different letter, so a repaint never counts as an echo. */
async function measureEchoP95(command: string): Promise<number> {
  await tmux.start(command, END_MARKER);
  await tmux.timeTo("Streaming", "send-keys Enter");
  const echoes: number[] = [];
  for (let key = 0; key < KEY_COUNT; key++) {
    echoes.push(await tmux.echo(String.fromCodePoint(0x100 + key)));
    await sleep(40 + (key % 7) * 5);
  }
  // Verify that the reply is still streaming, or the last keys were measured while idle.
  await tmux.timeTo("Streaming", "display -p");
  await tmux.stop();
  return echoes.toSorted((a, b) => a - b)[Math.ceil(KEY_COUNT * 0.95) - 1] ?? Number.NaN;
}

const commands = AGENTS.map(({ command }) => command);
const first = await measureMedianStarts(commands, MODEL, RUNS);
const echo: number[] = [];
for (const command of await buildResumeCommands("long")) echo.push(await measureEchoP95(command));
const opening = await measureMedianStarts(await buildResumeCommands("huge"), END_MARKER, RUNS);

const formatRow = (name: string, [pilcrowMs = Number.NaN, peerMs = Number.NaN]: number[]): string[] => [
  name,
  ...[pilcrowMs, peerMs].map((ms) => `${ms.toFixed(ms < 100 ? 1 : 0)} ms`),
  `${(pilcrowMs / peerMs).toFixed(2)}×`,
];
console.log(
  formatMarkdownTable(
    ["", "Pilcrow", "Pi", "Ratio"],
    [
      formatRow("First usable frame", first),
      formatRow("Key to echo while streaming, p95, after 10,000 entries", echo),
      formatRow("Opening a 250 MB session", opening),
    ],
  ),
);
