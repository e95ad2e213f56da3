// Loads AGENTS.md or CLAUDE.md from the home directory, and from each directory between the root and the project.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import { decodeText, getErrorMessage } from "@pilcrow/core";
import type { Workspace } from "../workspace.ts";
import { readOptionalFile } from "./files.ts";
import { findRepositoryRoot, listAncestorsOutsideMainCheckout } from "./git-layout.ts";
import { getAccessDenial } from "./instruction-access.ts";
import { isRegularFile, listImportedFiles } from "./instruction-imports.ts";
import { listProjectConfigDirectories } from "./resources.ts";

export interface Instructions {
  file: string;
  text: string;
}

type InstructionSource = Pick<Workspace, "home" | "trusted" | "warn"> & Partial<Pick<Workspace, "env">>;

const NAMES = ["agents.md", "claude.md"];
const LOCAL_NAME = "claude.local.md";
const OVERRIDE = "agents.override.md";
const MAX_IMPORT_DEPTH = 5;
/** The limit on all that the instruction files of one directory import. */
const MAX_IMPORTED_BYTES = 256 * 1024;

export function readText(file: string): string | undefined {
  const bytes = readOptionalFile(file);
  return bytes && decodeText(bytes, file).replace(/\r\n?/g, "\n").trim();
}

export function loadInstructions(workspace: Workspace): Instructions[] {
  const directories = new Set([workspace.home, ...listAncestorsOutsideMainCheckout(workspace.cwd)]);
  const byText = new Map<string, Instructions>();
  for (const directory of directories) {
    for (const instructions of loadDirectoryInstructions(workspace, directory)) {
      byText.getOrInsert(instructions.text, instructions);
    }
  }
  return [...byText.values()];
}

/** Returns the instruction files of `directory`, each followed by its imports. The project is that of `projectDirectory`. */
export function loadDirectoryInstructions(
  workspace: InstructionSource,
  directory: string,
  projectDirectory: string = directory,
): Instructions[] {
  // In the user's home directory, `.claude/CLAUDE.md` is Claude Code's global file, which `pilcrow migrate` copies.
  const files = listInstructionFiles(directory, directory !== (workspace.env?.HOME || homedir()));
  return files.length ? loadInstructionFiles(workspace, files, directory, projectDirectory) : [];
}

/** Returns each of `files`, which belong to `directory`, followed by its imports. */
export function loadInstructionFiles(
  { home, trusted, warn }: InstructionSource,
  files: readonly string[],
  directory: string,
  projectDirectory: string = directory,
): Instructions[] {
  const isTrusted = trusted || directory === home;
  const root = findRepositoryRoot(projectDirectory) ?? projectDirectory;
  const visitedTargets = new Set<string>();
  const loaded: Instructions[] = [];
  let importedBytes = 0;

  function loadFile(file: string, depth: number): void {
    const target = realpathSync.native(file);
    if (visitedTargets.has(target)) return;
    const denial = isTrusted ? undefined : getAccessDenial(root, target);
    if (denial) {
      const subject = target === file ? "it" : `it links to ${target}, which`;
      warn(`${file} was not read as instructions: ${subject} ${denial}. Use --approve to trust this project.`);
      return;
    }
    if (depth > MAX_IMPORT_DEPTH) throw new Error(`${file}: imports are nested more than ${MAX_IMPORT_DEPTH} deep`);
    const byteCount = depth === 0 ? 0 : statSync(target).size;
    if (importedBytes + byteCount > MAX_IMPORTED_BYTES) {
      throw new Error(`${file}: imports exceed the limit of ${MAX_IMPORTED_BYTES / 1024} KB`);
    }
    visitedTargets.add(target);
    const text = readText(file);
    if (!text) return;
    importedBytes += byteCount;
    loaded.push({ file, text });
    for (const importedFile of listImportedFiles(text, [path.dirname(target), path.dirname(file)])) {
      try {
        loadFile(importedFile, depth + 1);
      } catch (error) {
        warn(`Skipped an import of ${file}. ${getErrorMessage(error)}`);
      }
    }
  }

  for (const file of files) loadFile(file, 0);
  return loaded;
}

function listInstructionFiles(directory: string, includesClaudeDirectory: boolean): string[] {
  let names: string[];
  try {
    // Most candidates are files or words of a command, and a failed `readdirSync` is slow.
    names = statSync(directory, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(directory) : [];
  } catch {
    return [];
  }
  const findFilesNamed = (requestedName: string) =>
    names
      .filter((name) => name.length === requestedName.length && name.toLowerCase() === requestedName)
      .map((name) => path.join(directory, name))
      .filter(isRegularFile);
  const overrides = findFilesNamed(OVERRIDE);
  const nestedFiles =
    includesClaudeDirectory && names.includes(".claude") ? [path.join(directory, ".claude/CLAUDE.md")] : [];
  const sharedFiles = overrides.length
    ? overrides
    : [...NAMES.flatMap(findFilesNamed), ...nestedFiles.filter(isRegularFile)];
  return [...sharedFiles, ...findFilesNamed(LOCAL_NAME)];
}

/** Returns SYSTEM.md or APPEND_SYSTEM.md of a trusted project, or else of the user. */
export function readPromptFile(workspace: Workspace, name: string): string | undefined {
  const directories = [workspace.home, ...listProjectConfigDirectories(workspace)].reverse();
  return Iterator.from(directories)
    .map((directory) => readText(path.join(directory, name)))
    .find(Boolean);
}
