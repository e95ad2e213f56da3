import { defineTool } from "@pilcrow/core";
import { type FakeApi, type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import * as z from "zod";
import { createMemoryFixture } from "./memory-fixture.ts";

const createProbeCall = (key: string): [string, object] => ["probe", { key }];

/** Returns the order in which `probe` calls started and replies were committed, and the results that the model got. */
async function runReplies(api: FakeApi, replies: FakeReply[], deniedKey?: string) {
  const fixture = await createMemoryFixture({
    api,
    turn: scriptReplies(replies),
    settings: { retry: { baseDelayMs: 1 } },
  });
  const order: string[] = [];
  const probeTool = defineTool({
    name: "probe",
    description: "Probes.",
    parameters: z.object({ key: z.string() }),
    effect: "read",
    isPrefetchable: true,
    run: ({ key }) => ({ text: `value-${key}-${order.push(key)}` }),
  });
  const beforeToolCall = ({ args }: any) => (deniedKey && args.key === deniedKey ? "Denied." : undefined);
  const session = await fixture.open({ plugins: [{ tools: [probeTool], beforeToolCall }] });
  session.subscribe((event) => event.type === "entry" && event.entry.type === "assistant" && order.push("reply"));
  await session.prompt("Go.");
  return { order, results: fixture.requests.at(-1)!.fresh.match(/value-[\w-]+|Denied/g) };
}

it.each<FakeApi>(["openai-completions", "openai-responses", "anthropic-messages"])(
  "starts the leading read-only calls before the reply is complete, once each, in %s",
  async (api) => {
    const write: [string, object] = ["write", { path: "a.txt", content: "x" }];
    const calls = [createProbeCall("a"), createProbeCall("b"), write, createProbeCall("c"), createProbeCall("d")];
    expect(await runReplies(api, [{ calls, chunkDelayMs: 0 }], "b")).toEqual({
      order: ["a", "b", "reply", "c", "d", "reply"],
      results: ["value-a-1", "Denied", "value-c-4", "value-d-5"],
    });
  },
);

it("discards the outputs that were prefetched for a reply that is retried", async () => {
  const calls = [createProbeCall("a"), createProbeCall("b")];
  const { results } = await runReplies("openai-completions", [{ calls, cut: true }, { calls }]);
  expect(results).toEqual(["value-a-2", "value-b-4"]);
});
