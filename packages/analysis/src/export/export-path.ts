import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { UsageError } from "@pilcrow/core";
import { abbreviateHome, resolvePath } from "@pilcrow/tools";

const EXPORT_EXTENSION = /\.(?:html?|md|markdown|jsonl)(?:\.gz)?$/i;

/** Resolves the possibly quoted `name`. Throws if its extension is no export format or its directory does not exist. */
export function resolveExportPath(cwd: string, name: string): string {
  const file = resolvePath(cwd, name.replace(/^(["'])(.*)\1$/, "$2"));
  if (!EXPORT_EXTENSION.test(file)) throw new UsageError("Give a name that ends in .html, .md or .jsonl.");
  if (!existsSync(dirname(file))) throw new UsageError(`There is no directory ${abbreviateHome(dirname(file))}.`);
  return file;
}
