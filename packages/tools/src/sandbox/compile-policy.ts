// Translates a `WriteScope` to Landstrip's format, in which a denial always overrides a grant. A denied path covers its
// subtree, whereas a denied glob covers only the entries that it matches.
import { dirname, join } from "node:path";
import { isWithin, listNames } from "../paths.ts";
import { isWithinAny, type WriteScope } from "../permissions/write-scope.ts";
import type { LandstripPolicy } from "./landstrip.ts";

const IS_LINUX = process.platform === "linux";
const DEVICES = ["null", "zero", "tty", "ptmx", ...(IS_LINUX ? ["full", "shm", "pts"] : ["fd", "stdout", "stderr"])];
/** The entries of a git directory that name programs to run, or redirect to other such entries. */
const GIT_PROTECTED_NAMES = ["config", "config.worktree", "commondir", "hooks", "hooks/**"];
/** The rest of `/proc` is decided for each access, because it includes the environment of each process. */
const PUBLIC_PROC_NAMES = ["sys", "cpuinfo", "meminfo", "stat", "filesystems"];

const escapeGlob = (path: string): string => path.replace(/[*?[]/g, "[$&]");

/** Returns a glob that matches the entry `path` but not its contents. */
const toEntryGlob = (path: string): string => escapeGlob(path).replace(/(\w)(\W*)$/, "[$1]$2");

/** Returns the denials that cover `root` except for the members of `writableRoots` strictly within it. */
function denyExceptWritable(root: string, writableRoots: string[]): string[] {
  const innerRoots = writableRoots.filter((writableRoot) => writableRoot !== root && isWithin(root, writableRoot));
  if (innerRoots.length === 0) return [escapeGlob(root)];
  const innerNames = innerRoots.map((innerRoot) => innerRoot.slice(root.length).split("/")[1] ?? "");
  const children = [...new Set([...listNames(root), ...innerNames])].map((name) => join(root, name));
  return [
    `${escapeGlob(root)}/*`,
    ...children.flatMap((child) => (innerRoots.includes(child) ? [] : denyExceptWritable(child, innerRoots))),
  ];
}

function listGitDenials(gitDirectoryGlob: string): string[] {
  return ["", "/worktrees/*", "/modules/**"].flatMap((subdirectory) =>
    GIT_PROTECTED_NAMES.map((name) => `${gitDirectoryGlob}${subdirectory}/${name}`),
  );
}

function listAncestors(path: string): string[] {
  return dirname(path) === path ? [] : [dirname(path), ...listAncestors(dirname(path))];
}

export function compileFilesystemPolicy(
  {
    writableRoots,
    readOnlyRoots,
    protectedRoots,
    protectedLinks,
    projectRoots,
    repository,
    protectedRepositories,
  }: WriteScope,
  secretPaths: readonly string[],
): LandstripPolicy["filesystem"] {
  const isInGrant = (path: string): boolean => writableRoots.some((root) => isWithin(root, path));
  const gitDirectory = repository?.gitDirectory;
  const workingTreeRoots = projectRoots.filter((root) => root !== gitDirectory);
  const projectGlobs =
    protectedRepositories?.map(escapeGlob) ?? workingTreeRoots.map((root) => `${escapeGlob(root)}/**`);
  const deniedRoots = protectedRoots.filter(
    (root) => isInGrant(root) || writableRoots.some((path) => isWithin(root, path)),
  );
  const enclosedRoots = readOnlyRoots.filter(isInGrant);
  // Renaming an ancestor would move a protected path to a name that the policy does not cover.
  const ancestors = [...deniedRoots, ...enclosedRoots].flatMap(listAncestors);
  const pinnedEntries = [
    ...ancestors,
    ...enclosedRoots,
    ...protectedLinks,
    ...(gitDirectory ? [gitDirectory] : []),
  ].filter(isInGrant);
  const denyWrite = [
    ...deniedRoots.map(escapeGlob),
    ...enclosedRoots.flatMap((root) => denyExceptWritable(root, writableRoots)),
    ...projectGlobs.flatMap((glob) => [`${glob}/.mcp.json`, ...listGitDenials(`${glob}/.git`)]),
    ...(gitDirectory ? listGitDenials(escapeGlob(gitDirectory)) : []),
    // Queries allow only the pseudo-terminals that a command has created. `/dev/ptmx` may link to `/dev/pts/ptmx`.
    ...(IS_LINUX ? ["/dev/pts/[0-9]*"] : []),
    // On macOS, no query could allow the other operations on these entries.
    ...(IS_LINUX ? [...pinnedEntries.map(toEntryGlob), ...projectGlobs.map((glob) => `${glob}/.gi[t]`)] : []),
  ];
  // By default only the existing siblings of a denied path are readable, and `O_RDWR | O_CREAT` fails in new ones.
  const readableRoots = writableRoots.filter((root) => !isWithinAny([...secretPaths, "/proc"], root));
  return {
    allowWrite: [...writableRoots.map(escapeGlob), ...DEVICES.map((name) => `/dev/${name}`)],
    denyWrite: [...new Set(denyWrite)],
    denyRead: [...secretPaths.map(escapeGlob), ...(IS_LINUX ? ["/proc"] : [])],
    allowRead: IS_LINUX ? [...readableRoots.map(escapeGlob), ...PUBLIC_PROC_NAMES.map((name) => `/proc/${name}`)] : [],
  };
}
