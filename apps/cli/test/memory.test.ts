import { createCliFixture } from "@pilcrow/testkit";
import { expect, it } from "vitest";

const respondToTurn = () => ({ text: "Done." });

it("adds, lists, searches and removes memories", async () => {
  await using fixture = await createCliFixture({ turn: respondToTurn });
  const runForStdout = async (...args: string[]) => (await fixture.run(["memory", ...args])).stdout;
  expect(await runForStdout()).toContain("no memories yet");
  expect(await runForStdout("add", "Deploy", "with \x1b[31mship.sh")).toBe("Remembered as 1, for this project.\n");
  expect(await runForStdout("add", "deploy with ship.sh.")).toContain("as 1,");
  expect(await runForStdout("add", "--global", "I prefer tabs")).toBe("Remembered as 2, for every project.\n");
  expect(await runForStdout("list")).toMatch(
    /2 +global +preference +active +you +I prefer tabs\n +1 +project +fact +active +you +Deploy with ship\.sh/,
  );
  expect(JSON.parse(await runForStdout("search", "deploying", "--json"))).toMatchObject([{ id: 1 }]);
  expect(await fixture.run(["memory", "rm", "1,", "9"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('no memory "9"'),
  });
  expect(await runForStdout("rm", "1")).toBe("Removed 1: Deploy with ship.sh\n");
  expect(await runForStdout("search", "deploy")).toBe("No memory matches.\n");
});

it.each([[" "], ["x".repeat(601)]])("rejects a text that is empty or too long", async (text) => {
  await using fixture = await createCliFixture({ turn: respondToTurn });
  expect((await fixture.run(["memory", "add", text])).code).toBe(2);
});

it("shows another project's memories to /memory only with --all", async () => {
  await using fixture = await createCliFixture({ turn: respondToTurn });
  await using other = await createCliFixture({ turn: respondToTurn });
  await other.run(["memory", "add", "Deploy with ship.sh"], { env: { PILCROW_HOME: fixture.home } });
  const { stdout } = await fixture.run([
    "-p",
    "/memory search deploy",
    "/memory list --all",
    "/memory search deploy --all",
  ]);
  const line = `1  Deploy with ship.sh (${other.work}, from you)`;
  expect(stdout.trim().split(/\n+/)).toEqual(["No memory matches.", line, line]);
});

it("runs /memory without a model request, and recalls unless given --no-memory", async () => {
  await using fixture = await createCliFixture({ turn: respondToTurn });
  const { stdout } = await fixture.run(["-p", "/memory add --global Deploy with ship.sh", "/memory"]);
  expect(stdout).toContain("1  Deploy with ship.sh (global, from you)");
  await fixture.run(["-p", "Deploy it"]);
  await fixture.run(["-p", "--no-memory", "Deploy it"]);
  expect(fixture.requests.map(({ text }) => text.includes("ship.sh"))).toEqual([true, false]);
});
