import { createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { expect, test } from "vitest";
import { openTerminal } from "./tui-terminal.ts";

test("Esc interrupts /review without printing the sub-agent's internal error", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([{ calls: [["write", { path: "a.txt", content: "x" }]] }]),
    side: () => ({ stall: true }),
  });
  using terminal = openTerminal(fixture);
  await terminal.waitForIdle();
  await terminal.submitText("write it");
  await terminal.waitForAnswer("All done.");
  await terminal.submitText("/review");
  await terminal.waitUntil(() => fixture.requests.some(({ purpose }) => purpose === "subagent"));
  terminal.pressKeys("Escape");
  await terminal.waitForAnswer("The review was interrupted.");
  expect(terminal.captureScrollback()).not.toContain("aborted");
});

test("/review shows the sub-agent's latest call, and /agents prints its transcript without the preamble", async () => {
  const report = Promise.withResolvers<{ text: string }>();
  await using fixture = await createCliFixture({
    turn: scriptReplies([{ calls: [["write", { path: "a.txt", content: "x" }]] }]),
    side: scriptReplies([{ calls: [["read", { path: "a.txt" }]] }, () => report.promise]),
  });
  using terminal = openTerminal(fixture, ["write it"]);
  await terminal.waitForAnswer("All done.");
  await terminal.submitText("/review");
  await terminal.waitForText(/Reviewing · 1 step · .* tokens · read a\.txt/);
  report.resolve({ text: "No findings." });
  await terminal.waitForAnswer("No findings.");
  await terminal.submitText("/agents");
  await terminal.waitForText("Which sub-agent?");
  terminal.pressKeys("Enter");
  await terminal.waitForText("❯ Review the change below.");
  expect(terminal.captureScrollback()).not.toContain("You are a sub-agent");
});
