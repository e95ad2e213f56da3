// Maps the argument names of other agents' tools to the names of Pilcrow's.

/** Aliases by canonical name, as `normalizeName` spells them. */
const ALIASES = new Map<string, readonly string[]>([
  ["path", ["filepath", "file", "filename", "absolutepath", "targetfile", "directory", "dirpath", "dir"]],
  ["content", ["contents", "filetext"]],
  ["oldText", ["oldstring", "oldstr"]],
  ["newText", ["newstring", "newstr"]],
  ["command", ["cmd"]],
  ["cwd", ["workdir", "workingdirectory", "workingdir", "directory", "dirpath", "dir"]],
  ["glob", ["include"]],
  ["ignoreCase", ["i", "caseinsensitive"]],
  ["offset", ["startline"]],
  ["limit", ["headlimit", "maxresults"]],
]);

const normalizeName = (name: string): string => name.toLowerCase().replace(/[-_]/g, "");

/**
 * Returns `args` with each alias of one of `parameterNames` renamed, ignoring case, `-` and `_`.
 * An alias that contradicts another argument keeps its key, so that validation reports it.
 */
export function renameAliases(args: object, parameterNames: readonly string[]): Record<string, unknown> {
  const renamed = new Map<string, unknown>(Object.entries(args));
  for (const [key, value] of Object.entries(args)) {
    if (parameterNames.includes(key)) continue;
    const alias = normalizeName(key);
    const name = parameterNames.find((each) => normalizeName(each) === alias || ALIASES.get(each)?.includes(alias));
    if (name === undefined || (renamed.get(name) ?? value) !== value) continue;
    renamed.delete(key);
    renamed.set(name, value);
  }
  return Object.fromEntries(renamed);
}
