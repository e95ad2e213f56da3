import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { findRepositoryRoot, isWithin, resolvePath, resolveRealPath, statIfExists } from "../paths.ts";
import {
  listCachePaths,
  listSecretPaths,
  listStartupPaths,
  listTempDirectories,
  SYSTEM_DIRECTORIES,
} from "./known-paths.ts";
import { getRuleValues } from "./rules.ts";
import {
  hasProtectedName,
  isInWritableRoot,
  isWithinAny,
  PROJECT_CONFIG_NAMES,
  type WriteScope,
} from "./write-scope.ts";

/** The environment and memory of a process can contain provider keys. */
const PROCESS_SECRET_PATTERN = /^\/proc\/.*\/(environ|mem)$/;

export interface AccessPolicyOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  pilcrowHome: string;
  /** Writable like the workspace. */
  addedDirectories?: readonly string[];
  getRules(): readonly string[];
}

/** Returns the real path of `path`, or `path` itself if a component is inaccessible. */
function toRealPath(path: string): string {
  try {
    return resolveRealPath(path);
  } catch {
    return path;
  }
}

const toRealPaths = (paths: readonly string[]): string[] => [...new Set(paths.map(toRealPath))];

/** Decides which paths file tools and confined commands may read and write. */
export class AccessPolicy {
  readonly cwd: string;
  readonly pilcrowHome: string;
  readonly #options: AccessPolicyOptions;
  readonly #userHome: string;
  readonly #scopes = new Map<string, Promise<WriteScope>>();
  #secretPaths?: string[];

  constructor(options: AccessPolicyOptions) {
    this.cwd = resolveRealPath(resolve(options.cwd));
    this.pilcrowHome = options.pilcrowHome;
    this.#options = options;
    this.#userHome = options.env.HOME || homedir();
  }

  /** The real paths that are neither readable nor writable. */
  get secretPaths(): readonly string[] {
    const { pilcrowHome, env } = this.#options;
    this.#secretPaths ??= toRealPaths(listSecretPaths(this.#userHome, pilcrowHome, env));
    return this.#secretPaths;
  }

  get tempDirectories(): [string, ...string[]] {
    return listTempDirectories(this.#options.env);
  }

  /** Returns true if the real path `target` holds credentials or stored sessions. */
  isSecret(target: string): boolean {
    return PROCESS_SECRET_PATTERN.test(target) || isWithinAny(this.secretPaths, target);
  }

  /** Returns the system directories in which every path is readable. */
  listPublicDirectories(): string[] {
    const privateRoots = [...this.secretPaths, "/proc"];
    return SYSTEM_DIRECTORIES.filter((directory) => {
      const target = toRealPath(directory);
      return !isWithinAny(privateRoots, target) && !privateRoots.some((root) => isWithinAny([target], root));
    });
  }

  /** Returns the secret path that `path` is, links to or lies in or, if `isRecursive`, contains. */
  findSecret(path: string, isRecursive: boolean): string | undefined {
    const target = resolveRealPath(path);
    if (this.isSecret(target) || (isRecursive && /^\/($|proc($|\/))/.test(target))) return target;
    const stats = statIfExists(target);
    const hasHardLinks = stats?.isFile() && stats.nlink > 1;
    if (!hasHardLinks && !isRecursive) return undefined;
    return this.secretPaths.find((secret) => {
      const secretStats = (hasHardLinks || isWithin(target, secret)) && statIfExists(secret);
      return secretStats && (!hasHardLinks || (secretStats.ino === stats?.ino && secretStats.dev === stats?.dev));
    });
  }

  /** Returns why a file tool may not write to the absolute `path`, or undefined if it may. */
  async checkFileWrite(path: string): Promise<"protected" | "hook" | "outside" | undefined> {
    const target = resolveRealPath(path);
    const scope = await this.getWriteScope(false);
    if (hasProtectedName(path) || hasProtectedName(target)) return "protected";
    const { findGitDirectories } = await import("./git-directories.ts");
    const git = await findGitDirectories(target);
    if (git && isWithinAny(toRealPaths(git.hookDirectories), target)) return "hook";
    if (isWithinAny([...scope.protectedRoots, ...(scope.repository ? [scope.repository.gitDirectory] : [])], target))
      return "protected";
    if (isInWritableRoot(scope, target)) return undefined;
    return isWithinAny([toRealPath(this.#options.pilcrowHome)], target) ? "protected" : "outside";
  }

  /** Returns the same object until a `write:` rule is added or the repository's configuration changes. */
  getWriteScope(isReadOnly: boolean): Promise<WriteScope> {
    const ruleDirectories = isReadOnly ? [] : getRuleValues(this.#options.getRules(), "write");
    const repositoryRoot = findRepositoryRoot(this.cwd);
    const configTime = repositoryRoot && statIfExists(join(repositoryRoot, ".git/config"))?.mtimeMs;
    const key = JSON.stringify([isReadOnly, ruleDirectories, repositoryRoot, configTime]);
    return this.#scopes.getOrInsertComputed(key, () => this.#computeWriteScope(isReadOnly, ruleDirectories));
  }

  async #computeWriteScope(isReadOnly: boolean, ruleDirectories: string[]): Promise<WriteScope> {
    const { env, addedDirectories = [] } = this.#options;
    const { findGitDirectories } = await import("./git-directories.ts");
    const git = await findGitDirectories(this.cwd);
    const repository = git && { root: git.root, gitDirectory: toRealPath(git.commonDirectory) };
    const pilcrowHome = toRealPath(this.#options.pilcrowHome);
    const userHome = toRealPath(this.#userHome);
    const resolveEach = (paths: readonly string[]): string[] =>
      toRealPaths(paths.map((path) => resolvePath(this.cwd, path)));
    const projectRoots = [
      ...resolveEach([this.cwd, ...addedDirectories]),
      ...resolveEach(ruleDirectories).filter((directory) => !isWithin(pilcrowHome, directory)),
      ...(repository ? [repository.gitDirectory] : []),
    ];
    const protectedPaths = [
      ...listStartupPaths(userHome),
      ...PROJECT_CONFIG_NAMES.map((name) => join(this.cwd, name)),
      ...(git?.hookDirectories ?? []),
    ];
    const protectedRoots = toRealPaths([...this.secretPaths, ...protectedPaths]);
    const protectedLinks = protectedPaths
      .map((path) => join(toRealPath(dirname(path)), basename(path)))
      .filter((path) => !protectedRoots.includes(path));
    // The project and the home directories may themselves lie in the temp directory.
    if (isReadOnly) {
      const readOnlyRoots = [pilcrowHome, userHome, ...projectRoots];
      return { writableRoots: this.tempDirectories, readOnlyRoots, protectedRoots, protectedLinks, projectRoots: [] };
    }
    return {
      writableRoots: [...projectRoots, ...this.tempDirectories, ...toRealPaths(listCachePaths(userHome, env))],
      readOnlyRoots: isWithinAny(
        [...projectRoots, ...this.tempDirectories.filter((path) => path === userHome)],
        userHome,
      )
        ? [pilcrowHome]
        : [pilcrowHome, userHome],
      protectedRoots,
      protectedLinks,
      projectRoots,
      repository,
    };
  }
}
