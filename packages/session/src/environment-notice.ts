import type { Draft, View } from "@pilcrow/core";
import { formatLocalTime } from "@pilcrow/core";
import { getGitStatus } from "@pilcrow/tools";
import { createChildEnv } from "./secrets.ts";
import type { Workspace } from "./workspace.ts";

/** Returns a notice of the date, permission mode and git status, unless the last one is equal. In the system prompt they would invalidate the cache. */
export async function createEnvironmentNotice(
  workspace: Workspace,
  view: View,
  modeDescription: string,
): Promise<Draft<"notice">[]> {
  const today = formatLocalTime(Date.now()).slice(0, 10);
  const git = await getGitStatus(workspace.cwd, createChildEnv(workspace));
  const text = `[Today is ${today}. ${modeDescription}${git ? ` Git status:\n${git}` : ""}]`;
  const last = view.items.findLast((item) => item.type === "notice" && item.kind === "environment");
  return last?.type === "notice" && last.text === text ? [] : [{ type: "notice", kind: "environment", text }];
}
