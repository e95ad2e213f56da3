// Parses the source of a Pi package: `npm:name@version`, a git URL with an optional `@ref`, or a path.
import { hash } from "node:crypto";
import path from "node:path";
import { UsageError } from "@pilcrow/core";
import { resolvePath } from "@pilcrow/tools";

/** `identity` omits the version or ref. `directory` is where the package's files are, once it is installed. */
export type PackageSource = { identity: string; directory: string } & (
  | { type: "npm"; specifier: string }
  | { type: "git"; url: string; ref?: string }
  | { type: "path" }
);

/** Excludes the path, URL and git specifiers of npm, for which it may run the package's `prepare` script. */
const NPM_SPECIFIER = /^((?:@\w[\w.-]*\/)?\w[\w.-]*)(?:@[\w^~<>=*][\w.^~<>=*+| -]*)?$/;
const URL_SCHEME = /^(?:https?|ssh|git|file):\/\//;
const GIT_LOCATION = /^((?:\w+:\/\/[^/]*|\w[^/]*)\/[^@]+)(?:@(\w\S*))?$/;

/** A relative path in `text` is resolved against `baseDirectory`. */
export function parseSource(text: string, baseDirectory: string, home: string): PackageSource {
  const getInstallDirectory = (name: string): string =>
    path.join(home, "packages", `${path.basename(name).replace(/\W/g, "-")}-${hash("sha256", text).slice(0, 12)}`);
  if (text.startsWith("npm:")) {
    const [specifier, name] = NPM_SPECIFIER.exec(text.slice("npm:".length)) ?? [];
    if (!specifier || !name) throw new UsageError(`${text}: expected npm:NAME or npm:NAME@VERSION.`);
    return { type: "npm", specifier, identity: `npm:${name}`, directory: getInstallDirectory(name) };
  }
  if (text.startsWith("git:") || URL_SCHEME.test(text)) {
    const [, location, ref] = GIT_LOCATION.exec(text.replace(/^git:(?!\/\/)/, "")) ?? [];
    if (!location) throw new UsageError(`${text}: expected git:HOST/REPOSITORY or a git URL, with an optional @REF.`);
    const url = URL_SCHEME.test(location) || /^[\w.-]+@[\w.-]+:/.test(location) ? location : `https://${location}`;
    return { type: "git", url, ref, identity: url.replace(/(\.git)?\/*$/, ""), directory: getInstallDirectory(url) };
  }
  const directory = resolvePath(baseDirectory, text);
  return { type: "path", identity: directory, directory };
}
