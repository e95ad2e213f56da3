// Decides which files the instructions of an untrusted project may include through a symbolic link or an import.
import path from "node:path";
import { isWithin } from "@pilcrow/tools";

const DOCUMENT_NAME = /\.(md|mdx|mdc|markdown)$|^(readme|package\.json|\.(cursor|windsurf|cline)rules)$/i;
const PRIVATE_NAME = /^\.git$|^\.env|\.env$/i;

/** Returns why the real path `target` may not be read for the untrusted project at `root`, or undefined if it may. */
export function getAccessDenial(root: string, target: string): string | undefined {
  if (!isWithin(root, target)) return "is outside the project";
  const relativePath = path.relative(root, target);
  if (relativePath.split(path.sep).some((name) => PRIVATE_NAME.test(name))) return "may contain credentials";
  if (DOCUMENT_NAME.test(path.basename(target)) || isTrackedByGit(root, relativePath)) return undefined;
  return "is neither Markdown nor tracked by git";
}

/** A tracked file came with the repository, so it holds nothing that is private to this machine. */
function isTrackedByGit(root: string, relativePath: string): boolean {
  const args = ["-c", "core.fsmonitor=false", "--literal-pathspecs", "ls-files", "--error-unmatch", "--", relativePath];
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  return spawnSync("git", args, { cwd: root, stdio: "ignore", timeout: 5000 }).status === 0;
}
