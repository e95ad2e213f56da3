// Finds the `@path` imports in an instruction file.
import { statSync } from "node:fs";
import { resolvePath } from "@pilcrow/tools";

const CODE_BLOCK = /^[ \t]*(`{3,}|~{3,})[^\n]*\n[\s\S]*?(?:^[ \t]*\1|(?![\s\S]))/gm;
const CODE_SPAN = /(`{1,2})[^\n]+?\1/g;
const IMPORT = /(?<=^|[\s(*])@((?:\\ |\S){1,1024})/g;

/** Returns the existing files that `text` imports, each resolved against the first of `baseDirectories` that has it. */
export function listImportedFiles(text: string, baseDirectories: readonly string[]): string[] {
  if (!text.includes("@")) return [];
  const prose = text.replace(CODE_BLOCK, "").replace(CODE_SPAN, "");
  return [...prose.matchAll(IMPORT)].flatMap(([, word = ""]) => {
    const name = word.replaceAll("\\ ", " ");
    const spellings = [name, name.replace(/#.*|[.,;:!?)*]+$/, "")];
    const candidates = baseDirectories.flatMap((directory) => spellings.map((each) => resolvePath(directory, each)));
    return candidates.find(isRegularFile) ?? [];
  });
}

/** Returns false for a path that cannot be resolved, such as a loop of symbolic links. */
export function isRegularFile(file: string): boolean {
  try {
    return statSync(file, { throwIfNoEntry: false })?.isFile() ?? false;
  } catch {
    return false;
  }
}
