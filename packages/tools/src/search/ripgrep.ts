import { spawn } from "node:child_process";
import { basename, dirname, join, relative } from "node:path";
import type { Readable } from "node:stream";
import { PilcrowError, takeFirstBytes } from "@pilcrow/core";
import { rgPath } from "@vscode/ripgrep";
import { SEARCH_TIMEOUT_SECONDS } from "../limits.ts";
import { isInRepository, isWithin, resolveFilePath, statFile, statIfExists } from "../paths.ts";

/** The working directory of ripgrep, and the path to search relative to it. */
export interface Scope {
  directory: string;
  target: string;
  /** Disables ignore rules. */
  includesIgnored?: boolean;
  /** Converts a path printed by ripgrep to one that the other tools accept. */
  toDisplayPath(path: string): string;
}

export function resolveScope(cwd: string, name = "."): Scope {
  const path = resolveFilePath(cwd, name);
  const isDirectory = statIfExists(path)?.isDirectory();
  if (!isDirectory) statFile(path);
  const directory = isDirectory ? path : dirname(path);
  const prefix = isWithin(cwd, directory) ? relative(cwd, directory) : directory;
  return {
    directory,
    target: isDirectory ? "./" : `./${basename(path)}`,
    toDisplayPath: (matchPath) => join(prefix, matchPath),
  };
}

export function resolveDirectoryScope(cwd: string, name = "."): Scope {
  const scope = resolveScope(cwd, name);
  if (scope.target !== "./") throw new PilcrowError(`${name} is a file, not a directory.`);
  return scope;
}

export interface RipgrepOptions {
  scope: Scope;
  args: string[];
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  separator: "\n" | "\0";
  /** Returns false to stop the search. */
  onRecord(record: string): boolean;
  onMessage?(line: string): void;
}

/** Runs ripgrep until it exits or `onRecord` returns false. Resolves to a note if the search was incomplete. */
export function runRipgrep({
  scope,
  args,
  env,
  signal,
  separator,
  onRecord,
  onMessage,
}: RipgrepOptions): Promise<string> {
  // Inside a repository, --no-require-git would also apply the ignore files above its root.
  const ignoreArguments = isInRepository(scope.directory) ? [] : ["--no-require-git"];
  if (scope.includesIgnored) ignoreArguments.push("--no-ignore");
  const child = spawn(
    rgPath,
    ["--no-config", "--hidden", "--glob=!.git", ...ignoreArguments, ...args, "--", scope.target],
    {
      cwd: scope.directory,
      env,
      signal,
      timeout: SEARCH_TIMEOUT_SECONDS * 1000,
      stdio: ["ignore", "pipe", "pipe"],
    },
  );
  let isStopped = false;
  let messages = "";
  readRecords(child.stdout, separator, (record) => {
    if (isStopped || onRecord(record)) return;
    isStopped = true;
    child.kill();
  });
  readRecords(child.stderr, "\n", (line) => {
    onMessage?.(line);
    if (messages.length < 1000 && !line.includes("DEBUG|")) messages += `${line}\n`;
  });
  return new Promise((resolve, reject) => {
    child.on("error", (error) => reject(signal.aborted ? new PilcrowError("Interrupted.") : error));
    child.on("close", (code) => {
      if (isStopped || code === 0 || code === 1) resolve("");
      else if (code === null) resolve(`Stopped after ${SEARCH_TIMEOUT_SECONDS} seconds: search a narrower path.`);
      // An error for one path does not invalidate the other results.
      else if (/^rg: \.?\//.test(messages))
        resolve(`Not all was searched: ${takeFirstBytes(messages.split("\n")[0] ?? "", 200)}`);
      else reject(new PilcrowError(takeFirstBytes(messages, 1000).trim()));
    });
  });
}

function readRecords(stream: Readable, separator: string, onRecord: (record: string) => void): void {
  let partial = "";
  stream.setEncoding("utf8").on("data", (text: string) => {
    const records = (partial + text).split(separator);
    partial = records.pop() ?? "";
    for (const record of records) onRecord(record);
  });
}
