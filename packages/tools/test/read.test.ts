import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { homedir } from "node:os";
import { toToolSpec } from "@pilcrow/core";
import * as fc from "fast-check";
import sharp from "sharp";
import { expect, test } from "vitest";
import { readImage } from "../src/files/image.ts";
import { resolvePath } from "../src/paths.ts";
import { createWorkspace, PNG } from "./workspace.ts";

const generateNumberedLines = (count: number) => Array.from({ length: count }, (_, i) => `line ${i + 1}\n`).join("");

test("the tool definitions stay within the prompt size limit", () => {
  const specs = createWorkspace().tools.map(toToolSpec);
  expect(specs.map(({ name }) => name)).toEqual(["read", "write", "edit", "bash", "process", "grep", "find", "ls"]);
  expect(JSON.stringify(specs).length).toBeLessThan(4000);
});

test("a short file is returned unchanged, except for its BOM", async () => {
  const { call } = createWorkspace({ "a.txt": "\ufeffone\r\ntwo" });
  expect(await call("read", { path: "a.txt" })).toMatchObject({
    text: "one\r\ntwo",
    details: { firstLine: 1, lastLine: 2, totalLines: 2 },
  });
});

test("a page has at most 2,000 lines and reports the next offset", async () => {
  const { call } = createWorkspace({ "a.txt": generateNumberedLines(2500) });
  const { text } = await call("read", { path: "a.txt", limit: 9999 });
  expect(text).toBe(`${generateNumberedLines(2000)}\n[Lines 1-2000 of 2500. Use offset=2001 to continue.]`);
});

test("following the footer offsets yields the entire file", async () => {
  const { call, put } = createWorkspace();
  const line = fc.string({ unit: fc.constantFrom("a", " ", "é", "汉", "😀", "\r"), maxLength: 12 });
  const property = fc.asyncProperty(fc.array(line, { minLength: 2, maxLength: 60 }), async (lines) => {
    put("a.txt", lines.join("\n"));
    let fullText = "";
    for (let offset = 1; offset;) {
      const { text } = await call("read", { path: "a.txt", offset }, { maxBytes: 64 });
      const footer = /\n\[Lines .* offset=(\d+) to continue\.\]$/.exec(text);
      expect(Buffer.byteLength(text.slice(0, footer?.index))).toBeLessThanOrEqual(64);
      fullText += text.slice(0, footer?.index);
      offset = Number(footer?.[1]);
    }
    expect(fullText).toBe(lines.join("\n"));
  });
  await fc.assert(property, { seed: 1 });
});

test("an offset deep in a large file finds its line", async () => {
  const { call } = createWorkspace({ "a.txt": generateNumberedLines(1_000_000) });
  const { text, details } = await call("read", { path: "a.txt", offset: 999_999 });
  expect(text).toBe("line 999999\nline 1000000\n");
  expect(details?.totalLines).toBe(1_000_000);
  expect((await call("read", { path: "a.txt", offset: 1_000_001 })).text).toContain("has 1000000 lines");
});

test("a huge line is truncated at a character boundary, and the suggested command prints the rest", async () => {
  const { call } = createWorkspace({ "a.txt": `x${"😀".repeat(200_000)}\nnext\n` });
  const { text } = await call("read", { path: "a.txt" }, { maxBytes: 1000 });
  expect(text.split("\n")[0]).toBe(`x${"😀".repeat(249)}`);
  expect(text).toContain("offset=2");
  const command = /bash: (.*?)\. /.exec(text)![1]!.replace("FILE", "a.txt");
  expect((await call("bash", { command })).text).toBe("😀".repeat(250));
});

test("an image is detected by its content, and a corrupt one is rejected", async () => {
  const wide = Buffer.from(PNG);
  wide.writeUInt32BE(9000, 16);
  const { call, path } = createWorkspace({ shot: PNG, "text.png": "words", wide, broken: PNG.subarray(0, 10) });
  expect((await call("read", { path: "shot" })).images).toEqual([
    { mimeType: "image/png", data: PNG.toString("base64") },
  ]);
  expect(readImage(path("text.png"))).toBeUndefined();
  expect(readImage(path("missing"))).toBeUndefined();
  expect((await call("read", { path: "wide" })).text).toContain("9000×1 pixels");
  expect((await call("read", { path: "broken" })).text).toContain("not a readable");
});

test.each([
  ["missing", "does not exist"],
  ["binary/below", "does not exist"],
  ["binary", "binary"],
  [".", "is a directory"],
  ["fifo", "not a regular file"],
  ["/dev/zero", "not a regular file"],
])("reading %s is a clear error", async (name, message) => {
  const { call, path } = createWorkspace({ binary: Buffer.from([1, 0, 2]) });
  execFileSync("mkfifo", [path("fifo")]);
  expect(await call("read", { path: name })).toEqual({ isError: true, text: expect.stringContaining(message) });
});

test("~ expands to the home directory", () => {
  expect(resolvePath("/work", "~/a")).toBe(`${homedir()}/a`);
  expect(resolvePath("/work", "~a")).toBe("/work/~a");
});

test.each([
  ["too wide", 9000, 90, "image/png", 2000],
  ["too many bytes", 2000, 2000, "image/jpeg", 2000],
])("an image that is %s is downscaled", async (_, width, height, mimeType, expectedWidth) => {
  const png = await sharp(randomBytes(width * height * 3), { raw: { width, height, channels: 3 } })
    .png()
    .toBuffer();
  const { text, images } = await createWorkspace({ "a.png": png }).call("read", { path: "a.png" });
  expect(text).toContain(`${width}×${height} pixels, sent as ${expectedWidth}×`);
  expect(images?.[0]?.mimeType).toBe(mimeType);
  expect(images![0]!.data.length).toBeLessThan(5 * 2 ** 20);
  expect((await sharp(Buffer.from(images![0]!.data, "base64")).metadata()).width).toBe(expectedWidth);
});

test("a missing path whose end exists in the working directory gets a suggestion", async () => {
  const { call } = createWorkspace({ "src/config.ini": "a" });
  expect((await call("read", { path: "/guessed/src/config.ini" })).text).toContain('use the path "src/config.ini".');
  expect((await call("read", { path: "/guessed/other.ini" })).text).toBe("/guessed/other.ini does not exist.");
});
