import { chmodSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Journal, PilcrowError } from "@pilcrow/core";
import { expect, it } from "vitest";
import { Database } from "../src/database.ts";
import { checkStore } from "../src/integrity.ts";
import { SessionBusyError } from "../src/locks.ts";
import { MIGRATIONS } from "../src/migrations.ts";
import { openStore } from "../src/store.ts";
import {
  createResultDraft,
  createSessionWith,
  createTempDirectory,
  createTempStore,
  createUserDraft,
  runInChildProcess,
} from "./helpers.ts";

const APPEND = `const append = (log, id, text) => log.append([{ entry: { id, at: 1, window: 1, type: "user", text } }]);`;

it("lets 32 processes create one store and write to it at once", async () => {
  const home = join(createTempDirectory(), "home");
  const code = `${APPEND} console.log("ready"); await new Promise((go) => process.stdin.on("end", go).resume());
    const store = openStore(home); const log = store.create({ cwd: "/" });
    for (let id = 1; id <= 50; id++) append(log, id, "hello"); store.close();`;
  const runs = Array.from({ length: 32 }, () => runInChildProcess(home, code));
  await Promise.all(runs.map(({ firstOutput }) => firstOutput));
  for (const { child } of runs) child.stdin.end();
  expect(await Promise.all(runs.map(({ done }) => done))).toEqual(Array(32).fill("ready"));
  const { store } = createTempStore(home);
  expect(store.list().map(({ entries }) => entries)).toEqual(Array(32).fill(50));
  expect(checkStore(store)).toEqual([]);
});

it("rejects a second writer, and after kill -9 releases the lock and retains the committed entries", async () => {
  const { home, store } = createTempStore();
  const id = createSessionWith(store, []);
  const { child, firstOutput, done } = runInChildProcess(
    home,
    `${APPEND} import { writeSync } from "node:fs"; const log = openStore(home).open("${id}");
     for (let id = 1; ; id++) { append(log, id, "x".repeat(id % 9 ? 900 : 90_000) + id); writeSync(1, id + " "); }`,
  );
  await firstOutput;
  expect(() => store.open(id)).toThrow(SessionBusyError);
  await expect.poll(() => store.read(id).info.entries, { timeout: 15_000 }).toBeGreaterThan(20);
  child.kill("SIGKILL");
  const committed = Number.parseInt((await done).match(/^(\d+ ?)+/)![1]!, 10);
  const log = store.open(id);
  expect(log.info.entries).toBeGreaterThanOrEqual(committed);
  expect(log.search({ query: `xxxxx${committed}` }).next().value?.entry.id).toBe(committed);
  expect(checkStore(store)).toEqual([]);
});

it("retains its lock when a second open in the same process is rejected", async () => {
  const { home, store } = createTempStore();
  const { id } = store.create({ cwd: "/" }).info;
  expect(() => createTempStore(home).store.open(id)).toThrow(SessionBusyError);
  expect(await runInChildProcess(home, `openStore(home).open("${id}")`).done).toContain(
    "in use by another Pilcrow process",
  );
});

it("reports a full disk, and resumes writing when space is available", () => {
  const { store } = createTempStore();
  const journal = new Journal(store.create({ cwd: "/" }));
  journal.append(createUserDraft("first"));
  store.db.exec("PRAGMA max_page_count = 1");
  expect(() => journal.append(createUserDraft("x".repeat(15_000)))).toThrow(/disk .* is full/);
  store.db.exec("PRAGMA max_page_count = 100000");
  expect(journal.append(createUserDraft("second"))[0]?.id).toBe(2);
  expect(checkStore(store)).toEqual([]);
});

it("is not corrupted when the OS rejects a write", async () => {
  const home = createTempDirectory();
  const code = `${APPEND} const log = openStore(home).create({ cwd: "/" }); let id = 1;
    try { for (; ; id++) append(log, id, "x".repeat(9000)); } catch (error) { console.log(id - 1, error.message); }`;
  const output = await runInChildProcess(home, code, "ulimit -f 2000").done;
  expect(output).toContain("The disk may be full");
  const { store } = createTempStore(home);
  expect(store.findLatest("/")?.entries).toBe(Number.parseInt(output, 10));
  expect(checkStore(store)).toEqual([]);
});

it("reports a home directory that is not writable", async () => {
  const directory = createTempDirectory();
  chmodSync(directory, 0o755);
  mkdirSync(join(directory, "home"), { mode: 0o555 });
  // Root may write anywhere, so the process first becomes nobody.
  const code = `if (process.getuid() === 0) process.setuid(65534); openStore(home);`;
  expect(await runInChildProcess(join(directory, "home"), code).done).toMatch(
    /Cannot write the session store .*PILCROW_HOME/,
  );
});

it("leaves a store from a newer version untouched", () => {
  const path = join(createTempDirectory(), "sessions.db");
  new Database(path, [...MIGRATIONS, "CREATE TABLE later (x)"]).close();
  const before = readFileSync(path);
  expect(() => openStore(join(path, ".."))).toThrow(/newer Pilcrow/);
  expect(readFileSync(path).equals(before)).toBe(true);
});

it("migrates atomically", () => {
  const { home, store } = createTempStore();
  const id = createSessionWith(store, [createUserDraft("kept")]);
  store.close();
  const failing = [...MIGRATIONS, "DELETE FROM entries", "NONSENSE"];
  expect(() => new Database(join(home, "sessions.db"), failing)).toThrow(/syntax/);
  expect(createTempStore(home).store.read(id).getFullText(1)).toBe("kept");
});

it("leaves a file that is not a store untouched", () => {
  const home = createTempDirectory();
  const text = "not a database\n".repeat(100);
  writeFileSync(join(home, "sessions.db"), text);
  expect(() => openStore(home)).toThrow(PilcrowError);
  expect(() => openStore(home)).toThrow(/is corrupt/);
  expect(readFileSync(join(home, "sessions.db"), "utf8")).toBe(text);
});

it("does not export an entry whose JSON is corrupt", () => {
  const { store } = createTempStore();
  const log = store.read(createSessionWith(store, [createUserDraft("hi")]));
  store.db.run("UPDATE entries SET body = substr(body, 1, 10)");
  expect(() => [...log.serializedRows()]).toThrow(/item 1 cannot be read/);
});

it.each([
  ["DELETE FROM entries WHERE id = 1", /item 1 is missing/],
  ["UPDATE entries SET body = '{' WHERE id = 1", /item 1 cannot be read/],
  ["UPDATE entries SET body = '{}' WHERE id = 1", /item 1: text/],
  ["UPDATE blobs SET data = x'00'", /content has changed/],
])("detects the corruption caused by: %s", (sql, problem) => {
  const { store } = createTempStore();
  createSessionWith(store, [createUserDraft("hi"), createResultDraft("cut", { whole: "whole" })]);
  store.db.exec(sql);
  expect(checkStore(store)).toEqual([expect.stringMatching(problem)]);
});

it("finds a missing entry near the end of a session with a partial check, and any with a full one", () => {
  const { store } = createTempStore();
  const log = store.create({ cwd: "/" });
  new Journal(log).append(...Array.from({ length: 50 }, () => createUserDraft("text")));
  store.db.run("DELETE FROM entries WHERE id = 2");
  expect([checkStore(store, false), checkStore(store)]).toEqual([[], [expect.stringContaining("item 2 is missing")]]);
  store.db.run("DELETE FROM entries WHERE id = 45");
  expect(checkStore(store, false)).toEqual([expect.stringContaining("item 45 is missing")]);
});
