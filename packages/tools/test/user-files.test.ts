import { expect, test } from "vitest";
import { createWorkspace } from "./workspace.ts";

test.each([
  ["re\u0301sume\u0301", "résumé"],
  ["résumé", "re\u0301sume\u0301"],
  ["9.41\u202fAM", "9.41 AM"],
  ["d’e\u0301cran", "d'écran"],
])("every tool finds %j under the spelling %j", async (stored, typed) => {
  const { call, get } = createWorkspace({ [`${stored}/${stored}.txt`]: "one\n" });
  const path = `${typed}/${typed}.txt`;
  expect((await call("read", { path })).text).toBe("one\n");
  await call("edit", { path, oldText: "one", newText: "two" });
  expect((await call("grep", { pattern: "two", path })).text).toContain(":1:two");
  await call("write", { path, content: "three" });
  await call("write", { path: `${typed}/new`, content: "four" });
  expect([get(`${stored}/${stored}.txt`), get(`${stored}/new`)]).toEqual(["three", "four"]);
  expect((await call("ls", { path: typed })).text).toContain(`${stored}.txt`);
  expect((await call("find", { pattern: `${typed}/*.txt` })).text).toBe(`${stored}/${stored}.txt`);
});

test("an exact name takes precedence over a variant, and ambiguous variants do not resolve", async () => {
  const { call } = createWorkspace({ "a b": "exact", "a\u00a0b": "variant", "c\u00a0d": "", "c\u202fd": "" });
  expect((await call("read", { path: "a b" })).text).toBe("exact");
  expect((await call("read", { path: "c d" })).text).toContain("does not exist");
});

test.each([
  ["app/(shop)/**/*.tsx", "app/(shop)/[id]/page.tsx"],
  ["app/(shop)/*/*.[jt]sx", "app/(shop)/[id]/page.tsx"],
  ["app/\\(shop\\)/**", "app/(shop)/[id]/page.tsx"],
  ["**/[id]/*", "app/(shop)/[id]/page.tsx"],
  ["app/[[...slug]]/*", "app/[[...slug]]/a.ts"],
  ["* (1).txt", "copy (1).txt"],
  ["app/@(shop|other)/*", "app/shop/b.tsx"],
])("the glob %s matches %s", async (glob, expected) => {
  const names = ["app/(shop)/[id]/page.tsx", "app/[[...slug]]/a.ts", "app/shop/b.tsx", "copy (1).txt"];
  const { call } = createWorkspace(Object.fromEntries(names.map((name) => [name, "x"])));
  expect((await call("find", { pattern: glob })).text).toBe(expected);
  expect((await call("grep", { pattern: "x", glob })).text).toBe(`${expected}:1:x`);
});

test.each([
  { ".gitignore": "out/*\n!out/keep\n" },
  { ".gitignore": "out/**\n", ".git/HEAD": "" },
  { ".gitignore": "out\ndist\n" },
  { "out/.gitignore": "*\n" },
])("a search enters an ignored directory that it names: %j", async (rules) => {
  const { call } = createWorkspace({ ...rules, "out/dist/a.js": "needle" });
  expect((await call("grep", { pattern: "needle" })).text).toBe("[No matches.]");
  for (const args of [{ path: "out" }, { path: "out/dist" }, { glob: "out/**/*.js" }])
    expect((await call("grep", { pattern: "needle", ...args })).text).toBe("out/dist/a.js:1:needle");
  expect((await call("find", { pattern: "out/**/*.js" })).text).toBe("out/dist/a.js");
  expect((await call("ls", { path: "out" })).text).toMatch(/^dist\/$/m);
});

test("an empty search of a named directory says that ignore rules applied", async () => {
  const { call } = createWorkspace({ ".gitignore": "*.log\n", "logs/a.log": "needle" });
  expect((await call("grep", { pattern: "needle", path: "logs" })).text).toContain("Ignored files were not searched");
});

test.each(["LE", "BE"])("UTF-16%s is read and searched, and keeps its encoding when changed", async (byteOrder) => {
  const encode = (text: string) => {
    const bytes = Buffer.from(`\ufeff${text}`, "utf16le");
    return byteOrder === "BE" ? bytes.swap16() : bytes;
  };
  const { call, get } = createWorkspace({ "a.txt": encode("één\r\n😀 two\r\n") });
  expect((await call("read", { path: "a.txt" })).text).toBe("één\r\n😀 two\r\n");
  expect((await call("read", { path: "a.txt", offset: 2 })).text).toBe("😀 two\r\n");
  expect((await call("grep", { pattern: "één" })).text).toBe("a.txt:1:één");
  await call("edit", { path: "a.txt", oldText: "two", newText: "二\n三" });
  expect(get("a.txt", "hex")).toBe(encode("één\r\n😀 二\r\n三\r\n").toString("hex"));
  await call("write", { path: "a.txt", content: "é\n" });
  expect(get("a.txt", "hex")).toBe(encode("é\r\n").toString("hex"));
});

test("bytes that are not UTF-8 come with a notice, and a literal U+FFFD does not", async () => {
  const { call } = createWorkspace({ latin1: Buffer.from("caf\xe9\n", "latin1"), literal: "\ufffd\n" });
  expect((await call("read", { path: "latin1" })).text).toContain("not valid UTF-8");
  expect((await call("grep", { pattern: "caf" })).text).toContain("not valid UTF-8");
  expect((await call("bash", { command: "cat latin1" })).text).toContain("not valid UTF-8");
  expect((await call("read", { path: "literal" })).text).toBe("\ufffd\n");
});

test("a notebook is read without its base64, which survives an edit", async () => {
  const base64 = "QUJD".repeat(500_000);
  const data = {
    "image/png": `${base64}\n`,
    "image/jpeg": [`${base64.slice(0, 76)}\n`, "QUJD"],
    "text/html": [`<img src="data:image/png;base64,${base64}">`],
    "text/plain": ["<Figure é>"],
  };
  const original = JSON.stringify({ cells: [{ source: ["plot(1)"], outputs: [{ data }] }] }, null, 1);
  const { call, get } = createWorkspace({ "a.ipynb": original });
  const { text } = await call("read", { path: "a.ipynb" });
  expect(text).not.toContain("QUJD");
  expect(JSON.parse(text).cells[0].outputs[0].data["text/plain"]).toEqual(["<Figure é>"]);
  expect((await call("write", { path: "a.ipynb", content: text })).text).toContain("data that you are not shown");
  await call("edit", { path: "a.ipynb", oldText: "plot(1)", newText: "plot(2)" });
  expect(get("a.ipynb") === original.replace("plot(1)", "plot(2)")).toBe(true);
});
