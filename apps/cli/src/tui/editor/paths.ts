// Lists paths for @ completion, and finds the files that a prompt attaches.
import { readdirSync, statSync } from "node:fs";
import { attachFile, type Input, listProjectFiles, type Workspace } from "@pilcrow/session";
import { resolvePath } from "@pilcrow/tools";
import { listPathWords } from "./path-words.ts";

const CACHE_TTL_MS = 10_000;
const EXPLICIT_PATH_PREFIX = /^(?:~|\.{0,2})\//;
const IMAGE_EXTENSION = /\.(?:png|jpe?g|gif|webp)$/i;

/** Returns a function that returns cached paths synchronously. `onPathsLoaded` is called after each background refresh. */
export function createPathLister(
  getWorkspace: () => Workspace,
  onPathsLoaded: () => void,
): (typedText: string) => readonly string[] {
  let cachedPaths: string[] = [];
  let listedAt = -Infinity;
  return (typedText) => {
    if (EXPLICIT_PATH_PREFIX.test(typedText))
      return listDirectory(getWorkspace().cwd, typedText.slice(0, typedText.lastIndexOf("/") + 1));
    if (performance.now() - listedAt > CACHE_TTL_MS) {
      listedAt = performance.now();
      // A failed listing yields no suggestions.
      listProjectFiles(getWorkspace())
        .catch(() => [])
        .then((files) => {
          cachedPaths = files;
          onPathsLoaded();
        });
    }
    return cachedPaths;
  };
}

function listDirectory(cwd: string, directory: string): string[] {
  try {
    const entries = readdirSync(resolvePath(cwd, directory), { withFileTypes: true });
    return entries.map((entry) => directory + entry.name + (entry.isDirectory() ? "/" : ""));
  } catch {
    return [];
  }
}

function isFile(cwd: string, name: string): boolean {
  try {
    return statSync(resolvePath(cwd, name)).isFile();
  } catch {
    return false;
  }
}

/** Returns the existing files that `typed` references: any file after an `@`, and images by their bare path. */
export function findReferencedFiles(cwd: string, typedText: string): string[] {
  const names = listPathWords(typedText).flatMap(
    ({ isMention, candidates }) =>
      candidates.find((name) => (isMention || IMAGE_EXTENSION.test(name)) && isFile(cwd, name)) ?? [],
  );
  return [...new Set(names)];
}

/** Attaches only the files referenced in `typed`, since a long paste in `text` may contain arbitrary paths. */
export const createInput = (cwd: string, text: string, typedText: string): Input => ({
  text,
  attachments: findReferencedFiles(cwd, typedText).map((name) => attachFile(cwd, name)),
});
