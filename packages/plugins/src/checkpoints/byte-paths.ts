// Paths in this directory are byte strings, with one character for each byte, so that names need not be valid UTF-8.
import { lstatSync, type Stats } from "node:fs";

const NON_ASCII = /[^\0-\x7f]/;
const MAX_LISTED_PATHS = 20;

/** The file that a rewind writes and then renames. Checkpoints omit it. */
export const TEMPORARY_FILE_NAME = ".pilcrow-rewind.tmp";

export const encodePath = (path: string): string => Buffer.from(path).toString("latin1");
export const decodePath = (path: string): string => Buffer.from(path, "latin1").toString();

/** Returns `path` as an argument for `node:fs`. */
export const toFsPath = (path: string): string | Buffer => (NON_ASCII.test(path) ? Buffer.from(path, "latin1") : path);

export const joinPath = (directory: string, name: string): string =>
  directory === "" || directory === "/" ? directory + name : `${directory}/${name}`;

/** Returns the parent of the relative `path`, which is "" at the top level. */
export const getParentPath = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/")));

export const lstatIfExists = (path: string): Stats | undefined => lstatSync(toFsPath(path), { throwIfNoEntry: false });

/** Returns `path` for display, quoted and escaped if it contains control characters. */
export function formatPath(path: string): string {
  const text = decodePath(path);
  if (!/\p{Cc}/u.test(text)) return text;
  return JSON.stringify(text).replace(/\p{Cc}/gu, (character) => `\\u00${character.charCodeAt(0).toString(16)}`);
}

export function formatPathList(paths: readonly string[]): string {
  const omittedCount = paths.length - MAX_LISTED_PATHS;
  const list = paths.slice(0, MAX_LISTED_PATHS).map(formatPath).join(", ");
  return omittedCount > 0 ? `${list} and ${omittedCount} more` : list;
}
