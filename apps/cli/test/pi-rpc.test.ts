import { execFileSync, spawn } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { RpcClient } from "@earendil-works/pi-coding-agent";
import { CLI_PATH, type CliFixture, createCliFixture, type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, it, onTestFinished } from "vitest";
import { expandShortFlags } from "../src/pi/flags.ts";
import { buildProgram } from "../src/program.ts";

const PI_CLI_PATH = fileURLToPath(new URL("bundle/cli.js", import.meta.resolve("@earendil-works/pi-coding-agent")));

const parseLines = (output: string) =>
  output
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

async function createFixture(replies: FakeReply[] = []) {
  const fixture = await createCliFixture({ turn: scriptReplies(replies), settings: { retry: { baseDelayMs: 1 } } });
  onTestFinished(fixture.close);
  return fixture;
}

async function startClient(fixture: CliFixture, args: string[] = [], cliPath = CLI_PATH) {
  const env = {
    ...Object.fromEntries(Object.keys(process.env).map((name) => [name, ""])),
    ...fixture.env,
    PI_CODING_AGENT_DIR: fixture.home,
    PI_OFFLINE: "1",
  };
  const client = new RpcClient({ cliPath, cwd: fixture.work, env, args });
  await client.start();
  onTestFinished(() => client.stop());
  return client;
}

function waitForEvent(client: RpcClient, type: string) {
  return new Promise((resolve) => client.onEvent((event) => event.type === type && resolve(event)));
}

it("--mode pi-json prints the events that Pi prints for the same scripted run", async () => {
  const replies: FakeReply[] = [{ text: "Reading.", calls: [["read", { path: "a.txt" }]] }, { text: "It says alpha." }];
  const fixture = await createFixture([...replies, ...replies]);
  writeFileSync(fixture.file("a.txt"), "alpha\n");
  const env = { ...fixture.env, PI_CODING_AGENT_DIR: fixture.home, PI_OFFLINE: "1" };
  const piArgs = [PI_CLI_PATH, "--mode", "json", "--model", "fake/m", "--no-session", "Read a.txt"];
  const piProcess = spawn(process.execPath, piArgs, { cwd: fixture.work, env, stdio: ["ignore", "pipe", "inherit"] });
  const piEvents = parseLines(await text(piProcess.stdout)).filter(({ message }) => message?.role !== "system");
  const events = parseLines((await fixture.run(["--mode", "pi-json", "Read a.txt"])).stdout);

  const summarize = ({ type, message, assistantMessageEvent: update, ...fields }: any) => ({
    type,
    fieldNames: Object.keys(fields).sort(),
    role: message?.role,
    stopReason: type === "message_end" ? message.stopReason : undefined,
    update: update && [update.type, update.contentIndex, update.content, update.toolCall?.arguments],
  });
  // Pi ends the text block after the tool call's deltas, so the updates are compared without their order.
  const listEvents = (all: typeof events) => all.filter(({ type }) => type !== "message_update").map(summarize);
  const listUpdates = (all: typeof events) =>
    new Set(all.filter(({ type }) => type === "message_update").map((event) => JSON.stringify(summarize(event))));
  expect(listEvents(events)).toEqual(listEvents(piEvents));
  expect(listUpdates(events)).toEqual(listUpdates(piEvents));
  expect(events.at(-3).message.content).toEqual(piEvents.at(-3).message.content);
});

it("--mode pi-json reports a retry, and a failure as an assistant message", async () => {
  const fixture = await createFixture([
    { status: 503, message: "overloaded" },
    { status: 400, message: "bad request" },
  ]);
  const { code, stdout } = await fixture.run(["--mode", "pi-json", "Hi."]);
  const events = parseLines(stdout);
  expect(code).toBe(1);
  expect(events.filter(({ type }) => type.startsWith("auto_retry"))).toMatchObject([
    { attempt: 1 },
    { success: false },
  ]);
  expect(events.at(-2).messages.at(-1)).toMatchObject({
    stopReason: "error",
    errorMessage: expect.stringContaining("bad request"),
  });
});

it("Pi's RpcClient prompts, inspects, configures, forks and switches sessions", async () => {
  const fixture = await createFixture([{ text: "One\u2028line." }, { text: "Two." }]);
  mkdirSync(join(fixture.home, "prompts"));
  writeFileSync(join(fixture.home, "prompts", "greet.md"), "Greet $1.");
  const client = await startClient(fixture, ["--name", "first"]);
  expect(await client.bash("echo shell$((1+1))")).toMatchObject({
    output: expect.stringMatching(/^shell2/),
    exitCode: 0,
  });
  expect((await client.promptAndWait("Say\u2028one.")).at(-1)).toEqual({ type: "agent_settled", aborted: false });
  expect(fixture.requests[0]?.text).toContain("shell2");
  expect(await client.getLastAssistantText()).toBe("One\u2028line.");
  await client.promptAndWait("/greet Ada");
  expect(await client.getCommands()).toContainEqual(expect.objectContaining({ name: "greet", source: "prompt" }));
  expect(await client.getSessionStats()).toMatchObject({ userMessages: 2, assistantMessages: 2 });

  await client.setThinkingLevel("low");
  expect(await client.cycleThinkingLevel()).toEqual({ level: "medium" });
  expect(await client.cycleModel()).toBeNull();
  expect(await client.getAvailableModels()).toMatchObject([{ provider: "fake", id: "m" }]);
  await expect(client.setModel("fake", "missing")).rejects.toThrow('Unknown model "fake/missing"');
  await client.setAutoCompaction(false);
  const state = await client.getState();
  expect(state).toMatchObject({ sessionName: "first", messageCount: 4, autoCompactionEnabled: false });
  expect(readFileSync((await client.exportHtml()).path, "utf8")).toContain("Greet Ada.");

  const forkMessages = await client.getForkMessages();
  expect(await client.fork(forkMessages[1]?.entryId ?? "")).toEqual({ text: "Greet Ada.", cancelled: false });
  expect(await client.getMessages()).toHaveLength(2);
  await client.newSession();
  expect(await client.getMessages()).toEqual([]);
  await client.switchSession(state.sessionFile ?? "");
  expect((await client.getEntries(forkMessages[1]?.entryId)).entries).toHaveLength(1);
  await client.clone();
  expect(await client.getMessages()).toHaveLength(4);
  expect((await client.getState()).sessionId).not.toBe(state.sessionId);
});

it("Pi's RpcClient steers, queues, clears the queue, compacts and aborts", async () => {
  const fixture = await createFixture([
    { calls: [["bash", { command: "while [ ! -e resume ]; do sleep 0.05; done" }]] },
    { text: "Steered. ".repeat(20_000 / 2) },
    { text: "Followed up." },
    { text: "Partial", stall: true },
  ]);
  const client = await startClient(fixture);
  const toolStart = waitForEvent(client, "tool_execution_start");
  const run = client.promptAndWait("Start.");
  await toolStart;
  await expect(client.prompt("Again.")).rejects.toThrow("streamingBehavior");
  await client.steer("Withdrawn steering.");
  await client.followUp("Withdrawn follow-up.");
  expect(await client.clearQueue()).toEqual({ steering: ["Withdrawn steering."], followUp: ["Withdrawn follow-up."] });
  await client.steer("Turn left.");
  await client.followUp("Then stop.");
  expect(await client.getState()).toMatchObject({ isStreaming: true, pendingMessageCount: 2 });
  writeFileSync(fixture.file("resume"), "");
  expect((await run).filter(({ type }) => type === "agent_settled")).toHaveLength(1);
  expect(fixture.requests[1]?.fresh).toContain("Turn left.");
  expect(fixture.requests[2]?.fresh).toContain("Then stop.");
  expect(fixture.requests[2]?.text).not.toContain("Withdrawn");

  const update = waitForEvent(client, "message_update");
  const abortedRun = client.promptAndWait("Stall.");
  await update;
  await client.abort();
  expect((await abortedRun).at(-1)).toEqual({ type: "agent_settled", aborted: true });
  const { tokensBefore, estimatedTokensAfter = Infinity } = await client.compact();
  expect(estimatedTokensAfter).toBeLessThan(tokensBefore);
});

/** Queues two messages of each kind during a command, and returns the user messages that each request added. */
async function runQueueScenario(cliPath: string, mode: "all" | "one-at-a-time" | undefined, aborts: boolean) {
  const fixture = await createFixture([{ calls: [["bash", { command: "until [ -e resume ]; do sleep 0.05; done" }]] }]);
  const client = await startClient(fixture, ["--model", "fake/m"], cliPath);
  if (mode) await Promise.all([client.setSteeringMode(mode), client.setFollowUpMode(mode)]);
  const toolStart = waitForEvent(client, "tool_execution_start");
  const run = client.promptAndWait("Message P1.");
  await toolStart;
  for (const name of ["S1", "S2"]) await client.steer(`Message ${name}.`);
  for (const name of ["F1", "F2"]) await client.followUp(`Message ${name}.`);
  if (aborts) await client.abort();
  else writeFileSync(fixture.file("resume"), "");
  await run;
  const { steeringMode, followUpMode } = await client.getState();
  if (aborts) await client.promptAndWait("Message P2.");
  // After an abort, Pi puts the steering messages before the next prompt, and Pilcrow after it.
  const deliveries = fixture.requests.map(({ fresh }) =>
    fresh
      .match(/(?<=Message )\w\d/g)
      ?.sort()
      .join(" "),
  );
  return { steeringMode, followUpMode, deliveries };
}

it.each([
  [undefined, false, ["P1", "S1", "S2", "F1", "F2"]],
  ["all", false, ["P1", "S1 S2", "F1 F2"]],
  ["all", true, ["P1", "P2 S1 S2", "F1 F2"]],
] as const)(
  "queue mode %s with abort %s delivers messages as Pi does",
  async (mode, aborts, deliveries) => {
    const result = await runQueueScenario(CLI_PATH, mode, aborts);
    expect(result.deliveries).toEqual(deliveries);
    expect(result).toEqual(await runQueueScenario(PI_CLI_PATH, mode, aborts));
  },
  60_000,
);

it("invalid requests get error responses, and the run finishes after stdin closes", async () => {
  const fixture = await createFixture();
  const requests = ['\uFEFF{"id":"a","type":"constructor"}', "{", "null", '{"id":"b","type":"prompt"}'];
  const stdin = [...requests, '{"id":"c","type":"prompt","message":"Hi."}'].join("\r\n");
  const { code, stdout } = await fixture.run(["--mode", "rpc"], { stdin });
  const records = parseLines(stdout);
  expect(records.slice(0, 6)).toMatchObject([
    { id: "a", success: false, error: "Unknown command: constructor" },
    { command: "parse", success: false },
    { command: "parse", success: false },
    { id: "b", success: false, error: expect.stringContaining("message") },
    { id: "c", success: true, data: { disposition: "started" } },
    { type: "agent_start" },
  ]);
  expect([code, records.at(-1).type]).toEqual([0, "agent_settled"]);
});

it.each([true, false])("with --permissions ask, confirmed: %s decides whether the call runs", async (confirmed) => {
  const fixture = await createFixture([{ calls: [["bash", { command: "touch created" }]] }]);
  const { child, output, done } = fixture.start(["--mode", "rpc", "--permissions", "ask", "--no-sandbox"]);
  child.stdin.write('{"type":"prompt","message":"Go."}\n');
  await expect.poll(() => output.stdout, { timeout: 20_000 }).toContain('"confirm"');
  const { id } = parseLines(output.stdout).find(({ method }) => method === "confirm");
  child.stdin.end(JSON.stringify({ type: "extension_ui_response", id, confirmed }));
  await done;
  expect(existsSync(fixture.file("created"))).toBe(confirmed);
});

it("every flag of pi --help is defined", async () => {
  const fixture = await createFixture();
  const env = { ...fixture.env, PI_CODING_AGENT_DIR: fixture.home, PI_OFFLINE: "1" };
  const help = execFileSync(process.execPath, [PI_CLI_PATH, "--help"], { cwd: fixture.work, env, encoding: "utf8" });
  const flags = [...help.matchAll(/^ {2}(--[\w-]+)(?:, (-\w+))?/gm)].flatMap(([, long, short]) => [
    long,
    short ?? long,
  ]);
  const definedFlags = (await buildProgram([])).options.flatMap(({ long, short }) => [long, short]);
  expect(flags.length).toBeGreaterThan(70);
  expect(expandShortFlags(flags as string[]).filter((flag) => !definedFlags.includes(flag))).toEqual(["--help", "-h"]);
});

it("export_html redacts credentials", async () => {
  const fixture = await createFixture([{ text: "Noted." }]);
  const client = await startClient(fixture);
  await client.promptAndWait("Use ghp_Zx9Qw3Er7Ty1Ui5Op2As6Df0Gh4Jk8LmNbVc for this.");
  const page = readFileSync((await client.exportHtml()).path, "utf8");
  expect(page).toContain("Use [redacted key] for this.");
  expect(page).not.toContain("ghp_Zx9");
});
