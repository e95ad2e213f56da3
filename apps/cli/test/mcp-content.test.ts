import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { expect, it } from "vitest";

const SERVER_PATH = join(
  import.meta.dirname,
  "../../../packages/tools/node_modules/@modelcontextprotocol/server-everything/dist/index.js",
);

it("/mcp lists, attaches and sends a server's resources and prompts", async () => {
  await using fixture = await createCliFixture({ turn: () => ({ text: "Done." }) });
  const mcpServers = { all: { command: process.execPath, args: [SERVER_PATH] } };
  writeFileSync(join(fixture.home, "mcp.json"), JSON.stringify({ mcpServers }));
  const { code, stdout, stderr } = await fixture.run([
    "-p",
    "/mcp prompts",
    "/mcp resources",
    "/mcp resource all demo://resource/dynamic/text/7",
    '/mcp prompt all args-prompt city="San José"',
    "/mcp prompt all args-prompt San José",
  ]);
  expect(stdout).toContain("all args-prompt city= [state=]");
  expect(stdout).toContain("all demo://resource/dynamic/text/{resourceId}");
  expect(fixture.requests.map(({ text }) => text)).toEqual([expect.stringMatching(/Resource 7.*San José/s)]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("is not key=value")]);
});

it("the model lists and reads resources, and has no such tool for a hidden server", async () => {
  const uri = "demo://resource/dynamic/text/7";
  await using fixture = await createCliFixture({
    turn: scriptReplies([
      {
        calls: [
          ["mcp_resource", { server: "all" }],
          ["mcp_resource", { server: "all", uri }],
          ["mcp_resource", { server: "other", uri }],
        ],
      },
    ]),
  });
  async function runWithServer(fields: object) {
    const mcpServers = { all: { command: process.execPath, args: [SERVER_PATH], ...fields } };
    writeFileSync(join(fixture.home, "mcp.json"), JSON.stringify({ mcpServers }));
    // This fills the cache, so the session does not depend on how fast the server starts.
    await fixture.run(["mcp", "list"]);
    await fixture.run(["-p", "Go."]);
    return fixture.requests.at(-1)!;
  }
  expect((await runWithServer({})).fresh).toMatch(/\{resourceId\}.*Resource 7.*server must be one of all/s);
  expect((await runWithServer({ exposure: "hidden" })).tools).not.toContain("mcp_resource");
}, 60_000);
