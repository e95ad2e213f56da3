// Matches a call against `deny` or `ask` rules. It reads the command line, not the scripts that the line starts.
import { basename, relative } from "node:path";
import { type PendingCall, resolveCallTarget } from "@pilcrow/core";
import ignore from "ignore";
import { isWithin, resolveFilePath, resolvePath, resolveRealPath, statIfExists } from "../paths.ts";
import { listShellNodes } from "../shell/syntax.ts";
import { SHELL_PATTERN, WRAPPER_PATTERN } from "./irreversible.ts";
import { findRule, matchesWildcard } from "./rules.ts";

/** Programs that read or change the files that their arguments name. */
const READER_PATTERN =
  /^(\.|awk|base64|cat|cp|cut|diff|grep|head|jq|less|more|mv|nl|od|rg|sed|sort|source|strings|tac|tail|xxd)$/;
const WRITER_PATTERN = /^(mv|rm|tee|touch|truncate)$/;

interface Accesses {
  /** Each command as its words, joined by spaces. */
  commands: string[];
  readPaths: string[];
  changedPaths: string[];
}

/** Returns a predicate for the gitignore `pattern`, which is relative to `cwd` unless it starts with `/`, `~/` or `../`. */
function createPathMatcher(cwd: string, pattern: string): (path: string) => boolean {
  const [rootPrefix = ""] = /^(?:\/|~\/|(?:\.\.?\/)+)/.exec(pattern) ?? [];
  const root = resolvePath(cwd, rootPrefix || ".");
  const roots = [root, resolveRealPath(root)];
  const matcher = ignore({ allowRelativePaths: true }).add(
    rootPrefix ? `/${pattern.slice(rootPrefix.length) || "**"}` : pattern,
  );
  return (path) =>
    roots.some((directory) => {
      const name = isWithin(directory, path) && relative(directory, path);
      return name && (matcher.ignores(name) || (matcher.ignores(`${name}/`) && statIfExists(path)?.isDirectory()));
    });
}

/** Returns a function that finds the first rule of `kind` that matches an absolute path or its real path. */
export function createPathRuleFinder(
  cwd: string,
  rules: readonly string[],
  kind: "read" | "write",
): (path: string) => string | undefined {
  const matchers = new Map<string, (path: string) => boolean>();
  return (path) =>
    findRule(rules, kind, (pattern) =>
      [path, resolveRealPath(path)].some(matchers.getOrInsertComputed(pattern, () => createPathMatcher(cwd, pattern))),
    );
}

function collectAccesses(line: string, cwd: string, accesses: Accesses): void {
  let directory = cwd;
  const resolveAll = (names: string[]): string[] => names.map((name) => resolvePath(directory, name));
  accesses.commands.push(line.trim());
  for (const node of listShellNodes(line)) {
    if (node.type === "Redirect" && node.target)
      (node.operator.includes(">") ? accesses.changedPaths : accesses.readPaths).push(
        ...resolveAll([node.target.value]),
      );
    if (node.type !== "Command" || !node.name) continue;
    const words = [node.name, ...node.args].map((word) => (word.type === "Word" ? word.value : word.text));
    // Any argument of a wrapper may start the command that it runs.
    for (const start of WRAPPER_PATTERN.test(basename(node.name.value)) ? words.keys() : [0]) {
      const [program = "", ...args] = words.slice(start);
      const name = basename(program);
      const operands = resolveAll(args.filter((argument) => !argument.startsWith("-")));
      const isInPlace = name === "sed" && args.some((argument) => /^-\w*i|^--in-place/.test(argument));
      accesses.commands.push([program, ...args].join(" "), [name, ...args].join(" "));
      if (READER_PATTERN.test(name)) accesses.readPaths.push(...operands);
      if (WRITER_PATTERN.test(name) || isInPlace) accesses.changedPaths.push(...operands);
      if (name === "cp") accesses.changedPaths.push(...operands.slice(-1));
      if (name === "cd") directory = operands[0] ?? directory;
      const script = name === "eval" ? args.join(" ") : args.find((_, index) => /^-\w*c/.test(args[index - 1] ?? ""));
      if (script && SHELL_PATTERN.test(name)) collectAccesses(script, directory, accesses);
    }
  }
}

/** Returns the first of `rules` that matches `call`. `net:` rules are left to the network check. */
export function findRestriction(rules: readonly string[], call: PendingCall, cwd: string): string | undefined {
  const { command, cwd: commandCwd = ".", readPaths = [], changedPaths = [] } = call.metadata;
  const accesses: Accesses = {
    commands: [],
    readPaths: readPaths.map((name) => resolveFilePath(cwd, name)),
    changedPaths: changedPaths.map((name) => resolveFilePath(cwd, name)),
  };
  if (command !== undefined) collectAccesses(command, resolveFilePath(cwd, commandCwd), accesses);
  const matchesCommand = (pattern: string): boolean => accesses.commands.some((text) => matchesWildcard(pattern, text));
  const findPathRule = (kind: "read" | "write", paths: string[]): string | undefined =>
    paths.map(createPathRuleFinder(cwd, rules, kind)).find(Boolean);
  return (
    findRule(rules, "tool", (pattern) => matchesWildcard(pattern, resolveCallTarget(call).name)) ??
    findRule(rules, "bash", (prefix) => matchesCommand(prefix) || matchesCommand(`${prefix} *`)) ??
    findRule(rules, "bash-exact", matchesCommand) ??
    // The result of an edit shows the file's text.
    findPathRule("read", [...accesses.readPaths, ...(command === undefined ? accesses.changedPaths : [])]) ??
    findPathRule("write", accesses.changedPaths)
  );
}
