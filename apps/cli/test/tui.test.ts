import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createCliFixture, type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { openTerminal } from "./tui-terminal.ts";

const createBashReply = (command: string): FakeReply => ({ calls: [["bash", { command }]] });
const createWaitCommand = (file: string) => `echo started; until [ -e ${file} ]; do sleep 0.05; done`;
const createNumberedWords = (word: string, count: number) =>
  Array.from({ length: count }, (_, index) => `${word}-${index}.`);

test("a task with an edit, steering, a follow-up, a paste, interruption, a context change, a resize and a resume", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([
      { thinking: "Where is it?", calls: [["edit", { path: "a.txt", edits: [{ oldText: "old", newText: "new" }] }]] },
      createBashReply(createWaitCommand("go")),
      { text: "**Steered** answer." },
      { text: "Follow-up answer." },
      { text: "Half an answer", stall: true },
    ]),
  });
  writeFileSync(fixture.file("a.txt"), "old\n");
  {
    using terminal = openTerminal(fixture, ["change the file"]);
    await terminal.waitForText("│ started");
    expect(terminal.captureScrollback()).toMatch(/edit a\.txt {2}\+1 -1\n {2}1 - old\n {2}1 \+ new/);
    await terminal.submitText("afterwards, sum up", "M-Enter");
    await terminal.submitText("use tabs");
    await terminal.waitForText(/next step: use tabs\n.*queued: afterwards, sum up/);
    writeFileSync(fixture.file("go"), "");
    await terminal.waitForText(/❯ use tabs\s+Steered answer\.\s+❯ afterwards, sum up\s+Follow-up answer\./);
    await terminal.waitForIdle();
    expect(fixture.requests[2]!.fresh).toContain("use tabs");
    expect(fixture.requests[2]!.text).not.toContain("sum up");

    const lines = createNumberedWords("pasted", 300).join("\n");
    terminal.pasteText(lines);
    await terminal.waitForText("┃ [paste #1: 300 lines]");
    expect(fixture.requests).toHaveLength(4);
    terminal.pressKeys("Enter");
    await terminal.waitForText("Half an answer");
    expect(fixture.requests[4]!.fresh).toContain(lines);
    await terminal.submitText("too late");
    terminal.pressKeys("Escape");
    await terminal.waitForText(/Interrupted\. What was done is kept\.\s+┃ too late/);
    terminal.pressKeys("C-c");

    await terminal.submitText("/new-context carry on with tabs");
    await terminal.waitForText(/¶ .* → .* tokens \(you asked\)[\s\S]*window 2/);
    terminal.resize(60, 20);
    await terminal.waitForText(/window 2\n.*cached/);
    terminal.resize(200, 50);
    await terminal.waitForText(/window 2 · .*cached/);
    for (const once of ["Steered answer.", "Half an answer", "Ask anything", "cached"])
      expect(terminal.countText(once)).toBe(1);
    terminal.pressKeys("C-d");
    await terminal.waitForText(/pilcrow --session \w+\nexit 0 restored/);
  }
  using resumed = openTerminal(fixture, ["-c"]);
  await resumed.waitForText(/Steered answer\.[\s\S]*Half an answer[\s\S]*you asked[\s\S]*window 2/);
  resumed.pressKeys("Up", "Up");
  await resumed.waitForText("┃ too late");
  resumed.pressKeys("Enter");
  await resumed.waitForText("All done.");
  expect(fixture.requests.findLast(({ purpose }) => purpose === "turn")!.text).toContain("carry on with tabs");
  expect(fixture.rejections).toEqual([]);
});

test("what is always allowed does not cover a command chained after it, and lasts for the project", async () => {
  const replies = [
    createBashReply("touch one"),
    createBashReply("touch one && mkdir two"),
    { text: "Stopped." },
    createBashReply("touch one"),
  ];
  await using fixture = await createCliFixture({ turn: scriptReplies(replies) });
  using terminal = openTerminal(fixture, ["--no-sandbox", "go"]);
  await terminal.waitForText(/❯ 1\. Yes[\s\S]*4\. Always allow in this project/);
  terminal.typeText("4");
  await terminal.waitForText(/Run this command\?\n.*mkdir two\s+❯ 1/);
  terminal.typeText("2");
  await terminal.waitForText("Stopped.");
  expect([existsSync(fixture.file("one")), existsSync(fixture.file("two"))]).toEqual([true, false]);
  using later = openTerminal(fixture, ["--no-sandbox", "again"]);
  await later.waitForText(/● bash touch one[\s\S]*All done\./);
});

test("a message that is being typed never answers an approval, and hidden characters are shown", async () => {
  const typed = Promise.withResolvers<void>();
  await using fixture = await createCliFixture({
    turn: scriptReplies([() => typed.promise.then(() => createBashReply("echo \x1b]0; touch ran \x07"))]),
  });
  using terminal = openTerminal(fixture, ["--no-sandbox", "go"]);
  await terminal.waitForText("Enter steers");
  terminal.typeText("only step ");
  await terminal.waitForText("┃ only step");
  typed.resolve();
  await terminal.waitForText("echo \\u{1b}]0; touch ran \\u{7}");
  terminal.typeText("1");
  await terminal.waitForText("┃ only step 1");
  terminal.pressKeys("Enter");
  await terminal.waitForText("next step: only step 1");
  terminal.pressKeys("Escape");
  await terminal.waitForText(/Interrupted[\s\S]*┃ only step 1/);
  expect(existsSync(fixture.file("ran"))).toBe(false);
});

test("a message that is typed at an approval declines it and reaches the model, and a typed yes allows it", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([createBashReply("touch one"), createBashReply("touch two\ntouch three")]),
  });
  using terminal = openTerminal(fixture, ["--no-sandbox", "go"]);
  await terminal.waitForText(/touch one\s+❯ 1/);
  await terminal.submitText("/session");
  await terminal.waitForText(/1 request[\s\S]*touch one\s+❯ 1/);
  await terminal.submitText("not that one");
  await terminal.waitForText(/touch three\s+❯ 1/);
  expect(fixture.requests[1]!.fresh).toMatch(/declined[\s\S]*not that one/);
  await terminal.submitText("yes");
  await terminal.waitForText(/● bash touch two ↵ touch three[\s\S]*All done/);
  expect(["one", "three"].map((name) => existsSync(fixture.file(name)))).toEqual([false, true]);
});

test("a terminal that is too short for an approval still shows the command", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([createBashReply("touch one")]) });
  using terminal = openTerminal(fixture, ["--no-sandbox", "go"], { rows: 10 });
  await terminal.waitForText(/touch one[\s\S]*Always allow/);
});

test("a live region at the top of the screen is not copied into the scrollback when it is erased", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  await fixture.run(["-p", "earlier"]);
  using terminal = openTerminal(fixture, ["-r"]);
  await terminal.waitForText("esc to cancel");
  terminal.resize(100, 20);
  terminal.typeText("earl");
  await terminal.waitForText("┃ earl");
  terminal.pressKeys("Enter");
  await terminal.waitForAnswer("All done.");
  expect(terminal.captureScrollback()).not.toContain("Continue a session");
});

test("a shortened live row leaves no stale rows when the window narrows", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([createBashReply("sh run.sh")]) });
  writeFileSync(
    fixture.file("run.sh"),
    `printf '%090d'; until [ -e go ]; do sleep 0.05; done; printf '\\rshort'; sleep 600`,
  );
  using terminal = openTerminal(fixture, ["--permissions", "auto", "!!seq 30", "go"]);
  await terminal.waitForText("│ 000");
  writeFileSync(fixture.file("go"), "");
  await terminal.waitForText("│ short");
  terminal.resize(50, 30);
  await terminal.waitForText(/window 1.*\n.*cached/);
  terminal.pressKeys("Escape");
  await terminal.waitForAnswer("What was done is kept.");
  expect(terminal.captureScrollback()).toMatch(/❯ go\n\n✗ bash sh run\.sh/);
});

test("repeated resizing while thinking streams leaves no stale rows", async () => {
  const thinking = "Let me think about it. ".repeat(40);
  await using fixture = await createCliFixture({
    turn: scriptReplies([{ thinking, text: "The end.", chunkDelayMs: 20 }]),
  });
  using terminal = openTerminal(fixture, ["!!seq 30", "go"], { rows: 24 });
  await terminal.waitForText(/(?:.*think about.*\n){3}/);
  for (let columns = 105; columns >= 50; columns -= 5) {
    terminal.resize(columns, 24);
    // tmux throttles size reports. Waiting for every third one leaves two unreported sizes in between.
    if (columns % 15 === 0) await terminal.waitUntil(() => terminal.getReportedWidth() === columns);
  }
  await terminal.waitForAnswer("The end.");
  expect(["∴", "esc to interrupt", "cached"].map(terminal.countText)).toEqual([1, 0, 1]);
});

test("a long answer reaches the scrollback once, though the terminal is resized while it streams", async () => {
  const [prose, items, code] = [
    createNumberedWords("prose", 150),
    createNumberedWords("item", 40),
    createNumberedWords("code", 120),
  ];
  const text = `${prose.join(" ")}\n\n- ${items.join("\n- ")}\n\n\`\`\`js\n${code.join(" \n")}\n\`\`\`\n\nThe end.`;
  await using fixture = await createCliFixture({ turn: scriptReplies([{ text, chunkDelayMs: 10 }]) });
  using terminal = openTerminal(fixture, [], { columns: 200, rows: 24 });
  await terminal.waitForIdle();
  await terminal.submitText("!!seq 30");
  await terminal.waitForText("│ 30");
  await terminal.submitText("go");
  for (const [word, columns, rows] of [
    ["prose-40.", 60, 24],
    ["item-5.", 120, 16],
    ["code-30.", 70, 30],
  ] as const) {
    await terminal.waitForText(word);
    terminal.resize(columns, rows);
  }
  await terminal.waitForText("The end.");
  await terminal.waitForIdle();
  expect(terminal.captureScrollback("-J").match(/(?:prose|item|code)-\d+\./g)).toEqual([...prose, ...items, ...code]);
  expect(terminal.captureScrollback()).not.toContain("esc to interrupt");
});

test("escape sequences from the model and from tools are stripped, and NO_COLOR disables colour", async () => {
  const escapeSequences = "\x1b]2;owned\x07\x1b[2J\x1b[41m\x1b[?1049h";
  await using fixture = await createCliFixture({
    turn: scriptReplies([
      { thinking: escapeSequences, text: `a${escapeSequences}b &#27;[41m`, calls: [["bash", { command: "cat evil" }]] },
    ]),
  });
  writeFileSync(fixture.file("evil"), `c${escapeSequences}d\n${"x".repeat(3_000_000)}`);
  using terminal = openTerminal(fixture, ["--permissions", "auto", "go"], { env: { NO_COLOR: "1" } });
  await terminal.waitForText(/❯ go\s+ab[\s\S]*│ cd[\s\S]*All done\./);
  expect([terminal.getTmuxVariable("pane_title") === "owned", terminal.getTmuxVariable("alternate_on")]).toEqual([
    false,
    "0",
  ]);
  expect(terminal.captureScrollback("-e")).not.toMatch(/[[;][34][0-7][;m]/);
});

test("a write outside the project shows its text before it is allowed", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([{ calls: [["write", { path: "../outside.txt", content: "one\ntwo\n" }]] }]),
  });
  using terminal = openTerminal(fixture, ["go"]);
  await terminal.waitForText(/Allow this\?\s+write\s[^+]+\+ one\s+\+ two\s+❯ 1\. Yes/);
  expect(existsSync(fixture.file("../outside.txt"))).toBe(false);
  terminal.pressKeys("Enter");
  await terminal.waitForText("All done.");
  expect(readFileSync(fixture.file("../outside.txt"), "utf8")).toBe("one\ntwo\n");
});

test("ctrl+c clears the editor, then interrupts, and then quits", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([{ text: "Half", stall: true }]) });
  using terminal = openTerminal(fixture, ["go"]);
  await terminal.waitForText("Half");
  terminal.typeText("draft");
  await terminal.waitForText("┃ draft");
  terminal.pressKeys("C-c");
  await terminal.waitForText("┃ Enter steers");
  terminal.pressKeys("C-c");
  await terminal.waitForText("Interrupted.");
  terminal.pressKeys("C-c", "C-c");
  await terminal.waitForText("exit 0 restored");
});

test("ctrl+o prints collapsed output in full", async () => {
  const thinking = `${"Let me think. ".repeat(20)}\nThe last thought.`;
  await using fixture = await createCliFixture({
    turn: scriptReplies([{ thinking, ...createBashReply("seq -f n%g. 40") }]),
  });
  using terminal = openTerminal(fixture, ["--permissions", "auto", "go"]);
  await terminal.waitForText(/35 earlier lines[\s\S]*All done/);
  expect(terminal.captureScrollback()).not.toMatch(/n7\.|The last thought/);
  terminal.pressKeys("C-o");
  await terminal.waitForText(/The last thought[\s\S]*│ n7\./);
});

test("the terminal cursor is placed after wide characters, where an input method composes", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  using terminal = openTerminal(fixture, [], { columns: 60 });
  await terminal.waitForIdle();
  terminal.typeText(`${"日本語".repeat(10)}🎉`);
  await terminal.waitForText("┃ 本語🎉");
  expect(terminal.getTmuxVariable("cursor_x")).toBe("8");
  expect(terminal.captureScreen().split("\n")[Number(terminal.getTmuxVariable("cursor_y"))]).toBe("┃ 本語🎉");
});

test("ctrl+z suspends to the shell, and the draft is preserved after fg", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  using terminal = openTerminal(fixture, [], { shell: 'set -m; "$@"; echo stopped; read line; fg' });
  await terminal.waitForIdle();
  terminal.typeText("draft");
  await terminal.waitForText("┃ draft");
  terminal.pressKeys("C-z");
  await terminal.waitForText("stopped");
  expect(terminal.captureScrollback()).not.toContain("draft");
  terminal.pressKeys("Enter");
  await terminal.waitForText("┃ draft");
  terminal.pressKeys("Enter");
  await terminal.waitForText(/❯ draft\s+All done/);
});

test("files complete and attach, images attach by their path, and commands and $EDITOR feed the prompt", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  writeFileSync(fixture.file("my plan.md"), "the secret plan");
  const png = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";
  writeFileSync(fixture.file("dot.png"), Buffer.from(png, "base64"));
  using terminal = openTerminal(fixture, [], { env: { EDITOR: "sed -i s/rough/polished/" } });
  await terminal.waitForIdle();
  await terminal.submitText("!echo shared-$((1+1))");
  await terminal.waitForText("│ shared-2");
  await terminal.submitText("!!echo private-$((1+1))");
  await terminal.waitForText("│ private-2");
  await terminal.waitForIdle();
  terminal.typeText("rough @types/node dot.png @mypl");
  await terminal.waitForText("❯ my plan.md");
  terminal.pressKeys("Tab");
  await terminal.waitForText('@"my plan.md"');
  terminal.pressKeys("C-g");
  await terminal.waitForText("┃ polished");
  terminal.pressKeys("Enter");
  await terminal.waitForText(/attached dot\.png\s+attached my plan\.md\s+All done/);
  const [{ text, body }] = fixture.requests as [(typeof fixture.requests)[0]];
  for (const part of ["shared-2", "the secret plan", "polished @types/node"]) expect(text).toContain(part);
  expect(text).not.toContain("private");
  expect(JSON.stringify(body)).toContain(png);
});

test("a rejected prompt and the queue of a failed turn are restored to the editor", async () => {
  const queued = Promise.withResolvers<void>();
  await using fixture = await createCliFixture({
    turn: scriptReplies([() => queued.promise.then(() => ({ status: 400, message: "no good" }))]),
  });
  using terminal = openTerminal(fixture, ["--context-budget", "8k"]);
  await terminal.waitForIdle();
  terminal.pasteText("word ".repeat(20_000));
  terminal.pressKeys("Enter");
  await terminal.waitForText(/has room for[\s\S]*┃ \[paste #2: 100000 characters\]/);
  terminal.pressKeys("C-c");
  await terminal.submitText("first");
  await terminal.waitForText("❯ first");
  await terminal.submitText("second", "M-Enter");
  await terminal.waitForText("queued: second");
  terminal.pressKeys("M-Up");
  await terminal.waitForText("┃ second");
  expect(terminal.captureScrollback()).not.toContain("queued:");
  terminal.pressKeys("M-Enter");
  await terminal.waitForText("queued: second");
  queued.resolve();
  await terminal.waitForText(/no good[\s\S]*┃ second/);
});

test.each([
  ["SIGTERM", "exit 143 restored"],
  ["SIGINT", "exit 130 restored"],
  ["SIGHUP", "exit 129 restored"],
  ["SIGUSR2", /Error: a crash[\s\S]*exit 1 restored/],
])("after %s the terminal is restored and no command is left running", async (signal, ending) => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([createBashReply(`echo $$ > child; ${createWaitCommand("never")}`)]),
  });
  const crash =
    'fs.writeFileSync("pid", String(process.pid)); process.on("SIGUSR2", () => { throw new Error("a crash") })';
  writeFileSync(fixture.file("crash.cjs"), `const fs = require("fs"); ${crash}`);
  using terminal = openTerminal(fixture, ["--permissions", "auto", "go"], { env: { NODE_OPTIONS: "-r ./crash.cjs" } });
  await terminal.waitForText("│ started");
  const readPid = (name: string) => Number(readFileSync(fixture.file(name), "utf8"));
  process.kill(readPid("pid"), signal);
  await terminal.waitForText(ending);
  expect(terminal.getTmuxVariable("cursor_flag")).toBe("1");
  await terminal.waitUntil(() => !existsSync(`/proc/${readPid("child")}/cwd`));
});
