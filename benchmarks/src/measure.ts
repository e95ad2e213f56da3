import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import { text } from "node:stream/consumers";
import { CLI_PATH, type CliFixture } from "@pilcrow/testkit";

export const computeMedian = (values: readonly number[]): number =>
  values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** Returns the current (`VmRSS`) or peak (`VmHWM`) resident memory of process `pid` in MB. Linux only. */
export function readMemoryMb(pid: number | undefined, field: "VmRSS" | "VmHWM"): number {
  return Number(new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1]) / 1024;
}

/** Returns about `tokens` tokens of numbered source lines. */
export const generateSourceText = (tag: string, tokens: number): string =>
  Array.from({ length: Math.ceil(tokens / 20) }, (_, line) => `export const ${tag}_${line} = `.padEnd(69, "1 + ")).join(
    "\n",
  );

const PRINT_PEAK = 'data:text/javascript,process.on("exit", () => console.error(process.resourceUsage().maxRSS))';

/** Talks to a running process, whose stdin is closed when this resolves. */
export type StdioClient = (streams: { stdin: Writable; stdout: Readable }) => Promise<void>;

export interface RunOptions {
  /** The script to run. Default: the built CLI. */
  script?: string;
  client?: StdioClient;
}

/** Measures one run, from start to exit. Throws if it fails. */
export async function measureRun(
  args: readonly string[],
  { work, env }: Pick<CliFixture, "work" | "env">,
  { script = CLI_PATH, client }: RunOptions = {},
): Promise<{ seconds: number; peakMb: number }> {
  const start = performance.now();
  const stdio = client ? "pipe" : "ignore";
  const child = spawn(process.execPath, ["--import", PRINT_PEAK, script, ...args], {
    cwd: work,
    env,
    stdio: [stdio, stdio, "pipe"],
  }) as ChildProcessWithoutNullStreams;
  const [stderr, [code]] = await Promise.all([
    text(child.stderr),
    once(child, "close"),
    client?.(child).finally(() => child.stdin.end()),
  ]);
  if (code !== 0) throw new Error(`pilcrow ${args.join(" ")} ended with ${code}: ${stderr.slice(-2000)}`);
  return { seconds: (performance.now() - start) / 1000, peakMb: Number(stderr.trimEnd().split("\n").at(-1)) / 1024 };
}
