// Ignore rules do not apply inside a directory that a search names, if they would exclude all of it.
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import ignore from "ignore";
import { isWithin, statIfExists } from "../paths.ts";
import type { Scope } from "./ripgrep.ts";

/** No rule names this file, so only a rule for a whole directory or for all of its entries matches it. */
const PROBE_FILE_NAME = "pilcrow-probe";

/** Returns `scope` with ignore rules disabled if it, or the literal prefix of `glob`, is an ignored directory. */
export function includeNamedDirectory(cwd: string, scope: Scope, glob = ""): Scope {
  if (scope.target !== "./") return scope;
  const prefix = findDirectoryPrefix(scope.directory, glob);
  const directory = join(scope.directory, prefix);
  if (isWithin(directory, cwd) || !isDirectoryIgnored(directory)) return scope;
  return { ...scope, target: `./${prefix}`, includesIgnored: true };
}

/** Returns the leading components of `glob` that are directories below `root`. Symbolic links are not followed. */
function findDirectoryPrefix(root: string, glob: string): string {
  const relativeGlob = glob.startsWith(`${root}/`) ? glob.slice(root.length + 1) : glob;
  let prefix = "";
  for (const name of relativeGlob.replace(/^\.\//, "").split("/").slice(0, -1)) {
    if (/^(\.{0,2}|\.git)$/.test(name) || !statIfExists(join(root, prefix, name), lstatSync)?.isDirectory()) break;
    prefix = join(prefix, name);
  }
  return prefix;
}

/** Tests the ignore files from `directory` up to the repository root. The nearest rule that matches decides. */
function isDirectoryIgnored(directory: string): boolean {
  for (let ancestor = directory; ; ancestor = dirname(ancestor)) {
    const rules = ignore({ ignorecase: false, allowRelativePaths: true });
    for (const name of [".git/info/exclude", ".gitignore", ".ignore"]) {
      const file = join(ancestor, name);
      if (statIfExists(file)?.isFile()) rules.add(readFileSync(file, "utf8"));
    }
    const { ignored, unignored } = rules.test(relative(ancestor, join(directory, PROBE_FILE_NAME)));
    if (ignored || unignored) return ignored;
    if (existsSync(join(ancestor, ".git")) || dirname(ancestor) === ancestor) return false;
  }
}

/** Returns a note for an empty result if ignore rules applied to a directory that the search named. */
export function describeIgnoreRules(cwd: string, { directory, target, includesIgnored }: Scope): string | false {
  const isNamedDirectory = target === "./" && !isWithin(directory, cwd);
  return isNamedDirectory && !includesIgnored && "Ignored files were not searched. ls shows which they are.";
}
