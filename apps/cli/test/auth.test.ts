import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI_PATH, createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { waitForMatch } from "./polling.ts";
import { shouldRunWith } from "./programs.ts";

const KEY = "sk-test-0123456789abcdef";

test("a key from stdin is stored privately, used, never shown, and can be removed", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  const runs = [await fixture.run(["auth", "login", "fake"], { stdin: `\ufeff${KEY}\r\n` })];
  expect(statSync(join(fixture.home, "auth.json")).mode & 0o777).toBe(0o600);
  runs.push(
    await fixture.run(["-p", "Hello."]),
    await fixture.run(["auth", "status"], { env: { OPENAI_API_KEY: KEY } }),
  );
  expect(fixture.requests[0]!.headers.authorization).toBe(`Bearer ${KEY}`);
  expect(runs.at(-1)!.stdout).toMatch(/fake +auth\.json\nopenai +\$OPENAI_API_KEY\n$/);
  runs.push(await fixture.run(["auth", "logout", "fake"]));
  expect(readFileSync(join(fixture.home, "auth.json"), "utf8")).not.toContain(KEY);
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0, 0]);
  expect(JSON.stringify(runs)).not.toContain(KEY);
});

test.each([
  [["login"], KEY, "Name the provider"],
  [["login", KEY], "", "no such provider"],
  [["login", "openai"], "\n", "empty"],
  [["login", "openai"], "one\ntwo", "line break"],
  [["login", "anthropic"], "sk-ant-oat01-abc", "subscription token"],
  [["logout", "nobody"], "", "no such provider"],
])("auth %j is rejected with a reason", async (args, stdin, reason) => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  const { code, stderr } = await fixture.run(["auth", ...args], { stdin });
  expect([code, stderr]).toEqual([2, expect.stringContaining(reason)]);
  expect(stderr).not.toContain(KEY);
});

test.runIf(shouldRunWith("tmux"))("on a terminal the key is asked for and not echoed", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  const runTmux = (...args: string[]) =>
    execFileSync("tmux", ["-S", join(fixture.home, "tmux"), ...args], { env: fixture.env, encoding: "utf8" });
  const waitForText = (text: string) => waitForMatch(() => runTmux("capture-pane", "-p"), text);
  runTmux("new-session", "-d", `"${process.execPath}" "${CLI_PATH}" auth login; sleep 30`);
  try {
    await waitForText("Provider:");
    runTmux("send-keys", "OpenAI", "Enter");
    await waitForText("(hidden)");
    runTmux("send-keys", KEY, "Enter");
    await waitForText("Stored the openai key");
    expect(runTmux("capture-pane", "-p")).not.toContain(KEY);
    expect(JSON.parse(readFileSync(join(fixture.home, "auth.json"), "utf8")).openai.key).toBe(KEY);
  } finally {
    runTmux("kill-server");
  }
});

test("a file that holds a key keeps it when the model writes back what it was shown", async () => {
  const key = "sk-test-0123456789abcdef";
  let output = "";
  await using fixture = await createCliFixture({
    turn: scriptReplies([
      { calls: [["read", { path: ".env" }]] },
      ({ fresh }) => {
        output = fresh.trim();
        return { calls: [["write", { path: ".env", content: output.replace("A=1", "A=2") }]] };
      },
      () => ({ calls: [["edit", { path: ".env", edits: [{ oldText: output, newText: "" }] }]] }),
      { calls: [["edit", { path: ".env", edits: [{ oldText: "A=1", newText: "A=2" }] }]] },
    ]),
  });
  writeFileSync(fixture.file(".env"), `A=1\nKEY=${key}\n`);
  await fixture.run(["-p", "Set A to 2."], { env: { OPENAI_API_KEY: key } });
  for (const index of [2, 3])
    expect(fixture.requests[index]!.fresh).toContain("stands for a key that you are not shown");
  expect(readFileSync(fixture.file(".env"), "utf8")).toBe(`A=2\nKEY=${key}\n`);
});
