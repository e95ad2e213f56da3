import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { createReadReplies, createSessionsFixture, runSuccessfully, writeFiles } from "./sessions-fixture.ts";

const ANSWER: FakeReply = { text: "Done." };
const buildRead = (path: string): [string, object] => ["read", { path }];
const buildWrite = (path: string): [string, object] => ["write", { path, content: "new\n" }];

test.each([["-c"], ["--fork", "first"]])("write checks versions after an eviction and %s", async (...resumeFlags) => {
  const names = ["same.txt", "changed.txt", "unread.txt"];
  const reads: FakeReply = { calls: [buildRead("same.txt"), buildRead("changed.txt")] };
  const replies = [
    reads,
    ...createReadReplies(1, 2, 3, 4, 5, 6, 7, 8, 9, 10),
    ANSWER,
    { calls: names.map(buildWrite) },
  ];
  const fixture = await createSessionsFixture({ window: 32_000, turn: scriptReplies(replies) });
  writeFiles(fixture, 10);
  for (const name of names) writeFileSync(fixture.file(name), "original line\n".repeat(300));
  await runSuccessfully(fixture, "-p", "Read.", "--name", "first");
  appendFileSync(fixture.file("changed.txt"), "saved by the user\n");
  await runSuccessfully(fixture, "-p", "Write.", ...resumeFlags);
  const { text, fresh } = fixture.requests.at(-1)!;
  expect(text).not.toContain("original line\n".repeat(300));
  expect(fresh).toMatch(/Replaced same\.txt.*changed\.txt has changed since.*unread\.txt already exists/s);
  expect(readFileSync(fixture.file("changed.txt"), "utf8")).toContain("saved by the user");
});

test("write is rejected in the reply that first reads the file, and accepted in the next", async () => {
  const reply: FakeReply = { calls: [buildRead("a.txt"), buildWrite("a.txt")] };
  const fixture = await createSessionsFixture({ turn: scriptReplies([reply, reply]) });
  writeFileSync(fixture.file("a.txt"), "old\n");
  await runSuccessfully(fixture, "-p", "Rewrite.");
  expect(fixture.requests[1]!.fresh).toContain("read in the same reply");
  expect(fixture.requests[2]!.fresh).toContain("Replaced a.txt");
});

test("an attachment counts as a read until its file changes", async () => {
  const change: [string, object] = ["bash", { command: "echo one > b.txt" }];
  const fixture = await createSessionsFixture({
    turn: scriptReplies([{ calls: [change, buildWrite("a.txt"), buildWrite("b.txt")] }]),
  });
  writeFileSync(fixture.file("a.txt"), Buffer.from("\ufeffold\n", "utf16le"));
  writeFileSync(fixture.file("b.txt"), "one\ntwo\n");
  await runSuccessfully(fixture, "-p", "@./a.txt", "@b.txt", "Rewrite.");
  expect(fixture.requests[1]!.fresh).toMatch(/Replaced a\.txt.*b\.txt already exists/s);
});

test("a control tool rejects an unknown argument", async () => {
  const fixture = await createSessionsFixture({
    turn: scriptReplies([{ calls: [["history", { action: "list_windows", verbose: true }]] }]),
  });
  await runSuccessfully(fixture, "-p", "List.");
  expect(fixture.requests[1]!.fresh).toContain("unknown key verbose");
});

test("an attached image is downscaled", async () => {
  const png = Buffer.from(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
    "base64",
  );
  const fixture = await createSessionsFixture();
  writeFileSync(fixture.file("a.png"), Buffer.concat([png, Buffer.alloc(5_000_000)]));
  await runSuccessfully(fixture, "-p", "@a.png", "Look.");
  const body = JSON.stringify(fixture.requests[0]!.body);
  expect([body.includes("data:image/png"), body.length < 100_000]).toEqual([true, true]);
});
