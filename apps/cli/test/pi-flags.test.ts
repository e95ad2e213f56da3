import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createCliFixture } from "@pilcrow/testkit";
import { expect, it, onTestFinished } from "vitest";

async function createFixture() {
  const fixture = await createCliFixture({ turn: () => ({ text: "Done." }) });
  onTestFinished(fixture.close);
  const file = join(fixture.home, "models.json");
  const { fake } = JSON.parse(readFileSync(file, "utf8")).providers;
  const createModels = (...ids: string[]) => ids.map((id) => ({ ...fake.models[0], id }));
  const providers = {
    fake: { ...fake, models: createModels("m", "swift-9", "swift-10", "swift-11-20260101") },
    other: { ...fake, apiKey: "other-key", models: createModels("large") },
  };
  writeFileSync(file, JSON.stringify({ providers }));
  return fixture;
}

function writeFile(file: string, content: string) {
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, content);
}

it("--model matches part of a name, and prefers the highest version without a date", async () => {
  const fixture = await createFixture();
  await fixture.run(["-p", "Hi.", "--model", "SWIF:high"]);
  expect(fixture.requests[0]?.body).toMatchObject({ model: "swift-10", reasoning_effort: "high" });
});

it("--models selects the first model and the cycle, and --api-key reaches only the provider of --model", async () => {
  const fixture = await createFixture();
  const stdin = '{"type":"get_state"}\n{"type":"cycle_model"}\n';
  const { stdout } = await fixture.run(["--mode", "rpc", "--models", "other/*,swift-9:low"], { stdin });
  expect(stdout).toMatch(/"get_state".*"id":"large"/);
  expect(stdout).toMatch(/"cycle_model".*"id":"swift-9".*"thinkingLevel":"low","isScoped":true/);
  await fixture.run(["-p", "Hi.", "/model other/large", "Hi.", "--model", "fake/m", "--api-key", "!run$key"]);
  expect(fixture.requests.map(({ headers }) => headers.authorization)).toEqual(["Bearer !run$key", "Bearer other-key"]);
});

it("the tool flags take short forms and patterns", async () => {
  const fixture = await createFixture();
  for (const flags of [["-xt", "bash,*it*"], ["-nbt"], ["-nt", "-xt", "bash"], ["-t", "re*,bash", "-xt", "bash"]]) {
    await fixture.run(["-p", "Hi.", ...flags]);
  }
  const selections = fixture.requests.map(({ tools }) => tools.filter((name) => /^(read|bash|edit|write)$/.test(name)));
  expect(selections).toEqual([["read"], [], [], ["read"]]);
});

it("the resource flags skip what is configured, and load what they name", async () => {
  const fixture = await createFixture();
  const createSkill = (name: string) => `---\nname: ${name}\ndescription: The ${name} skill.\n---\nBody.`;
  writeFile(join(fixture.home, "skills/configured/SKILL.md"), createSkill("configured"));
  writeFile(join(fixture.home, "extensions/broken.js"), "throw new Error('was loaded')");
  writeFile(join(fixture.home, "mcp.json"), "invalid");
  writeFile(join(fixture.home, "projects.json"), JSON.stringify({ [fixture.work]: { trusted: true } }));
  writeFile(fixture.file("named/SKILL.md"), createSkill("named"));
  writeFile(fixture.file("greet.md"), "Greet $1.");
  writeFile(fixture.file("AGENTS.md"), "Project rule.");
  writeFile(fixture.file(".pilcrow/SYSTEM.md"), "Project prompt.");
  const negations = ["-ns", "-np", "-ne", "-nc", "-na", "--no-mcp", "--offline", "--verbose", "--no-themes"];
  const paths = ["--skill", "named", "--prompt-template", "greet.md"];
  const { stderr } = await fixture.run(["-p", "/greet Ada", ...negations, ...paths]);
  expect(stderr).not.toMatch(/was loaded|mcp\.json/);
  expect(fixture.requests[0]?.text).toMatch(/The named skill.*Greet Ada\./s);
  expect(fixture.requests[0]?.text).not.toMatch(/The configured skill|Project rule|Project prompt/);
});

it("--session-id creates a session and then continues it", async () => {
  const fixture = await createFixture();
  await fixture.run(["-p", "First prompt.", "--session-id", "job-7"]);
  await fixture.run(["-p", "Second prompt.", "--session-id", "job-7"]);
  expect(fixture.requests[1]?.text).toContain("First prompt.");
});

it("--list-models lists the matching models", async () => {
  const { stdout } = await (await createFixture()).run(["--list-models", "large"]);
  expect(stdout).toContain("other/large");
  expect(stdout).not.toContain("swift");
});

it.each([
  ["--session-dir", "x", "PILCROW_HOME"],
  ["--export", "x.jsonl", "pilcrow sessions export"],
  ["--use-theme", "dark", "terminal's own colours"],
  ["--tui-mode", "fullscreen", "scrollback"],
  ["--api-key", "x", "needs --model"],
  ["--models", "nothing*", "matches no model"],
  ["--skill", "missing", "missing does not exist"],
])("%s %s is rejected with advice", async (flag, value, advice) => {
  const result = await (await createFixture()).run(["-p", "Hi.", flag, value]);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(advice) });
});

it("a subcommand that only Pi has is rejected instead of being sent as a prompt", async () => {
  const result = await (await createFixture()).run(["uninstall", "npm:kit"]);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining("pilcrow remove") });
});
