import { gzipSync } from "node:zlib";
import { Journal, loadViewAt, UsageError } from "@pilcrow/core";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { exportLines } from "../src/export.ts";
import { importTranscript } from "../src/import/import-transcript.ts";
import { checkStore } from "../src/integrity.ts";
import { openMemoryStore } from "../src/store.ts";
import { createSampleSession } from "./fixtures/sample.ts";
import { createTempDirectory, createTempStore, runInChildProcess } from "./helpers.ts";
import { importFixture, pi, toJsonl, writeTempFile } from "./transcripts.ts";

const lines = pi.session(pi.user("héllo"), pi.reply("hi"), pi.user("bye"));
const text = toJsonl(lines);

describe("any transcript", () => {
  it.each([
    ["gzipped", gzipSync(text)],
    ["with a BOM, CRLF and blank lines", `\uFEFF${text.replaceAll("\n", "\r\n\r\n")}`],
    ["in UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le")],
    ["without a last line break", text.trimEnd()],
  ])("can be %s", async (_, content) => {
    expect(await importFixture(content)).toMatchObject({ sent: ["héllo", "hi", "bye"], problems: [] });
  });

  it("has its invalid lines reported by number, and the other lines imported", async () => {
    const deep = `{"a":${"[".repeat(100_000)}${"]".repeat(100_000)}}`;
    const bad = [
      '{"type":"mess',
      "[]",
      deep,
      { type: "message", message: 7 },
      { type: "message", message: { role: "alien" } },
    ];
    const { sent, problems } = await importFixture(`${toJsonl([...lines.slice(0, 2), ...bad, lines[3]])}{"torn`);
    expect(sent).toEqual(["héllo", "bye"]);
    expect(problems.map(([line]) => line)).toEqual([3, 4, 5, 6, 7, 9]);
  });

  it("has its lone surrogates replaced", async () => {
    expect((await importFixture(pi.session(pi.user("cut \ud83d")))).sent).toEqual(["cut \ufffd"]);
  });

  it("is imported once for each project", async () => {
    const { store, info } = await importFixture(text);
    expect(await importFixture(gzipSync(text), {}, store)).toMatchObject({ isNew: false, info });
    expect(await importFixture(text, { cwd: "/mine" }, store)).toMatchObject({ isNew: true, info: { cwd: "/mine" } });
    expect(store.list()).toHaveLength(2);
  });

  it("is imported once by two concurrent imports", async () => {
    const { home, store } = createTempStore();
    const file = writeTempFile(text);
    const both = await Promise.all([store, createTempStore(home).store].map((each) => importTranscript(each, file)));
    expect(both.map(({ isNew }) => isNew).sort()).toEqual([false, true]);
    expect(store.list()).toHaveLength(1);
  });

  it("is not listed if its import is killed, and can then be imported completely", async () => {
    const { home, store } = createTempStore();
    const file = writeTempFile(toJsonl(pi.session(...Array(6000).fill(pi.user("x".repeat(4000))))));
    const importer = new URL("../src/import/index.ts", import.meta.url).href;
    const onProgress = `(share) => share > 0.8 && process.kill(process.pid, "SIGKILL")`;
    const run = `importTranscript(openStore(home), ${JSON.stringify(file)}, { onProgress: ${onProgress} })`;
    await runInChildProcess(home, `import { importTranscript } from "${importer}"; await ${run};`).done;
    expect(store.db.all("SELECT id FROM sessions WHERE entries > 0")).toHaveLength(1);
    expect(store.list()).toEqual([]);
    const { info } = await importTranscript(store, file);
    expect(store.db.all("SELECT id FROM sessions")).toEqual([{ id: info.id }]);
  });

  it("replaces its earlier import when it has grown, unless that was continued", async () => {
    const { store } = await importFixture(lines.slice(0, 2));
    const log = store.open((await importFixture(lines.slice(0, 3), {}, store)).info.id);
    expect(store.list()).toHaveLength(1);
    new Journal(log).append({ type: "user", text: "mine" });
    log.close();
    await importFixture(lines, {}, store);
    expect(store.list()).toHaveLength(2);
  });

  it("leaves no rows when it is rejected", async () => {
    const store = openMemoryStore();
    const newer = toJsonl([{ ...pi.header, version: 4 }, pi.user("hi")]);
    const contents = ["", "plain text", '{"a":1}', toJsonl([pi.header]), newer, Buffer.from([0x1f, 0x8b, 1, 2, 3, 4])];
    for (const file of [...contents.map(writeTempFile), createTempDirectory(), "/no/such/file"]) {
      await expect(importTranscript(store, file)).rejects.toThrow(UsageError);
    }
    expect(store.db.all("SELECT id FROM sessions")).toEqual([]);
  });

  it("yields a valid, well-formed session for any line order and parent ids", async () => {
    const callId = fc.constantFrom("a", "b");
    const node = fc.nat(12).map((index) => `n${index}`);
    const entry = fc.oneof(
      fc.constant(pi.user("u")),
      fc.array(callId, { maxLength: 3 }).map((ids) => pi.reply(ids.map((id) => pi.call(id)))),
      callId.map((id) => pi.result(id, "r")),
      node.map((firstKeptEntryId) => ({ type: "compaction", summary: "s", firstKeptEntryId })),
      node.map((targetId) => ({ type: "context_edit", targetId, replacement: null })),
      fc.record({
        type: fc.constant("message"),
        message: fc.record({ role: fc.constantFrom("user", "assistant", "toolResult"), content: fc.jsonValue() }),
      }),
    );
    const linkedNodes = fc
      .tuple(entry, fc.option(node, { freq: 2 }))
      .map(([each, parentId]) => (parentId ? { ...each, parentId } : each));
    const property = fc.asyncProperty(fc.array(linkedNodes, { maxLength: 14 }), async (entries) => {
      const { store, sent } = await importFixture(pi.session(pi.user("start"), ...entries));
      const listCallIds = (kind: string) => sent.flatMap((line) => line.match(`^${kind} ([ab])`)?.[1] ?? []).sort();
      expect(listCallIds("result")).toEqual(listCallIds("call"));
      expect(checkStore(store)).toEqual([]);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

describe("Pilcrow's export", () => {
  function createExport() {
    const store = openMemoryStore();
    const log = createSampleSession(store);
    return { store, log, lines: [...exportLines(log)] };
  }

  it("round-trips byte for byte", async () => {
    const { log, lines } = createExport();
    const copy = await importFixture(lines.join(""));
    expect([...exportLines(copy.log)]).toEqual(lines);
    expect(loadViewAt(copy.log)).toEqual(loadViewAt(log));
    expect(copy.info).toEqual({ ...log.info, inherited: log.info.entries });
  });

  it("creates no duplicate in the store that it was exported from", async () => {
    const { store, log, lines } = createExport();
    expect(await importFixture(lines.join(""), {}, store)).toMatchObject({ isNew: false, info: log.info });
  });

  it("preserves ids and call-result pairs when a line is missing, and reports truncation", async () => {
    const { log, lines } = createExport();
    const { problems, log: copy } = await importFixture(lines.with(4, "torn\n").slice(0, -1).join(""));
    expect(problems.map(([, message]) => message).join("\n")).toMatch(/not JSON.*item 4 is missing.*ends at item/s);
    expect(copy.get(4)).toMatchObject({ type: "result", callId: "call-1", isError: true });
    expect(copy.get(5)).toEqual(log.get(5));
  });

  it("rejects a session id that could be a path", async () => {
    const { lines } = createExport();
    const { info } = await importFixture(lines.join("").replace(/"id":"\w+"/, '"id":"../outside"'));
    expect(info.id).toMatch(/^[0-9a-f]{12}$/);
  });
});

describe("a transcript that is large enough for the worker thread", () => {
  // Each 500th prompt starts a branch, which restores entries that are buffered, pending and committed.
  const largeText = toJsonl(
    pi.session(
      ...Array.from({ length: 2400 }, (_, index) => ({
        ...(index % 2 ? pi.reply(`fact-${index}- ${"é🙂 text".repeat(700)}`) : pi.user(`prompt ${index}`)),
        ...(index % 500 === 498 && { parentId: `n${index - 10}` }),
        timestamp: new Date(index * 1000 + 1).toISOString(),
      })),
    ),
  );

  it("is stored and indexed as it is without the worker", async () => {
    const { store } = createTempStore();
    const actual = await importFixture(largeText, {}, store);
    const expected = await importFixture(largeText);
    expect([...actual.log.rows()]).toEqual([...expected.log.rows()]);
    expect(actual.sent).toEqual(expected.sent);
    for (const sql of ["SELECT * FROM sieves", "SELECT * FROM word_filters"])
      expect(store.db.all(sql)).toEqual(expected.store.db.all(sql));
    expect(checkStore(store)).toEqual([]);
  }, 60_000);

  it("reports a failed write, and lists no session", async () => {
    const home = createTempDirectory();
    const code = `const { importTranscript } = await import("${new URL("../src/import/index.ts", import.meta.url)}");
      await importTranscript(openStore(home), ${JSON.stringify(writeTempFile(largeText))}).catch((error) => console.log(error.message));`;
    expect(await runInChildProcess(home, code, "ulimit -f 8000").done).toContain("The disk may be full");
    expect(createTempStore(home).store.list()).toEqual([]);
  }, 60_000);
});
