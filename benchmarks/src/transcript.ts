// Makes a long transcript to import.
import { closeSync, globSync, openSync, readFileSync, writeSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const RARE_TERM = "resolveQuorumLease";
const OUTPUT_CHARS = 4000;

/** Returns a generator of tool outputs from Node's type declarations, which are harder to index than repeated text. */
export function createOutputGenerator(): (step: number) => string {
  const directory = dirname(fileURLToPath(import.meta.resolve("@types/node/package.json")));
  const files = globSync(join(directory, "**/*.d.ts"));
  const corpus = files.map((file) => readFileSync(file, "utf8")).join("\n");
  return (step) => {
    const start = (step * 104_729) % (corpus.length - OUTPUT_CHARS);
    return `${corpus.slice(start, start + OUTPUT_CHARS)}\nstep ${step}`;
  };
}

/** Writes a Pi session of about `bytes` bytes without compactions. Its first output contains `RARE_TERM`. */
export function writeTranscript(file: string, bytes: number): void {
  const output = createOutputGenerator();
  const fd = openSync(file, "w");
  let written = writeSync(fd, `${JSON.stringify({ type: "session", version: 3, id: "long", cwd: "/project" })}\n`);
  let id = 0;
  const writeMessage = (message: object): void => {
    const line = { type: "message", parentId: id ? `n${id}` : null, id: `n${++id}`, message };
    written += writeSync(fd, `${JSON.stringify(line)}\n`);
  };
  for (let step = 0; written < bytes; step++) {
    if (step % 50 === 0) writeMessage({ role: "user", content: `Task ${step}` });
    const call = { type: "toolCall", id: `call${step}`, name: "read", arguments: { path: `src/file${step}.ts` } };
    writeMessage({ role: "assistant", content: [call], stopReason: "toolUse" });
    writeMessage({ role: "toolResult", toolCallId: call.id, content: step ? output(step) : RARE_TERM });
  }
  closeSync(fd);
}
