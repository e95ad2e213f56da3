import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { decodeText, PilcrowError } from "@pilcrow/core";
import type { Workspace } from "@pilcrow/session";
import type { Display } from "../display.ts";

/** Opens `text` in the user's external editor, and returns the saved text. */
export async function editInExternalEditor(
  display: Display,
  { settings, env, cwd }: Workspace,
  text: string,
): Promise<string> {
  const command = settings.externalEditor || env.VISUAL || env.EDITOR || "vi";
  const directory = mkdtempSync(path.join(tmpdir(), "pilcrow-"));
  const file = path.join(directory, "message.md");
  try {
    writeFileSync(file, text);
    await display.suspendTerminal(async () => {
      // Runs in a shell, since `command` may have arguments, like "code --wait".
      const [code] = await once(spawn("sh", ["-c", `${command} "$1"`, "sh", file], { cwd, stdio: "inherit" }), "exit");
      if (code !== 0) throw new PilcrowError(`The editor (${command}) failed, so nothing was changed. Set $EDITOR.`);
    });
    return decodeText(readFileSync(file), "The edited text").replaceAll("\r\n", "\n").replace(/\n$/, "");
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}
