import { appendFileSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { openWorkspace } from "@pilcrow/session";
import { scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";
import { createSessionsFixture, runForJson, runSuccessfully, writePiSession } from "./sessions-fixture.ts";

it("finds what the model was never shown, and prints that item in full", async () => {
  const command = "seq 1 60000; echo mid'dle_Mark'; seq 1 60000";
  const fixture = await createSessionsFixture({ turn: scriptReplies([{ calls: [["bash", { command }]] }]) });
  await runSuccessfully(fixture, "-p", "Count.", "--name", "counting");
  expect(fixture.requests[1]!.text).not.toContain("middle_Mark");
  const [session] = await runForJson(fixture, "sessions", "list");
  expect(session).toMatchObject({ name: "counting", title: "Count.", model: "fake/m", cwd: fixture.work });
  const [match] = await runForJson(fixture, "sessions", "search", "IDDLE_mark");
  expect(match).toMatchObject({ session: session.id, lines: [{ number: 60_001, text: "middle_Mark" }] });
  expect(await runSuccessfully(fixture, "sessions", "search", "--regex", "^mid.*k$")).toContain(
    `item ${match.item} (bash), line 60001`,
  );
  expect(await runSuccessfully(fixture, "sessions", "show", "counting", "--item", `${match.item}`)).toContain(
    "60000\nmiddle_Mark\n1\n",
  );
  expect((await runForJson(fixture, "sessions", "show")).items).toHaveLength(session.entries);
});

it("lists only this project unless --all is given", async () => {
  const fixture = await createSessionsFixture();
  await runSuccessfully(
    fixture,
    "sessions",
    "import",
    writePiSession(fixture, "other.jsonl", "needle", { cwd: fixture.home }),
  );
  for (const args of [["list"], ["search", "needle"]]) {
    expect(await runForJson(fixture, "sessions", ...args)).toEqual([]);
    expect(await runForJson(fixture, "sessions", ...args, "--all")).toHaveLength(1);
  }
});

it("imports valid files and lines once, and skips invalid ones", async () => {
  const fixture = await createSessionsFixture();
  appendFileSync(fixture.file(writePiSession(fixture, "pi.jsonl", "Hello.")), '{"torn');
  const { code, stderr } = await fixture.run(["sessions", "import", "missing.jsonl", "pi.jsonl"]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(/missing.jsonl: no such file.*pi.jsonl:5: /s)]);
  expect(await runForJson(fixture, "sessions", "import", "pi.jsonl")).toMatchObject([
    { isNew: false, cwd: fixture.work },
  ]);
});

it.each(["compact", "window", "graph"])("continues a transcript in mode %s, with its past in history", async (mode) => {
  const search = { action: "search_contents", query: "port is" };
  const fixture = await createSessionsFixture({
    api: "anthropic-messages",
    turn: scriptReplies([{ calls: [["history", search]] }]),
  });
  await runSuccessfully(
    fixture,
    "-p",
    "Which port?",
    "--context-mode",
    mode,
    "--session",
    writePiSession(fixture, "pi.jsonl", "The port is 7431."),
  );
  expect(fixture.requests[0]!.text).toContain("One question was answered.");
  expect(fixture.requests[0]!.text).not.toContain("7431");
  expect(fixture.requests[1]!.fresh).toContain("7431");
});

it("transfers a session to another machine by export and import", async () => {
  const [first, second] = [await createSessionsFixture(), await createSessionsFixture()];
  await runSuccessfully(first, "-p", "Remember 7431.");
  await runSuccessfully(first, "sessions", "export", "-o", second.file("carried.jsonl.gz"));
  expect(statSync(second.file("carried.jsonl.gz")).mode & 0o077).toBe(0);
  await runSuccessfully(second, "sessions", "import", "--here", "carried.jsonl.gz");
  const listEntries = async (fixture: typeof first) =>
    (await runSuccessfully(fixture, "sessions", "export")).split("\n").slice(1);
  expect(await listEntries(second)).toEqual(await listEntries(first));
  await runSuccessfully(second, "-c", "-p", "Which number?");
  expect(second.requests[0]!.text).toContain("Remember 7431.");
});

it("strips control sequences and escapes Markdown in session text", async () => {
  const fixture = await createSessionsFixture();
  await runSuccessfully(
    fixture,
    "sessions",
    "import",
    writePiSession(fixture, "pi.jsonl", "find \x1b[2J\x9b me\n```\n<img src=x>"),
  );
  for (const args of [["list"], ["list", "--json"], ["show"], ["show", "--item", "1"], ["search", "find"]]) {
    const output = await runSuccessfully(fixture, "sessions", ...args);
    expect([output.includes("find"), output.includes("\x1b"), output.includes("\x9b")]).toEqual([true, false, false]);
  }
  const markdown = await runSuccessfully(fixture, "sessions", "export", "--format", "md");
  expect(markdown).toContain("````\nfind  me\n```\n<img src=x>\n````\n\n### Assistant (item 2)\n\n> Done.");
  expect(markdown.split("\n")[0]).toContain("\\<img");
});

it("erases only after confirmation, and leaves a fork working", async () => {
  const fixture = await createSessionsFixture();
  await runSuccessfully(fixture, "-p", "Shared start.", "--name", "parent");
  await runSuccessfully(fixture, "-p", "The fork.", "--fork", "parent");
  await runSuccessfully(fixture, "-p", "A private matter.", "--session", "parent");
  expect(await fixture.run(["sessions", "rm", "parent"], { stdin: "y\n" })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--yes"),
  });
  expect((await fixture.run(["sessions", "rm", "-y", "parent", "unknown"])).code).toBe(2);
  expect(await runForJson(fixture, "sessions", "list")).toHaveLength(2);
  expect(await runSuccessfully(fixture, "sessions", "rm", "-y", "parent")).toContain("Erased 1 session");
  expect(readFileSync(join(fixture.home, "sessions.db")).includes("private matter")).toBe(false);
  await runSuccessfully(fixture, "-c", "-p", "Go on.");
  expect(fixture.requests.at(-1)!.text).toContain("Shared start.");
});

it("prunes by age and by count, within the project", async () => {
  const fixture = await createSessionsFixture();
  const importAgedSession = (days: number, cwd?: string) =>
    writePiSession(fixture, `${days}.jsonl`, `${days}`, {
      cwd,
      timestamp: new Date(Date.now() - days * 86_400_000).toISOString(),
    });
  await runSuccessfully(
    fixture,
    "sessions",
    "import",
    importAgedSession(1),
    importAgedSession(40),
    importAgedSession(50),
    importAgedSession(60),
    importAgedSession(70, fixture.home),
  );
  async function listRemainingAfter(...args: string[]) {
    await runSuccessfully(fixture, "sessions", "prune", "-y", ...args);
    return (await runForJson(fixture, "sessions", "list", "--all")).map(({ title }: any) => title).join();
  }
  expect(await listRemainingAfter()).toBe("1,40,50,60,70");
  expect(await listRemainingAfter("--keep", "0", "--dry-run")).toBe("1,40,50,60,70");
  expect(await listRemainingAfter("--older-than", "30d", "--keep", "3")).toBe("1,40,50,70");
  expect(await listRemainingAfter("--older-than", "30d")).toBe("1,70");
});

it("counts the sessions that never got a prompt apart from those that it listed", async () => {
  const fixture = await createSessionsFixture();
  await runSuccessfully(fixture, "-p", "/memory");
  await runSuccessfully(fixture, "-p", "Hello.");
  const workspace = openWorkspace({ cwd: fixture.work, env: fixture.env });
  workspace.store().db.run("UPDATE sessions SET updated_at = 0");
  workspace.close();
  expect(await runSuccessfully(fixture, "sessions", "prune", "-y", "--keep", "0")).toContain(
    "1 session and 1 that never got a prompt",
  );
});

it("imports a transcript that is large enough for the worker thread", async () => {
  const fixture = await createSessionsFixture();
  const file = writePiSession(fixture, "large.jsonl", `${"filler line\n".repeat(800_000)}last needle`);
  await runSuccessfully(fixture, "sessions", "import", "--here", file);
  expect(await runForJson(fixture, "sessions", "search", "last needle")).toMatchObject([
    { lines: [{ number: 800_001 }] },
  ]);
});
