import { type Strategy, stepsOf } from "@pilcrow/core";
import { expect, it } from "vitest";
import { createToolCall } from "../src/replay/annotations.ts";
import { REFERENCE_MODEL } from "../src/replay/compare.ts";
import type { RecordedStep, Recording } from "../src/replay/recording.ts";
import { replayRecording } from "../src/replay/run.ts";

const createStep = (command: string, text: string): RecordedStep => ({
  at: 0,
  words: [],
  calls: [{ call: createToolCall("bash", { command }), output: { text }, at: 0 }],
});
const STEPS = [
  createStep("cat a.ts", `const retryLimit = 3;\n${"padding\n".repeat(200)}`),
  createStep("ls", "a.ts"),
  createStep("rg retryLimit neverShown", ""),
];
const RECORDING: Recording = { name: "test", turns: [{ at: 0, prompt: "Work.", steps: STEPS }] };
const RETAIN_ALL: Strategy = { name: "retain", plan: () => undefined };
const EVICT_FIRST_STEP: Strategy = {
  name: "evict",
  plan(view) {
    const [first, second] = stepsOf(view);
    return first && second && !view.lastEditId
      ? { edit: { reason: "cost", description: "", hide: [first.id] } }
      : undefined;
  },
};

it("charges one request for an evicted identifier that a step uses, unless it is known", async () => {
  const replay = (strategy: Strategy, knownIdentifiers?: Set<string>) =>
    replayRecording(RECORDING, { strategy, model: REFERENCE_MODEL, knownIdentifiers });
  const results = [
    await replay(RETAIN_ALL),
    await replay(EVICT_FIRST_STEP),
    await replay(EVICT_FIRST_STEP, new Set(["retryLimit"])),
  ];
  expect(results.map(({ recoveries, requests }) => [recoveries, requests])).toEqual([
    [0, 4],
    [1, 5],
    [0, 4],
  ]);
});

it("includes the recorded replies in the whole bill", async () => {
  const { cost, outputCost, totalCost } = await replayRecording(RECORDING, {
    strategy: RETAIN_ALL,
    model: REFERENCE_MODEL,
  });
  expect(outputCost).toBeGreaterThan(0);
  expect(totalCost).toBeCloseTo(cost + outputCost, 10);
});
