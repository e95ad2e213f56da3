import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { expect, test, vi } from "vitest";
import { TerminalStatus } from "../src/tui/terminal-status.ts";
import { openTerminal } from "./tui-terminal.ts";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==";

test("the title, the bell, the footer and a read's line range follow the session", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([
      { calls: [["read", { path: "long.txt", offset: 3, limit: 45 }]] },
      { calls: [["bash", { command: "git checkout -b feature", unconfined: true }]] },
    ]),
  });
  execFileSync("git", ["init", "-q", "-b", "trunk"], { cwd: fixture.work });
  writeFileSync(fixture.file("long.txt"), "line\n".repeat(100));
  using terminal = openTerminal(fixture, ["--name", "a\x07\x1b]2;b"]);
  const waitForTitle = (pattern: RegExp) =>
    terminal.waitUntil(() => pattern.test(terminal.getTmuxVariable("pane_title")));
  await terminal.waitForText("work (trunk)");
  await waitForTitle(/^a.* · work · Pilcrow$/);
  expect(terminal.getTmuxVariable("window_bell_flag")).toBe("0");
  await terminal.submitText("go");
  await waitForTitle(/^approval needed/);
  expect(terminal.getTmuxVariable("window_bell_flag")).toBe("1");
  await terminal.waitForText("lines 3-47 of 100");
  await terminal.waitUntil(() => {
    if (terminal.getTmuxVariable("pane_title").startsWith("approval")) terminal.pressKeys("Enter");
    return terminal.countText("All done.");
  });
  await terminal.waitForText("work (feature)");
  await waitForTitle(/^a.* · work · Pilcrow$/);
});

test("/reload and /settings apply changed files to the same conversation, and an invalid file changes nothing", async () => {
  await using fixture = await createCliFixture({
    turn: scriptReplies([{ text: "First answer." }, { text: "Second answer." }]),
  });
  const settingsFile = join(fixture.home, "settings.json");
  using terminal = openTerminal(fixture, ["/reload", "first"]);
  await terminal.waitForAnswer("First answer.");
  writeFileSync(settingsFile, '{"notifications": "loud"}');
  await terminal.submitText("/reload");
  await terminal.waitForText(/settings\.json:\s+notifications/);
  writeFileSync(settingsFile, "{ // comment\n}");
  writeFileSync(fixture.file("AGENTS.md"), "New instructions");
  writeFileSync(
    join(fixture.home, "keybindings.json"),
    '\ufeff{"tui.input.submit": "ctrl+t",\r\n"tui.input.newLine": "enter", "app.exit": "f5"}',
  );
  await terminal.submitText("/settings notif");
  await terminal.waitForText("Settings in");
  terminal.pressKeys("Enter");
  await terminal.waitForText("desktop");
  terminal.pressKeys("off", "Enter");
  await terminal.waitUntil(() => terminal.countText("Reloaded settings") === 2);
  expect(terminal.captureScrollback()).toMatch(/"f5"\s+is\s+not\s+supported/);
  expect(readFileSync(settingsFile, "utf8")).toMatch(/"notifications": "off"/);
  terminal.pressKeys("one", "Enter");
  await terminal.waitForText("┃ one");
  terminal.pressKeys("two", "C-t");
  await terminal.waitForAnswer("Second answer.");
  for (const text of ["New instructions", "First answer.", "one\ntwo"])
    expect(fixture.requests[1]!.text).toContain(text);
  expect(JSON.parse((await fixture.run(["sessions", "list", "--json"])).stdout)).toHaveLength(1);
});

test("ctrl+p cycles through --models, and ctrl+v attaches the clipboard's image", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  const modelsFile = join(fixture.home, "models.json");
  const config = JSON.parse(readFileSync(modelsFile, "utf8"));
  const { models } = config.providers.fake;
  models.push({ ...models[0], id: "second" }, { ...models[0], id: "third" });
  writeFileSync(modelsFile, JSON.stringify(config));
  const binDirectory = join(fixture.env.TMPDIR!, "bin");
  const clipboardFile = join(binDirectory, "clipboard");
  mkdirSync(binDirectory);
  writeFileSync(join(binDirectory, "xclip"), `#!/bin/sh\ncat '${clipboardFile}'`, { mode: 0o755 });
  writeFileSync(clipboardFile, "text");
  const env = { DISPLAY: ":0", PATH: `${binDirectory}:${fixture.env.PATH}` };
  using terminal = openTerminal(fixture, ["--models", "fake/*"], { env });
  await terminal.waitForIdle();
  terminal.pressKeys("C-p", "C-p");
  await terminal.waitForText("fake/third ·");
  terminal.pressKeys("M-p");
  await terminal.waitForText("fake/second ·");
  terminal.pressKeys("C-v");
  await terminal.waitForText("The clipboard has no PNG image.");
  writeFileSync(clipboardFile, Buffer.from(PNG, "base64"));
  terminal.pressKeys("C-v");
  await terminal.waitForText("clipboard-1.png");
  terminal.pressKeys("Enter");
  await terminal.waitForAnswer("All done.");
  expect(fixture.requests[0]!.body.model).toBe("second");
  expect(JSON.stringify(fixture.requests[0]!.body)).toContain(PNG);
});

test("/settings saves an edited file only once it is valid", async () => {
  await using fixture = await createCliFixture({ turn: scriptReplies([]) });
  const settingsFile = join(fixture.home, "settings.json");
  const writeEditedText = (text: string) => writeFileSync(fixture.file("edited"), text);
  writeEditedText('{"memory": "maybe"}');
  using terminal = openTerminal(fixture, ["/settings editor"], { env: { EDITOR: "cp edited" } });
  await terminal.waitForText("edit the file");
  terminal.pressKeys("Enter");
  await terminal.waitForText("The settings are invalid");
  expect(readFileSync(settingsFile, "utf8")).toBe("{}");
  writeEditedText('{"memory": false}');
  terminal.pressKeys("Enter");
  await terminal.waitForText("Reloaded settings");
  expect(readFileSync(settingsFile, "utf8")).toBe('{"memory": false}\n');
});

test.for([
  ["desktop", "\x1b]9;Pilcrow in ab: finished\x07"],
  ["bell", "\x07"],
  ["off", ""],
])("notifications: %s writes only its own sequence, whatever the directory's name", ([notifications, expected]) => {
  const session: any = { workspace: { cwd: "/a\x1b[2J\x07b", settings: { notifications } } };
  using write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  new TerminalStatus().sendNotification(session, "finished");
  expect(write.mock.calls.join("")).toBe(expected);
});
