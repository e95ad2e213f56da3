// Matches the patterns of `--model` and `--models` against the models that have credentials.
import { matchesGlob } from "node:path";
import { formatModelRef, type ModelSpec } from "./spec.ts";

const DATE_SUFFIX = /-\d{4}-?\d{2}-?\d{2}$/;

export const isGlob = (pattern: string): boolean => /[*?[]/.test(pattern);

/** Returns the `specs` whose ref or id matches the glob `pattern`, in which `*` also matches a slash. */
export function filterByGlob(specs: readonly ModelSpec[], pattern: string): ModelSpec[] {
  const normalize = (text: string): string => text.toLowerCase().replaceAll("/", "|");
  return specs.filter((spec) =>
    [formatModelRef(spec), spec.id].some((name) => matchesGlob(normalize(name), normalize(pattern))),
  );
}

/**
 * Returns the model whose id or name contains `pattern`, which may start with `provider/`. It prefers the first provider
 * in `specs` that has a match, then an id without a date, then the highest version.
 */
export function findBySubstring(specs: readonly ModelSpec[], pattern: string): ModelSpec | undefined {
  const lowerPattern = pattern.toLowerCase();
  const matches = specs.filter(({ provider, id, name }) => {
    const prefix = `${provider.toLowerCase()}/`;
    const substring = lowerPattern.startsWith(prefix) ? lowerPattern.slice(prefix.length) : lowerPattern;
    return id.toLowerCase().includes(substring) || name.toLowerCase().includes(substring);
  });
  const countDates = ({ id }: ModelSpec): number => Number(DATE_SUFFIX.test(id));
  return matches
    .filter(({ provider }) => provider === matches[0]?.provider)
    .sort((a, b) => countDates(a) - countDates(b) || b.id.localeCompare(a.id, "en", { numeric: true }))[0];
}
