// Appends a subdirectory's instruction files, or a rule file, to the context when the session first works on their paths.

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import {
  getCallMetadata,
  getErrorMessage,
  getLoopBudget,
  getMaxOutputBytes,
  type Item,
  instructionsDetails,
  type LoopContext,
  type ToolCall,
  truncateForContext,
} from "@pilcrow/core";
import type { Plugin, Workspace } from "@pilcrow/session";
import {
  formatInstructionsSection,
  type Instructions,
  listAncestors,
  loadDirectoryInstructions,
} from "@pilcrow/session";
import { isWithin, resolvePath } from "@pilcrow/tools";
import type { RuleFile } from "./rule-files.ts";

const NOTICE_KIND = "instructions";
const COMMAND_WORD = /"([^"\n]+)"|'([^'\n]+)'|([^\s"'`;&|<>()=]+)/g;
const MAX_COMMAND_WORDS = 64;
const ATTACHMENT_NAME = /^<file name="([^"\n]+)">$/gm;
/** Instruction files in these directories were not written for this project. */
const EXCLUDED_DIRECTORIES = new Set([".git", "node_modules", "site-packages"]);

/** Returns the user's rule files and then the project's. `~/.claude/rules` is not a project's: `pilcrow migrate` copies it. */
async function loadAllRuleFiles(workspace: Workspace): Promise<RuleFile[]> {
  const { cwd, home, env } = workspace;
  const sources = [
    { owner: home, directory: path.join(home, "rules") },
    ...(cwd === (env.HOME || homedir()) ? [] : [{ owner: cwd, directory: path.join(cwd, ".claude/rules") }]),
  ].filter(({ directory }) => existsSync(directory));
  if (sources.length === 0) return [];
  const { loadRuleFiles } = await import("./rule-files.ts");
  return sources.flatMap(({ owner, directory }) => loadRuleFiles(workspace, owner, directory));
}

/** As in .gitignore, a `pattern` without a slash matches at any depth, and a directory matches what it contains. */
function matchesRulePattern(relativePath: string, pattern: string): boolean {
  const name = pattern.replace(/\/$/, "");
  const glob = name.includes("/") ? name.replace(/^\.?\//, "") : `**/${name}`;
  return path.matchesGlob(relativePath, glob) || path.matchesGlob(relativePath, `${glob}/**`);
}

export async function createNestedInstructionsPlugin(workspace: Workspace): Promise<Plugin> {
  const { cwd, home, trusted } = workspace;
  const ruleFiles = await loadAllRuleFiles(workspace);
  const reportedWarnings = new Set<string>();

  function warn(message: string): void {
    if (!reportedWarnings.has(message)) workspace.warn(message);
    reportedWarnings.add(message);
  }

  /** Returns the instructions of the directories below `cwd` that lead to `paths`, outermost first. */
  function loadForPaths(paths: readonly string[]): Instructions[] {
    const directories = paths
      .flatMap((name) => listAncestors(resolvePath(cwd, name)))
      .filter((directory) => directory !== cwd && isWithin(cwd, directory))
      .filter((directory) =>
        EXCLUDED_DIRECTORIES.isDisjointFrom(new Set(path.relative(cwd, directory).split(path.sep))),
      );
    return [...new Set(directories)].flatMap((directory) => {
      try {
        return loadDirectoryInstructions({ home, trusted, warn }, directory, cwd).map(({ file, text }) => ({
          file,
          text: `[These instructions apply to files under ${path.relative(cwd, directory)}/.]\n${formatInstructionsSection(file, text)}`,
        }));
      } catch (error) {
        warn(`Skipped the instructions of ${directory}. ${getErrorMessage(error)}`);
        return [];
      }
    });
  }

  function listMatchingRuleFiles(paths: readonly string[]): Instructions[] {
    const matchesAnyPath = (pattern: string): boolean =>
      paths.some((name) => matchesRulePattern(path.relative(cwd, resolvePath(cwd, name)), pattern));
    return ruleFiles
      .filter(({ patterns }) => patterns.some(matchesAnyPath))
      .map(({ file, text, patterns }) => ({
        file,
        text: `[These instructions apply to ${patterns.join(", ")}.]\n${formatInstructionsSection(file, text)}`,
      }));
  }

  return {
    guidance: ruleFiles
      .flatMap(({ file, text, patterns }) => (patterns.length ? [] : formatInstructionsSection(file, text)))
      .join("\n\n"),
    beforeStep(loop) {
      const { items } = loop.journal.view;
      const lastStepIndex = items.findLastIndex(({ type }) => type === "step");
      const paths = items.slice(Math.max(0, lastStepIndex)).flatMap(listItemPaths);
      for (const instructions of [...loadForPaths(paths), ...listMatchingRuleFiles(paths)])
        appendIfAbsent(loop, instructions);
    },
  };
}

/** Returns the paths in the calls of a step, or the names of the files attached to a message. */
function listItemPaths(item: Item): string[] {
  if (item.type === "step") return item.results.flatMap(({ call }) => listCallPaths(call));
  if (item.type === "notice" && item.kind !== "attachment") return [];
  return Array.from(item.text.matchAll(ATTACHMENT_NAME), ([, name = ""]) => name);
}

/** Returns the path arguments of a call, and the words of its command, any of which may be a path. */
function listCallPaths(call: ToolCall): string[] {
  const { readPaths = [], changedPaths = [], command = "", cwd } = getCallMetadata(call);
  const words = command.matchAll(COMMAND_WORD).take(MAX_COMMAND_WORDS);
  const commandWords = Array.from(
    words,
    ([, doubleQuoted, singleQuoted, bare = ""]) => doubleQuoted ?? singleQuoted ?? bare,
  );
  return [...readPaths, ...changedPaths, ...(cwd ? [cwd] : []), ...commandWords].filter(({ length }) => length <= 1024);
}

/** Appends `text` unless the system prompt or the latest notice for `file` already has it. */
function appendIfAbsent(loop: LoopContext, { file, text }: Instructions): void {
  const { view, log } = loop.journal;
  const fullText = loop.redact(text).toWellFormed();
  // The first line is the scope and the second is the opening tag.
  const stripHeader = (noticeText: string): string => noticeText.replace(/^.*\n.*\n/, "");
  const body = stripHeader(fullText);
  if (view.setup?.system.includes(`">\n${body}`)) return;
  const latest = view.items.findLast(
    (item) => item.type === "notice" && item.kind === NOTICE_KIND && instructionsDetails.read(item)?.path === file,
  );
  if (latest && stripHeader(log.getFullText(latest.id) ?? "") === body) return;
  loop.journal.append((id) => ({
    type: "notice",
    kind: NOTICE_KIND,
    details: instructionsDetails.create({ path: file }),
    ...truncateForContext(loop, id, text, getMaxOutputBytes(getLoopBudget(loop))),
  }));
}
