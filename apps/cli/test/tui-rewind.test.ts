import { expect, test } from "vitest";
import { createCommandReply, createRewindFixture } from "./rewind-fixture.ts";
import { openTerminal } from "./tui-terminal.ts";

test("/diff and /rewind show the changes, and /tree returns to an abandoned branch", async () => {
  const fixture = await createRewindFixture({ "a.txt": "the old word\n" });
  await fixture.runPrompt("Hello.");
  await fixture.runPrompt("Rename it.", createCommandReply("sed -i s/old/new/ a.txt"), { text: "Renamed." });
  using terminal = openTerminal(fixture, ["-c", "/diff", "/rewind"]);
  await terminal.waitForText(/\+the new word[\s\S]*before which prompt\?[\s\S]*❯ Rename it\./);
  terminal.pressKeys("Enter");
  await terminal.waitForText(/restore a\.txt[\s\S]*❯.* Files and conversation/);
  terminal.pressKeys("Enter");
  await terminal.waitForText(/Rewound[\s\S]*┃ Rename it\./);
  expect(fixture.readFile("a.txt")).toBe("the old word\n");

  terminal.pressKeys("C-u");
  await terminal.submitText("/tree");
  await terminal.waitForText("❯ Return to the branch that ends with: Rename it.");
  terminal.pressKeys("Enter");
  await terminal.waitUntil(() => terminal.countText("went back") === 2);
  await terminal.submitText("Where are we?");
  await terminal.waitUntil(() => fixture.requests.at(-1)?.text.includes("Where are we?") === true);
  expect(fixture.requests.at(-1)?.text).toMatch(/Renamed\..*reverted on disk in: a\.txt/s);
});
