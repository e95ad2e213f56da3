import { describe, expect, test } from "vitest";
import { createWorkspace } from "./workspace.ts";

const FILES = {
  ".gitignore": "build/\n*.log\n",
  ".config/tool.ts": "needle hidden\n",
  "a.ts": "one\r\nNeedle --flag a.b\r\nthree\r\n",
  "src/deep/b.ts": "needle\n",
  "src/c.md": "needle\n",
  "src/noise.log": "needle\n",
  "build/out.ts": "needle\n",
};

function createSearchFixture(files: Record<string, string | Buffer>) {
  const { call, path } = createWorkspace(files);
  return {
    path,
    lines: async (tool: string, args: object, context = {}) => (await call(tool, args, context)).text.split("\n"),
  };
}

describe.each([
  ["in a repository", { ...FILES, ".git/HEAD": "needle" }],
  ["outside a repository", FILES],
])("%s", (_, files) => {
  test("grep skips ignored files, whatever the glob", async () => {
    const { lines } = createSearchFixture(files);
    const all = [".config/tool.ts:1:needle hidden", "src/c.md:1:needle", "src/deep/b.ts:1:needle"];
    expect(await lines("grep", { pattern: "needle" })).toEqual(all);
    expect(await lines("grep", { pattern: "needle", glob: "**" })).toEqual(all);
    expect(await lines("grep", { pattern: "needle", path: "src", glob: "*.{md,log}" })).toEqual([all[1]]);
    expect(await lines("grep", { pattern: "needle", glob: "!*.ts" })).toEqual([all[1]]);
    expect(await lines("grep", { pattern: "needle", path: "build" })).toEqual(["build/out.ts:1:needle"]);
  });

  test("find matches names at any depth, and paths from the root", async () => {
    const { lines, path } = createSearchFixture(files);
    expect(await lines("find", { pattern: "*.ts" })).toEqual([".config/tool.ts", "a.ts", "src/deep/b.ts"]);
    for (const pattern of ["src/**/*", "./src/**", "src/", path("src/**")])
      expect(await lines("find", { pattern })).toEqual(["src/c.md", "src/deep/b.ts"]);
    expect(await lines("find", { pattern: "*.log" })).toEqual(["[No files match.]"]);
  });

  test("ls marks directories and lists ignored entries separately", async () => {
    const { lines } = createSearchFixture(files);
    expect(await lines("ls", { path: "src" })).toEqual(["c.md", "deep/", "[1 ignored: noise.log]"]);
    expect(await lines("ls", {})).toEqual([".config/", ".gitignore", "a.ts", "src/", expect.stringContaining("build")]);
  });
});

test("grep takes its options, and patterns and paths that start with a dash", async () => {
  const { lines } = createSearchFixture({ ...FILES, "-v": "--flag\n" });
  const hit = "a.ts:2:Needle --flag a.b";
  expect(await lines("grep", { pattern: "--flag" })).toEqual(["-v:1:--flag", hit]);
  expect(await lines("grep", { pattern: "-", path: "-v" })).toEqual(["-v:1:--flag"]);
  expect(await lines("find", { pattern: "-v" })).toEqual(["-v"]);
  expect(await lines("grep", { pattern: "needle.*b$", path: "a.ts", ignoreCase: true, context: 1 })).toEqual([
    "a.ts-1-one",
    hit,
    "a.ts-3-three",
  ]);
  expect(await lines("grep", { pattern: "t.ree", literal: true })).toEqual(["[No matches.]"]);
  expect(await lines("grep", { pattern: "Needle(?= --)" })).toEqual([hit]);
});

test("results are bounded by count, size and line length", async () => {
  const many = Object.fromEntries(Array.from({ length: 50 }, (_, i) => [`f${i}`, "hit\n".repeat(10)]));
  const { lines } = createSearchFixture({ ...many, minified: `${"x".repeat(1_000_000)}long` });
  expect(await lines("grep", { pattern: "hit" })).toHaveLength(101);
  expect((await lines("grep", { pattern: "hit" }, { maxBytes: 100 })).length).toBeLessThan(14);
  expect((await lines("grep", { pattern: "long" }))[0]!.length).toBeLessThan(500);
  expect(await lines("find", { pattern: "f*", limit: 2 })).toEqual(["f0", "f1", expect.stringContaining("2 of 50")]);
  expect(await lines("ls", { limit: 1 })).toEqual(["f0", expect.stringContaining("1 of 51")]);
});

test("invalid input is reported", async () => {
  const { lines } = createSearchFixture({ ...FILES, blob: Buffer.from("needle\0") });
  expect((await lines("grep", { pattern: "(" })).join()).toContain("unclosed group");
  expect((await lines("grep", { pattern: "a", path: "nowhere" })).join()).toContain("does not exist");
  expect((await lines("grep", { pattern: "needle", path: "blob" })).join()).toContain("binary file matches");
  expect(await lines("ls", { path: "a.ts" })).toEqual(["a.ts is a file, not a directory."]);
});
