import { execFile } from "node:child_process";
import { basename, dirname, resolve } from "node:path";
import { promisify } from "node:util";
import { findRepositoryRoot } from "../paths.ts";

const TIMEOUT_MS = 10_000;

export interface GitDirectories {
  /** The top of the working tree. */
  root: string;
  /** The directory that all worktrees share, which holds the objects and references. */
  commonDirectory: string;
  /** The directories from which git runs hooks, according to `core.hooksPath`. */
  hookDirectories: string[];
}

/** Returns the directories of the repository that contains `path`, or undefined if git is missing or finds none. */
export async function findGitDirectories(path: string): Promise<GitDirectories | undefined> {
  const root = findRepositoryRoot(path);
  if (!root) return undefined;
  // Not run in the repository, where a relative entry of PATH could find another `git`.
  const options = { cwd: "/", timeout: TIMEOUT_MS };
  const args = ["-C", root, "rev-parse", "--git-common-dir", "--git-path", "hooks"];
  const result = await promisify(execFile)("git", args, options).catch(() => undefined);
  const [commonDirectory, hooks] = result?.stdout.split("\n", 2).map((line) => resolve(root, line)) ?? [];
  if (!commonDirectory || !hooks) return undefined;
  // Husky sets `.husky/_`, whose scripts run the scripts of the same name in the parent directory.
  const isHusky = basename(hooks) === "_" && dirname(hooks) !== root;
  return { root, commonDirectory, hookDirectories: isHusky ? [hooks, dirname(hooks)] : [hooks] };
}
