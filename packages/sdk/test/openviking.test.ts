import { mkdirSync, writeFileSync } from "node:fs";
import { Journal } from "@pilcrow/core";
import { OpenVikingClient, syncPendingWindows } from "@pilcrow/plugins/openviking";
import { startNewWindow } from "@pilcrow/session";
import { listUnsyncedWindows, openMemoryStore, registerMirror } from "@pilcrow/store";
import { scriptReplies } from "@pilcrow/testkit";
import * as fc from "fast-check";
import { expect, it } from "vitest";
import { type Fault, startFakeViking, VIKING_KEY, WORKING_MEMORY } from "./fake-viking.ts";
import { closeWindow, createMemoryFixture, FILLER } from "./memory-fixture.ts";

it("mirrors a closed window whole and without keys, and takes the server's Working Memory as its overview", async () => {
  await using server = await startFakeViking();
  const turn = scriptReplies([
    { text: `It is ${VIKING_KEY}`, calls: [["bash", { command: "seq 20000" }]] },
    { text: FILLER },
  ]);
  const fixture = await createMemoryFixture({ turn }, server.env);
  const session = await fixture.open();
  await session.prompt({ text: "Count.", attachments: [{ name: "a.txt", text: "I love planted notes." }] });
  expect(server.sessions.size).toBe(0);
  expect(await closeWindow(session)).toContain(WORKING_MEMORY);
  expect(fixture.requests.map(({ purpose }) => purpose)).toEqual(["turn", "turn"]);
  const messages = server.sessions.get(`pilcrow-${session.id}-w1`)?.archives[0]?.messages ?? [];
  expect(messages.filter(({ role }) => role === "user").map(({ content }) => content)).toEqual(["[item 3]\nCount."]);
  expect(messages.some(({ content }) => content.includes("\n10000\n"))).toBe(true);
  expect(server.received.join()).not.toContain(VIKING_KEY);
});

it("resets and works on while the server hangs, and a later session catches up", async () => {
  await using server = await startFakeViking();
  server.fault = (request) => (request.includes("/sessions") ? "hang" : undefined);
  const fixture = await createMemoryFixture({}, server.env);
  const session = await fixture.open();
  for (const prompt of ["One.", "Two."]) {
    await session.prompt(prompt);
    await startNewWindow(session, "Go on.");
  }
  expect((await session.prompt("Three.")).status).toBe("done");
  await session.close();
  expect(server.sessions.size).toBe(0);
  server.fault = () => undefined;
  await fixture.firstRequest("Something else.");
  expect([...server.sessions.keys()]).toEqual([1, 2].map((window) => `pilcrow-${session.id}-w${window}`));
});

it("has the model write the overview in an outage, warns once, and catches up when the server is back", async () => {
  await using server = await startFakeViking();
  server.fault = () => "refuse";
  const fixture = await createMemoryFixture({ side: () => ({ text: "Written here." }) }, server.env);
  const session = await fixture.open();
  await session.prompt("One.");
  expect(await closeWindow(session)).toContain("Written here.");
  server.fault = () => undefined;
  await expect.poll(() => server.archived(`pilcrow-${session.id}-w1`), { timeout: 20_000 }).toHaveLength(1);
  expect(fixture.warnings).toEqual([expect.stringContaining("HTTP 503")]);
});

it("has the model write the overview when the server fails to", async () => {
  await using server = await startFakeViking();
  server.commitsEnd = "failed";
  const fixture = await createMemoryFixture({ side: () => ({ text: "Written here." }) }, server.env);
  const session = await fixture.open();
  await session.prompt("One.");
  expect(await closeWindow(session)).toContain("Written here.");
});

it("recalls from the server once in a window, and does not mirror what it recalled", async () => {
  await using server = await startFakeViking();
  server.memories.push("The team\ndeploys on Tuesdays.");
  const fixture = await createMemoryFixture({}, server.env);
  const session = await fixture.open();
  await session.prompt("When do we deploy?");
  await session.prompt("And why?");
  expect(fixture.requests[1]?.text.match(/shared archive, unverified\) The team deploys on Tuesdays/g)).toHaveLength(1);
  await closeWindow(session);
  expect(server.received.join()).not.toContain("Tuesdays");
});

it("sends a fork's own windows only, and nothing of sessions that ran without the server", async () => {
  await using server = await startFakeViking();
  const fixture = await createMemoryFixture({}, server.env);
  const ids: string[] = [];
  for (const options of [
    () => ({ env: fixture.env }),
    () => ({ memory: false }),
    () => ({ ephemeral: true }),
    () => ({}),
    () => ({ fork: ids.at(-1) }),
  ]) {
    const session = await fixture.open(options());
    await session.prompt("Work.");
    await closeWindow(session);
    await session.close();
    ids.push(session.id);
  }
  expect([...server.sessions.keys()]).toEqual([`pilcrow-${ids[3]}-w1`, `pilcrow-${ids[4]}-w2`]);
});

it("takes no address from a project's files, even a trusted project's", async () => {
  await using server = await startFakeViking();
  const fixture = await createMemoryFixture();
  mkdirSync(fixture.file(".pilcrow"));
  writeFileSync(fixture.file(".env"), `OPENVIKING_URL=${server.url}\n`);
  writeFileSync(fixture.file(".pilcrow/settings.json"), JSON.stringify({ ...server.env, env: server.env }));
  await fixture.firstRequest("Hello.", { approve: true });
  expect(server.received).toEqual([]);
});

it("names an address that cannot work", async () => {
  const fixture = await createMemoryFixture({}, { OPENVIKING_URL: "localhost:1933" });
  await expect(fixture.open()).rejects.toThrow("OPENVIKING_URL must be like");
});

it("commits every message exactly once, whatever fails and wherever the process dies", async () => {
  await using server = await startFakeViking();
  const faults = fc.array(
    fc.constantFrom<Fault | "crash">(undefined, undefined, undefined, "refuse", "lose", "late", "crash"),
    { maxLength: 40, size: "max" },
  );
  const sizes = fc.array(fc.constantFrom(1, 3, 100, 101, 230), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(sizes, faults, async (windows, plan) => {
    const store = openMemoryStore();
    const log = store.create({ cwd: "/project" });
    const journal = new Journal(log);
    const expected = windows.map((size) => {
      const entries = journal.append(...Array.from({ length: size }, () => ({ type: "user" as const, text: "x" })));
      const edit = {
        reason: "agent" as const,
        description: "",
        hide: entries.map(({ id }) => id),
        show: [],
        shorten: [],
      };
      journal.append({ type: "edit", ...edit, closes: { abstract: "" }, tokensBefore: 0, tokensAfter: 0 });
      return [entries.map(({ id }) => `[item ${id}]\nx`)];
    });
    const left = [...plan];
    // Each round is a new client that knows only what the store holds, as after a restart.
    for (let round = 0, done = false; !done; round++) {
      expect(round).toBeLessThanOrEqual(2 * plan.length);
      const life = new AbortController();
      server.fault = () => {
        const fault = left.shift();
        if (fault === "crash") life.abort();
        return fault === "crash" ? undefined : fault;
      };
      const viking = new OpenVikingClient(server.url, VIKING_KEY, life.signal);
      registerMirror(store, log.info.id, viking.identity);
      done = await syncPendingWindows(store, viking, (text) => text).catch(() => false);
      expect(listUnsyncedWindows(store, viking.identity).length === 0).toBe(done);
    }
    const ids = windows.map((_, index) => `pilcrow-${log.info.id}-w${index + 1}`);
    expect(ids.map(server.archived)).toEqual(expected);
    expect(ids.flatMap((id) => server.sessions.get(id)?.live)).toEqual([]);
    store.close();
  });
  await fc.assert(property, { seed: 7, numRuns: 60 });
});
