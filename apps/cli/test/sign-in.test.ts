import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createCliFixture, type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, it, onTestFinished } from "vitest";
import { startOAuthServer } from "./oauth-server.ts";
import { openTerminal } from "./tui-terminal.ts";

const MODEL_FLAGS = ["--model", "openai/"];

async function createFixture(replies: FakeReply[] = []) {
  const fixture = await createCliFixture({ api: "openai-responses", turn: scriptReplies(replies) });
  const server = await startOAuthServer();
  onTestFinished(fixture.close);
  onTestFinished(() => server[Symbol.asyncDispose]());
  Object.assign(fixture.env, server.env);
  const writeJson = (name: string, value: object) => writeFileSync(join(fixture.home, name), JSON.stringify(value));
  writeJson("models.json", { providers: { openai: { baseUrl: fixture.provider.url } } });
  const authFile = join(fixture.home, "auth.json");

  async function startSignIn(args: string[]) {
    const run = fixture.start(args);
    await expect.poll(() => run.output.stderr, { timeout: 20_000 }).toContain("paste the URL");
    return { ...run, ...server.authorize(run.output.stderr) };
  }

  function storeTokens(fields: object) {
    const tokens = { access: "access-token-number-0", refresh: "refresh-token-number-0", clientId: "issued-client" };
    writeJson("auth.json", { openai: { type: "oauth", client: "pilcrow", expires: 0, ...tokens, ...fields } });
  }

  const readAuthFile = () => JSON.parse(readFileSync(authFile, "utf8"));
  return { fixture, server, authFile, writeJson, startSignIn, storeTokens, readAuthFile };
}

it("signs in with ChatGPT as Pilcrow from a pasted redirect, sends the token and redacts it", async () => {
  const { fixture, authFile, startSignIn } = await createFixture([
    { calls: [["bash", { command: "cat .auth-copy" }]] },
  ]);
  const { child, done, parameters, redirectUrl } = await startSignIn(["auth", "login", "chatgpt"]);
  expect(parameters.agent_name_hint).toBe("Pilcrow");
  child.stdin.write(`${redirectUrl}\r\n`);
  expect(await done).toMatchObject({ code: 0, stdout: expect.stringContaining("Signed in") });
  expect(statSync(authFile).mode & 0o777).toBe(0o600);
  writeFileSync(fixture.file(".auth-copy"), readFileSync(authFile));
  await fixture.run(["-p", "Go.", ...MODEL_FLAGS]);
  expect(fixture.requests[0]?.headers).toMatchObject({
    authorization: "Bearer access-token-number-1",
    "user-agent": expect.stringMatching(/^pilcrow/),
  });
  expect(fixture.requests[1]?.fresh).toContain("issued-client");
  expect(fixture.requests[1]?.fresh).not.toContain("token-number");
});

it("rejects a redirect with another state", async () => {
  const { child, done, redirectUrl } = await (await createFixture()).startSignIn(["auth", "login", "chatgpt"]);
  child.stdin.write(`${redirectUrl.replace("state=", "state=x")}\n`);
  expect(await done).toMatchObject({ code: 1, stderr: expect.stringContaining("state mismatch") });
});

it("signs in with OpenRouter through the callback, and stores the issued key", async () => {
  const { startSignIn, readAuthFile } = await createFixture();
  const { child, done, redirectUrl } = await startSignIn(["auth", "login", "openrouter-oauth"]);
  child.stdin.end();
  expect((await fetch(new URL("/favicon.ico", redirectUrl))).status).toBe(404);
  expect(await (await fetch(redirectUrl)).text()).toBe("Return to Pilcrow. You can close this page.");
  expect((await done).code).toBe(0);
  expect(readAuthFile()).toEqual({ openrouter: { type: "api_key", key: "sk-or-issued-key-1" } });
});

it("the ChatGPT callback ignores another state, and reports a denied authorization", async () => {
  const { done, redirectUrl } = await (await createFixture()).startSignIn(["auth", "login", "chatgpt"]);
  expect((await fetch(redirectUrl.replace("state=", "state=x"))).status).toBe(404);
  expect(await (await fetch(`${redirectUrl}&error=access_denied`)).text()).toContain("Return to Pilcrow.");
  expect(await done).toMatchObject({ code: 1, stderr: expect.stringContaining("failed: access_denied") });
});

it("a subscription has no cost, so --max-cost warns and does not stop the run", async () => {
  const { fixture, storeTokens } = await createFixture([{ calls: [["ls", {}]] }]);
  storeTokens({ expires: Date.now() + 3_600_000 });
  const { code, stderr } = await fixture.run(["-p", "Go.", "--max-cost", "0.000001", ...MODEL_FLAGS]);
  expect([code, stderr]).toEqual([0, expect.stringContaining("is used through a subscription, so --max-cost")]);
  expect(stderr).toMatch(/2 turns · .* out · session/);
  const { stdout } = await fixture.run(["--mode", "json", "Go.", ...MODEL_FLAGS]);
  expect(JSON.parse(stdout.trim().split("\n").at(-1)!)).toMatchObject({ type: "result", cost: 0 });
});

it("parallel runs refresh an expired token once", async () => {
  const { fixture, server, storeTokens, readAuthFile } = await createFixture();
  storeTokens({});
  const results = await Promise.all([1, 2, 3].map(() => fixture.run(["-p", "Go.", ...MODEL_FLAGS])));
  expect(results.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(server.state.generation).toBe(1);
  expect(readAuthFile().openai.refresh).toBe("refresh-token-number-1");
  expect(fixture.requests.map(({ headers }) => headers.authorization)).toEqual(
    Array(3).fill("Bearer access-token-number-1"),
  );
});

it("refreshes after a 401, reports a revoked token, and leaves another program's tokens unused", async () => {
  const { fixture, server, storeTokens } = await createFixture([{ status: 401, message: "Token expired" }]);
  const runPrompt = () => fixture.run(["-p", "Go.", ...MODEL_FLAGS]);
  storeTokens({ client: undefined });
  expect((await runPrompt()).stderr).toContain("No key for openai");
  storeTokens({ expires: Date.now() + 3_600_000 });
  expect([(await runPrompt()).code, server.state.generation]).toEqual([0, 1]);
  storeTokens({});
  expect(await runPrompt()).toMatchObject({ code: 1, stderr: expect.stringMatching(/invalid_grant.*login chatgpt/) });
});

it("/login signs in through the callback, and the footer then shows tokens instead of dollars", async () => {
  const { fixture, server } = await createFixture();
  using terminal = openTerminal(fixture, MODEL_FLAGS, { env: { OPENAI_API_KEY: "sk-environment" } });
  await terminal.waitForText("$0");
  await terminal.submitText("/login chatgpt");
  await terminal.waitForText("paste the URL");
  const output = terminal.captureScrollback().replace(/(?<=^.{100})\n/gm, "");
  await fetch(server.authorize(output).redirectUrl);
  await terminal.waitForText("Stored the openai");
  await terminal.waitForText("0 in, 0 out");
});

it("the first run signs in from a pasted redirect, after a cancelled attempt", async () => {
  const { fixture, server, readAuthFile } = await createFixture();
  using terminal = openTerminal(fixture, [], { columns: 700 });
  for (const isCancelled of [true, false]) {
    await terminal.waitForText("I run a server");
    terminal.pressKeys("Enter");
    await terminal.waitForText("Sign in with OpenRouter");
    terminal.pressKeys("Enter");
    await terminal.waitForText("paste the URL");
    if (isCancelled) terminal.pressKeys("Escape");
  }
  const output = terminal.captureScrollback();
  terminal.pasteText(server.authorize(output.slice(output.lastIndexOf("https://"))).redirectUrl);
  await terminal.waitForText("issued-client");
  terminal.pressKeys("Enter");
  await terminal.waitForText("0 in, 0 out");
  expect(readAuthFile().openai.access).toBe("access-token-number-1");
});

it("signs in to an MCP server, refreshes once for parallel connections, and signs out", async () => {
  const { fixture, server, writeJson, startSignIn } = await createFixture();
  writeJson("mcp.json", { mcpServers: { remote: { url: `${server.url}/mcp` } } });
  const listServers = async () => (await fixture.run(["mcp", "list"])).stdout;
  expect(await listServers()).toContain("pilcrow mcp login");
  expect(server.state.registrations).toEqual([]);

  const invalid = await startSignIn(["mcp", "login", "remote"]);
  invalid.child.stdin.write(`${invalid.redirectUrl.replace("state=", "state=x")}\n`);
  expect((await invalid.done).stderr).toContain("not the redirect of this sign-in");
  const { done, redirectUrl } = await startSignIn(["mcp", "login", "remote"]);
  await fetch(redirectUrl);
  expect(await done).toMatchObject({ code: 0 });
  expect(server.state.registrations[0]).toMatchObject({ client_name: "Pilcrow" });

  server.state.isAccessTokenValid = false;
  for (const output of await Promise.all([listServers(), listServers()])) expect(output).toContain("protected_tool");
  expect(server.state.generation).toBe(2);
  await fixture.run(["mcp", "logout", "remote"]);
  expect(await listServers()).toContain("HTTP 401");
});
