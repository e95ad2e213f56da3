import { existsSync, writeFileSync } from "node:fs";
import { createCliFixture, type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { openTerminal } from "./tui-terminal.ts";

const createCall = (name: string, args: object): FakeReply => ({ calls: [[name, args]] });
const createTodoReply = (status: string) => createCall("todo", { items: [{ text: "Port the parser", status }] });
const WRITE_REPLY = createCall("write", { path: "out.txt", content: "x" });

test("/undo and /redo restore the task list, and its pin", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([createTodoReply("in_progress"), { text: "Started." }, createTodoReply("done")]),
    side: () => ({ text: "## Goal\nA summary." }),
  });
  const printListAfter = async (command: string): Promise<string | undefined> =>
    (await fixture.run(["-c", "-p", command, "/todo"])).stdout.trimEnd().split("\n").at(-1);
  await fixture.run(["-p", "Start.", "Finish."]);
  expect(await printListAfter("/undo")).toBe("[~] Port the parser");
  expect(await printListAfter("/undo")).toBe("The task list is empty.");
  expect(await printListAfter("/redo")).toBe("[~] Port the parser");
  await fixture.run(["-c", "-p", "/new-context Notes.", "Continue."]);
  expect(fixture.requests.findLast(({ purpose }) => purpose === "turn")!.text).toContain("0 of 1 done.");
});

test.each(["auto", "compact", "window", "graph"])(
  "%s keeps the accepted plan and the task list through every context change, until they are done",
  async (mode) => {
    const fileNames = Array.from({ length: 24 }, (_, index) => `file-${index}.txt`);
    await using fixture = await createCliFixture({
      turn: scriptReplies([
        WRITE_REPLY,
        { text: "1. Use the zebra algorithm." },
        createTodoReply("in_progress"),
        ...fileNames.map((path) => createCall("read", { path })),
        createTodoReply("done"),
      ]),
      side: () => ({ text: "## Goal\nA summary." }),
      settings: { contextMode: mode, contextBudget: "16k" },
    });
    for (const name of fileNames) writeFileSync(fixture.file(name), `words in ${name}\n`.repeat(300));
    expect(await fixture.run(["-p", "--plan", "port it"])).toMatchObject({ stdout: "1. Use the zebra algorithm.\n" });
    expect(existsSync(fixture.file("out.txt"))).toBe(false);

    expect(await fixture.run(["-c", "-p", "/plan accept"])).toMatchObject({ code: 0 });
    const requests = fixture.requests.filter(({ purpose }) => purpose === "turn").slice(3, -1);
    expect(requests).toHaveLength(25);
    expect(requests.at(-1)!.text).not.toContain("words in file-0.txt\nwords");
    expect(requests.filter(({ text }) => !/zebra algorithm.*Port the parser/s.test(text))).toEqual([]);
    expect(fixture.rejections).toEqual([]);

    await fixture.run(["-c", "-p", "/compact", "next"]);
    expect((await fixture.run(["-c", "-p", "/todo"])).stdout).toBe("[x] Port the parser\n");
  },
);

test("the terminal asks a question, has the plan edited and accepted in a fresh window, and shows the task list", async () => {
  const lastReply = Promise.withResolvers<FakeReply>();
  await using fixture = await createCliFixture({
    turn: scriptReplies([
      createCall("ask", { question: "Which format?", options: ["TOML", "YAML"] }),
      { text: "1. A rough step." },
      createTodoReply("in_progress"),
      WRITE_REPLY,
      () => lastReply.promise,
    ]),
    side: () => ({ text: "## Goal\nA summary." }),
  });
  using terminal = openTerminal(fixture, ["--permissions", "auto"], { env: { EDITOR: "sed -i s/rough/polished/" } });
  await terminal.waitForIdle();
  await terminal.submitText("/plan port it");
  await terminal.waitForText(/Which format\?[\s\S]*Something else/);
  terminal.pressKeys("Down", "Enter");
  await terminal.waitForText("Keep planning");
  expect(fixture.requests[1]!.fresh).toContain("The user answered: YAML");
  terminal.pressKeys("Down", "Down", "Enter");
  await terminal.waitForText(/polished step[\s\S]*Keep planning/);
  terminal.pressKeys("Down", "Enter");
  await terminal.waitForText(/Tasks: 0 of 1 done.*\n\[~\] Port the parser/);
  await terminal.waitUntil(() => existsSync(fixture.file("out.txt")));
  lastReply.resolve({ text: "Ported." });
  await terminal.waitForAnswer("Ported.");
  const { text } = fixture.requests.findLast(({ purpose }) => purpose === "turn")!;
  expect(text).toContain("A polished step");
  expect(text).not.toContain("A rough step");
});

test("/reload keeps planning, the permission mode and the /until check, whose failure is shown", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([{ text: "1. Write it." }, { text: "Finished?" }, WRITE_REPLY]),
  });
  using terminal = openTerminal(fixture, ["--plan", "--permissions", "auto", "/until test -e out.txt", "/reload"]);
  await terminal.waitForAnswer("Reloaded");
  await terminal.submitText("port it");
  await terminal.waitForText("Keep planning");
  terminal.pressKeys("Enter");
  await terminal.waitForAnswer("All done.");
  expect(terminal.captureScrollback()).toContain("The check failed (attempt 1 of 5): test -e out.txt");
  await terminal.submitText("/reload");
  await terminal.waitUntil(() => terminal.countText("Reloaded") === 2);
  expect(terminal.captureScreen()).not.toContain("read-only");
});
