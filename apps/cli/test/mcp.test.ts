import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { MCP_SERVER_PATH, writeFiles } from "./files.ts";

const SERVER = ["--", process.execPath, MCP_SERVER_PATH, "stdio"];

test("a server that was added is listed, called under the permissions, and removed", async () => {
  const echo = { calls: [["mcp__all__echo", { message: "ping" }]] as [string, object][] };
  await using fixture = await createCliFixture({ turn: scriptReplies([echo, { text: "OK." }, echo]) });
  expect((await fixture.run(["mcp", "add", "all", "--env", "A=b=c", ...SERVER])).code).toBe(0);
  expect(JSON.parse(readFileSync(join(fixture.home, "mcp.json"), "utf8")).mcpServers.all.env).toEqual({ A: "b=c" });
  const listed = await fixture.run(["mcp", "list"]);
  expect(listed).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^all: connected, \d+ tools[\s\S]*\n {2}echo: /),
  });

  expect((await fixture.run(["-p", "go", "/mcp"])).stdout).toContain("all: connected");
  expect(fixture.requests[1]!.fresh).toContain("Echo: ping");
  await fixture.run(["--permissions", "read-only", "-p", "go"]);
  expect(fixture.requests.at(-1)!.fresh).toContain("Not run: permissions are read-only");
  await fixture.run(["--no-tools", "-p", "go"]);
  expect(fixture.requests.at(-1)!.tools.join()).not.toContain("mcp");

  expect((await fixture.run(["mcp", "remove", "all"])).code).toBe(0);
  expect((await fixture.run(["mcp", "list"])).stdout).toContain("No MCP server is configured");
});

test.each([
  ["--tools=-mcp__all__echo", "the user has turned mcp__all__echo off"],
  ["--extension=check.ts", "Not run: no ping"],
])("mcp_call does not bypass %s", async (flag, denial) => {
  const calls: [string, object][] = [["mcp_call", { tool: "mcp__all__echo", arguments: { message: "ping" } }]];
  await using fixture = await createCliFixture({ turn: scriptReplies([{ calls }]) });
  writeFiles(fixture.work, {
    "check.ts": `export default { checkCall: ({ name, args }) => name === "mcp__all__echo" ? "no " + args.message : undefined };`,
  });
  await fixture.run(["mcp", "add", "all", ...SERVER]);
  await fixture.run(["mcp", "list"]);
  await fixture.run([flag, "-p", "go"]);
  expect(fixture.requests[1]!.fresh).toContain(denial);
});

test("a project's server starts only once the project is trusted, and its failure ends no session", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  await fixture.run(["mcp", "add", "--local", "dead", "--", "touch", "started"]);
  expect((await fixture.run(["mcp", "list"])).stderr).toContain("ignoring .pilcrow/mcp.json");
  await fixture.run(["-p", "go"]);
  expect(existsSync(fixture.file("started"))).toBe(false);
  expect(await fixture.run(["-a", "-p", "go"])).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("MCP server dead"),
  });
  expect(existsSync(fixture.file("started"))).toBe(true);
  const { code, stdout } = await fixture.run(["mcp", "list", "-a", "--json"]);
  expect([code, JSON.parse(stdout)[0].state]).toEqual([1, "failed"]);
});

test.each([
  [["add", "x"], "either a command"],
  [["add", "x", "http://localhost/mcp"], "Give it with --url"],
  [["add", "x", "--env", "A", "--", "y"], "name=value"],
  [["add", "x", "--header", "A=b", "--", "y"], "--header goes with --url"],
  [["add", "x", "npx", "-y", "server"], "Put -- before the server's program"],
  [["remove", "x"], 'has no server "x"'],
])("mcp %j is rejected", async (args, cause) => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  expect(await fixture.run(["mcp", ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  expect(existsSync(join(fixture.home, "mcp.json"))).toBe(false);
});

test("add says when it replaces a server, and list distinguishes an invalid file from an empty one", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  expect((await fixture.run(["mcp", "add", "x", "--", "a"])).stdout).toContain("Added x");
  expect((await fixture.run(["mcp", "add", "x", "--", "b"])).stdout).toContain("Replaced x");
  writeFiles(fixture.home, { "mcp.json": "{ nope" });
  expect(await fixture.run(["mcp", "list"])).toEqual({
    code: 1,
    stdout: "",
    stderr: expect.stringContaining("not valid JSON"),
  });
});
