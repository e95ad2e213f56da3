// Installs and starts the real OpenViking server on loopback, checks the quick tests' fake against it, and runs Pilcrow
// against it through a restart. It needs the Python of .python-version. What it installs is kept in .cache/.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { OpenVikingClient } from "@pilcrow/plugins/openviking";
import { createCliFixture, type FakeReply, type FakeRequest } from "@pilcrow/testkit";
import * as z from "zod";
import { startFakeViking, VIKING_KEY, WORKING_MEMORY } from "../packages/sdk/test/fake-viking.ts";
import { findFreePort, HOST, listenOnFreePort, startServer, waitUntil } from "./loopback-server.ts";

const VERSION = "0.5.2";
const VENV = join(import.meta.dirname, `../.cache/openviking-${VERSION}`);
// Some of the server's libraries have no build for a newer Python.
const PYTHON = `python${readFileSync(join(import.meta.dirname, "../.python-version"), "utf8").trim()}`;
const SERVER = join(VENV, "bin/openviking-server");
const ROOT_KEY = crypto.randomUUID();
const DIMENSION = 64;
const MEMORY = "The team deploys on Tuesdays.";

/** A fake model and embedding API for the server. A one-message request is for a Working Memory; others are for memories. */
let isModelBroken = false;
const models = createServer(async (request, response) => {
  const { input, messages } = (await json(request)) as { input?: string | string[]; messages?: unknown[] };
  const content = messages?.length === 1 ? WORKING_MEMORY : isModelBroken ? "?" : "sdk.commit()";
  const data = [input].flat().map((_, index) => ({ index, embedding: Array(DIMENSION).fill(DIMENSION ** -0.5) }));
  const choices = [{ index: 0, finish_reason: "stop", message: { role: "assistant", content } }];
  const usage = { prompt_tokens: 1, completion_tokens: 1, total_tokens: 2 };
  response.setHeader("content-type", "application/json");
  response.end(JSON.stringify({ ...(messages ? { choices } : { data }), usage }));
}).unref();

if (!existsSync(SERVER)) {
  console.log(`Installing openviking ${VERSION} into ${VENV}`);
  execFileSync(PYTHON, ["-m", "venv", VENV], { stdio: "inherit" });
  execFileSync(join(VENV, "bin/pip"), ["install", "-q", "--no-compile", `openviking==${VERSION}`], {
    stdio: "inherit",
  });
}
using tempDirectory = mkdtempDisposableSync(join(tmpdir(), "pilcrow-openviking-"));
const port = await findFreePort();
const url = `http://${HOST}:${port}`;
const endpoint = {
  provider: "openai",
  api_base: `http://${HOST}:${await listenOnFreePort(models)}/v1`,
  api_key: "none",
  model: "m",
};
const config = join(tempDirectory.path, "ov.conf");
writeFileSync(
  config,
  JSON.stringify({
    server: { host: HOST, port, root_api_key: ROOT_KEY },
    storage: { workspace: join(tempDirectory.path, "data") },
    embedding: { dense: { ...endpoint, dimension: DIMENSION } },
    vlm: endpoint,
  }),
);

function startViking(): Promise<AsyncDisposable> {
  // Without the last variable, one of its libraries fetches a price list.
  const env = { PATH: process.env.PATH, HOME: tempDirectory.path, LITELLM_LOCAL_MODEL_COST_MAP: "True" };
  return startServer(SERVER, ["--config", config, "--host", HOST], { port, env });
}

const createClient = (address: string, key: string): OpenVikingClient =>
  new OpenVikingClient(address, key, new AbortController().signal);

/** Makes every API call that Pilcrow uses, in each session state, and returns the responses by scenario. */
async function collectResponses(address: string, key: string, breakModel: (broken: boolean) => void): Promise<object> {
  const viking = createClient(address, key);
  const messages = (length: number) =>
    Array.from({ length }, () => ({ role: "user" as const, content: "Hello.", created_at: new Date().toISOString() }));
  const commit = (id: string) => viking.call("POST", `/sessions/${id}/commit`, z.object({ status: z.string() }), {});
  const waitForProcessing = (id: string): Promise<void> =>
    waitUntil("the commit is processed", async () => !(await viking.isProcessing(id)));
  const steps: Record<string, () => Promise<unknown>> = {
    "a wrong key": () => createClient(address, "wrong").getSessionState("a"),
    "the state of no session": () => viking.getSessionState("a"),
    "the tasks of no session": () => viking.isProcessing("a"),
    "the archive of no session": () => viking.readWorkingMemory("a"),
    "removing no session": () => viking.deleteSession("a"),
    creating: () => viking.createSession("a"),
    "creating again": () => viking.createSession("a"),
    "committing nothing": () => commit("a"),
    "too large a batch": () => viking.addMessages("a", messages(101)),
    "a batch": () => viking.addMessages("a", messages(100)),
    "the same messages again": () => viking.addMessages("a", messages(2)),
    "the state before a commit": () => viking.getSessionState("a"),
    "the archive before a commit": () => viking.readWorkingMemory("a"),
    committing: () => commit("a"),
    "the state after a commit": () => viking.getSessionState("a"),
    "committing again": () => commit("a"),
    "the archive when processed": () => waitForProcessing("a").then(() => viking.readWorkingMemory("a")),
    "a batch after a commit": () => viking.addMessages("a", messages(1)).then(() => viking.getSessionState("a")),
    removing: () => viking.deleteSession("a").then(() => viking.getSessionState("a")),
    "creating anew": () => viking.createSession("a").then(() => viking.getSessionState("a")),
    "the archive of a removed session": () => viking.readWorkingMemory("a"),
    "a batch for no session": () => viking.addMessages("b", messages(1)),
    async "the archive when processing failed"() {
      breakModel(true);
      await commit("b");
      await waitForProcessing("b");
      breakModel(false);
      return [await viking.readWorkingMemory("b"), await viking.getSessionState("b")];
    },
    "finding memories": async () => (await viking.findMemories("deploy", 4, 10_000)).map(({ abstract }) => abstract),
  };
  const responses: Record<string, unknown> = {};
  for (const [name, step] of Object.entries(steps)) {
    responses[name] = await step().catch((error) => `HTTP ${error.status ?? assert.fail(error)}`);
  }
  return responses;
}

/** Prints a long output, starts a new context window, and then polls until the window summary is in the context. */
async function respondToTurn({ text, fresh }: FakeRequest): Promise<FakeReply> {
  const [, word] = /Task: (\w+)/.exec(fresh) ?? [];
  if (word && !fresh.includes("Handoff notes"))
    return { calls: [["bash", { command: `seq 9000; echo ${word}-$((6*7)); seq 9000` }]] };
  if (fresh.includes("8999") && !fresh.includes("Handoff notes"))
    return { calls: [["new_context", { reason: "done", notes: "Finish." }]] };
  if (text.includes("[Working memory of window")) return { text: "Done." };
  await sleep(300);
  return { calls: [["get_context_remaining", {}]] };
}

await using fixture = await createCliFixture({
  turn: respondToTurn,
  side: () => ({ text: "Written by the session's model." }),
});
let key = "";
async function runPilcrow(...args: string[]): Promise<{ id: string; lastRequest: string }> {
  const flags = ["--mode", "json", "--context-mode", "window", "--max-turns", "200"];
  const env = { OPENVIKING_URL: url, OPENVIKING_API_KEY: key };
  const { code, stdout, stderr } = await fixture.run([...flags, ...args], { env });
  assert.equal(code, 0, stderr);
  const { session } = JSON.parse(stdout.trim().split("\n").at(-1) ?? "");
  return { id: session, lastRequest: fixture.requests.at(-1)?.text ?? "" };
}

async function assertMirroredOnce(session: string, needle: string): Promise<void> {
  const viking = createClient(url, key);
  const id = `pilcrow-${session}-w1`;
  assert.partialDeepStrictEqual(await viking.getSessionState(id), { commit_count: 1, message_count: 0 });
  const grep = { uri: `viking://user/tester/sessions/${id}`, pattern: needle };
  const { count } = await viking.call("POST", "/search/grep", z.object({ count: z.int() }), grep);
  assert.equal(count, 1, `the server's search should find ${needle} once`);
}

{
  await using _server = await startViking();
  const account = { account_id: "test", admin_user_id: "tester" };
  key = (await createClient(url, ROOT_KEY).call("POST", "/admin/accounts", z.object({ user_key: z.string() }), account))
    .user_key;
  const memory = {
    uri: "viking://user/tester/memories/preferences/deploy.md",
    content: MEMORY,
    mode: "create",
    wait: true,
  };
  await createClient(url, key).call("POST", "/content/write", z.unknown(), memory);

  await using fake = await startFakeViking();
  fake.memories.push(MEMORY);
  const real = await collectResponses(url, key, (broken) => {
    isModelBroken = broken;
  });
  const faked = await collectResponses(fake.url, VIKING_KEY, (broken) => {
    fake.commitsEnd = broken ? "failed" : "completed";
  });
  assert.deepEqual(faked, real);
  console.log(`ok: the fake gives the real server's answers in ${Object.keys(real).length} situations`);

  const { id, lastRequest } = await runPilcrow("Task: first");
  assert.ok(fixture.requests[0]?.text.includes(MEMORY), "the server's memory was not recalled");
  assert.ok(lastRequest.includes(WORKING_MEMORY), "the server's Working Memory did not become the overview");
  await assertMirroredOnce(id, "first-42");
  console.log("ok: recall, a mirrored window with a long output, and the server's Working Memory as its overview");
}
const offline = await runPilcrow("Task: second");
assert.ok(offline.lastRequest.includes("Written by the session's model."));
{
  await using _server = await startViking();
  await runPilcrow("Task: third");
  await assertMirroredOnce(offline.id, "second-42");
  console.log("ok: a window closed while the server was down is caught up by another session after its restart");
}
