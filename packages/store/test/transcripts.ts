import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildPrompt, loadViewAt } from "@pilcrow/core";
import { type ImportOptions, importTranscript } from "../src/import/import-transcript.ts";
import { openMemoryStore } from "../src/store.ts";
import { createTempDirectory } from "./helpers.ts";

export const toJsonl = (lines: unknown[]) =>
  lines.map((line) => `${typeof line === "string" ? line : JSON.stringify(line)}\n`).join("");

export function writeTempFile(content: string | Buffer) {
  const file = join(createTempDirectory(), "transcript.jsonl");
  writeFileSync(file, content);
  return file;
}

/** `sent` is what the next request would hold, a line for each text, call and result. */
export async function importFixture(
  content: unknown[] | string | Buffer,
  options: ImportOptions = {},
  store = openMemoryStore(),
) {
  const problems: [number, string][] = [];
  const file = writeTempFile(Array.isArray(content) ? toJsonl(content) : content);
  const outcome = await importTranscript(store, file, {
    ...options,
    onProblem: (...problem) => problems.push(problem),
  });
  const log = store.read(outcome.info.id);
  const sent = buildPrompt(loadViewAt(log)).messages.flatMap((message) => {
    if (message.role === "tool") return [`result ${message.callId}: ${message.text}`];
    if (message.role === "user") return message.content.map((part) => (part.type === "text" ? part.text : "image"));
    return message.parts.map((part) => (part.type === "call" ? `call ${part.id}` : part.text));
  });
  return { ...outcome, store, log, problems, sent };
}

export const pi = {
  header: { type: "session", version: 3, id: "s", cwd: "/theirs", timestamp: "2025-01-01T00:00:00Z" },
  user: (content: unknown) => ({ type: "message", message: { role: "user", content } }),
  reply: (content: unknown, more = {}) => ({
    type: "message",
    message: { role: "assistant", content, provider: "p", model: "m", api: "a", stopReason: "stop", ...more },
  }),
  call: (id: string, name = "bash", args = {}) => ({ type: "toolCall", id, name, arguments: args }),
  result: (toolCallId: string, content: unknown) => ({
    type: "message",
    message: { role: "toolResult", toolCallId, content },
  }),
  /** A session whose entries are n1, n2 and so on, each the child of the one before unless it says otherwise. */
  session: (...entries: object[]): unknown[] => [
    pi.header,
    ...entries.map((entry, index) => ({ id: `n${index + 1}`, parentId: index ? `n${index}` : null, ...entry })),
  ],
};
