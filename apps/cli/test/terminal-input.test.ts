import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { findReferencedFiles } from "../src/tui/editor/paths.ts";
import { writeFiles } from "./files.ts";
import { POLL_OPTIONS } from "./polling.ts";
import { createSessionsFixture } from "./sessions-fixture.ts";
import { openTerminal } from "./tui-terminal.ts";

test.each<[string, (file: string) => string]>([
  ["backslashes", (file) => file.replace(/[ ()'&[\]]/g, "\\$&")],
  ["single quotes", (file) => `'${file.replaceAll("'", "'\\''")}'`],
  ["double quotes", (file) => `"${file}"`],
  ["file URLs", (file) => pathToFileURL(file).href],
  ["no escaping", (file) => file],
])("dropped images are found with %s", async (_, escapePath) => {
  const fixture = await createSessionsFixture();
  const names = ["Screenshot at 9.41.02\u202fAM.png", "Ann's (1) & [2].jpg", "plain.webp"];
  writeFiles(fixture.work, Object.fromEntries(names.map((name) => [name, ""])));
  const files = names.map(fixture.file);
  expect(findReferencedFiles(fixture.work, `what's in ${files.map(escapePath).join(" ")}?`)).toEqual(files);
});

test("kitty and modifyOtherKeys sequences work on any layout and on the keypad", async () => {
  const fixture = await createSessionsFixture();
  using terminal = openTerminal(fixture);
  await terminal.waitForIdle();
  const inputs = [
    ...["discarded", "\x1b[1075::117;5u", "dropped", "\x1b[27;5;1075~"],
    ...["\x1b[27;2;65~", "\x1b[57400;129u", "\x1b[57413u", "\x1bOr", "\x1b[99;9u"],
    ...["\x1b[27;2;13~", "\x1b[233:201;2u", "x", "\x1b[27;2;8~", "\x1b[57414u"],
  ];
  for (const input of inputs) terminal.pressKeys("-H", ...Buffer.from(input).toString("hex").match(/../g)!);
  await terminal.waitForAnswer("All done.");
  expect(fixture.requests[0]!.fresh).toContain("A1+2\nÉ");
  expect(fixture.requests[0]!.fresh).not.toMatch(/discarded|dropped|Éx/);
});

test("text typed key by key during a stream appears once, also across a wrap, in wide characters and mid-line", async () => {
  const fixture = await createSessionsFixture({ turn: () => ({ text: "word ".repeat(5000), chunkDelayMs: 10 }) });
  using terminal = openTerminal(fixture, ["go"], { columns: 30 });
  await terminal.waitForText("word word");
  const listComposerRows = () => terminal.captureScreen().match(/^┃.*/gm)?.slice(-2);
  for (const character of "one 汉字 three four five six seven") terminal.typeText(character);
  terminal.pressKeys("Left");
  terminal.typeText("X");
  await expect.poll(listComposerRows, POLL_OPTIONS).toEqual(["┃ one 汉字 three four five", "┃ six seveXn"]);
  expect(terminal.countText("汉")).toBe(1);
});
