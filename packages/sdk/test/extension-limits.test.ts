import { writeFileSync } from "node:fs";
import { HOOK_TIMEOUTS_MS, loadExtensions } from "@pilcrow/plugins/extensions";
import { openWorkspace } from "@pilcrow/session";
import { type CliFixture, createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { createSession } from "../src/create-session.ts";

const HANG = "() => new Promise(() => {})";
const TOOL = `{ name: "t", description: "T", parameters: z.object({}), effect: "read", run: ${HANG} }`;

function loadTestExtension(fixture: CliFixture, exported: string, limits: object) {
  writeFileSync(fixture.file("mine.ts"), `import * as z from "zod";\nexport default ${exported};`);
  return loadExtensions(openWorkspace({ cwd: fixture.work, env: fixture.env }), ["mine.ts"], [], {
    ...HOOK_TIMEOUTS_MS,
    ...limits,
  });
}

test("an extension that never finishes loading is named", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  await expect(loadTestExtension(fixture, `await (${HANG})()`, { load: 500 })).rejects.toThrow(
    /mine.ts: loading failed: it took longer/,
  );
});

test.each([
  ["check", `{ checkCall: ${HANG} }`, "ls", /Not run: .*checkCall failed: it took longer/],
  ["tool", `{ tools: [${TOOL}] }`, "t", /mine.ts: t failed: it took longer/],
])("a %s that hangs fails the call at its time limit", async (_, exported, tool, result) => {
  await using fixture = await createCliFixture({ turn: scriptReplies([{ calls: [[tool, {}]] }]) });
  const plugins = await loadTestExtension(fixture, exported, { checkCall: 50, run: 50 });
  const session = await createSession({ cwd: fixture.work, env: fixture.env, plugins });
  expect(await session.prompt("go")).toMatchObject({ status: "done" });
  expect(fixture.requests[1]!.fresh).toMatch(result);
  await session.close();
});

test("a check that hangs does not hold up an interruption", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([{ calls: [["ls", {}]] }]) });
  const plugins = await loadTestExtension(fixture, `{ checkCall: ${HANG} }`, { checkCall: 600_000 });
  const session = await createSession({ cwd: fixture.work, env: fixture.env, plugins });
  session.subscribe((event) => {
    if (event.type === "entry" && event.entry.type === "assistant") setTimeout(() => session.abort());
  });
  expect(await session.prompt("go")).toMatchObject({ status: "aborted" });
  await session.close();
});
