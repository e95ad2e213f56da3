// On Linux, Landstrip suspends each system call that its static policy denies, and queries this process about it.
import { readFileSync } from "node:fs";
import * as z from "zod";
import { isWithin, listNames } from "../paths.ts";
import type { AccessPolicy } from "../permissions/access-policy.ts";
import { hasProtectedName, isWithinAny, isWritable, type WriteScope } from "../permissions/write-scope.ts";

const common = {
  query_id: z.string(),
  syscall: z.string(),
  process: z.object({ pid: z.number(), exe: z.string().nullish() }),
};
const fileQuerySchema = z.object({ ...common, operation: z.enum(["read", "write"]), path: z.string() });
const networkQuerySchema = z.object({ ...common, operation: z.enum(["connect", "bind"]), target: z.string() });
export type FileQuery = z.infer<typeof fileQuerySchema>;
export const querySchema = z.union([fileQuerySchema, networkQuerySchema]);

/** Calls that unlink a file, or that have a second path, which a query does not report. */
const RELINKING_PATTERN = /^(rename|link|unlink|symlink)/;

/** Returns true if `path` is a pseudo-terminal whose master process `pid` has open. Others belong to the user. */
function isOwnTerminal(path: string, pid: number): boolean {
  const index = /^\/dev\/pts\/(\d+)$/.exec(path)?.[1];
  if (index === undefined) return false;
  return listNames(`/proc/${pid}/fdinfo`).some((descriptor) => {
    try {
      return readFileSync(`/proc/${pid}/fdinfo/${descriptor}`, "utf8").includes(`tty-index:\t${index}\n`);
    } catch {
      return false;
    }
  });
}

/** Returns true if `policy` and `scope` allow an access that the static policy could not express. */
export function isFileAccessAllowed(
  { operation, path, syscall, process: { pid } }: FileQuery,
  policy: AccessPolicy,
  scope: WriteScope,
): boolean {
  if (operation === "read") return !policy.isSecret(path) || path === `/proc/${pid}/environ`;
  if (RELINKING_PATTERN.test(syscall)) return false;
  if (isWritable(scope, path) || isOwnTerminal(path, pid)) return true;
  // A cache's parent directories may not exist yet.
  const isParentOfRoot = scope.writableRoots.some((root) => isWithin(path, root));
  return (
    syscall.startsWith("mkdir") && isParentOfRoot && !hasProtectedName(path) && !isWithinAny(scope.protectedRoots, path)
  );
}
