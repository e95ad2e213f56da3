import { writeFileSync } from "node:fs";
import { defineTool } from "@pilcrow/core";
import { compactContext, type Plugin } from "@pilcrow/session";
import { scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import * as z from "zod";
import { createMemoryFixture, FILLER } from "./memory-fixture.ts";

it("awaits each hook in order, and continues a turn with the feedback of afterTurn", async () => {
  const fixture = await createMemoryFixture({
    turn: scriptReplies([{ calls: [["bash", { cmd: "echo ran" }]] }, { text: FILLER }]),
    settings: { compaction: { keepRecentTokens: 10 } },
  });
  const events: string[] = [];
  const plugin: Plugin = {
    beforePrompt: async (text) => void events.push(`prompt ${text}`),
    beforeToolCall: async ({ metadata }) => void events.push(`call ${metadata.command}`),
    afterToolCall: async (_, output) => ({ ...output, text: `${output.text.trim()} and was checked` }),
    beforeContextEdit: async ({ reason }) => void events.push(`edit ${reason}`),
    afterTurn: async () => (events.push("turn") === 3 ? { feedback: "[Try once more.]" } : undefined),
  };
  const session = await fixture.open({ plugins: [plugin] });
  expect(await session.prompt("Go.")).toMatchObject({ status: "done", answer: "All done." });
  expect(fixture.requests.at(-1)!.text).toMatch(/ran and was checked.*\[Try once more\.\]$/s);
  await compactContext(session);
  expect(events).toEqual(["prompt Go.", "call echo ran", "turn", "turn", "edit manual"]);
});

it("records the files that a plugin's tool changes, and applies the permission check to each", async () => {
  const moveTool = defineTool({
    name: "move",
    description: "Moves a file.",
    parameters: z.object({ from: z.string(), to: z.string() }),
    effect: "write",
    getPaths: ({ from, to }) => ({ changedPaths: [from, to] }),
    run: () => ({ text: "Moved." }),
  });
  const calls: [string, object][] = [
    ["move", { from: "a.txt", to: "b.txt" }],
    ["move", { from: "c.txt", to: ".git/config" }],
  ];
  const fixture = await createMemoryFixture({ turn: scriptReplies([{ calls }]) });
  writeFileSync(fixture.file("a.txt"), "");
  const session = await fixture.open({ plugins: [{ tools: [moveTool] }] });
  await session.prompt("Go.");
  expect(session.view.files.changed).toEqual(["a.txt", "b.txt"]);
  expect(fixture.requests.at(-1)!.fresh).toContain("is protected");
});
