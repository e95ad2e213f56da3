import { existsSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { REDACTED_KEY } from "../src/files/redacted.ts";
import { createWorkspace } from "./workspace.ts";

const WRITE = { path: "a.txt", content: "new\n" };
const EDIT = { path: "a.txt", oldText: "one", newText: "1" };

test("write rejects an unread file, also after an edit of it", async () => {
  const { call, get } = createWorkspace({ "a.txt": "one\ntwo\n" });
  expect((await call("write", WRITE)).text).toContain("have not read");
  await call("edit", EDIT);
  expect((await call("write", WRITE)).text).toContain("have not read");
  expect(get("a.txt")).toBe("1\ntwo\n");
});

test.each(["one\nTWO\n", ""])("write rejects a file that changed to %j, until it is read again", async (content) => {
  const { call, put } = createWorkspace({ "a.txt": "one\ntwo\n" });
  await call("read", { path: "a.txt" });
  put("a.txt", content);
  await call("edit", EDIT);
  expect((await call("write", WRITE)).text).toContain("has changed since");
  await call("read", { path: "a.txt" });
  expect((await call("write", WRITE)).text).toContain("Replaced");
});

test("write needs every line of one version to have been read, in any order", async () => {
  const { call, put } = createWorkspace({ "a.txt": "1\n2\n3\n4\n" });
  await call("read", { path: "a.txt", limit: 2 });
  put("a.txt", "0\n2\n3\n4\n");
  await call("read", { path: "a.txt", offset: 3 });
  expect((await call("write", WRITE)).text).toContain("not read in full (1-2)");
  await call("read", { path: "a.txt", limit: 2 });
  expect((await call("write", WRITE)).text).toContain("Replaced");
});

test("a truncated line does not count as read", async () => {
  const { call } = createWorkspace({ "a.txt": "x".repeat(200) });
  await call("read", { path: "a.txt" }, { maxBytes: 100 });
  expect((await call("write", WRITE)).text).toContain("not read in full (1-1)");
});

test("a file is tracked by its real path, through the model's own edits and writes", async () => {
  const { call, path } = createWorkspace({ "a.txt": "one\n" });
  symlinkSync("a.txt", path("link"));
  const results = [
    await call("read", { path: "link" }),
    await call("edit", { ...EDIT, path: path("a.txt") }),
    await call("write", { ...WRITE, path: "./x/../a.txt" }),
    await call("write", { path: "link", content: "newer\n" }),
  ];
  expect(results.map(({ details }) => details?.path)).toEqual(Array(4).fill(path("a.txt")));
});

test.each(["", WRITE.content])("write needs no read when it discards nothing of %j", async (content) => {
  expect((await createWorkspace({ "a.txt": content }).call("write", WRITE)).text).toContain("Replaced");
});

test("the redaction placeholder is not added to any file", async () => {
  const original = `one ${REDACTED_KEY}\n`;
  const { call, get, path } = createWorkspace({ "a.txt": original });
  await call("read", { path: "a.txt" });
  for (const [tool, args] of [
    ["write", { path: "b.txt", content: REDACTED_KEY }],
    ["write", { path: "a.txt", content: original + REDACTED_KEY }],
    ["edit", { ...EDIT, newText: REDACTED_KEY }],
    ["bash", { command: `echo '${REDACTED_KEY}' > b.txt` }],
  ] as const)
    expect((await call(tool, args)).text).toContain("a key that you are not shown");
  expect([get("a.txt"), existsSync(path("b.txt"))]).toEqual([original, false]);
  expect((await call("edit", EDIT)).isError).toBeUndefined();
});
