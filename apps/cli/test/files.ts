import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const ROOT = join(import.meta.dirname, "../../..");
export const MCP_SERVER_PATH = join(
  ROOT,
  "packages/tools/node_modules/@modelcontextprotocol/server-everything/dist/index.js",
);

/** Writes each text to its path under `directory`. */
export function writeFiles(directory: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text);
  }
}

export const parseEvents = (stdout: string): any[] =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

/** Returns `count` replies whose calls each print about 2,000 distinct tokens. */
export const createLargeOutputCalls = (count: number) =>
  Array.from({ length: count }, (_, n) => ({
    calls: [["bash", { command: `seq ${n + 1}00000 ${n + 1}01000` }]] as [string, object][],
  }));
