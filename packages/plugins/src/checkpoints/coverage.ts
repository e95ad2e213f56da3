// Lists directories, and decides which of their entries a checkpoint covers.
import { opendirSync, readdirSync, realpathSync, type Stats } from "node:fs";
import { homedir } from "node:os";
import type { Workspace } from "@pilcrow/session";
import { encodePath, joinPath, lstatIfExists, TEMPORARY_FILE_NAME, toFsPath } from "./byte-paths.ts";
import { isDirectoryMode, isFileMode, isLinkMode } from "./file-state.ts";
import { IgnoreRules } from "./ignore-rules.ts";
import { MAX_FILE_BYTES, MAX_IGNORED_DIRECTORY_ENTRIES, MAX_IGNORED_FILE_BYTES } from "./limits.ts";

/** Pilcrow's own state, for a workspace that is `PILCROW_HOME` itself. */
const STATE_FILE_NAME = /^(checkpoints|locks|auth\.json|sessions\.db.*|.*history.*)$/;

export type ProjectLocation = Pick<Workspace, "cwd" | "home" | "env">;

export interface DirectoryChild {
  name: string;
  stats: Stats;
  isCovered: boolean;
  /** Evaluated only where it affects coverage: for directories and large files. */
  isIgnored: boolean;
}

function resolveRealPath(path: string): string {
  try {
    return encodePath(realpathSync.native(path));
  } catch {
    return encodePath(path);
  }
}

/** Returns `limit` less the number of descendants of `directory`. It stops reading once that is negative. */
function subtractDescendants(directory: string, limit: number): number {
  let remaining = limit;
  try {
    using handle = opendirSync(toFsPath(directory), { encoding: "latin1" });
    for (let entry = handle.readSync(); entry && remaining >= 0; entry = handle.readSync()) {
      remaining--;
      if (entry.isDirectory() && entry.name !== ".git")
        remaining = subtractDescendants(joinPath(directory, entry.name), remaining);
    }
  } catch {
    // `listChildren` reports an unreadable directory.
  }
  return remaining;
}

export class Coverage {
  readonly root: string;
  readonly #pilcrowHome: string;
  readonly #userHome: string;
  readonly #ignoreRules: IgnoreRules;
  readonly #includedPaths: ReadonlySet<string> | undefined;

  /** With `includedPaths`, listings omit every other relative path. */
  constructor({ cwd, home, env }: ProjectLocation, includedPaths?: ReadonlySet<string>) {
    this.#includedPaths = includedPaths;
    this.root = encodePath(cwd);
    this.#pilcrowHome = resolveRealPath(home);
    this.#userHome = resolveRealPath(env.HOME || homedir());
    this.#ignoreRules = new IgnoreRules(this.root);
  }

  /** Returns the children of the relative `directory`, sorted by name, or undefined if it cannot be read. */
  listChildren(directory: string, isInIgnoredDirectory: boolean): DirectoryChild[] | undefined {
    const absoluteDirectory = directory ? joinPath(this.root, directory) : this.root;
    const children: DirectoryChild[] = [];
    try {
      for (const name of readdirSync(toFsPath(absoluteDirectory), "latin1")) {
        if (name === ".git" || name === TEMPORARY_FILE_NAME) continue;
        if (this.#includedPaths?.has(joinPath(directory, name)) === false) continue;
        if (absoluteDirectory === this.#pilcrowHome && STATE_FILE_NAME.test(name)) continue;
        const absolutePath = joinPath(absoluteDirectory, name);
        const stats = absolutePath === this.#pilcrowHome ? undefined : lstatIfExists(absolutePath);
        if (!stats) continue;
        const child = { name, stats, isCovered: true, isIgnored: isInIgnoredDirectory };
        if (isDirectoryMode(stats.mode)) {
          child.isIgnored ||= this.#ignoreRules.isIgnored(joinPath(directory, name), true);
          // The hidden directories of a home directory hold credentials and caches.
          if (absoluteDirectory === this.#userHome && name.startsWith(".")) child.isCovered = false;
          else if (child.isIgnored && !isInIgnoredDirectory)
            child.isCovered = subtractDescendants(absolutePath, MAX_IGNORED_DIRECTORY_ENTRIES) >= 0;
        } else if (!isFileMode(stats.mode) && !isLinkMode(stats.mode)) {
          continue;
        } else if (stats.size > MAX_IGNORED_FILE_BYTES) {
          child.isIgnored ||= this.#ignoreRules.isIgnored(joinPath(directory, name), false);
          child.isCovered = !child.isIgnored && stats.size <= MAX_FILE_BYTES;
        }
        children.push(child);
      }
    } catch {
      return undefined;
    }
    return children;
  }
}
