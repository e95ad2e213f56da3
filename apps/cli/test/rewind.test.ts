import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, readlinkSync, renameSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { CheckpointStore, getDatabasePath } from "@pilcrow/plugins/checkpoints";
import { describe, expect, it } from "vitest";
import { waitUntil } from "./polling.ts";
import { createCommandReply, createRewindFixture } from "./rewind-fixture.ts";
import { runForJson } from "./sessions-fixture.ts";

const TEN_LINES = Array.from({ length: 10 }, (_, index) => `line ${index + 1}\n`).join("");
const parseUndoId = (output: string): string => /--to (\d+)/.exec(output)?.[1] ?? "";

describe("pilcrow rewind", () => {
  it("takes back what commands did, leaves .git unchanged, and can be undone", async () => {
    const fixture = await createRewindFixture({
      ".gitignore": ".env\n",
      ".env": "A=1\n",
      "run.sh": "true\n",
      "src/a.txt": "a\n",
    });
    execFileSync("git", ["init", "-q"], { cwd: fixture.work });
    const listGitFiles = () =>
      readdirSync(fixture.file(".git"), { recursive: true }).map((name) => [
        name,
        statSync(fixture.file(`.git/${name}`)).mtimeMs,
      ]);
    const gitFiles = listGitFiles();
    await fixture.runPrompt(
      "Break it.",
      "echo A=2 | tee .env; chmod +x run.sh; rm -r src; ln -s run.sh link; mkdir -p new/empty",
    );

    const unconfirmed = await fixture.run(["rewind"]);
    expect([unconfirmed.code, fixture.readFile(".env")]).toEqual([2, "A=2\n"]);
    expect(unconfirmed.stdout).toMatch(/restore \.env\n {2}delete {2}link/);
    const undoId = parseUndoId(await fixture.runCli("rewind", "--yes"));
    expect([fixture.readFile(".env"), fixture.readFile("src/a.txt")]).toEqual(["A=1\n", "a\n"]);
    expect(readdirSync(fixture.work)).toEqual([".env", ".git", ".gitignore", "run.sh", "src"]);
    expect(statSync(fixture.file("run.sh")).mode & 0o111).toBe(0);
    expect(listGitFiles()).toEqual(gitFiles);
    expect(await fixture.runPrompt("Next.")).not.toContain("Break it.");

    await fixture.runCli("rewind", "--to", undoId, "--yes");
    expect([fixture.readFile(".env"), readlinkSync(fixture.file("link"))]).toEqual(["A=2\n", "run.sh"]);
    expect(await fixture.runPrompt("Again.")).toContain("Break it.");
    expect(fixture.rejections).toEqual([]);
  });

  it("goes back one more prompt each time, and forward with --redo", async () => {
    const fixture = await createRewindFixture();
    await fixture.runPrompt("One.", "echo 1 > a");
    await fixture.runPrompt("Two.", "echo 2 > a");
    const contents = [];
    for (const flags of [[], [], ["--redo"], ["--redo"]]) {
      await fixture.runCli("rewind", "--yes", ...flags);
      contents.push(fixture.readFile("a"));
    }
    expect(contents).toEqual(["1\n", undefined, "1\n", "2\n"]);
    expect(await fixture.runCli("rewind", "--list")).toMatch(/One\.\n.*Two\.\n.*Rewind of/);
    expect((await fixture.run(["rewind", "--to", "9999", "--yes"])).code).toBe(2);
  });

  it("retains the user's later changes, and stops at a conflict", async () => {
    const fixture = await createRewindFixture({ merged: TEN_LINES, conflicting: "old\n" });
    await fixture.runPrompt(
      "Edit.",
      "sed -i 's/line 2/agent/' merged; echo agent > conflicting; mkdir new; echo agent > new/agent",
    );
    fixture.writeFile("merged", `${fixture.readFile("merged")}user\n`);
    fixture.writeFile("conflicting", "user\n");
    fixture.writeFile("new/user", "user\n");

    const { code, stderr } = await fixture.run(["rewind", "--yes"]);
    expect([code, fixture.readFile("new/agent")]).toEqual([1, "agent\n"]);
    expect(stderr).toContain("conflict in conflicting");
    await fixture.runCli("rewind", "--yes", "--keep");
    expect(["merged", "conflicting", "new/agent", "new/user"].map(fixture.readFile)).toEqual([
      `${TEN_LINES}user\n`,
      "user\n",
      undefined,
      "user\n",
    ]);
    await fixture.runCli("rewind", "--yes", "--redo");
    await fixture.runCli("rewind", "--yes", "--force");
    expect(fixture.readFile("conflicting")).toBe("old\n");
    await fixture.runCli("rewind", "--yes", "--redo");
    expect(fixture.readFile("conflicting")).toBe("user\n");
  });

  it("does not attribute another writer's file to a prompt that used only file tools", async () => {
    const fixture = await createRewindFixture();
    await fixture.runPrompt("Write.", { calls: [["write", { path: "new/a", content: "a\n" }]] }, () => {
      fixture.writeFile("other", "other\n");
      return { text: "Done." };
    });
    await fixture.runCli("rewind", "--yes");
    expect(readdirSync(fixture.work)).toEqual(["other"]);
  });

  it("tells the model when files and conversation differ", async () => {
    const fixture = await createRewindFixture();
    await fixture.runPrompt("One.", "echo 1 > first.txt");
    await fixture.runCli("rewind", "--yes", "--files");
    expect(await fixture.runPrompt("Two.", "echo 2 > second.txt")).toMatch(/One\..*reverted on disk in: first\.txt/s);
    await fixture.runCli("-c", "-p", "/undo conversation");
    const request = await fixture.runPrompt("Three.");
    expect(request).toContain("no longer in this conversation: second.txt");
    expect([request.includes("Two."), fixture.readFile("second.txt")]).toEqual([false, "2\n"]);
  });

  it("names a file past the size limit before the first command, and never deletes what it did not save", async () => {
    const fixture = await createRewindFixture({ "big.bin": "" });
    truncateSync(fixture.file("big.bin"), 60 * 1024 * 1024);
    fixture.pendingReplies.push(
      createCommandReply("mkdir node_modules; cd node_modules; touch $(seq 300); touch ../started"),
    );
    const { stderr } = await fixture.run(["-p", "Install."]);
    expect(stderr).toMatch(/size limit.*big\.bin/);
    expect(await fixture.runCli("rewind", "--yes")).toContain("do not cover them: node_modules");
    expect(readdirSync(fixture.work)).toEqual(["big.bin", "node_modules"]);
  });

  it("takes the first checkpoint while the model replies", async () => {
    const fixture = await createRewindFixture({ a: "a\n" });
    const path = getDatabasePath(fixture.home, fixture.work);
    await fixture.runPrompt("Think.", async () => {
      await waitUntil(() => existsSync(path));
      using store = new CheckpointStore(path);
      await waitUntil(() => store.readDirectoryCache().has(""));
      return { text: "Done." };
    });
  });

  it("keeps checkpoints private and out of exports, copies them to a fork, and erases them with the session", async () => {
    const fixture = await createRewindFixture({ unread: "private-content\n" });
    await fixture.runPrompt("Delete.", "rm unread");
    const directory = join(fixture.home, "checkpoints");
    const listPaths = () => readdirSync(directory).map((name) => join(directory, name));
    const isStored = () => listPaths().some((path) => readFileSync(path).includes("private-content"));
    expect([directory, ...listPaths()].filter((path) => statSync(path).mode & 0o077)).toEqual([]);
    expect(await fixture.runCli("sessions", "export")).not.toContain("private-content");

    const [parent] = await runForJson(fixture, "sessions", "list");
    await fixture.runCli("--fork", parent.id, "-p", "Hello.");
    await fixture.runCli("sessions", "rm", parent.id, "--yes");
    for (let count = 0; count < 2; count++) await fixture.runCli("rewind", "--yes");
    expect([fixture.readFile("unread"), isStored()]).toEqual(["private-content\n", true]);
    const [fork] = await runForJson(fixture, "sessions", "list");
    await fixture.runCli("sessions", "rm", fork.id, "--yes");
    expect(isStored()).toBe(false);
  });

  it("undoes a prompt with --no-session, and stores nothing", async () => {
    const fixture = await createRewindFixture({ a: "a\n" });
    fixture.pendingReplies.push(createCommandReply("rm a"));
    expect(await fixture.runCli("--no-session", "-p", "Delete.", "/undo")).toContain("create  a");
    expect([fixture.readFile("a"), existsSync(join(fixture.home, "checkpoints"))]).toEqual(["a\n", false]);
  });

  it("warns and continues if no checkpoint can be written", async () => {
    const fixture = await createRewindFixture();
    fixture.writeFile("../home/checkpoints", "");
    fixture.pendingReplies.push(createCommandReply("touch a"));
    const { code, stderr } = await fixture.run(["-p", "Touch."]);
    expect([code, fixture.readFile("a")]).toEqual([0, ""]);
    expect(stderr).toContain("cannot be rewound");
  });
});

describe("pilcrow diff", () => {
  it("shows the session or its last prompt, with new files and word highlights", async () => {
    const fixture = await createRewindFixture({ a: "the old word\n", ".env": "A=1\n" });
    await fixture.runPrompt("One.", "sed -i s/old/new/ a; echo B=secret >> .env");
    fixture.writeFile("user", "user\n");
    await fixture.runPrompt("Two.", String.raw`printf 'created\033]0;title\007\n' > b`);
    const diff = await fixture.runCli("diff");
    expect(diff).toContain("--- a/a\n+++ b/a\n@@ -1,1 +1,1 @@\n-the old word\n+the new word\n");
    expect(diff).toContain("--- /dev/null\n+++ b/b\n@@ -0,0 +1,1 @@\n+created\n");
    expect(diff).toContain("b/.env\nIgnored file");
    expect(diff).not.toMatch(/user|secret/);
    expect(await fixture.runCli("diff", "--last")).not.toContain("word");
    expect(await fixture.runCli("diff", "--color")).toContain("\x1b[32m+the \x1b[7mnew\x1b[27m word");
    expect(await fixture.runCli("-c", "-p", "/diff last")).toContain("+created");
  });
});

describe("pilcrow blame", () => {
  it("names the step that wrote a line, with its reason and context, after the line has moved", async () => {
    const fixture = await createRewindFixture({ "a.txt": TEN_LINES });
    const edit = { path: "a.txt", edits: [{ oldText: "line 2\n", newText: "const retries = 3;\n" }] };
    await fixture.runPrompt(
      "Add retries.",
      { calls: [["read", { path: "a.txt" }]] },
      { text: "The network is flaky.", calls: [["edit", edit]] },
      createCommandReply("sed -i 's/line 5/timeout = 9/' a.txt", "It also needs a timeout."),
    );
    await fixture.runPrompt("Move it.", "(sed 2d a.txt; sed -n 2p a.txt) > b.txt; rm a.txt");
    fixture.writeFile("b.txt", `user\n${fixture.readFile("b.txt")}`);

    const output = await fixture.runCli("blame", "b.txt:11");
    expect(output).toMatch(/const retries = 3;.*Add retries\.\nStep +2 .*edit a\.txt\nReason +The network is flaky\./s);
    const context = await fixture.runCli(...(/pilcrow (context .*)/.exec(output)?.[1] ?? "").split(" "));
    expect([context.includes("line 7"), context.includes("flaky")]).toEqual([true, false]);
    renameSync(fixture.file("b.txt"), fixture.file("c.txt"));
    expect((await runForJson(fixture, "blame", "c.txt:5")).step).toMatchObject({
      number: 3,
      reason: "It also needs a timeout.",
    });
    const results = await Promise.all(
      ["c.txt:1", "c.txt:2", "c.txt:99", "c.txt"].map((position) => fixture.run(["blame", position])),
    );
    expect(results.map(({ code }) => code)).toEqual([1, 1, 2, 2]);
  });

  it("attributes a sub-agent's edit, which a rewind of the parent's prompt takes back", async () => {
    const fixture = await createRewindFixture();
    await fixture.runPrompt(
      "Delegate.",
      { calls: [["subagent", { prompt: "Create a.txt.", access: "write" }]] },
      { text: "The file is missing.", calls: [["write", { path: "a.txt", content: "by the sub-agent\n" }]] },
    );
    expect(await fixture.runCli("blame", "a.txt:1")).toMatch(/Step +1 of a sub-agent.*\nReason +The file is missing\./);
    await fixture.runCli("rewind", "--yes");
    expect(fixture.readFile("a.txt")).toBeUndefined();
  });
});
