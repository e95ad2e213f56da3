import { readFileSync, writeFileSync } from "node:fs";
import { type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import { createMemoryFixture } from "./memory-fixture.ts";

const NOTICE = "[Changed on disk, so text shown above is outdated: a.js]";
const createCallReply = (name: string, args: object): FakeReply => ({ calls: [[name, args]] });
const createEditReply = (oldText: string, newText: string) =>
  createCallReply("edit", { path: "a.js", edits: [{ oldText, newText }] });
const createUnrelatedSteps = (count: number) =>
  Array.from({ length: count }, (_, index) =>
    index % 2
      ? createCallReply("write", { path: `${crypto.randomUUID()}.txt`, content: "x" })
      : createCallReply("bash", { command: `yes 'row ${crypto.randomUUID()}' | head -n 300` }),
  );

async function runSteps(steps: FakeReply[]) {
  const fixture = await createMemoryFixture({
    turn: scriptReplies([createCallReply("read", { path: "a.js" }), ...steps]),
  });
  writeFileSync(fixture.file("a.js"), "const limit = 10;\nconst name = 'queue';\n");
  expect((await (await fixture.open()).prompt("Work.")).status).toBe("done");
  return { content: readFileSync(fixture.file("a.js"), "utf8"), texts: fixture.requests.map(({ text }) => text) };
}

it.each([
  ["a command", [createCallReply("bash", { command: "sed -i s/99999/10/ a.js" })]],
  ["a write under another spelling", [createCallReply("write", { path: "././a.js", content: "const limit = 10;\n" })]],
])("drops an evicted edit's text after %s has replaced it", async (_, revertSteps) => {
  for (const stepsBeforeRevert of [0, 30]) {
    const steps = [
      createEditReply("limit = 10;", "limit = 99999;"),
      ...createUnrelatedSteps(stepsBeforeRevert),
      ...revertSteps,
    ];
    const { content, texts } = await runSteps([...steps, ...createUnrelatedSteps(30)]);
    expect(content).not.toContain("99999");
    if (stepsBeforeRevert)
      expect(texts[stepsBeforeRevert + 2]).toMatch(/\[a\.js: .*edited in \d+; partial\]\n@@ 1\nlimit = 99999/);
    expect(texts.at(-1)).not.toContain("limit = 99999");
  }
});

it("marks a read as outdated in the request after a formatter changed the file, once", async () => {
  const { texts } = await runSteps([
    createCallReply("bash", { command: "sleep 0.05; sed -i 's/;$//' a.js" }),
    createCallReply("ls", {}),
  ]);
  expect(texts.map((text) => text.split(NOTICE).length - 1)).toEqual([0, 0, 1, 1]);
});

it("adds no notice for the model's own edits or for a changed timestamp", async () => {
  const steps = [
    createEditReply("limit = 10", "limit = 20"),
    createEditReply("20", "30"),
    createCallReply("bash", { command: "touch a.js" }),
  ];
  expect((await runSteps(steps)).texts.at(-1)).not.toContain("Changed on disk");
});
