// Each mode, with thinking on, through several context changes, against servers that enforce the providers' rules.
import { writeFileSync } from "node:fs";
import { createCliFixture, type FakeAnswer, type FakeApi, scriptReplies, startFakeProvider } from "@pilcrow/testkit";
import { describe, expect, test } from "vitest";

const APIS: FakeApi[] = ["anthropic-messages", "openai-responses", "google-generative-ai", "openai-completions"];
const TASK = "Read every file and say what they share.";
const STEPS = 24;

/** The calls with which a model steers each mode, made along with the reads of step `n`. */
const STEERING: Record<string, (n: number) => NonNullable<FakeAnswer["calls"]>> = {
  compact: () => [],
  window: (n) => (n === 4 ? [["new_context", { reason: "A phase is done.", notes: "Read the first files." }]] : []),
  graph: (n) =>
    [
      ...(n % 3 === 0 && n > 0 ? [["delimiter", { action: "end", description: `Files before ${n} are alike.` }]] : []),
      ...(n % 3 === 0 ? [["delimiter", { action: "start", name: `files-${n}`, type: "expl" }]] : []),
    ] as any,
};

const createStepReplies = (mode: string): FakeAnswer[] =>
  Array.from({ length: STEPS }, (_, n) => ({
    thinking: `Thought ${n}: two more files.`,
    text: n % 2 ? `Reading pair ${n}.` : undefined,
    calls: [...STEERING[mode]!(n), ["read", { path: `a${n}.txt` }], ["read", { path: `b${n}.txt` }]],
  }));

async function createApiFixture(api: FakeApi, mode: string, model = {}) {
  const fixture = await createCliFixture({ api, window: 24_000, model, turn: scriptReplies(createStepReplies(mode)) });
  for (let n = 0; n < STEPS; n++) {
    for (const name of [`a${n}.txt`, `b${n}.txt`])
      writeFileSync(fixture.file(name), `${name} holds this line.\n`.repeat(160));
  }
  const run = async (...args: string[]) => {
    const { code, stdout, stderr } = await fixture.run(["--mode", "json", "--thinking", "high", ...args]);
    expect(code, stderr).toBe(0);
    return stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  };
  return { ...fixture, run };
}

describe.each(APIS)("%s", (api) => {
  test.each(Object.keys(STEERING))("%s changes the context, resumes, and has no request rejected", async (mode) => {
    await using fixture = await createApiFixture(api, mode, { id: api === "openai-completions" ? "deepseek-m" : "m" });
    const events = await fixture.run("--context-mode", mode, "-p", TASK);
    const turns = fixture.requests.filter(({ purpose }) => purpose === "turn");
    await fixture.run("-c", "-p", "And now?");

    expect(fixture.rejections).toEqual([]);
    expect(events.filter(({ isError }) => isError)).toEqual([]);
    const changes = events.filter(({ type }) => type === "context").length;
    expect(changes).toBeGreaterThanOrEqual(2);
    expect(turns).toHaveLength(STEPS + 1);
    expect(turns.every(({ text }) => text.includes(TASK))).toBe(true);
    // Between changes, the last thinking block is resent and the full previous request is read from the cache.
    const appended = turns
      .slice(1)
      .filter(({ text, usage }, n) => text.includes(`Thought ${n}:`) && usage.cacheRead >= turns[n]!.tokens);
    expect(appended.length).toBeGreaterThanOrEqual(STEPS - changes);
    expect(fixture.requests.at(-1)!.usage.cacheRead).toBe(turns.at(-1)!.tokens);
  });

  test("a window smaller than declared is learned from the overflow error", async () => {
    await using fixture = await createApiFixture(api, "compact", { contextWindow: 100_000 });
    await fixture.run("--context-mode", "compact", "-p", TASK);
    expect(new Set(fixture.rejections.map(({ kind }) => kind))).toEqual(new Set(["overflow"]));
    expect(fixture.rejections.length).toBeLessThanOrEqual(2);
  });

  test("a session continues on another server, which cannot read the stored reasoning", async () => {
    await using fixture = await createCliFixture({
      api,
      turn: scriptReplies([{ thinking: "Hm.", calls: [["ls", {}]] }]),
    });
    await using other = await startFakeProvider({ api, turn: scriptReplies([{ text: "Over here." }]) });
    await fixture.run(["-p", TASK]);
    const { code, stdout } = await fixture.run(["-c", "--model", "fake/m", "--base-url", other.url, "-p", "Go on."]);
    expect([code, stdout.trim()]).toEqual([0, "Over here."]);
    expect(other.rejections).toHaveLength(api === "openai-completions" ? 0 : 1);
  });
});
