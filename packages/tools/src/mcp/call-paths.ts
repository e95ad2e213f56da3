import { type CallMetadata, renameAliases } from "@pilcrow/core";
import type { RemoteTool } from "./tool-cache.ts";

/**
 * Returns the `path` argument as read if the server marks `remote` with `readOnlyHint`, and otherwise as changed. The hint
 * affects only the management of the context, never a permission.
 */
export function inferPaths(
  remote: RemoteTool | undefined,
  args: object = {},
): Pick<CallMetadata, "readPaths" | "changedPaths"> {
  const { path } = renameAliases(args, ["path"]);
  if (typeof path !== "string") return {};
  return remote?.annotations?.readOnlyHint ? { readPaths: [path] } : { changedPaths: [path] };
}
