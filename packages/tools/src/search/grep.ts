import { resolve } from "node:path";
import { getByteLength, type ToolContext, type ToolOutput } from "@pilcrow/core";
import { DEFAULT_MATCH_LIMIT } from "../limits.ts";
import type { ToolsOptions } from "../options.ts";
import type { GrepArgs } from "../parameters.ts";
import { INVALID_UTF8_NOTICE } from "../prompts.ts";
import { buildTypeArguments, createGlobFilter } from "./glob.ts";
import { describeIgnoreRules, includeNamedDirectory } from "./ignore-rules.ts";
import { formatListing } from "./listing.ts";
import { resolveScope, runRipgrep } from "./ripgrep.ts";

const MAX_COLUMNS = 400;

export async function runGrep(
  { cwd, env, denyRules = [] }: ToolsOptions,
  { pattern, path, glob, ignoreCase, literal, context = 0, limit = DEFAULT_MATCH_LIMIT }: GrepArgs,
  { signal, maxBytes }: ToolContext,
): Promise<ToolOutput> {
  const scope = includeNamedDirectory(cwd, resolveScope(cwd, path), glob);
  const matchesGlob = glob ? createGlobFilter(glob, scope.directory) : () => true;
  const findDenyRule = denyRules.length
    ? (await import("../permissions/restrictions.ts")).createPathRuleFinder(cwd, denyRules, "read")
    : undefined;
  const args = [
    ...["--null", "--line-number", "--with-filename", "--no-heading", "--no-context-separator", "--crlf"],
    ...[`--max-columns=${MAX_COLUMNS}`, "--max-columns-preview", `--context=${context}`, "--engine=auto"],
    ...(ignoreCase ? ["--ignore-case"] : []),
    ...(literal ? ["--fixed-strings"] : []),
    ...(pattern.includes("\n") || (!literal && pattern.includes("\\n")) ? ["--multiline"] : []),
    ...buildTypeArguments(glob ?? ""),
    `--regexp=${pattern}`,
  ];
  const linesByFile = new Map<string, string[]>();
  let matchCount = 0;
  let remainingBytes = maxBytes;
  let isTruncated = false;

  function onRecord(record: string): boolean {
    // "path\0" then "12:" for a match or "12-" for context. Any other record is ripgrep's message about a binary file.
    const [, file = "", lineNumber, separator = ":", text = record] =
      /^(.*?)\0(\d+)([:-])(.*?)\r?$/s.exec(record) ?? [];
    if (file && (!matchesGlob(file) || findDenyRule?.(resolve(scope.directory, file)))) return true;
    const line = file
      ? `${scope.toDisplayPath(file)}${separator}${lineNumber}${separator}${text}`
      : text.replace("\0", ": ");
    remainingBytes -= getByteLength(line) + 1;
    isTruncated = remainingBytes < 0 || (separator === ":" && matchCount === limit);
    if (isTruncated) return false;
    if (separator === ":") matchCount++;
    linesByFile.getOrInsert(file, []).push(line);
    return true;
  }

  const incompleteNote = await runRipgrep({ scope, args, env, signal, separator: "\n", onRecord });
  const lines = [...linesByFile.keys()].sort().flatMap((file) => linesByFile.get(file) ?? []);
  const truncationHint = `There are more than these ${matchCount}. Narrow the search${remainingBytes < 0 ? "" : " or raise limit"}.`;
  const notes: (string | false)[] =
    matchCount === 0 && !isTruncated
      ? ["No matches.", describeIgnoreRules(cwd, scope)]
      : [isTruncated && truncationHint];
  const encodingNotice = lines.some((line) => line.includes("\ufffd")) && INVALID_UTF8_NOTICE;
  return { text: formatListing(lines, ...notes, encodingNotice, incompleteNote), details: { matches: matchCount } };
}
