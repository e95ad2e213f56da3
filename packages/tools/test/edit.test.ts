import { once } from "node:events";
import { chmodSync, linkSync, lstatSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { applyPatch } from "diff";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { createUnifiedDiff } from "../src/files/diff.ts";
import { applyReplacements } from "../src/files/replace.ts";
import { createWorkspace, startProgram } from "./workspace.ts";

const applyEdits = (...args: Parameters<typeof applyReplacements>) => Buffer.concat(applyReplacements(...args).after);

const createEditArgs = (...pairs: [string, string][]) => ({
  path: "a.txt",
  edits: pairs.map(([oldText, newText]) => ({ oldText, newText })),
});

test.each([
  [
    "a BOM and CRLF",
    "\xef\xbb\xbfone\r\ntwo\r\n",
    "one\ntwo",
    "one\nnew\nthree",
    "\xef\xbb\xbfone\r\nnew\r\nthree\r\n",
  ],
  ["mixed line ends", "a\r\nb\nc\r\nd\n", "a\nb\nc\nd", "a\nb\nX\nY\nd", "a\r\nb\nX\r\nY\r\nd\n"],
  ["the line end of an unchanged line", "a\r\nb\nc\r\nd\n", "a\nb\nc\nd", "A\nb\nc\nD", "A\r\nb\nc\r\nD\n"],
  ["Latin-1 bytes", "caf\xe9\nsize = 1\n", "size = 1", "size = 2", "caf\xe9\nsize = 2\n"],
  ["a missing last line end", "a\r\nb", "b", "b\nc", "a\r\nb\r\nc"],
  ["dollar signs as text", "a\n", "a", "$&$1", "$&$1\n"],
  ["to a change of line ends that was asked for", "a\r\nb\r\n", "a\r\n", "a\n", "a\nb\r\n"],
])("an edit keeps %s", async (_, before, oldText, newText, after) => {
  const { call, get } = createWorkspace({ "a.txt": Buffer.from(before, "latin1") });
  expect((await call("edit", createEditArgs([oldText, newText]))).text).toBe("Edited a.txt (1 replacement).");
  expect(get("a.txt", "latin1")).toBe(after);
});

test("no byte outside the matches changes", () => {
  const noise = fc.array(fc.constantFrom(0, 9, 10, 10, 13, 13, 32, 97, 0xc3, 0xa9, 0xe9, 0xef, 0xbb, 0xbf, 0xff));
  const words = fc.string({ unit: fc.constantFrom("a", "b", " ", "\n") });
  const site = fc.record({ gap: noise, old: words, replacement: words, crlf: fc.boolean() });
  const property = fc.property(fc.array(site, { minLength: 1, maxLength: 4 }), noise, (sites, end) => {
    const edits = sites.map(({ old, replacement }, i) => ({ oldText: `<${i}${old}>`, newText: `{${replacement}}` }));
    const pieces = sites.flatMap(({ gap, crlf }, i) => [
      Buffer.from(gap),
      Buffer.from(edits[i]!.oldText.replaceAll("\n", crlf ? "\r\n" : "\n")),
    ]);
    const after = applyEdits(Buffer.concat([...pieces, Buffer.from(end)]), edits.toReversed()).toString("latin1");
    const outside = after.split(/\{[^}]*\}/).map((text) => [...Buffer.from(text, "latin1")]);
    expect(outside).toEqual([...sites.map(({ gap }) => gap), end]);
    const inside = after.match(/\{[^}]*\}/g)!.map((text) => text.replaceAll("\r\n", "\n"));
    expect(inside).toEqual(edits.map(({ newText }) => newText));
  });
  fc.assert(property, { seed: 2, numRuns: 2000 });
});

test("in UTF-8 text, an edit equals a plain replacement", () => {
  const text = fc.string({ unit: fc.constantFrom("a", "é", "è", "😀", "😁", "\n") });
  const property = fc.property(
    text,
    text,
    text,
    text,
    fc.constantFrom("\n", "\r\n"),
    (before, old, replacement, after, eol) => {
      const buildContent = (middle: string) => Buffer.from(`${before}${middle}${after}\n`.replaceAll("\n", eol));
      const oldText = `${old}#${old}`;
      expect(applyEdits(buildContent(oldText), [{ oldText, newText: replacement }])).toEqual(buildContent(replacement));
    },
  );
  fc.assert(property, { seed: 3, numRuns: 2000 });
});

test.each<[string, [string, string][], string]>([
  [
    "one text is missing",
    [
      ["one", "1"],
      ["three\nfour", "3"],
    ],
    "edits[1].oldText is not in the file. Read the file again near line 4",
  ],
  ["the edit was already made", [["3", "three"]], "newText is already at line 4"],
  ["a text is there twice", [["two", "2"]], "more than once (line 2, 3)"],
  ["a text overlaps itself", [["aa", "b"]], "more than once"],
  [
    "two edits overlap",
    [
      ["one\nt", "x"],
      ["ne", "y"],
    ],
    "overlap",
  ],
  [
    "an edit matches only another's result",
    [
      ["one", "uno"],
      ["uno", "eins"],
    ],
    "not in the file",
  ],
  ["a text is empty", [["", "x"]], "is empty"],
  ["the texts are the same", [["one", "one"]], "the same"],
  ["encodings would mix", [["one", "ün"]], "not UTF-8"],
])("nothing changes if %s", async (_, pairs, message) => {
  const before = "one\ntwo\ntwo\n three aaa \xe9\n";
  const { call, get } = createWorkspace({ "a.txt": Buffer.from(before, "latin1") });
  expect(await call("edit", createEditArgs(...pairs))).toEqual({
    isError: true,
    text: expect.stringContaining(message),
  });
  expect(get("a.txt", "latin1")).toBe(before);
});

test.each([
  { oldText: "a", newText: "b" },
  { edits: '[{"oldText": "a", "newText": "b"}]' },
  { edits: { oldText: "a", newText: "b" } },
  { old_string: "a", new_string: "b", replace_all: "true" },
  { edits: [{ old_str: "a", new_str: "b" }] },
  { edits: ['{"oldText": "a", "newText": "b"}'] },
])("edit accepts %j", async (args) => {
  const { call, get } = createWorkspace({ "a.txt": "a" });
  await call("edit", { path: "a.txt", ...args });
  expect(get("a.txt")).toBe("b");
});

test.each([
  ["edit", createEditArgs(["old text", "new"])],
  ["write", { path: "a.txt", content: "new" }],
])("%s keeps the mode, symbolic links and hard links", async (tool, args) => {
  const { call, get, put, path, cwd } = createWorkspace({ real: "old text" });
  chmodSync(path("real"), 0o751);
  symlinkSync("real", path("a.txt"));
  await call("read", { path: "real" });
  await call(tool, args);
  expect([get("real"), statSync(path("real")).mode & 0o777]).toEqual(["new", 0o751]);
  expect(lstatSync(path("a.txt")).isSymbolicLink()).toBe(true);
  expect(readdirSync(cwd)).toEqual(["a.txt", "real"]);

  linkSync(path("real"), path("twin"));
  put("real", "old text");
  await call("read", { path: "real" });
  await call(tool, args);
  expect(get("twin")).toBe("new");
});

test("write creates directories, including behind a dangling link", async () => {
  const { call, get, path } = createWorkspace();
  symlinkSync("deep/er/file", path("link"));
  expect((await call("write", { path: "link", content: "x" })).text).toBe("Created link (1 byte).");
  expect(get("deep/er/file")).toBe("x");
  expect((await call("write", { path: "deep", content: "x" })).text).toContain("is a directory");
});

test("write keeps the BOM and CRLF of the file it replaces, and says so", async () => {
  const { call, get } = createWorkspace({ "a.txt": "\ufeffa\r\nb\r\n" });
  await call("read", { path: "a.txt" });
  expect((await call("write", { path: "a.txt", content: "c\nd\n" })).text).toContain("kept its BOM and CRLF");
  expect(get("a.txt")).toBe("\ufeffc\r\nd\r\n");
});

test("the diff turns the old file into the new one", () => {
  const lines = fc.array(fc.constantFrom("a\n", "\n", `${"b".repeat(300)}\n`, "é\n"), { maxLength: 30, size: "max" });
  const property = fc.property(lines, lines, lines, (start, middle, end) => {
    const [before, after] = [[...start, "old\n", ...end].join(""), [...start, ...middle, ...end].join("")];
    expect(applyPatch(before, createUnifiedDiff("a", Buffer.from(before), Buffer.from(after))!)).toBe(after);
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test("the diff has correct line numbers in a large file, and is bounded", async () => {
  const { call } = createWorkspace({ "a.txt": `${"filler\n".repeat(1_000_000)}old\n` });
  expect((await call("edit", createEditArgs(["old", "new"]))).details?.diff).toContain("@@ -999998,4 +999998,4 @@");
  const { details } = await call("write", { path: "b.txt", content: `${"x".repeat(100_000)}\n`.repeat(40) });
  expect((details!.diff as string).length).toBeLessThan(33_000);
});

test.each([
  ["new/", "is a directory path"],
  ["a.txt/b.txt", "a path component is not a directory"],
  ["a.txt/b/c.txt", "a path component is not a directory"],
])("write to %s is rejected", async (path, cause) => {
  const { call } = createWorkspace({ "a.txt": "a" });
  expect(await call("write", { path, content: "x" })).toEqual({ isError: true, text: expect.stringContaining(cause) });
});

test.each([
  [
    "trailing whitespace",
    "if (a) {  \n  go();\t\n}\n",
    "if (a) {\n  go();\n}",
    "if (a) {\n  stop();\n}",
    "if (a) {  \n  stop();\t\n}\n",
  ],
  ["trailing whitespace in oldText", "a\nb\n", "a \nb ", "a \nc ", "a\nc\n"],
  [
    "curly quotes",
    "x “one” — it’s ok…\ny “z”\n",
    `"one" - it's ok...`,
    `"two" - it's ok...`,
    "x “two” — it’s ok…\ny “z”\n",
  ],
  ["straight quotes", 'say("a")\n', "say(“a”)", "say(“b”)", 'say("b")\n'],
  ["a no-break space", "10\u00a0kg  net\n", "10 kg net", "12 kg net", "12\u00a0kg  net\n"],
  ["NFD", "cafe\u0301 = 1\n", "café = 1", "café = 2", "cafe\u0301 = 2\n"],
  [
    "tabs",
    "\tif (a) {\n\t\tgo();\n\t}\n",
    "    if (a) {\n        go();",
    "    if (a) {\n        if (b)\n            go();",
    "\tif (a) {\n\t\tif (b)\n\t\t\tgo();\n\t}\n",
  ],
  [
    "a uniform indentation offset",
    "    if a:\n        go()\n",
    "if a:\n    go()",
    "if a:\n    go()\nelse:\n    stop()",
    "    if a:\n        go()\n    else:\n        stop()\n",
  ],
  [
    "a first line without its indentation",
    "  a(); \n  b();\n",
    "a();\n  b();",
    "a();\n  x();\n  b();",
    "  a(); \n  x();\n  b();\n",
  ],
  ["CRLF and a BOM", "\ufeffa \r\nb\r\nc\r\n", "a\nb\n", "a\nx\ny\n", "\ufeffa \r\nx\r\ny\r\nc\r\n"],
  ["a deleted line", "a\n\tb  \nc\n", "  b\n", "", "a\nc\n"],
])("an approximate match with %s changes no other byte", async (_, before, oldText, newText, after) => {
  const { call, get } = createWorkspace({ "a.txt": before });
  expect((await call("edit", createEditArgs([oldText, newText]))).text).toContain(
    "differed in whitespace or typography",
  );
  expect(get("a.txt")).toBe(after);
});

test.each([
  ["two approximate matches", "a \nb\na  \nb\n", "a\nb", "more than once (line 1, 3)"],
  ["different nesting", "if a:\n  b\n  c\nd\n", "if a:\n  b\nc\nd", "not in the file"],
  ["a missing space between words", "int x\n", "intx", "not in the file"],
  ["whitespace only", "a\n \nb\n", "\t\n", "not in the file"],
])("an edit is rejected for %s", async (_, before, oldText, message) => {
  const { call, get } = createWorkspace({ "a.txt": before });
  expect((await call("edit", createEditArgs([oldText, "x"]))).text).toContain(message);
  expect(get("a.txt")).toBe(before);
});

test("an approximate match keeps every line that the edit does not change", () => {
  const line = fc.record({
    indent: fc.nat(3),
    trailing: fc.constantFrom("", " ", "\t"),
    quote: fc.constantFrom("'", "’"),
  });
  const property = fc.property(fc.array(line, { minLength: 2 }), fc.nat(), (lines, seed) => {
    const changedIndex = seed % lines.length;
    const getWord = (index: number, isChanged: boolean) => (isChanged && index === changedIndex ? "new" : `w${index}`);
    const buildFile = (isChanged: boolean) =>
      lines
        .map(
          ({ indent, trailing, quote }, index) =>
            `${"\t".repeat(indent)}${getWord(index, isChanged)}${quote}${trailing}\n`,
        )
        .join("");
    const buildText = (isChanged: boolean) =>
      lines.map(({ indent }, index) => `${"  ".repeat(indent)}${getWord(index, isChanged)}'\n`).join("");
    const after = applyEdits(Buffer.from(buildFile(false)), [{ oldText: buildText(false), newText: buildText(true) }]);
    expect(after.toString()).toBe(buildFile(true));
  });
  fc.assert(property, { seed: 5, numRuns: 1000 });
});

test("replaceAll replaces every occurrence, per edit or for the whole call", async () => {
  const { call, get } = createWorkspace({ "a.txt": "aaa b\r\naa\r\n" });
  const edits = [
    { oldText: "aa", newText: "x\ny", replaceAll: true },
    { oldText: "b", newText: "c" },
  ];
  expect((await call("edit", { path: "a.txt", edits })).text).toContain("3 replacements");
  await call("edit", { ...createEditArgs(["x", "z"]), replaceAll: true });
  expect(get("a.txt")).toBe("z\r\nya c\r\nz\r\ny\r\n");
});

test.each(["\n", "\r\n"])("replaceAll finds every match in a file of many blocks with line end %j", (lineEnd) => {
  // The period is odd, so the block boundaries fall at every position of a match.
  const buildFile = (word: string) => Buffer.from(`a${lineEnd}${word}${lineEnd}c`.repeat(100_000));
  const after = applyEdits(buildFile("bbb"), [{ oldText: "a\nbbb\n", newText: "a\nx\n", replaceAll: true }]);
  expect(after.equals(buildFile("x"))).toBe(true);
});

test("an edit of a large file holds one copy of it, and reports the changed line", async () => {
  const fileBytes = 64e6;
  const { cwd, get } = createWorkspace({ "a.txt": `${"0123456789abcd\r\n".repeat(fileBytes / 16)}end\r\n` });
  const program = startProgram(
    `const { runEdit } = await import(SRC + "/files/edit.ts");
    const initialKb = process.resourceUsage().maxRSS;
    const edits = [{ oldText: "end", newText: "the end" }];
    const { details } = runEdit(process.cwd(), { path: "a.txt", edits }, { view: { fileVersions: [], items: [] } });
    const addedBytes = (process.resourceUsage().maxRSS - initialKb) * 1024;
    process.getBuiltinModule("fs").writeFileSync("result", JSON.stringify({ addedBytes, diff: details.diff }));`,
    cwd,
  );
  await once(program, "exit");
  const { addedBytes, diff } = JSON.parse(get("result"));
  expect(addedBytes).toBeLessThan(fileBytes * 1.8);
  expect(diff).toMatch(/@@ -3999998,4 \+3999998,4 @@.*-end\n\+the end\n$/s);
  expect(get("a.txt").slice(-15)).toBe("abcd\r\nthe end\r\n");
});
