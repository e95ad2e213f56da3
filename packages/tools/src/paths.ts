import { existsSync, lstatSync, readdirSync, readlinkSync, realpathSync, type Stats, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, resolve, sep } from "node:path";
import { PilcrowError } from "@pilcrow/core";

const MAX_LINKS = 40;

/** Returns `path` as an absolute path, resolved against `cwd`, with a leading `~` expanded to the home directory. */
export function resolvePath(cwd: string, path: string): string {
  return resolve(cwd, path === "~" || path.startsWith("~/") ? homedir() + path.slice(1) : path);
}

/**
 * Like `resolvePath`, but a component that does not exist is replaced by the only entry of its directory that differs
 * from it in nothing but Unicode normalization, the kind of space or the kind of quote.
 */
export function resolveFilePath(cwd: string, path: string): string {
  return findPathVariant(resolvePath(cwd, path));
}

function findPathVariant(path: string): string {
  if (existsSync(path) || dirname(path) === path) return path;
  const directory = findPathVariant(dirname(path));
  const exactPath = join(directory, basename(path));
  if (existsSync(exactPath)) return exactPath;
  const normalizedName = normalizeFileName(basename(path));
  const [variant, ...otherVariants] = listNames(directory).filter((name) => normalizeFileName(name) === normalizedName);
  return variant === undefined || otherVariants.length > 0 ? exactPath : join(directory, variant);
}

/** Returns no names if `directory` is missing or unreadable. The operation on the path reports that error. */
export function listNames(directory: string): string[] {
  try {
    return readdirSync(directory);
  } catch {
    return [];
  }
}

/** Returns `name` in NFC, with ASCII spaces and quotes. */
export function normalizeFileName(name: string): string {
  if (!/[^ -~]/.test(name)) return name;
  return name
    .normalize("NFC")
    .replace(/\p{Zs}/gu, " ")
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”]/g, '"');
}

/** Resolves the symbolic links in the absolute `path`, including links whose target does not exist yet. */
export function resolveRealPath(path: string, linkDepth = 0): string {
  if (existsSync(path)) return realpathSync.native(path);
  if (linkDepth > MAX_LINKS) throw new PilcrowError(`${path} is a loop of symbolic links.`);
  const directory = resolveRealPath(dirname(path), linkDepth);
  const file = join(directory, basename(path));
  const isLink = statIfExists(file, lstatSync)?.isSymbolicLink();
  return isLink ? resolveRealPath(resolve(directory, readlinkSync(file)), linkDepth + 1) : file;
}

export function isWithin(directory: string, path: string): boolean {
  return path === directory || path.startsWith(directory.endsWith(sep) ? directory : directory + sep);
}

/** Returns the stats of `path`, or undefined on ENOENT or ENOTDIR. */
export function statIfExists(path: string, stat: typeof statSync = statSync): Stats | undefined {
  try {
    return stat(path, { throwIfNoEntry: false });
  } catch (error) {
    if (getErrorCode(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** Returns a hint if the end of `path` names a file in `cwd`, as it does when a model has guessed the leading directories. */
function suggestRelativePath(cwd: string, path: string): string {
  const names = path.split(sep);
  const suffixes = names.map((_, index) => names.slice(index + 1).join(sep));
  const existingSuffix = suffixes.find((suffix) => suffix && existsSync(join(cwd, suffix)));
  return existingSuffix
    ? ` If you mean the one in the working directory, use the path ${JSON.stringify(existingSuffix)}.`
    : "";
}

/** Returns the stats of `path`. Throws unless it is a regular file, since opening a pipe or device could block. */
export function statFile(path: string, cwd?: string): Stats {
  const stats = statIfExists(path);
  if (!stats) throw new PilcrowError(`${path} does not exist.${cwd ? suggestRelativePath(cwd, path) : ""}`);
  if (stats.isDirectory()) throw new PilcrowError(`${path} is a directory, not a file.`);
  if (!stats.isFile()) throw new PilcrowError(`${path} is a pipe, socket or device, not a regular file.`);
  return stats;
}

/** Returns the nearest ancestor of `path`, or `path` itself, that contains `.git`. */
export function findRepositoryRoot(path: string): string | undefined {
  if (existsSync(join(path, ".git"))) return path;
  return dirname(path) === path ? undefined : findRepositoryRoot(dirname(path));
}

export const isInRepository = (path: string): boolean => findRepositoryRoot(path) !== undefined;

export const getErrorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException).code;

/** Returns `path` with a leading home directory replaced by `~`. */
export const abbreviateHome = (path: string): string =>
  `${path}/`.startsWith(`${homedir()}/`) ? `~${path.slice(homedir().length)}` : path;
