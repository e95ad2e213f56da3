import { existsSync } from "node:fs";
import { join, sep } from "node:path";
import { isWithin, listNames } from "../paths.ts";

/** The project paths from which settings, hooks or servers are loaded. */
export const PROJECT_CONFIG_NAMES = [".pilcrow", ".claude", ".pi", ".mcp.json"];

export interface Repository {
  /** The top of the working tree. */
  root: string;
  /** For a worktree or a subdirectory, this lies outside the workspace. */
  gitDirectory: string;
}

/** Where writes are allowed. All paths are real paths. */
export interface WriteScope {
  writableRoots: string[];
  /** Not writable, except in a member of `writableRoots` that lies strictly within one. */
  readOnlyRoots: string[];
  /** Not writable, whatever else applies. */
  protectedRoots: string[];
  /** The symbolic links that lead to members of `protectedRoots`, and so may not be replaced. */
  protectedLinks: string[];
  /** The members of `writableRoots` in which git's hooks and configuration, and `.mcp.json`, are protected at any depth. */
  projectRoots: string[];
  /** The repository that contains the workspace. */
  repository?: Repository;
  /** If set, the protection of `projectRoots` applies only directly in these directories, so that a command can create a repository. */
  protectedRepositories?: string[];
}

/** Letter case is ignored, as many file systems ignore it. */
export const isWithinAny = (roots: readonly string[], path: string): boolean =>
  roots.some((root) => isWithin(root.toLowerCase(), path.toLowerCase()));

/** Returns true if a component of `path` is `.git` or `.mcp.json`, where a change could run code later. */
export const hasProtectedName = (path: string): boolean =>
  path.split(sep).some((name) => [".git", ".mcp.json"].includes(name.toLowerCase()));

/** Returns true if the innermost root of `scope` that contains the real path `target` is writable. */
export function isInWritableRoot({ writableRoots, readOnlyRoots }: WriteScope, target: string): boolean {
  const getInnermostLength = (roots: string[]): number =>
    Math.max(0, ...roots.filter((root) => isWithin(root, target)).map(({ length }) => length));
  return getInnermostLength(writableRoots) > getInnermostLength(readOnlyRoots);
}

/** Returns `scope` with `.git` and `.mcp.json` protected only in its project roots and the repositories directly below them. */
export function allowNewRepositories(scope: WriteScope): WriteScope {
  const roots = scope.projectRoots.filter((root) => root !== scope.repository?.gitDirectory);
  const children = roots.flatMap((root) => listNames(root).map((name) => join(root, name)));
  return { ...scope, protectedRepositories: [...roots, ...children.filter((path) => existsSync(join(path, ".git")))] };
}

export function isWritable(scope: WriteScope, target: string): boolean {
  return !hasProtectedName(target) && !isWithinAny(scope.protectedRoots, target) && isInWritableRoot(scope, target);
}
