// Evaluates .gitignore files without git, in or out of a repository.
import { readFileSync, statSync } from "node:fs";
import { dirname } from "node:path";
import ignore, { type Ignore } from "ignore";
import { joinPath, toFsPath } from "./byte-paths.ts";

const DEFAULT_PATTERNS = ["node_modules/", ".venv/", "__pycache__/", ".env", ".env.local", ".env.*.local"];

interface RuleSet {
  directory: string;
  rules: Ignore;
}

const createRules = (patterns: string | string[]): Ignore =>
  ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);

function readIgnoreFile(path: string): string {
  try {
    return statSync(toFsPath(path), { throwIfNoEntry: false })?.isFile() ? readFileSync(toFsPath(path), "latin1") : "";
  } catch {
    return "";
  }
}

function isRepositoryRoot(directory: string): boolean {
  try {
    return statSync(toFsPath(joinPath(directory, ".git")), { throwIfNoEntry: false }) !== undefined;
  } catch {
    return false;
  }
}

/** Returns the verdict of the first of `ruleSets` that has a rule for `absolutePath`. */
function testRuleSets(ruleSets: readonly RuleSet[], absolutePath: string): boolean {
  for (const { directory, rules } of ruleSets) {
    const { ignored, unignored } = rules.test(absolutePath.slice(directory.length).replace(/^\//, ""));
    if (ignored || unignored) return ignored;
  }
  return false;
}

export class IgnoreRules {
  readonly #root: string;
  readonly #defaults: RuleSet;
  readonly #ruleSetsByDirectory = new Map<string, RuleSet[]>();

  constructor(root: string) {
    this.#root = root;
    this.#defaults = { directory: root, rules: createRules(DEFAULT_PATTERNS) };
  }

  /** `path` is relative to the root. */
  isIgnored(path: string, isDirectory: boolean): boolean {
    const absolutePath = joinPath(this.#root, path);
    const ruleSets = [...this.#getRuleSets(dirname(absolutePath)), this.#defaults];
    return testRuleSets(ruleSets, isDirectory ? `${absolutePath}/` : absolutePath);
  }

  /** Returns the rule sets that apply in `directory`, innermost first. */
  #getRuleSets(directory: string): RuleSet[] {
    return this.#ruleSetsByDirectory.getOrInsertComputed(directory, () => {
      const isRepository = isRepositoryRoot(directory);
      const names = isRepository ? [".git/info/exclude", ".gitignore"] : [".gitignore"];
      const patterns = names.map((name) => readIgnoreFile(joinPath(directory, name))).join("\n");
      const own = patterns.trim() ? [{ directory, rules: createRules(patterns) }] : [];
      if (isRepository || directory === "/") return own;
      const inherited = this.#getRuleSets(dirname(directory));
      // Outer rules that ignore the workspace itself would ignore everything in it.
      return directory === this.#root && testRuleSets(inherited, `${directory}/`) ? own : [...own, ...inherited];
    });
  }
}
