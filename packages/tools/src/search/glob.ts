import picomatch from "picomatch/posix.js";
import { normalizeFileName } from "../paths.ts";

/**
 * Returns a predicate for paths printed by ripgrep. A `glob` with no slash matches at any depth.
 * ripgrep's --glob is not used because it overrides .gitignore.
 */
export function createGlobFilter(glob: string, directory: string): (path: string) => boolean {
  if (glob.startsWith("!")) {
    const isExcluded = createGlobFilter(glob.slice(1), directory);
    return (path) => !isExcluded(path);
  }
  const relativeGlob = glob.startsWith(`${directory}/`) ? `.${glob.slice(directory.length)}` : glob;
  const anchored = relativeGlob.includes("/") ? relativeGlob : `**/${relativeGlob}`;
  const normalized = normalizeFileName(anchored.replace(/\/$/, "/**"));
  const patterns = listInterpretations(normalized).map((interpretation) =>
    picomatch.makeRe(interpretation, { dot: true }),
  );
  return (path) => {
    const relativePath = normalizeFileName(path.slice("./".length));
    return patterns.some((pattern) => pattern.test(relativePath));
  };
}

/**
 * Directory names such as `(shop)` and `[...slug]` are also glob syntax. Returns `glob` with every parenthesis and
 * bracket literal, and with only extglobs such as `@(a|b)`, alternations and character classes kept as syntax.
 */
function listInterpretations(glob: string): string[] {
  const escapeGroups = (text: string): string => text.replace(/(?<!\\)[()[\]]/g, "\\$&");
  const withSyntax = glob.replace(/(?<![?*+@!\\])\([^()|]*\)|\[\[?\.\.\.[^/]*\]/g, escapeGroups);
  return [...new Set([escapeGroups(glob), withSyntax])];
}

/** Returns ripgrep arguments that restrict the search to the file extension of `glob`, if it ends in one. */
export function buildTypeArguments(glob: string): string[] {
  const extension = /^[^!].*?(\.\w+|\.\{[\w,]+\})$/.exec(glob)?.[1];
  return extension ? [`--type-add=requested:*${extension}`, "--type=requested"] : [];
}
