import { createChildEnv } from "./secrets.ts";
import type { Workspace } from "./workspace.ts";

const MAX_FILES = 50_000;

/** Returns the project's files that are not ignored, and their directories with a trailing slash, shallowest first. */
export async function listProjectFiles(workspace: Workspace): Promise<string[]> {
  const { resolveDirectoryScope, runRipgrep } = await import("@pilcrow/tools/search");
  const scope = resolveDirectoryScope(workspace.cwd);
  const files: string[] = [];
  await runRipgrep({
    scope,
    args: ["--files", "--null"],
    env: createChildEnv(workspace),
    signal: new AbortController().signal,
    separator: "\0",
    onRecord: (file) => files.push(scope.toDisplayPath(file)) < MAX_FILES,
  });
  const directories = new Set(
    files.flatMap((file) => [...file.matchAll(/\//g)].map(({ index }) => file.slice(0, index + 1))),
  );
  const byDepth = Map.groupBy([...directories, ...files].sort(), (path) => path.slice(0, -1).split("/").length);
  return [...byDepth].sort(([a], [b]) => a - b).flatMap(([, paths]) => paths);
}
