// `git init` writes hooks and configuration, which a confined command may not. With these options it writes only git's
// defaults, so Pilcrow creates the repository on the command's behalf.
import { execFile } from "node:child_process";
import { lstatSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { resolveRealPath, statIfExists } from "../paths.ts";
import { isWritable, type WriteScope } from "../permissions/write-scope.ts";
import { quoteShellWord } from "../shell/quote.ts";

const TIMEOUT_MS = 10_000;
const LEADING_INIT_PATTERN = /^git init((?: -q| --quiet| (?:-b |--initial-branch=)\w[\w./-]*| \.)*)(?= *(?:;|&&|\n|$))/;

/** Performs a plain `git init` at the start of `command` in a writable `cwd`, and returns the command that remains to run. */
export async function performLeadingGitInit(
  command: string,
  cwd: string,
  scope: WriteScope,
  env: NodeJS.ProcessEnv,
): Promise<string> {
  const [initCommand, options = ""] = LEADING_INIT_PATTERN.exec(command) ?? [];
  const directory = resolveRealPath(cwd);
  if (!initCommand || !isWritable(scope, directory) || statIfExists(join(directory, ".git"), lstatSync)) return command;
  const args = ["-C", directory, "init", ...options.split(" ").filter(Boolean)];
  // Not run in the directory, where a relative entry of PATH could find another `git`.
  const result = await promisify(execFile)("git", args, { cwd: "/", env, timeout: TIMEOUT_MS }).catch(() => undefined);
  return result ? `printf %s ${quoteShellWord(result.stdout)}${command.slice(initCommand.length)}` : command;
}
