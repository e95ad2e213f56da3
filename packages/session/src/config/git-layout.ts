// Locates repositories and worktrees from their `.git` entries, without starting git.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";

/** Returns `directory` and its ancestors, starting at the file system's root. */
export function listAncestors(directory: string): string[] {
  const parent = path.dirname(directory);
  return parent === directory ? [directory] : [...listAncestors(parent), directory];
}

export function findRepositoryRoot(directory: string): string | undefined {
  return listAncestors(directory).findLast((ancestor) => existsSync(path.join(ancestor, ".git")));
}

/** Returns `listAncestors(directory)` without the directories of a checkout that encloses a worktree of the same repository. */
export function listAncestorsOutsideMainCheckout(directory: string): string[] {
  const ancestors = listAncestors(directory);
  const commonDirectories = ancestors.map(findCommonGitDirectory);
  return ancestors.filter((_, index) => {
    const laterDirectories = commonDirectories.slice(index + 1);
    return !commonDirectories.slice(0, index + 1).some((common) => common && laterDirectories.includes(common));
  });
}

/** Returns the git directory that all worktrees of the repository share, if `directory` is the root of a checkout. */
function findCommonGitDirectory(directory: string): string | undefined {
  const entry = path.join(directory, ".git");
  try {
    const stats = statSync(entry, { throwIfNoEntry: false });
    if (!stats) return undefined;
    const gitDirectory = stats.isFile()
      ? path.resolve(
          directory,
          readFileSync(entry, "utf8")
            .replace(/^gitdir:/, "")
            .trim(),
        )
      : entry;
    const pointerFile = path.join(gitDirectory, "commondir");
    if (existsSync(pointerFile))
      return realpathSync(path.resolve(gitDirectory, readFileSync(pointerFile, "utf8").trim()));
    // A bare repository has no index, and the files beside it belong to no checkout.
    return existsSync(path.join(gitDirectory, "index")) ? realpathSync(gitDirectory) : undefined;
  } catch {
    return undefined;
  }
}
