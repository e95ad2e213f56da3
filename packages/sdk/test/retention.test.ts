// What the user said or supplied outlives tool output in the context, and is restored when a prompt refers to it.
import { writeFileSync } from "node:fs";
import { addMemory } from "@pilcrow/plugins/memory";
import { writeNote } from "@pilcrow/session";
import type { FakeReply, FakeRequest } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import { createMemoryFixture } from "./memory-fixture.ts";

const MODES = ["auto", "compact", "window", "graph"];
const RULE = `${"The billing service moves to the new queue. ".repeat(9)}Never migrate the staging database.`;

const createText = (tag: string, tokens: number) =>
  Array.from({ length: tokens / 20 }, (_, index) => `${tag} line ${index}`.padEnd(69, " filler")).join("\n");
const createReadSteps = (count: number): FakeReply[] =>
  Array.from({ length: count }, (_, index) => ({ calls: [["read", { path: `f${index}.txt` }]] }));

async function createFixture(contextMode: string, window: number, fileTokens = 3000, summary = "Summary.") {
  const replies: FakeReply[] = [];
  const fixture = await createMemoryFixture({
    window,
    turn: () => replies.shift() ?? { text: "Done." },
    side: () => ({ text: summary }),
  });
  for (let index = 0; index < 30; index++)
    writeFileSync(fixture.file(`f${index}.txt`), createText(`f${index}`, fileTokens));
  const session = await fixture.open({ contextMode });
  const warnings: string[] = [];
  session.subscribe((event) => event.type === "warning" && warnings.push(event.message));
  async function sendPrompt(input: Parameters<typeof session.prompt>[0], steps: FakeReply[] = []) {
    replies.push(...steps);
    expect((await session.prompt(input)).status).toBe("done");
    return listTurnRequests().at(-1)!.text;
  }
  const listTurnRequests = (): FakeRequest[] => fixture.requests.filter(({ purpose }) => purpose === "turn");
  return { ...fixture, session, warnings, prompt: sendPrompt, listTurnRequests };
}

it.each(MODES.flatMap((mode) => [[mode, 16_000] as const, [mode, 200_000] as const]))(
  "%s retains earlier user messages through one batch of large reads at a window of %i",
  async (mode, window) => {
    const { prompt: sendPrompt, listTurnRequests } = await createFixture(mode, window, 14_000);
    await sendPrompt(RULE);
    for (let index = 0; index < 10; index++) await sendPrompt(`Question ${index}?`);
    const calls = createReadSteps(16).flatMap((step: any) => step.calls);
    await sendPrompt("Read everything.", [{ calls }, ...createReadSteps(2)]);
    expect(listTurnRequests().filter(({ text }) => !text.includes(RULE))).toEqual([]);
  },
);

it.each(["auto", "window"])("%s retains an earlier prompt verbatim through new_context", async (mode) => {
  const { prompt: sendPrompt, session, listTurnRequests } = await createFixture(mode, 200_000);
  await sendPrompt(RULE);
  await sendPrompt("Go on.", [...createReadSteps(2), { calls: [["new_context", { reason: "done", notes: "Next." }]] }]);
  expect(session.view.window.number).toBe(2);
  expect(listTurnRequests().filter(({ text }) => !text.includes(RULE))).toEqual([]);
});

it.each([
  ["graph", "unused"],
  ["compact", ""],
])("%s indexes user messages that alone exceed the budget and no summary covers", async (mode, summary) => {
  const { prompt: sendPrompt, warnings, session } = await createFixture(mode, 16_000, 20, summary);
  let text = "";
  for (let index = 0; index < 12; index++)
    text = await sendPrompt(`Rule ${index} applies. ${createText("detail", 1500)}`);
  for (let index = 0; index < 12; index++) expect(text).toContain(`Rule ${index} applies.`);
  const [first] = session.log.entries({ types: ["user"] });
  expect(text).toContain(`- item ${first!.id}: Rule 0 applies.`);
  expect(warnings.join()).toContain("Your messages alone exceed the context budget");
});

it.each(MODES)("%s names evicted attachments and notes, and restores them for a matching prompt", async (mode) => {
  const { prompt: sendPrompt, session, workspace } = await createFixture(mode, 32_000);
  addMemory(workspace, "Releases go through ship.sh.");
  await writeNote(session, "ports.md", "The proxy listens on 8442.");
  const attachments = [
    { name: "logs/build.log", text: `LINK_FAILURE_77 at main.o\n${createText("build", 6000)}` },
    { name: "stdin", text: `piped marker\n${createText("piped", 6000)}` },
  ];
  await sendPrompt({ text: "Why does the release fail?", attachments });
  await sendPrompt("Do something else.", createReadSteps(30));
  const text = await sendPrompt("And more.", [{ calls: createReadSteps(30).flatMap((step: any) => step.calls) }]);
  expect(text).not.toContain("LINK_FAILURE_77");
  expect(text).toMatch(/- item \d+: attachment logs\/build\.log/);
  expect(text).toMatch(/- item \d+: attachment stdin/);
  expect(text).toContain("ports.md");
  expect(await sendPrompt("What caused LINK_FAILURE_77?")).toContain("LINK_FAILURE_77 at main.o");
  expect(await sendPrompt("Check what I piped in.")).toContain("piped marker");
  expect(await sendPrompt("See ports.md, then make the release.")).toMatch(/(?=.*8442)(?=.*ship\.sh)/s);
});
