import { execFile } from "node:child_process";
import { takeFirstBytes } from "@pilcrow/core";
import { isInRepository } from "./paths.ts";

const TIMEOUT_MS = 2000;
const MAX_FILES = 30;
const MAX_LINE_BYTES = 200;

/** Returns the branch and changed files, or undefined outside a repository or if git is missing, fails or times out. */
export async function getGitStatus(cwd: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  if (!isInRepository(cwd)) return undefined;
  const options = {
    // In the repository, a relative entry of PATH could resolve to another `git`.
    cwd: "/",
    // A partial clone would fetch missing objects with a command from its config.
    env: { ...env, GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" },
    signal: AbortSignal.timeout(TIMEOUT_MS),
    maxBuffer: 64 * 1024 * 1024,
  };
  const runGit = (...args: string[]): Promise<string | undefined> =>
    new Promise<string | undefined>((resolve) => {
      execFile("git", ["-C", cwd, "--no-optional-locks", ...args], options, (error, stdout) =>
        resolve(error ? undefined : stdout),
      );
    });

  const keys = await runGit("config", "--list", "--name-only", "--null");
  const filters = keys?.split("\0").filter((key) => key.startsWith("filter."));
  // `-c` cannot disable a filter whose name contains `=` or invalid UTF-8.
  if (!filters || filters.some((key) => /[=\ufffd]/.test(key))) return undefined;
  const overrides = ["core.fsmonitor=", "core.hooksPath=/dev/null", ...filters.map((key) => `${key}=`)];
  const status = await runGit(
    ...[...overrides, "core.quotePath=false", "color.status=false"].flatMap((setting) => ["-c", setting]),
    // Checking the working tree of a submodule would use that submodule's config.
    ...["status", "--short", "--branch", "--ignore-submodules=dirty", "--no-renames"],
  );
  if (!status) return undefined;

  const [branch = "", ...files] = status.trimEnd().split("\n");
  const lines = [branch, ...files.slice(0, MAX_FILES)].map((line) => takeFirstBytes(line, MAX_LINE_BYTES));
  if (files.length > MAX_FILES) lines.push(`… and ${files.length - MAX_FILES} more`);
  return (files.length ? lines : [...lines, "(clean)"]).join("\n");
}
