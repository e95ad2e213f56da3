// Runs the built CLI in a dedicated tmux server, and drives it with keys.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { CLI_PATH, type CliFixture } from "@pilcrow/testkit";
import { waitForMatch, waitUntil } from "./polling.ts";

/** Prints the exit code and whether the terminal mode was restored, and then keeps the pane open. */
const WRAPPER =
  'before=$(stty -g); "$@"; code=$?; [ "$before" = "$(stty -g)" ] && s=restored; echo "exit $code $s"; cat';
let terminalCount = 0;

export function openTerminal(
  fixture: CliFixture,
  args: string[] = [],
  { columns = 100, rows = 30, env = {}, shell = WRAPPER } = {},
) {
  const socket = join(fixture.env.TMPDIR!, `tmux-${++terminalCount}`);
  const runTmux = (tmuxArgs: string[], input?: string) =>
    execFileSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...tmuxArgs], {
      encoding: "utf8",
      env: { ...fixture.env, ...env },
      input,
    });
  const size = ["-x", `${columns}`, "-y", `${rows}`];
  runTmux([
    "new-session",
    "-d",
    ...size,
    "-c",
    fixture.work,
    "sh",
    "-c",
    shell,
    "sh",
    process.execPath,
    CLI_PATH,
    ...args,
  ]);

  const captureScreen = (...flags: string[]) => runTmux(["capture-pane", "-p", ...flags]).trimEnd();
  const captureScrollback = (...flags: string[]) => captureScreen("-S", "-", ...flags);
  const pressKeys = (...keys: string[]) => void runTmux(["send-keys", ...keys]);
  const typeText = (text: string) => pressKeys("-l", "--", text);

  const waitForCondition = (condition: () => unknown) =>
    waitUntil(condition, () => `${condition}\n${captureScrollback()}`);
  const waitForText = (expected: string | RegExp) => waitForMatch(captureScrollback, expected);
  const waitForIdle = () => waitForText("┃ Ask anything");

  return {
    captureScreen,
    /** Returns the scrollback followed by the screen. */
    captureScrollback,
    pressKeys,
    typeText,
    waitUntil: waitForCondition,
    waitForText,
    waitForIdle,
    /** Waits for `text` and then for the idle prompt, since output appears before its turn ends. */
    waitForAnswer: (text: string) => waitForText(text).then(waitForIdle),
    countText: (text: string) => captureScrollback().split(text).length - 1,
    /** Returns a tmux format variable, like `cursor_x`. */
    getTmuxVariable: (name: string) => runTmux(["display", "-p", `#{${name}}`]).trim(),
    /** Returns the width of the pane's pseudo-terminal, which lags behind the pane during a resize. */
    getReportedWidth() {
      const tty = runTmux(["display", "-p", "#{pane_tty}"]).trim();
      const size = execFileSync("sh", ["-c", 'stty size < "$0"', tty], { encoding: "utf8" });
      return Number(size.split(" ")[1]);
    },
    resize: (width: number, height: number) => void runTmux(["resize-window", "-x", `${width}`, "-y", `${height}`]),
    async submitText(text: string, key = "Enter") {
      typeText(text);
      await waitForText(`┃ ${text.slice(0, 40)}`);
      pressKeys(key);
      await waitForCondition(() => !captureScreen().split("\n").includes(`┃ ${text}`));
    },
    pasteText(text: string) {
      runTmux(["load-buffer", "-"], text);
      runTmux(["paste-buffer", "-p"]);
    },
    [Symbol.dispose]: () => void runTmux(["kill-server"]),
  };
}
