import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createCliFixture, scriptReplies } from "@pilcrow/testkit";
import { test } from "vitest";
import { waitForMatch } from "./polling.ts";
import { shouldRunWith } from "./programs.ts";

const SHELLS = {
  bash: ["bash --norc", "source ./script"],
  zsh: ["zsh -f", "autoload -U compinit; compinit -u -D; source ./script"],
  fish: ["fish --no-config", "set fish_autosuggestion_enabled 0; source ./script"],
};
const COMPLETIONS = [
  ["pilcrow sess", "pilcrow sessions"],
  ["pilcrow mcp rem", "pilcrow mcp remove"],
  ["pilcrow mcp add x --hea", "pilcrow mcp add x --header"],
  ["pilcrow -c --context-mode gr", "pilcrow -c --context-mode graph"],
  ["pilcrow sessions export --format ht", "pilcrow sessions export --format html"],
  ["pilcrow completion z", "pilcrow completion zsh"],
  ["pilcrow -e some-", "pilcrow -e some-file.ts"],
];

for (const [shell, [start, setUp]] of Object.entries(SHELLS)) {
  test.runIf(shouldRunWith(shell, "tmux"))(`Tab completes commands, flags, values and files in ${shell}`, async () => {
    await using fixture = await createCliFixture({ turn: scriptReplies([]) });
    writeFileSync(fixture.file("script"), (await fixture.run(["completion", shell])).stdout);
    writeFileSync(fixture.file("some-file.ts"), "");
    // fish completes only commands that exist in PATH.
    writeFileSync(fixture.file("pilcrow"), "", { mode: 0o755 });
    const env = { ...fixture.env, PATH: `${fixture.work}:${fixture.env.PATH}` };
    const runTmux = (...args: string[]) =>
      execFileSync("tmux", ["-S", fixture.file("tmux"), ...args], { cwd: fixture.work, env, encoding: "utf8" });
    const waitForText = (text: string) => waitForMatch(() => runTmux("capture-pane", "-p"), text);
    runTmux("new-session", "-d", "-x", "200", start!);
    try {
      runTmux("send-keys", `${setUp}; echo re''ady`, "Enter");
      await waitForText("ready");
      for (const [typed, completed] of COMPLETIONS) {
        runTmux("send-keys", "C-u", typed!, "Tab");
        await waitForText(completed!);
      }
    } finally {
      runTmux("kill-server");
    }
  });
}
