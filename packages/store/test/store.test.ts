import { randomBytes } from "node:crypto";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { type Draft, Journal, loadViewAt, UsageError } from "@pilcrow/core";
import { describe, expect, it } from "vitest";
import { openMemoryStore } from "../src/store.ts";
import { createReplyDraft, createResultDraft, createSessionWith, createTempStore, createUserDraft } from "./helpers.ts";

const listIds = (entries: Iterable<{ id: number | string }>) => Array.from(entries, ({ id }) => id);
const createSetupDraft = (model: string): Draft => ({
  type: "setup",
  model,
  mode: "window",
  system: "",
  tools: [],
  choices: {},
});
const closeWindow: Draft = {
  type: "edit",
  ...{ reason: "agent", description: "", hide: [], show: [], shorten: [], tokensBefore: 0, tokensAfter: 0 },
  closes: { abstract: "" },
};

describe("a session's log", () => {
  it("returns appended entries of any size, with their full texts", () => {
    const log = openMemoryStore().create({ cwd: "/" });
    const large = `nul \0 and ${"日本語 🙂\n".repeat(9000)}`;
    const images = [{ mimeType: "image/png", data: randomBytes(30_000).toString("base64") }];
    const written = new Journal(log).append(
      createUserDraft("hi"),
      createResultDraft(large, { images }),
      createResultDraft("cut", { whole: large }),
    );
    expect([...log.entries()]).toEqual(written);
    expect([1, 2, 3, 4].map((id) => log.getFullText(id))).toEqual(["hi", large, large, undefined]);
  });

  it("commits a batch atomically", () => {
    const log = openMemoryStore().create({ cwd: "/" });
    const journal = new Journal(log);
    expect(() => journal.append(createUserDraft("one"), { type: "mark", key: "k", value: 1n })).toThrow();
    expect([...log.entries()]).toEqual([]);
    expect(listIds(journal.append(createUserDraft("again")))).toEqual([1]);
  });

  it("selects by range, type and window, in both directions, across pages", () => {
    const log = openMemoryStore().create({ cwd: "/" });
    const drafts = Array.from({ length: 900 }, (_, n) =>
      n % 300 === 299 ? closeWindow : n % 2 ? createUserDraft("u") : createReplyDraft([]),
    );
    const all = new Journal(log).append(...drafts);
    expect([...log.entries({ after: 10, through: 700 })]).toEqual(all.slice(10, 700));
    expect([...log.entries({ window: 2, types: ["edit", "user"], newestFirst: true })]).toEqual(
      all.filter(({ window, type }) => window === 2 && type !== "assistant").reverse(),
    );
    expect([...log.entries({ window: 9 }), ...log.entries({ types: [] })]).toEqual([]);
  });

  it("can be appended to while it is iterated", () => {
    const log = openMemoryStore().create({ cwd: "/" });
    const journal = new Journal(log);
    journal.append(...Array.from({ length: 50 }, () => createUserDraft("old")));
    for (const { id } of log.entries()) journal.append(createUserDraft(`after ${id}`));
    expect(log.info.entries).toBe(100);
  });

  it("retains spooled output until its result is appended", () => {
    const log = openMemoryStore().create({ cwd: "/" });
    log.spool("c", "one ");
    log.spool("other", "x");
    log.spool("c", "two");
    expect(log.spooled("c")).toBe("one two");
    new Journal(log).append(createResultDraft("done"));
    expect([log.spooled("c"), log.spooled("other")]).toEqual(["", "x"]);
  });

  it("keeps the last three snapshots", () => {
    const log = openMemoryStore().create({ cwd: "/" });
    for (const through of [10, 20, 30, 40]) log.saveSnapshot({ through, data: `${through}`.repeat(20_000) });
    expect(log.snapshot()).toEqual({ through: 40, data: "40".repeat(20_000) });
    expect([log.snapshot(29)?.through, log.snapshot(19)]).toEqual([20, undefined]);
  });
});

describe("the store", () => {
  it("is accessible only to its owner", () => {
    const { home, store } = createTempStore();
    new Journal(store.create({ cwd: "/" })).append(createUserDraft("hi"));
    const paths = [home, ...readdirSync(home, { recursive: true, encoding: "utf8" }).map((name) => join(home, name))];
    expect(paths).toContain(join(home, "sessions.db-wal"));
    expect(paths.filter((path) => statSync(path).mode & 0o077)).toEqual([]);
  });

  it("stores a large output once, compressed", () => {
    const { home, store } = createTempStore();
    const text = randomBytes(200_000).toString("hex");
    const outputs = Array.from({ length: 10 }, (_, call) =>
      createResultDraft(text, { callId: `c${call}`, whole: text }),
    );
    createSessionWith(store, outputs);
    store.close();
    expect(statSync(join(home, "sessions.db")).size).toBeLessThan(text.length * 3);
  });

  it("lists sessions that have a prompt, newest first", () => {
    const store = openMemoryStore();
    const old = createSessionWith(store, [
      createSetupDraft("a/b"),
      createUserDraft("\n Fix\n  this"),
      createReplyDraft([], 0.25),
      createUserDraft("x"),
      createReplyDraft([], 0.5),
    ]);
    const other = createSessionWith(store, [createUserDraft("elsewhere")], { cwd: "/other" });
    createSessionWith(store, [createSetupDraft("a/b")]);
    expect(listIds(store.list())).toEqual([other, old]);
    expect(listIds(store.list({ limit: 1 }))).toEqual([other]);
    expect(store.findLatest("/project")).toMatchObject({ title: "Fix this", model: "a/b", cost: 0.75, entries: 5 });
    expect(store.findLatest("/nowhere")).toBeUndefined();
  });

  it("finds a session by id, prefix or name, this project's first", () => {
    const store = openMemoryStore();
    const projectSession = createSessionWith(store, [createUserDraft("a")], { name: "Auth" });
    const otherProjectSession = createSessionWith(store, [createUserDraft("b")], { name: "Auth", cwd: "/other" });
    expect(
      listIds([store.find(otherProjectSession), store.find(projectSession.slice(0, 9)), store.find("auth", "/other")]),
    ).toEqual([otherProjectSession, projectSession, otherProjectSession]);
    expect(() => store.find("Auth")).toThrow(/matches 2 sessions/);
    for (const text of ["", "%", "nothing"]) expect(() => store.find(text)).toThrow(UsageError);
    store.open(projectSession).rename("Login");
    expect(store.find("Auth").id).toBe(otherProjectSession);
  });

  it("forks up to an item, after which parent and fork are independent", () => {
    const store = openMemoryStore();
    const parent = createSessionWith(store, [
      createSetupDraft("a/1"),
      createUserDraft("task"),
      createReplyDraft([], 1),
      createSetupDraft("a/2"),
      createReplyDraft([], 2),
    ]);
    store.open(parent).saveSnapshot({ through: 5, data: "{}" });
    const fork = store.fork(parent, { cwd: "/copy", through: 3 });
    expect(fork.info).toMatchObject({ parent, cwd: "/copy", title: "task", model: "a/1", cost: 1, inherited: 3 });
    expect(loadViewAt(fork)).toEqual(loadViewAt(store.read(parent), 3));
    new Journal(fork).append(createUserDraft("other way"));
    expect([fork.get(4)?.type, store.read(parent).get(4)?.type]).toEqual(["user", "setup"]);
  });

  it("shares a model's recorded context limits across sessions", () => {
    const store = openMemoryStore();
    const createLimitDraft = (model: string, at: number): Draft => ({
      type: "limit",
      model,
      at,
      declared: 9,
      accepts: at,
      source: "stated",
    });
    createSessionWith(store, [createLimitDraft("m", 1), createLimitDraft("m", 7), createLimitDraft("other", 6)]);
    createSessionWith(store, [createLimitDraft("m", 5)]);
    expect(store.listRecentLimits("m", 2).map(({ accepts }) => accepts)).toEqual([5, 7]);
  });
});
