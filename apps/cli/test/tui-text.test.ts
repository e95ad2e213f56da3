import { appendFileSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { stripControlSequences } from "@pilcrow/core";
import * as fc from "fast-check";
import stringWidth from "string-width";
import { expect, onTestFinished, test } from "vitest";
import { ApprovalPrompt } from "../src/tui/dialogs/approval.ts";
import { Composer } from "../src/tui/editor/composer.ts";
import { PromptHistory } from "../src/tui/editor/history.ts";
import { layOutBuffer } from "../src/tui/editor/layout.ts";
import { computeViewport } from "../src/tui/frame.ts";
import { parseKeys } from "../src/tui/keys.ts";
import { HAS_COLOR } from "../src/tui/style.ts";
import { renderFinishedCall } from "../src/tui/transcript/calls.ts";
import { renderMarkdown } from "../src/tui/transcript/markdown.ts";
import { MarkdownStream } from "../src/tui/transcript/stream.ts";

const createHistory = (cwd: string, file?: string) =>
  new PromptHistory({ cwd, file, redact: (text) => text.replace("sk-1", "[key]"), warn: expect.unreachable });

/** Types `keys` into a new composer. A name in angle brackets is a named key. */
function typeKeys(keys: string, history = createHistory("/")) {
  const commands = () => ["mode", "model"].map((name) => ({ name, description: "" }));
  const composer = new Composer(history, { listCommands: commands, listPaths: () => ["src/", "src/main.ts"] });
  for (const [text, name] of keys.matchAll(/<(.+?)>|[^<]/gu))
    composer.handleKey(name ? { name } : { name: "text", text });
  return composer;
}

test.each([
  ["one two<ctrl+w>three", "one three"],
  ["a.b c.d<alt+backspace>", "a.b c."],
  ["one two<alt+b><ctrl+k><ctrl+a><ctrl+y> ", "two one "],
  ["one two<home><alt+f><alt+d>", "one"],
  ["a👩‍👩‍👧é<backspace><backspace>", "a"],
  ["<backspace><delete><left>a<right><ctrl+d>b", "ab"],
  ["first<ctrl+j>second<ctrl+u>", "first\n"],
  ["first\\<enter>日本語<left><up>|", "firs|t\n日本語"],
  ["one two<ctrl+u><ctrl+_><ctrl+_>", "one"],
  ["/mo<down><tab>", "/model "],
  ["see @main<enter>", "see @src/main.ts "],
  ["mail me@main<tab>", "mail me@main"],
])("typing %s gives %j", (keys, text) => {
  expect(typeKeys(keys).text).toBe(text);
});

test("a long paste is one character in the editor, and expanded in the message", () => {
  const composer = typeKeys("see ");
  const text = "line\n".repeat(50);
  composer.handleKey({ name: "paste", text });
  expect(composer.takeDraft()).toEqual({ text: `see ${text}`, typedText: "see [paste #1: 50 lines]" });
  composer.handleKey({ name: "paste", text });
  composer.handleKey({ name: "backspace" });
  expect(composer.isEmpty).toBe(true);
});

test("the history is per project, redacts keys, skips a partial line, and restores the draft", () => {
  const directory = mkdtempSync(join(tmpdir(), "pilcrow-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const file = join(directory, "history.jsonl");
  createHistory("/a", file).addPrompt("use sk-1");
  appendFileSync(file, '{"cwd":"/a","te\n');
  createHistory("/b", file).addPrompt("elsewhere");
  expect(typeKeys("<up><up>", createHistory("/a", file)).text).toBe("use [key]");
  expect(typeKeys("draft<up><down>", createHistory("/a", file)).text).toBe("draft");
});

test("navigating the history preserves drafts and edits", () => {
  const typeWithHistory = (keys: string) => {
    const history = createHistory("/");
    for (const text of ["first", "second"]) history.addPrompt(text);
    return typeKeys(keys, history);
  };
  expect(typeWithHistory("draft<up><ctrl+u><down>").text).toBe("draft");
  expect(typeWithHistory("<up> edited<up><up><down>").text).toBe("second edited");
  const composer = typeWithHistory("draft<up> edited<up>");
  expect(composer.takeDraft().text).toBe("first");
  expect(composer.history.texts).toEqual(["first", "second", "draft", "second edited", "first"]);
});

test("an approval ignores keys until its input delay has elapsed", async () => {
  const ready = Promise.withResolvers<void>();
  const prompt = new ApprovalPrompt(
    { tool: "bash", args: {}, summary: "ls", reason: "no rule", rules: [] },
    ready.resolve,
  );
  expect(prompt.handleKey({ name: "enter" })).toBe(false);
  prompt.markVisible();
  expect(prompt.handleKey({ name: "text", text: "1" })).toBe(false);
  await ready.promise;
  prompt.handleKey({ name: "text", text: "2" });
  expect(await prompt.answer).toBe("deny");
});

test("output is collapsed if and only if characters are truncated, including wide ones", () => {
  const call = { type: "call", id: "1", name: "bash", args: { command: "ls" } } as const;
  const isFolded = (text: string) => renderFinishedCall(call, { text }, 60, false).isCollapsed;
  expect(["語".repeat(40), "a".repeat(55)].map(isFolded)).toEqual([true, false]);
});

test("keys that arrive together are split, and an unbracketed paste does not submit", () => {
  expect(parseKeys("hi\x01\r", {})).toEqual([{ name: "text", text: "hi" }, { name: "ctrl+a" }, { name: "enter" }]);
  expect(parseKeys("a\rb\r", {})).toEqual([{ name: "paste", text: "a\nb\n" }]);
});

test("the editor shows every character, and keeps rows and cursor within the frame", async () => {
  const pieces = fc.array(fc.constantFrom("a", "word ", " ", "\n", "語", "🎉", "é", "\t"), { size: "medium" });
  const property = fc.property(pieces, fc.nat(), fc.integer({ min: 6, max: 40 }), (parts, index, width) => {
    const buffer = { text: parts.join(""), cursor: parts.slice(0, index % (parts.length + 1)).join("").length };
    const editor = layOutBuffer(buffer, width, Infinity);
    expect(editor.rows.join("").replace(/\s/g, "")).toBe(buffer.text.replace(/\s/g, ""));
    const allRows = ["", "", ...editor.rows, ""];
    const { firstRow, height, cursor } = computeViewport(allRows.length, 2, editor.cursor, 4);
    const rows = allRows.slice(firstRow, firstRow + height);
    expect(rows.length).toBeLessThanOrEqual(4);
    expect(rows[cursor.y]).toBe(editor.rows[editor.cursor.y]);
    expect(Math.max(cursor.x, ...rows.map((row) => stringWidth(row)))).toBeLessThan(width);
  });
  await fc.assert(property, { seed: 1 });
});

const BLOCKS = [
  "# A title",
  "Some **bold** and `code`, 日本語のテキスト 🎉,\nand a [link](http://a.b).",
  "Underlined\n---",
  "- one\n- two\n  - inner\n\n  more of two\n- [x] three",
  "1. first\n\n2. second\n   ```sh\n   ls\n   ```\n3. third",
  "```ts\n/* a\n\ncomment */\nconst a = `b`;\n\n\nreturn;\n```",
  `~~~\n${Array.from({ length: 130 }, (_, index) => (index % 45 ? `  line ${index}` : "")).join("\n")}\n~~~`,
  "```\n```",
  "Before\n| a | b |\n|---|--:|\n| 1 | a cell with many words in it |",
  "> quoted\n> - listed",
  Array.from({ length: 20 }, (_, index) => `row ${index}`).join("\n"),
  "***",
];

test("Markdown that arrives in chunks renders like the complete text, within the width", async () => {
  const blocks = fc.array(fc.constantFrom(...BLOCKS), { minLength: 1, maxLength: 5 });
  const property = fc.property(
    blocks,
    fc.integer({ min: 1, max: 60 }),
    fc.constantFrom(24, 60),
    (parts, size, width) => {
      const source = parts.join("\n\n");
      const stream = new MarkdownStream();
      const rows: string[] = [];
      for (let index = 0; index < source.length; index += size) {
        stream.appendText(source.slice(index, index + size));
        rows.push(...stream.flushFinalRows(width));
        expect(stream.getPendingRows(width).length).toBeLessThan(30);
      }
      rows.push(...stream.flushAllRows(width));
      expect(rows.slice(1).map(stripControlSequences)).toEqual(
        renderMarkdown(source, width).map(stripControlSequences),
      );
      expect(rows.filter((row) => stringWidth(row) > width)).toEqual([]);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test.each([
  ["nested quotes", `${">".repeat(6000)} end`],
  ["nested emphasis", `${"*".repeat(2400)}end${"*".repeat(2400)}`],
  ["a long table", `| a | b |\n|-|-|\n${"| some cell | other cell |\n".repeat(1500)}| the | end |`],
  ["one line of code", `\`\`\`js\n${"a+b;".repeat(30_000)}end`],
])("%s neither overflow the stack nor accumulate in the live region", (_, source) => {
  const stream = new MarkdownStream();
  const rows: string[] = [];
  for (let index = 0; index < source.length; index += 3000) {
    stream.appendText(source.slice(index, index + 3000));
    rows.push(...stream.flushFinalRows(100));
    expect(stream.getPendingRows(100).length).toBeLessThan(400);
  }
  const output = stripControlSequences([...rows, ...stream.flushAllRows(100)].join(""));
  for (const part of ["end", "some cell", "+"]) expect(output.split(part).length).toBe(source.split(part).length);
});

test("Markdown keeps the characters of code and comparisons", () => {
  const text =
    "Is a < b && c > d? Use `<T>`, Vec<String>, ~/a and ~/b, snake_case_name, 2 * 3 * 4, __init__.py, src/*.ts and lib/*.js.";
  expect(stripControlSequences(renderMarkdown(text, 200).join(""))).toBe(HAS_COLOR ? text.replaceAll("`", "") : text);
});
