// Loads the Markdown files of a `rules` directory. `paths` in a file's front matter limits it to the matching files.
import { globSync } from "node:fs";
import path from "node:path";
import { getErrorMessage } from "@pilcrow/core";
import { type Instructions, loadInstructionFiles, type Workspace } from "@pilcrow/session";
import { parseFrontMatter, parseYamlMapping } from "../templates/front-matter.ts";

export interface RuleFile extends Instructions {
  /** Globs relative to the project. Empty if the file always applies. */
  patterns: string[];
}

const FRONT_MATTER = /^---[ \t]*(\n.*?)??\n---[ \t]*(?:\n|$)/s;
/** One glob of a list that is separated by commas, or that is not valid YAML. */
const LISTED_GLOB = /(?:\{[^{}]*\}|[^\s,"'[\]])+/g;

function parsePatterns(frontMatter: string): string[] {
  const list = parseYamlMapping(frontMatter)?.paths;
  if (Array.isArray(list)) return list.map(String);
  const globs = String(parseFrontMatter(frontMatter).paths ?? "").match(LISTED_GLOB) ?? [];
  return globs.filter((glob) => glob !== "-");
}

/** `owner` is the home or the project directory, and `directory` its rules directory. */
export function loadRuleFiles(workspace: Workspace, owner: string, directory: string): RuleFile[] {
  const names = globSync("**/*.[mM][dD]", { cwd: directory }).sort();
  return names.flatMap((name) => {
    const file = path.join(directory, name);
    try {
      const [rule, ...imports] = loadInstructionFiles(workspace, [file], owner);
      if (!rule) return [];
      const [header = "", frontMatter = ""] = FRONT_MATTER.exec(rule.text) ?? [];
      const patterns = parsePatterns(frontMatter);
      return [{ file, text: rule.text.slice(header.length).trim() }, ...imports].map((each) => ({ ...each, patterns }));
    } catch (error) {
      workspace.warn(`Skipped ${file}. ${getErrorMessage(error)}`);
      return [];
    }
  });
}
