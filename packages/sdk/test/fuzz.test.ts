// Damaged files give a result or a clear error: never a crash, a hang or a flood of memory.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { exportSession } from "@pilcrow/analysis/export";
import { createRecording, REFERENCE_MODEL, replayRecording } from "@pilcrow/analysis/replay";
import { buildPrompt, loadViewAt, PilcrowError } from "@pilcrow/core";
import { openMemoryStore } from "@pilcrow/store";
import { importTranscript } from "@pilcrow/store/import";
import { createBuiltInStrategies } from "@pilcrow/strategies";
import * as fc from "fast-check";
import { afterAll, expect, it } from "vitest";
import { createSession } from "../src/create-session.ts";

const { SEED = 1, RUNS = 150 } = process.env;
const MAX_RSS_KB = 1024 * 1024;
const directory = mkdtempSync(join(tmpdir(), "pilcrow-fuzz-"));
afterAll(() => rmSync(directory, { recursive: true }));

const at = "2026-01-01T00:00:00.000Z";
const usage = { input: 1, output: 1, cacheRead: 0, cacheWrite: 0, cost: { total: 1 } };
const edit = {
  type: "toolCall",
  id: "c",
  name: "edit",
  arguments: { path: "a", edits: [{ oldText: "a long enough line", newText: "b" }] },
};
const PI = [
  { type: "session", version: 3, id: "s", cwd: "/p", timestamp: at },
  ...[
    { type: "message", message: { role: "user", content: [{ type: "text", text: "Go." }] } },
    {
      type: "message",
      message: {
        role: "assistant",
        content: [{ type: "thinking", thinking: "Hm." }, edit],
        usage,
        stopReason: "toolUse",
      },
    },
    { type: "message", message: { role: "toolResult", toolCallId: "c", content: [{ type: "text", text: "Done." }] } },
    { type: "compaction", summary: "So far.", firstKeptEntryId: "e1", tokensBefore: 5 },
    { type: "message", message: { role: "assistant", content: [{ type: "text", text: "Done." }], stopReason: "stop" } },
  ].map((line, index) => ({ id: `e${index}`, parentId: index ? `e${index - 1}` : null, timestamp: at, ...line })),
];
const CLAUDE = [
  { type: "user", message: { role: "user", content: "Go." } },
  {
    type: "assistant",
    message: {
      id: "m",
      role: "assistant",
      content: [
        {
          type: "tool_use",
          id: "c",
          name: "MultiEdit",
          input: { file_path: "a", edits: [{ old_string: "a", new_string: "b" }] },
        },
      ],
      usage: { input_tokens: 1 },
    },
  },
  { type: "user", message: { role: "user", content: [{ type: "tool_result", tool_use_id: "c", content: "Done." }] } },
  { type: "user", isCompactSummary: true, message: { role: "user", content: "So far." } },
].map((line, index) => ({
  uuid: `u${index}`,
  parentUuid: index ? `u${index - 1}` : null,
  sessionId: "s",
  cwd: "/p",
  timestamp: at,
  ...line,
}));

const SETTINGS = {
  defaultModel: "p/m",
  defaultTools: ["-bash"],
  contextMode: "window",
  contextBudget: "50%",
  window: { softReminder: 0.5 },
  graph: { lowWater: 0.4 },
  compaction: {
    reserveTokens: 9000,
    keepRecentTokens: 4000,
    summaryTokens: 900,
    modelOverrides: { "p/m": { reserveTokens: 8000 } },
  },
  retry: { maxRetries: 1 },
  permissions: "ask",
  allow: ["bash:ls"],
  httpIdleTimeoutMs: 5,
};
const model = {
  id: "m",
  contextWindow: 64_000,
  maxTokens: 4000,
  cost: { input: 1, output: 1, cacheRead: 1, cacheWrite: 1 },
};
const MODELS = {
  providers: {
    p: {
      baseUrl: "http://127.0.0.1:9/v1",
      api: "openai-completions",
      apiKey: "none",
      headers: { a: "b" },
      models: [model],
    },
  },
};

const junk = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.constantFrom(undefined, -1, 0, 1e308, "", "__proto__", "constructor", "\ud800", "x".repeat(100_000), "<deep>"),
);
const damage = fc.record({
  values: fc.array(fc.tuple(fc.nat(), junk), { maxLength: 3 }),
  bytes: fc.option(fc.tuple(fc.nat(), fc.uint8Array({ maxLength: 4 }), fc.nat(40)), { freq: 2 }),
});

/** The file of `lines`, with some values replaced and some bytes overwritten. */
function corruptValue(
  lines: unknown[],
  { values, bytes }: typeof damage extends fc.Arbitrary<infer Each> ? Each : never,
) {
  const copy = structuredClone(lines);
  const listPaths = (value: any): [any, string][] =>
    typeof value === "object" && value
      ? Object.keys(value).flatMap((key): [any, string][] => [[value, key], ...listPaths(value[key])])
      : [];
  const all = listPaths(copy);
  for (const [pick, value] of values) all[pick % all.length]![0][all[pick % all.length]![1]] = value;
  const text = copy
    .map((line) => JSON.stringify(line))
    .join("\n")
    .replaceAll('"<deep>"', "[".repeat(50_000) + "]".repeat(50_000));
  const whole = Buffer.from(text);
  const [pick = 0, inserted = new Uint8Array(), removed = 0] = bytes ?? [];
  const cut = pick % (whole.length || 1);
  return Buffer.concat([whole.subarray(0, cut), inserted, whole.subarray(cut + removed)]);
}

async function runFuzzCases(attempt: (harm: Parameters<typeof corruptValue>[1]) => Promise<unknown>) {
  const outcomes = new Set<string>();
  const property = fc.asyncProperty(damage, (harm) =>
    attempt(harm).then(
      () => void outcomes.add("read"),
      (error) => {
        if (!(error instanceof PilcrowError)) throw error;
        outcomes.add("refused");
      },
    ),
  );
  await fc.assert(property, { seed: Number(SEED), numRuns: Number(RUNS), endOnFailure: true });
  expect(outcomes).toContain("read");
  expect(process.resourceUsage().maxRSS).toBeLessThan(MAX_RSS_KB);
}

async function importCorrupted(content: string | Buffer) {
  const store = openMemoryStore();
  writeFileSync(join(directory, "t.jsonl"), content);
  return store.read((await importTranscript(store, join(directory, "t.jsonl"))).info.id);
}

const toJsonl = (lines: unknown[]) => lines.map((line) => JSON.stringify(line)).join("\n");
const OURS = [...exportSession(await importCorrupted(toJsonl(PI)), "jsonl")]
  .join("")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

it.each([
  ["Pi", PI],
  ["Claude Code", CLAUDE],
  ["Pilcrow", OURS],
])("a damaged %s transcript can be shown and replayed, or is refused", (_, lines) =>
  runFuzzCases(async (harm) => {
    const log = await importCorrupted(corruptValue(lines, harm));
    buildPrompt(loadViewAt(log));
    for (const format of ["md", "html", "jsonl"] as const) Array.from(exportSession(log, format));
    await replayRecording(createRecording("t", log), {
      strategy: createBuiltInStrategies()[0]!,
      model: REFERENCE_MODEL,
    });
  }),
);

it.each(["settings.json", "models.json", "auth.json", "projects.json"])(
  "a damaged %s opens a session, or is refused",
  (name) =>
    runFuzzCases(async (harm) => {
      const home = join(directory, "home");
      mkdirSync(home, { recursive: true });
      const files = {
        "settings.json": SETTINGS,
        "models.json": MODELS,
        "auth.json": { p: { type: "api_key", key: "none" } },
        "projects.json": { [directory]: { trusted: true, allow: ["bash:ls"] } },
      };
      // A key that starts with ! is a command to run.
      const assertHandled = (bytes: Buffer) => bytes.map((byte) => (byte === 0x21 ? 0x2e : byte));
      for (const [file, value] of Object.entries(files)) {
        writeFileSync(
          join(home, file),
          file === name ? assertHandled(corruptValue([value], harm)) : JSON.stringify(value),
        );
      }
      await (await createSession({ cwd: directory, env: { PILCROW_HOME: home, HOME: home }, ephemeral: true })).close();
    }),
);
