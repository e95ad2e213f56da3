import { spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { Worker } from "node:worker_threads";
import { Journal } from "@pilcrow/core";
import { expect, it } from "vitest";
import { removeSessions } from "../src/erase.ts";
import { checkStore } from "../src/integrity.ts";
import {
  createResultDraft,
  createSessionWith,
  createTempDirectory,
  createTempStore,
  createUserDraft,
  readAllFiles,
  runInChildProcess,
} from "./helpers.ts";

it("erases a session's text from every file, even if sessions were interleaved", () => {
  const { home, store } = createTempStore();
  const logs = Array.from({ length: 12 }, () => store.create({ cwd: "/" }));
  const journals = logs.map((log) => new Journal(log));
  for (let step = 0; step < 1800; step++) {
    const index = (step * 7) % 12;
    const text = `SECRET-${index}- `.repeat(1 + ((step * 37) % 41));
    journals[index]!.append(createUserDraft(text));
    logs[index]!.spool("call", text);
  }
  for (const [index, journal] of journals.entries()) {
    journal.snapshot();
    logs[index]!.close();
    expect(readAllFiles(home).includes(`SECRET-${index}-`)).toBe(true);
    expect(removeSessions(store, [logs[index]!.info.id])).toMatchObject({ busy: [], eraseError: undefined });
    expect(readAllFiles(home).includes(`SECRET-${index}-`)).toBe(false);
  }
});

it("reclaims the space, but retains the blobs that a fork references", () => {
  const { home, store } = createTempStore();
  const [shared, own] = [1, 2].map(() => randomBytes(1_000_000).toString("base64"));
  const parent = createSessionWith(store, [
    createUserDraft("task"),
    createResultDraft("cut", { whole: shared }),
    createResultDraft("cut", { whole: own }),
  ]);
  const fork = store.fork(parent, { cwd: "/", through: 2 });
  expect(removeSessions(store, [parent]).freedBytes).toBeGreaterThan(1_000_000);
  expect(readAllFiles(home).length).toBeLessThan(2_000_000);
  expect(fork.getFullText(2)).toBe(shared);
  expect(checkStore(store)).toEqual([]);
});

it("does not remove a locked session", () => {
  const { home, store } = createTempStore();
  const id = createSessionWith(store, [createUserDraft("task")]);
  createTempStore(home).store.open(id);
  expect(removeSessions(store, [id])).toMatchObject({ removed: [], busy: [id] });
  expect(store.list()).toHaveLength(1);
});

it("deletes a session's memories with it", () => {
  const { store } = createTempStore();
  const id = createSessionWith(store, [createUserDraft("task")]);
  store.db.run("INSERT INTO memories (text, session, created_at) VALUES ('learned', ?, 0), ('told', NULL, 0)", id);
  removeSessions(store, [id]);
  expect(store.db.all("SELECT text FROM memories")).toEqual([{ text: "told" }]);
});

it("erases text from a store of several pointer map groups, while another process appends", async () => {
  const { home, store } = createTempStore();
  const logs = Array.from({ length: 6 }, () => store.create({ cwd: "/" }));
  const journals = logs.map((log) => new Journal(log));
  for (let step = 0; step < 12_000; step++) {
    const index = (step * 5) % 6;
    journals[index]!.append({ type: "mark", key: `SECRET-${index}- `.repeat(1 + ((step * 37) % 141)) });
  }
  for (const log of logs) log.close();
  const writer = runInChildProcess(
    home,
    `const log = openStore(home).create({ cwd: "/writer" });
    let id = 0;
    const timer = setInterval(() => {
      log.append([{ entry: { type: "user", id: ++id, at: 0, window: 1, text: "x".repeat((id * 997) % 9000) } }]);
      if (id === 1) console.log("started");
    }, 1);
    process.stdin.on("end", () => { clearInterval(timer); console.log(id); }).resume();`,
  );
  await writer.firstOutput;
  for (const [index, log] of logs.slice(0, 4).entries()) {
    expect(removeSessions(store, [log.info.id])).toMatchObject({ busy: [], eraseError: undefined });
    // Read by another process: closing a descriptor of the store here would drop this process's locks.
    expect(spawnSync("grep", ["-rq", `SECRET-${index}-`, home]).status).toBe(1);
  }
  writer.child.stdin.end();
  const appendCount = Number((await writer.done).split("\n").at(-1));
  expect(store.findLatest("/writer")?.entries).toBe(appendCount);
  expect(checkStore(store)).toEqual([]);
}, 60_000);

const hasLockTable = existsSync("/proc/locks");

/** Returns true if this process holds a POSIX lock on the store's main file. */
function isStoreLocked(home: string): boolean {
  const { ino } = statSync(`${home}/sessions.db`);
  return new RegExp(` ${process.pid} \\w+:\\w+:${ino} `).test(readFileSync("/proc/locks", "utf8"));
}

it.runIf(hasLockTable)("retains this process's locks on the store", () => {
  const { home, store } = createTempStore();
  const id = createSessionWith(store, [createUserDraft("task")]);
  expect(removeSessions(store, [id])).toMatchObject({ removed: [id], eraseError: undefined });
  expect(isStoreLocked(home)).toBe(true);
});

it.runIf(hasLockTable)("retains this process's locks after a removal in a worker thread has ended", async () => {
  const { home, store } = createTempStore();
  const id = createSessionWith(store, [createUserDraft("task")]);
  const worker = new Worker(
    `import("${new URL("../src/index.ts", import.meta.url)}").then(({ openStore, removeSessions }) => {
      const store = openStore(${JSON.stringify(home)});
      require("node:worker_threads").parentPort.postMessage(removeSessions(store, ["${id}"]));
      store.close();
    });`,
    { eval: true, execArgv: [] },
  );
  const [[result]] = await Promise.all([once(worker, "message"), once(worker, "exit")]);
  expect(isStoreLocked(home)).toBe(true);
  expect(result).toMatchObject({ removed: [id], eraseError: expect.stringContaining("main thread") });
});

const MOUNT_TMPFS = ["-Urm", "sh", "-c", 'mount -t tmpfs -o size=16m tmpfs "$0" && exec "$@"'];
const canMountTmpfs = spawnSync("unshare", [...MOUNT_TMPFS, tmpdir(), "true"]).status === 0;

it.runIf(canMountTmpfs).each([
  ["the current format", ""],
  ["format 1", "DROP TABLE word_filters; PRAGMA incremental_vacuum; PRAGMA user_version = 1"],
])("opens a store of %s and erases a session on a disk with no free space", (_, downgradeSql) => {
  const home = createTempDirectory();
  const script = `
    import { randomBytes } from "node:crypto";
    import { readFileSync, statfsSync, writeFileSync } from "node:fs";
    import { checkStore, openStore, removeSessions } from "${new URL("../src/index.ts", import.meta.url)}";
    const home = ${JSON.stringify(home)};
    let store = openStore(home);
    const [erasedId] = ["SECRET ", "public "].map((text) => {
      const log = store.create({ cwd: "/" });
      for (let id = 1; id <= 500; id++) {
        const whole = id === 500 ? randomBytes(2_000_000).toString("base64") : undefined;
        log.append([{ entry: { type: "user", id, at: 0, window: 1, text: text.repeat(id) }, whole }]);
      }
      return log.info.id;
    });
    store.close();
    store = openStore(home);
    store.db.exec("${downgradeSql}");
    store.close();
    try { writeFileSync(home + "/filler", Buffer.alloc(16 << 20)); } catch {}
    const freeBlocks = statfsSync(home).bavail;
    store = openStore(home);
    const { removed, eraseError } = removeSessions(store, [erasedId]);
    const problems = checkStore(store);
    store.close();
    const hasSecret = readFileSync(home + "/sessions.db").includes("SECRET");
    console.log(JSON.stringify({ freeBlocks, removedCount: removed.length, eraseError, problems, hasSecret }));`;
  const { stdout, stderr } = spawnSync(
    "unshare",
    [...MOUNT_TMPFS, home, process.execPath, "--input-type=module", "-e", script],
    { encoding: "utf8" },
  );
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toEqual({ freeBlocks: 0, removedCount: 1, problems: [], hasSecret: false });
});
