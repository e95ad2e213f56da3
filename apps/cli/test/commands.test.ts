import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createSessionsFixture } from "./sessions-fixture.ts";

test("a flag before a command's name reaches the command", async () => {
  const fixture = await createSessionsFixture();
  await fixture.run(["-n", "first", "-p", "needle one"]);
  await fixture.run(["-p", "needle two"]);
  const { stdout } = await fixture.run(["--session", "first", "sessions", "search", "needle"]);
  expect([stdout.includes("needle one"), stdout.includes("needle two")]).toEqual([true, false]);
  const doctor = await fixture.run(["--context-mode", "graph", "doctor", "--json"]);
  expect(JSON.parse(doctor.stdout).route.mode).toBe("graph");
});

test.each([
  [["--session", "first", "sessions", "export"], "--session does not apply to `pilcrow sessions export`"],
  [["--no-session", "sessions", "search", "x"], "--no-session does not apply"],
  [["help", "me"], 'There is no command "me"'],
])("%j is rejected", async (args, cause) => {
  const fixture = await createSessionsFixture();
  expect(await fixture.run(args)).toEqual({ code: 2, stdout: "", stderr: expect.stringContaining(cause) });
});

test("help prints the usage, without a model request", async () => {
  const fixture = await createSessionsFixture();
  expect((await fixture.run(["help"])).stdout).toContain("--context-mode");
  expect((await fixture.run(["help", "sessions", "prune"])).stdout).toContain("--older-than");
  expect(fixture.requests).toEqual([]);
});

test("a session's title is its first prompt without the attached text, or else the attachment's name", async () => {
  const fixture = await createSessionsFixture();
  writeFileSync(fixture.file("spec.md"), "The specification.");
  await fixture.run(["-p", "Review this."], { stdin: "A long diff." });
  await fixture.run(["-p", "@spec.md"]);
  const { stdout } = await fixture.run(["sessions", "list"]);
  expect(stdout).toMatch(/ {2}spec\.md\n.* {2}Review this\.\n/);
});

test("/compact on a short context does not end a headless run", async () => {
  const fixture = await createSessionsFixture();
  const { code, stdout } = await fixture.run(["-p", "/compact", "Continue."]);
  expect([code, stdout]).toEqual([0, expect.stringContaining("There is nothing to compact yet.")]);
  expect(fixture.requests[0]!.fresh).toContain("Continue.");
});
