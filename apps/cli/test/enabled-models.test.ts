import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createCliFixture } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { openTerminal } from "./tui-terminal.ts";

async function createFixture(settings: object) {
  const fixture = await createCliFixture({ turn: ({ body }) => ({ text: `From ${body.model}.` }), settings });
  const file = join(fixture.home, "models.json");
  const config = JSON.parse(readFileSync(file, "utf8"));
  const { fake } = config.providers;
  fake.models = ["alpha", "beta", "gamma"].map((id) => ({ ...fake.models[0], id }));
  writeFileSync(file, JSON.stringify(config));
  return fixture;
}

test.each([
  [{ enabledModels: ["gamma", "beta"], defaultModel: "fake/alpha" }, [], "gamma"],
  [{ enabledModels: ["gamma", "beta:low"], defaultModel: "fake/beta" }, [], "beta"],
  [{ enabledModels: ["gamma"] }, ["--models", "beta"], "beta"],
  [{ enabledModels: ["no-such-model"], defaultModel: "fake/alpha" }, [], "alpha"],
])("the settings %j with the flags %j start with %s", async (settings, flags, expectedId) => {
  await using fixture = await createFixture(settings);
  expect((await fixture.run([...flags, "-p", "Hi."])).stdout).toBe(`From ${expectedId}.\n`);
});

test("enabledModels is migrated from Pi, and ctrl+p cycles through it", async () => {
  await using fixture = await createFixture({});
  mkdirSync(join(fixture.home, ".pi/agent"), { recursive: true });
  writeFileSync(join(fixture.home, ".pi/agent/settings.json"), '{"enabledModels":["gamma","beta"]}');
  await fixture.run(["migrate", "--yes"]);
  using terminal = openTerminal(fixture, ["Hi."]);
  await terminal.waitForAnswer("From gamma.");
  terminal.pressKeys("C-p");
  await terminal.waitForText("fake/beta");
  await terminal.submitText("Again.");
  await terminal.waitForAnswer("From beta.");
});
