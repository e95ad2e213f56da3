// Finds the commands whose effect a rewind cannot undo. It reads the command line, not the scripts that the line starts.
import { execFile } from "node:child_process";
import { globSync } from "node:fs";
import { basename, relative } from "node:path";
import { promisify } from "node:util";
import { findRepositoryRoot, isWithin, resolvePath, statIfExists } from "../paths.ts";
import { listShellNodes } from "../shell/syntax.ts";

const GIT_TIMEOUT_MS = 10_000;
const PUSHES = "it pushes to a remote";
const DISCARDS_HISTORY = "it discards git history";
const DELETES_IGNORED = "it deletes ignored files";
const MAY_DELETE_IGNORED = "it may delete ignored files";

/** Programs that run one of their arguments as a command. */
export const WRAPPER_PATTERN: RegExp =
  /^(builtin|command|doas|env|exec|find|nice|nohup|setsid|stdbuf|sudo|time|timeout|xargs)$/;
export const SHELL_PATTERN: RegExp = /^(bash|dash|sh|zsh|eval)$/;
const INSPECTED_PATTERN = /^(git|rm|unlink|shred|bash|dash|sh|zsh)$/;
const GIT_OPTIONS_WITH_VALUE = ["-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env"];

/** For each git subcommand, matches an argument with which it discards commits or references. */
const DISCARDING_ARGUMENTS: Record<string, RegExp> = {
  reset: /^--(hard|soft|keep|merge)$|[~^]\d*$|@\{|^[0-9a-f]{7,40}$|^origin\//,
  commit: /^--amend$/,
  branch: /^-[a-z]*[dDfMC]|^--(delete|force)$/,
  tag: /^-[a-z]*[df]$|^--(delete|force)$/,
  checkout: /^-B/,
  switch: /^-C|^--force-create/,
  stash: /^(drop|clear)$/,
  reflog: /^(expire|delete|drop)$/,
  gc: /^--prune/,
  worktree: /^remove$/,
};
const DISCARDING_SUBCOMMANDS = ["filter-branch", "filter-repo", "prune", "update-ref"];

export interface IrreversibleCommand {
  /** The command's words, without assignments and wrappers. */
  words: string[];
  reason: string;
}

/** Returns the irreversible commands of `line`, which starts in `cwd`. */
export async function listIrreversibleCommands(line: string, cwd: string): Promise<IrreversibleCommand[]> {
  const commands: IrreversibleCommand[] = [];
  let directory = cwd;
  for (const node of listShellNodes(line)) {
    if (node.type !== "Command" || !node.name) continue;
    const allWords = [node.name, ...node.args].map((word) => (word.type === "Word" ? word.value : word.text));
    const isWrapped = WRAPPER_PATTERN.test(basename(node.name.value));
    const start = isWrapped ? allWords.findIndex((word) => INSPECTED_PATTERN.test(basename(word))) : 0;
    const words = allWords.slice(Math.max(0, start));
    const [program = "", ...args] = words;
    const name = basename(program);
    let reason: string | undefined;
    if (name === "cd" || name === "pushd") directory = resolvePath(directory, args.at(-1) ?? "~");
    else if (SHELL_PATTERN.test(name)) {
      const script = name === "eval" ? args.join(" ") : args.find((_, index) => /^-\w*c/.test(args[index - 1] ?? ""));
      commands.push(...(await listIrreversibleCommands(script ?? "", directory)));
    } else if (name === "git") reason = classifyGitCommand(args);
    else if (name === "find" && args.includes("-delete")) reason = MAY_DELETE_IGNORED;
    else if (INSPECTED_PATTERN.test(name)) {
      const hasHiddenOperands = ["find", "xargs"].includes(basename(node.name.value));
      reason = hasHiddenOperands ? MAY_DELETE_IGNORED : await classifyRemoval(args, directory);
    }
    if (reason) commands.push({ words, reason });
  }
  return commands;
}

function classifyGitCommand(words: string[]): string | undefined {
  const index = words.findIndex(
    (word, wordIndex) => !word.startsWith("-") && !GIT_OPTIONS_WITH_VALUE.includes(words[wordIndex - 1] ?? ""),
  );
  const [subcommand = "", ...args] = index < 0 ? [] : words.slice(index);
  const hasArgument = (pattern: RegExp | undefined): boolean => args.some((argument) => pattern?.test(argument));
  if (subcommand === "push" || subcommand === "send-pack") return PUSHES;
  if (subcommand === "clean")
    return hasArgument(/^-[a-z]*[xX]/) && !hasArgument(/^-[a-zX]*n|^--dry-run$/) ? DELETES_IGNORED : undefined;
  if (subcommand === "rebase") return hasArgument(/^--(continue|abort)$/) ? undefined : DISCARDS_HISTORY;
  const pattern = Object.hasOwn(DISCARDING_ARGUMENTS, subcommand) ? DISCARDING_ARGUMENTS[subcommand] : undefined;
  return DISCARDING_SUBCOMMANDS.includes(subcommand) || hasArgument(pattern) ? DISCARDS_HISTORY : undefined;
}

async function classifyRemoval(args: string[], directory: string): Promise<string | undefined> {
  const operands = args.filter((argument) => !argument.startsWith("-"));
  if (/[$`]/.test(directory) || operands.some((operand) => /[$`]/.test(operand.replace(/^\$\{?TMPDIR\}?\//, ""))))
    return MAY_DELETE_IGNORED;
  const paths = operands.flatMap((operand) => [operand, ...globSync(operand, { cwd: directory })]);
  if (paths.some((path) => path.split("/").includes(".git"))) return DISCARDS_HISTORY;
  const existingPaths = paths.map((path) => resolvePath(directory, path)).filter((path) => statIfExists(path));
  for (const [root, group] of Map.groupBy(existingPaths, (path) => findRepositoryRoot(path))) {
    if (!root) continue;
    if (group.includes(root)) return DISCARDS_HISTORY;
    if (await containsIgnoredFiles(root, group)) return DELETES_IGNORED;
  }
  return undefined;
}

/** Returns true if one of `paths` is, contains or lies in a path that the repository at `root` ignores, or if git fails. */
async function containsIgnoredFiles(root: string, paths: string[]): Promise<boolean> {
  // With `--directory`, git lists an ignored directory only if the pathspec is not below it.
  const topLevelNames = new Set(paths.map((path) => relative(root, path).split("/")[0] ?? "."));
  const args = ["-C", root, "-c", "core.fsmonitor=", "--literal-pathspecs", "ls-files", "-z", "--others", "--ignored"];
  const options = { cwd: "/", timeout: GIT_TIMEOUT_MS };
  return promisify(execFile)(
    "git",
    [...args, "--exclude-standard", "--directory", "--", ...topLevelNames],
    options,
  ).then(
    ({ stdout }) =>
      stdout
        .split("\0")
        .filter(Boolean)
        .map((name) => resolvePath(root, `./${name}`))
        .some((ignoredPath) => paths.some((path) => isWithin(path, ignoredPath) || isWithin(ignoredPath, path))),
    () => true,
  );
}
