import { existsSync } from "node:fs";
import { getFilePath, getReplacements, getWrittenText, type ToolCall } from "@pilcrow/core";
import { expect, test } from "vitest";
import { createWorkspace } from "./workspace.ts";

test.each([
  ["read", { path: "a.txt", pages: "1" }, "pages"],
  ["write", { path: "b.txt", content: "x", append: true }, "append"],
  ["write", { path: "b.txt", file_path: "c.txt", content: "x" }, "file_path"],
  ["edit", { path: "a.txt", edits: [{ oldText: "a", newText: "b", line: 3 }] }, "edits[0].line"],
  ["edit", { path: "a.txt", edits: '[{"oldText":"a","newText":"b","path":"c"}]' }, "edits[0].path"],
  ["edit", { path: "a.txt", oldText: "a", newText: "b", dryRun: true }, "dryRun"],
  ["bash", { command: "touch b.txt", env: { A: "1" } }, "env"],
  ["grep", { pattern: "a", invert: true }, "invert"],
  ["find", { pattern: "*", type: "d" }, "type"],
  ["ls", { recursive: true }, "recursive"],
])("%s rejects %j and names the key", async (tool, args, key) => {
  const { call, get, path } = createWorkspace({ "a.txt": "a" });
  expect(await call(tool, args)).toEqual({
    isError: true,
    text: expect.stringContaining(`unknown key ${key} (expected`),
  });
  expect([get("a.txt"), existsSync(path("b.txt"))]).toEqual(["a", false]);
});

test.each([
  ["read", { file_path: "sub/a.txt", offset: "2", limit: null }, "two\n"],
  ["bash", { cmd: "ls", workdir: "sub" }, "a.txt\n"],
  ["bash", { command: "ls", cwd: "missing" }, expect.stringContaining("is not a directory")],
  ["grep", { pattern: "TWO", "-i": "true", include: "*.txt" }, "sub/a.txt:2:two"],
  ["write", { filePath: "b.json", contents: "[1]" }, "Created b.json (3 bytes)."],
])("%s applies %j", async (tool, args, expected) => {
  expect((await createWorkspace({ "sub/a.txt": "one\ntwo\n" }).call(tool, args)).text).toEqual(expected);
});

test("stringified edits may hold raw newlines and tabs", async () => {
  const { call, get } = createWorkspace({ "a.txt": "one\n" });
  await call("edit", { path: "a.txt", edits: '[\n{"oldText": "one", "newText": "\\"two\\"\n\tthree"}\n]' });
  expect(get("a.txt")).toBe('"two"\n\tthree\n');
});

test("a stored call is read under the aliases that the tools accept", () => {
  const args = { file_path: "a.txt", old_string: "a", new_string: "b" };
  const call: ToolCall = { type: "call", id: "1", name: "edit", args };
  expect([getFilePath(call), getReplacements(call)]).toEqual(["a.txt", [{ oldText: "a", newText: "b" }]]);
  expect(getWrittenText({ ...call, name: "write", args: { file_text: "x" } })).toBe("x");
});
