// Lists the files of a package, from the `pi` manifest in its package.json or else from the conventional directories.
import { globSync, readFileSync, realpathSync, statSync } from "node:fs";
import path from "node:path";
import { readConfig } from "@pilcrow/session";
import * as z from "zod";

const patternsSchema = z.array(z.string()).optional();
const kindsSchema = z.object({ skills: patternsSchema, prompts: patternsSchema, extensions: patternsSchema });
const manifestSchema = z.object({ pi: kindsSchema.optional() });

export type ResourceFilters = z.infer<typeof kindsSchema>;
type Kind = keyof ResourceFilters;
export type PackageResources = Record<Kind, string[]>;

/** The globs that find each kind of resource in a directory. */
const FILE_PATTERNS: Record<Kind, string[]> = {
  skills: ["**/SKILL.md", "*.md"],
  prompts: ["**/*.md"],
  extensions: ["*.{js,ts}", "*/index.{js,ts}"],
};

/** Returns the absolute paths of the resources in `directory` that `filters` selects. Paths that lead outside it are omitted. */
export function listPackageResources(directory: string, filters: ResourceFilters = {}): PackageResources {
  if (!statSync(directory).isDirectory()) return { skills: [], prompts: [], extensions: [directory] };
  const manifest = readConfig(path.join(directory, "package.json"), manifestSchema)?.pi;
  const rootPrefix = realpathSync(directory) + path.sep;
  const isPackageFile = (file: string): boolean =>
    Boolean(statSync(file, { throwIfNoEntry: false })?.isFile()) && realpathSync(file).startsWith(rootPrefix);

  function listFiles(kind: Kind): string[] {
    const patterns = manifest ? (manifest[kind] ?? []) : [kind];
    const includes = patterns.filter((pattern) => !/^[!+-]/.test(pattern) && !/^\/|(^|\/)\.\.(\/|$)/.test(pattern));
    const files = globSync(includes, { cwd: directory }).flatMap((match) => {
      const cwd = path.join(directory, match);
      if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) return [cwd];
      return globSync(FILE_PATTERNS[kind], { cwd, exclude: ["**/node_modules"] }).map((file) => path.join(cwd, file));
    });
    const overrides = patterns.filter((pattern) => /^[!+-]/.test(pattern));
    const filter = filters[kind];
    return [...new Set(files)]
      .filter((file) => isPackageFile(file) && (kind !== "skills" || isSkill(file)))
      .filter((file) => isSelected(path.relative(directory, file), overrides))
      .filter((file) => !filter || (filter.length > 0 && isSelected(path.relative(directory, file), filter)))
      .sort();
  }

  return { skills: listFiles("skills"), prompts: listFiles("prompts"), extensions: listFiles("extensions") };
}

/** A Markdown file with another name, such as a README, is a skill only if it has a description. */
function isSkill(file: string): boolean {
  return path.basename(file) === "SKILL.md" || /^description:/m.test(readFileSync(file, "utf8"));
}

/** Applies `patterns` to `relativePath`. In ascending precedence: `glob`, `!glob`, `+path` and `-path`. */
function isSelected(relativePath: string, patterns: readonly string[]): boolean {
  const parentPath = path.dirname(relativePath);
  const names = [relativePath, parentPath, path.basename(relativePath), path.basename(parentPath)];
  const patternsByPrefix = Object.groupBy(patterns, (pattern) => /^[!+-]/.exec(pattern)?.[0] ?? "");
  const hasMatch = (prefix: string): boolean | undefined =>
    patternsByPrefix[prefix]?.some((pattern) =>
      names.some((name) => path.matchesGlob(name, path.normalize(pattern.slice(prefix.length)))),
    );
  return !hasMatch("-") && (hasMatch("+") || ((hasMatch("") ?? true) && !hasMatch("!")));
}
