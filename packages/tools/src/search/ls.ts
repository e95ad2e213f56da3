import { type Dirent, existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { oneLine, type ToolContext, type ToolOutput } from "@pilcrow/core";
import { DEFAULT_ENTRY_LIMIT } from "../limits.ts";
import type { ToolsOptions } from "../options.ts";
import type { LsArgs } from "../parameters.ts";
import { includeNamedDirectory } from "./ignore-rules.ts";
import { formatListing, takeLinesWithinLimit } from "./listing.ts";
import { resolveDirectoryScope, runRipgrep } from "./ripgrep.ts";

export async function runLs(
  { cwd, env }: ToolsOptions,
  { path, limit = DEFAULT_ENTRY_LIMIT }: LsArgs,
  { signal, maxBytes }: ToolContext,
): Promise<ToolOutput> {
  const scope = includeNamedDirectory(cwd, resolveDirectoryScope(cwd, path));
  const entries = await readdir(scope.directory, { withFileTypes: true });
  const ignored = new Set<string>();
  // ripgrep does not list directories, and reports ignored ones only in its debug log.
  await runRipgrep({
    scope,
    args: ["--files", "--max-depth=1", "--debug"],
    env,
    signal,
    separator: "\n",
    onRecord: () => true,
    onMessage(line) {
      const name = /: ignoring \.\/(.*): Ignore\(/.exec(line)?.[1];
      if (name) ignored.add(name);
    },
  });
  const names = entries.flatMap((entry) => (ignored.has(entry.name) ? [] : formatEntryName(entry))).sort();
  const listedNames = takeLinesWithinLimit(names, limit, maxBytes);
  return {
    text: formatListing(
      listedNames,
      entries.length === 0 && "The directory is empty.",
      listedNames.length < names.length &&
        `${listedNames.length} of ${names.length} entries. Use find, or raise limit.`,
      ignored.size > 0 && `${ignored.size} ignored: ${oneLine([...ignored].sort().join(", "), 200)}`,
    ),
    details: { entries: names.length },
  };
}

function formatEntryName(entry: Dirent): string {
  const isDirectory = entry.isSymbolicLink()
    ? existsSync(join(entry.parentPath, entry.name, "/"))
    : entry.isDirectory();
  return isDirectory ? `${entry.name}/` : entry.name;
}
