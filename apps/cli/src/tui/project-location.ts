import { readFileSync, statSync } from "node:fs";
import path from "node:path";
import { abbreviateHome, findRepositoryRoot } from "@pilcrow/tools";

const SHORT_HASH_CHARS = 7;

/** Returns the branch of the repository that contains `cwd`, or the commit if HEAD is detached. It starts no process. */
function readBranch(cwd: string): string | undefined {
  const readRegularFile = (file: string): string => (statSync(file).isFile() ? readFileSync(file, "utf8").trim() : "");
  try {
    const root = findRepositoryRoot(cwd);
    if (!root) return undefined;
    const gitDirectory = path.resolve(
      root,
      readRegularFile(path.join(root, ".git")).replace(/^gitdir:\s*/, "") || ".git",
    );
    const head = readRegularFile(path.join(gitDirectory, "HEAD"));
    if (/^[\da-f]{40,}$/.test(head)) return head.slice(0, SHORT_HASH_CHARS);
    // In a reftable repository, HEAD always names `.invalid`.
    return /^ref: refs\/heads\/([^.].*)/.exec(head)?.[1];
  } catch {
    return undefined;
  }
}

export function formatProjectLocation(cwd: string): string {
  const branch = readBranch(cwd);
  return abbreviateHome(cwd) + (branch ? ` (${branch})` : "");
}
