import { createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";

test("lists the models that can be used, with window and price", async () => {
  await using fixture = await createCliFixture({ window: 64_000, turn: scriptReplies([]) });
  const { stdout } = await fixture.run(["models"]);
  expect(stdout.trim().split("\n").slice(1)).toEqual([
    expect.stringMatching(/^fake\/m +64k +8.2k +3.00 +0.30 +15.00 /),
  ]);
});

test("a search reaches providers without a key only with --all", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  const search = ["models", "Anthropic/", "haiku"];
  expect((await fixture.run(search)).stderr).toContain("need a key");
  const all = JSON.parse((await fixture.run([...search, "--all", "--json"])).stdout);
  expect(all).toContainEqual(expect.objectContaining({ ref: "anthropic/claude-haiku-4-5", available: false }));
  const keyed = await fixture.run(search, { env: { ANTHROPIC_API_KEY: "sk-ant-test" } });
  expect(keyed.stdout).toContain("anthropic/claude-haiku-4-5");
  expect(keyed.stdout).not.toMatch(/opus|openrouter/);
});
