import { readFileSync } from "node:fs";
import { createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { writeFiles } from "./files.ts";

/** Strings that occur only in the code of MCP, skills, templates, extensions and the editor protocol. */
const FEATURE_MARKERS = [
  "mcp_find",
  "Skipped a skill",
  "Skipped a prompt template",
  "pilcrow/extension",
  "session/request_permission",
];
const RECORDER = `import fs from "node:fs";
const { readFileSync } = fs;
fs.readFileSync = (file, ...args) => (fs.appendFileSync("loaded", file + "\\n"), readFileSync(file, ...args));`;

test("a feature costs no code and no tokens until it is configured", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  async function listLoadedFeatures(...args: string[]) {
    writeFiles(fixture.work, { "recorder.mjs": RECORDER, loaded: "" });
    await fixture.run(args, { env: { NODE_OPTIONS: "--import ./recorder.mjs" } });
    const chunks = readFileSync(fixture.file("loaded"), "utf8").match(/^.*\/dist\/chunks\/.*/gm)!;
    const code = chunks.map((file) => readFileSync(file, "utf8")).join();
    return FEATURE_MARKERS.filter((marker) => code.includes(marker));
  }

  expect(await listLoadedFeatures("-p", "hi")).toEqual([]);
  const { text, tools } = fixture.requests[0]!;
  expect(`${text} ${tools}`).not.toMatch(/skill|mcp/i);

  writeFiles(fixture.home, {
    "mcp.json": "{}",
    "skills/.keep": "",
    "prompts/.keep": "",
    "extensions/a.ts": "export default {};",
  });
  expect([...(await listLoadedFeatures("-p", "hi")), ...(await listLoadedFeatures("acp"))]).toEqual(FEATURE_MARKERS);
});
