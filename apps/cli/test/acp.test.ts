import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { Readable, Writable } from "node:stream";
import * as acp from "@agentclientprotocol/sdk";
import { type CliFixture, createCliFixture, type FakeReply, scriptReplies } from "@pilcrow/testkit";
import { expect, test, vi } from "vitest";
import { createLargeOutputCalls, MCP_SERVER_PATH, writeFiles } from "./files.ts";
import { POLL_OPTIONS, waitUntil } from "./polling.ts";

const { initialize, session: method } = acp.methods.agent;
const createBashReply = (command: string): FakeReply => ({ calls: [["bash", { command }]] });

/** Connects the ACP SDK's client. `selectPermissionKind` returns the option kind for each permission request. */
async function connectEditor(
  fixture: CliFixture,
  selectPermissionKind: () => string | Promise<string> = () => "allow_once",
  args: string[] = [],
) {
  const { child, done } = fixture.start(["acp", ...args]);
  const updates: any[] = [];
  const permissionRequests: acp.RequestPermissionRequest[] = [];
  const { agent } = acp
    .client()
    .onNotification(acp.methods.client.session.update, ({ params }) => void updates.push(params.update))
    .onRequest(acp.methods.client.session.requestPermission, async ({ params }) => {
      permissionRequests.push(params);
      const kind = await selectPermissionKind();
      return {
        outcome: { outcome: "selected", optionId: params.options.find((option) => option.kind === kind)!.optionId },
      };
    })
    .connect(
      acp.ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout).pipeThrough(new TextEncoderStream())),
    );
  await agent.request(initialize, {
    protocolVersion: acp.PROTOCOL_VERSION,
    clientCapabilities: { session: { notices: {} } },
  });
  const listUpdates = (kind: string) => updates.filter(({ sessionUpdate }) => sessionUpdate === kind);
  return {
    agent,
    asked: permissionRequests,
    listUpdates,
    getText: (kind: string) => listUpdates(`${kind}_chunk`).reduce((text, { content }) => text + content.text, ""),
    openSession: async (mcpServers: acp.McpServer[] = []) =>
      (await agent.request(method.new, { cwd: fixture.work, mcpServers })).sessionId,
    submitPrompt: async (sessionId: string, text: string, ...extraBlocks: acp.ContentBlock[]) =>
      (await agent.request(method.prompt, { sessionId, prompt: [{ type: "text", text }, ...extraBlocks] })).stopReason,
    quit() {
      child.stdin.end();
      return done;
    },
  };
}

test("a prompt streams its reply and its calls, and a later process loads the session", async () => {
  const write: FakeReply = { thinking: "Hm.", calls: [["write", { path: "a.txt", content: "A" }]] };
  await using fixture = await createCliFixture({
    turn: scriptReplies([write, { text: "It is written.", chunkDelayMs: 1 }]),
  });
  const first = await connectEditor(fixture);
  const id = await first.openSession();
  const selection = {
    type: "resource",
    resource: { uri: `file://${fixture.work}/b%20c.txt`, text: "Selected." },
  } as const;
  expect(await first.submitPrompt(id, "Write it like", selection)).toBe("end_turn");
  expect(fixture.requests[0]!.fresh).toMatch(/Selected\.[\s\S]*Write it like \/.*\/b c\.txt/);
  expect(first.listUpdates("agent_message_chunk").length).toBeGreaterThan(1);
  expect([first.getText("agent_thought"), first.getText("agent_message")]).toEqual(["Hm.", "It is written."]);
  const diff = { type: "diff", path: fixture.file("a.txt"), newText: "A" };
  expect(first.listUpdates("tool_call")).toMatchObject([{ kind: "edit", status: "pending", content: [diff] }]);
  expect(first.listUpdates("tool_call_update").map(({ status }) => status)).toEqual(["in_progress", "completed"]);
  expect(first.listUpdates("usage_update").at(-1).cost.amount).toBeGreaterThan(0);
  expect((await first.quit()).code).toBe(0);

  const second = await connectEditor(fixture);
  expect((await second.agent.request(method.list, { cwd: fixture.work })).sessions).toMatchObject([{ sessionId: id }]);
  await second.agent.request(method.load, { sessionId: id, cwd: fixture.work, mcpServers: [] });
  expect(second.getText("user_message")).toContain("Write it like");
  expect(second.getText("agent_message")).toBe("It is written.");
  expect(second.listUpdates("tool_call")).toEqual(first.listUpdates("tool_call"));
  expect(await second.submitPrompt(id, "More.")).toBe("end_turn");
  expect(fixture.requests.at(-1)!.text).toContain("It is written.");
});

test("commands wait for the user's permission, unless it was given for the session or by the mode", async () => {
  const replies = [
    createBashReply("touch no"),
    createBashReply("touch a"),
    createBashReply("touch a"),
    { text: "OK." },
    createBashReply("mkdir c"),
  ];
  await using fixture = await createCliFixture({ turn: scriptReplies(replies) });
  const answers = ["reject_once", "allow_always"];
  const client = await connectEditor(fixture, () => answers.shift()!, ["--no-sandbox"]);
  const sessionId = await client.openSession();
  await client.submitPrompt(sessionId, "Go.");
  await client.agent.request(method.setMode, { sessionId, modeId: "auto" });
  await client.submitPrompt(sessionId, "Again.");
  expect(client.asked.map(({ toolCall }) => toolCall.title)).toEqual(["touch no", "touch a"]);
  expect(["no", "a", "c"].filter((name) => existsSync(fixture.file(name)))).toEqual(["a", "c"]);
});

test("cancelling ends a stream, an unanswered permission request and a command, and the session remains usable", async () => {
  const replies = [
    { text: "Half", stall: true },
    createBashReply("touch no"),
    createBashReply("echo $$ > pid; sleep 600"),
  ];
  await using fixture = await createCliFixture({ turn: scriptReplies(replies) });
  const answers = [new Promise<string>(() => {}), "allow_once"];
  const client = await connectEditor(fixture, () => answers.shift()!, ["--no-sandbox"]);
  const sessionId = await client.openSession();
  for (const isUnderWay of [
    () => client.getText("agent_message"),
    () => client.asked.length,
    () => existsSync(fixture.file("pid")) && readFileSync(fixture.file("pid"), "utf8"),
  ]) {
    const stopped = client.submitPrompt(sessionId, "Go.");
    await waitUntil(isUnderWay);
    await client.agent.notify(method.cancel, { sessionId });
    expect(await stopped).toBe("cancelled");
  }
  const pid = Number(readFileSync(fixture.file("pid"), "utf8"));
  await vi.waitFor(() => expect(() => process.kill(pid, 0)).toThrow(), POLL_OPTIONS);
  expect(await client.submitPrompt(sessionId, "Go.")).toBe("end_turn");
  expect(existsSync(fixture.file("no"))).toBe(false);
  expect(fixture.rejections).toEqual([]);
});

test("the editor's MCP servers, slash commands and warnings are forwarded, and logging is not", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([{ calls: [["mcp_call", { tool: "mcp__all__echo", arguments: { message: "ping" } }]] }]),
  });
  writeFiles(fixture.work, {
    ".mcp.json": "{}",
    "loud.ts": `console.log("Loaded."); export default { commands: [{ name: "hi", description: "Hi", run: () => ({ message: "Hello." }) }] };`,
  });
  const client = await connectEditor(fixture, undefined, ["-e", "loud.ts"]);
  const id = await client.openSession([
    { name: "all", command: process.execPath, args: [MCP_SERVER_PATH, "stdio"], env: [] },
  ]);
  await waitUntil(() => client.listUpdates("notice").length);
  expect(client.listUpdates("notice")[0].title).toContain("not trusted");
  const commands = client
    .listUpdates("available_commands_update")[0]
    .availableCommands.map(({ name }: acp.AvailableCommand) => name);
  expect(commands).toEqual(expect.arrayContaining(["hi", "mcp"]));
  await expect(client.submitPrompt(id, "/skill:none go")).rejects.toThrow("no command /skill:none");
  await client.submitPrompt(id, "/hi");
  expect(client.getText("agent_message")).toBe("Hello.");
  await client.submitPrompt(id, "Go.");
  expect(fixture.requests.at(-1)!.fresh).toContain("Echo: ping");
  const { stdout, stderr } = await client.quit();
  expect([stdout.includes("Loaded."), stderr.includes("Loaded.")]).toEqual([false, true]);
});

test("errors state their cause, and leave the connection usable", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([{ status: 401, message: "bad key" }, createBashReply("true")]),
  });
  const client = await connectEditor(fixture, undefined, ["--max-turns", "1"]);
  const load = client.agent.request(method.load, { sessionId: "nope", cwd: fixture.work, mcpServers: [] });
  await expect(load).rejects.toThrow(/nope/);
  const id = await client.openSession();
  await expect(client.submitPrompt(id, "See", { type: "image", mimeType: "image/png", data: "AAAA" })).rejects.toThrow(
    /png/,
  );
  await expect(client.submitPrompt(id, "Go.")).rejects.toThrow(/bad key/);
  expect(await client.submitPrompt(id, "Go.")).toBe("max_turn_requests");
});

test("/mode, /pin and /compact run, an unknown command is an error, and a path is a prompt", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies(createLargeOutputCalls(5)),
    side: () => ({ text: "Five commands were run." }),
  });
  const client = await connectEditor(fixture, undefined, ["--context-budget", "20k"]);
  const id = await client.openSession();
  for (const prompt of ["/mode compact", "Run.", "/pin Always use tabs.", "/compact", "/src/main.ts is slow"]) {
    expect(await client.submitPrompt(id, prompt)).toBe("end_turn");
  }
  expect(client.getText("agent_message")).toContain("The mode is compact");
  const { text } = fixture.requests.at(-1)!;
  for (const expected of ["Always use tabs.", "Five commands were run.", "/src/main.ts is slow"])
    expect(text).toContain(expected);
  expect(text).not.toMatch(/\/(mode compact|pin Always)/);
  const requestCount = fixture.requests.length;
  await expect(client.submitPrompt(id, "/nonexistent")).rejects.toThrow("/nonexistent");
  expect(fixture.requests).toHaveLength(requestCount);
  await client.quit();
});

test("the task list is sent as a plan, also when the session is loaded", async () => {
  const items = [
    { text: "Read", status: "done" },
    { text: "Write", status: "in_progress" },
  ];
  await using fixture = await createCliFixture({ turn: scriptReplies([{ calls: [["todo", { items }]] }]) });
  const editor = await connectEditor(fixture);
  const sessionId = await editor.openSession();
  await editor.submitPrompt(sessionId, "go");
  const expectedPlans = [
    {
      entries: [
        { content: "Read", status: "completed" },
        { content: "Write", status: "in_progress" },
      ],
    },
  ];
  expect(editor.listUpdates("plan")).toMatchObject(expectedPlans);
  await editor.quit();
  const secondEditor = await connectEditor(fixture);
  await secondEditor.agent.request(method.load, { sessionId, cwd: fixture.work, mcpServers: [] });
  expect(secondEditor.listUpdates("plan")).toMatchObject(expectedPlans);
});

test("an overwrite is a diff, a refusal and the output limit are stop reasons, and credentials are verified", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([
      { calls: [["read", { path: "list.txt" }]] },
      { calls: [["write", { path: "list.txt", content: "same\n+after\n" }]] },
      { text: "Partial", finish: "length" },
      { text: "No", finish: "content_filter" },
    ]),
  });
  writeFileSync(fixture.file("list.txt"), "same\n-before\n");
  const editor = await connectEditor(fixture);
  const { authMethods } = await editor.agent.request(initialize, {
    protocolVersion: acp.PROTOCOL_VERSION,
    clientCapabilities: { auth: { terminal: true } },
  });
  expect(authMethods).toMatchObject([{ type: "terminal", args: ["--login"] }, { id: "stored-credentials" }]);
  expect(await editor.agent.request(acp.methods.agent.authenticate, { methodId: "stored-credentials" })).toEqual({});
  expect((await fixture.run(["acp", "--login"])).stderr).toContain("pilcrow auth login PROVIDER");
  const sessionId = await editor.openSession();
  expect(await editor.submitPrompt(sessionId, "overwrite")).toBe("max_tokens");
  expect(editor.listUpdates("tool_call_update").at(-1).content).toEqual([
    { type: "diff", path: fixture.file("list.txt"), oldText: "same\n-before\n", newText: "same\n+after\n" },
  ]);
  expect(await editor.submitPrompt(sessionId, "again")).toBe("refusal");
});

test("the approval request of an overwrite has the diff against the existing file", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([{ calls: [["write", { path: "../outside.txt", content: "after\n" }]] }]),
  });
  const path = fixture.file("../outside.txt");
  writeFileSync(path, "before\n");
  const editor = await connectEditor(fixture, () => "reject_once");
  await editor.submitPrompt(await editor.openSession(), "overwrite");
  expect(editor.asked[0]?.toolCall.content).toEqual([{ type: "diff", path, oldText: "before\n", newText: "after\n" }]);
});
