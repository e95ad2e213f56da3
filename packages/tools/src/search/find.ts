import type { ToolContext, ToolOutput } from "@pilcrow/core";
import { DEFAULT_FILE_LIMIT } from "../limits.ts";
import type { ToolsOptions } from "../options.ts";
import type { FindArgs } from "../parameters.ts";
import { buildTypeArguments, createGlobFilter } from "./glob.ts";
import { describeIgnoreRules, includeNamedDirectory } from "./ignore-rules.ts";
import { formatListing, takeLinesWithinLimit } from "./listing.ts";
import { resolveDirectoryScope, runRipgrep } from "./ripgrep.ts";

const MAX_SORTED_FILES = 200_000;

export async function runFind(
  { cwd, env }: ToolsOptions,
  { pattern, path, limit = DEFAULT_FILE_LIMIT }: FindArgs,
  { signal, maxBytes }: ToolContext,
): Promise<ToolOutput> {
  const scope = includeNamedDirectory(cwd, resolveDirectoryScope(cwd, path), pattern);
  const matchesGlob = createGlobFilter(pattern, scope.directory);
  const files: string[] = [];
  const incompleteNote = await runRipgrep({
    scope,
    args: ["--files", "--null", ...buildTypeArguments(pattern)],
    env,
    signal,
    separator: "\0",
    onRecord: (file) => !matchesGlob(file) || files.push(file) < MAX_SORTED_FILES,
  });
  const listedFiles = takeLinesWithinLimit(files.sort().slice(0, limit).map(scope.toDisplayPath), limit, maxBytes);
  const total = files.length < MAX_SORTED_FILES ? files.length : `at least ${files.length}`;
  const note =
    listedFiles.length < files.length && `${listedFiles.length} of ${total} files. Narrow the pattern or path.`;
  return {
    text: formatListing(
      listedFiles,
      files.length ? note : "No files match.",
      files.length === 0 && describeIgnoreRules(cwd, scope),
      incompleteNote,
    ),
    details: { files: files.length },
  };
}
