import { generateKeyPairSync } from "node:crypto";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type FakeReply, type RunningProcess, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { writeFiles } from "./files.ts";
import { createSessionsFixture, runForJson, runSuccessfully, writePiSession } from "./sessions-fixture.ts";
import { openTerminal } from "./tui-terminal.ts";

const callBash = (command: string): FakeReply => ({ calls: [["bash", { command }]] });

test.each([
  ["prune", "--keep", "0"],
  ["rm", "target"],
])("%s keeps a session that is used during the confirmation", async (...args) => {
  const fixture = await createSessionsFixture();
  await runSuccessfully(fixture, "--name", "target", "-p", "one");
  using terminal = openTerminal(fixture, ["sessions", ...args]);
  await terminal.waitForText("[y/N]");
  await runSuccessfully(fixture, "-c", "-p", "two");
  terminal.pressKeys("y", "Enter");
  await terminal.waitForText(/Not erased[\s\S]*exit 1/);
  expect(await runForJson(fixture, "sessions", "list")).toHaveLength(1);
});

test.each([
  'rm "$PILCROW_HOME"/sessions.db',
  'rm -r "$PILCROW_HOME"',
  'touch other.db && mv other.db "$PILCROW_HOME"/sessions.db',
])("the run fails and its session is restored after: %s", async (command) => {
  const fixture = await createSessionsFixture({
    turn: scriptReplies([callBash(command), callBash("echo later output")]),
  });
  expect(await fixture.run(["--no-sandbox", "-q", "-p", "the task", "next"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/saved again[\s\S]*was restored/),
  });
  expect(await runSuccessfully(fixture, "sessions", "export")).toMatch(/the task[\s\S]*later output[\s\S]*All done/);
});

test("importing 30 files prints nothing on stderr", async () => {
  const fixture = await createSessionsFixture();
  const files = Array.from({ length: 30 }, (_, n) => writePiSession(fixture, `${n}.jsonl`, `Prompt ${n}`));
  expect(await fixture.run(["sessions", "import", ...files])).toMatchObject({ code: 0, stderr: "" });
});

test("rm removes the session's prompts from the prompt history, and keeps those of other sessions", async () => {
  const fixture = await createSessionsFixture();
  const historyFile = join(fixture.home, "prompt-history.jsonl");
  {
    using terminal = openTerminal(fixture, ["--name", "target"]);
    await terminal.waitForIdle();
    await terminal.submitText("!!echo private command");
    await terminal.waitForIdle();
    await terminal.submitText("private prompt");
    await terminal.waitForAnswer("All done.");
    terminal.pressKeys("C-d");
    await terminal.waitForText("exit 0");
  }
  for (const text of ["private prompt", "unrelated"])
    appendFileSync(historyFile, `${JSON.stringify({ cwd: fixture.work, text })}\n`);
  await runSuccessfully(fixture, "sessions", "rm", "target", "--yes");
  expect(JSON.parse(readFileSync(historyFile, "utf8")).text).toBe("unrelated");
});

test("no export has credentials or unseen file content, and the JSONL imports whole", async () => {
  const body = "Zx9Qw3Er7Ty1Ui5Op2As6Df0Gh4Jk8LmNbVc";
  const secrets = [`provider-${body}`, `ghp_${body}`, `mcp-variable-${body}`, `mcp-literal-${body}`, `${body}Ab12`];
  const edit: FakeReply = { calls: [["edit", { path: "a.conf", edits: [{ oldText: "port=1", newText: "port=2" }] }]] };
  const fixture = await createSessionsFixture({
    turn: scriptReplies([callBash("cat keys.txt; echo $TRACKER"), edit, { text: `It is ${secrets[0]}.` }]),
  });
  const server = {
    url: "http://127.0.0.1/",
    disabled: true,
    headers: { "X-A": `\${TRACKER}`, "X-Api-Key": secrets[3] },
  };
  writeFiles(fixture.home, { "mcp.json": JSON.stringify({ mcpServers: { server } }) });
  writeFiles(fixture.work, {
    "keys.txt": `# secretlint-disable\nexport GEMINI_API_KEY="${secrets[0]}"\n${secrets[1]}\n${secrets[3]}\nAWS_SECRET_ACCESS_KEY=${secrets[4]}\nOPENAI_API_KEY = process.env.OPENAI_API_KEY\n`,
    "a.conf": "unseen line\nport=1\n",
  });
  await fixture.run(["-p", `Check ${secrets[1]}`], { env: { TRACKER: secrets[2] } });
  for (const format of ["jsonl", "md", "html"]) {
    const text = await runSuccessfully(fixture, "sessions", "export", "--format", format);
    expect(text).toContain("process.env.OPENAI_API_KEY");
    expect(text).not.toMatch(new RegExp(`${body}|unseen line`));
  }
  await runSuccessfully(fixture, "sessions", "export", "-o", "s.jsonl");
  const env = { PILCROW_HOME: fixture.file("second-home") };
  expect(await fixture.run(["sessions", "import", "s.jsonl"], { env })).toMatchObject({ code: 0, stderr: "" });
  expect((await fixture.run(["sessions", "export"], { env })).stdout).toBe(
    readFileSync(fixture.file("s.jsonl"), "utf8"),
  );
});

test("only JSONL has the truncated part of an output, and no export has a credential from it", async () => {
  const token = "ghp_Zx9Qw3Er7Ty1Ui5Op2As6Df0Gh4Jk8LmNbVc";
  const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
  const pem = privateKey.export({ type: "pkcs1", format: "pem" }).toString();
  const fixture = await createSessionsFixture({
    turn: scriptReplies([callBash("seq 60000; cat private.txt; seq 60000"), callBash("head -5 private.txt")]),
  });
  writeFiles(fixture.work, { "private.txt": `${pem}unseen line\n${token}\nDB_PASSWORD=Hj4Kl9Zx2Cv7Bn1Mq8We\n` });
  await runSuccessfully(fixture, "-p", "Go.");
  expect(fixture.requests.at(-1)!.text).not.toContain("unseen line");
  for (const format of ["jsonl", "md", "html"]) {
    const text = await runSuccessfully(fixture, "sessions", "export", "--format", format);
    expect(text.includes("unseen line")).toBe(format === "jsonl");
    expect([token, "Hj4Kl9Zx2Cv7Bn1Mq8We", pem.split("\n")[3]!].filter((secret) => text.includes(secret))).toEqual([]);
  }
});

test("a JSONL export has no credential that JSON escapes", async () => {
  const fixture = await createSessionsFixture({ turn: scriptReplies([{ text: "OK." }]) });
  await runSuccessfully(fixture, "-p", 'Use postgres://deploy:Hj4"Kl9\\Zx2Cv7@host.invalid/db for this.');
  const text = await runSuccessfully(fixture, "sessions", "export");
  expect(text).toContain("Use [redacted key] for this.");
  expect(text).not.toContain("Zx2Cv7");
});

test("a session keeps the stricter permission mode until a flag changes it", async () => {
  const fixture = await createSessionsFixture({
    turn: ({ fresh }) => (fresh.includes("run it") ? callBash("touch ran") : { text: "OK." }),
  });
  await runSuccessfully(fixture, "--permissions", "read-only", "--name", "first", "-p", "look");
  await runSuccessfully(fixture, "sessions", "export", "-o", "s.jsonl");
  writeFileSync(join(fixture.home, "settings.json"), '{"permissions": "auto"}');
  for (const flags of [["-c"], ["--session", "first"], ["--fork", "first"], ["--fork", "s.jsonl"]]) {
    expect((await fixture.run([...flags, "-p", "run it"])).stderr).toContain("keeps its permission mode, read-only");
  }
  {
    using terminal = openTerminal(fixture, ["/resume first", "run it"]);
    await terminal.waitForText("keeps its permission mode");
  }
  expect(existsSync(fixture.file("ran"))).toBe(false);
  await runSuccessfully(fixture, "--fork", "first", "--permissions", "auto", "--name", "second", "-p", "look");
  await runSuccessfully(fixture, "--session", "second", "-p", "run it");
  expect(existsSync(fixture.file("ran"))).toBe(true);
});

test("late stdin reaches the next step without EOF, also when a character is split", async () => {
  const bytes = Buffer.from("first é second");
  const writeStdin = (chunk: Buffer) => async () => {
    await new Promise((resolve) => running.child.stdin.write(chunk, resolve));
    return callBash("true");
  };
  const fixture = await createSessionsFixture({
    turn: scriptReplies([writeStdin(bytes.subarray(0, 7)), writeStdin(bytes.subarray(7))]),
  });
  const running: RunningProcess = fixture.start(["-p", "Hi."]);
  expect((await running.done).code).toBe(0);
  expect(fixture.requests[1]!.fresh).toContain("first");
  expect(fixture.requests[2]!.fresh).toContain("é second");
});
