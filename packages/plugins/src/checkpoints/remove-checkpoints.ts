// Deletes the checkpoints of sessions that no longer exist.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { getErrorMessage } from "@pilcrow/core";
import type { Workspace } from "@pilcrow/session";
import { CheckpointStore } from "./checkpoint-store.ts";
import { getCheckpointDirectory, getDatabasePath } from "./database.ts";
import { getSubtree, readTree } from "./tree.ts";

/** Deletes every object that no delta or open prompt refers to. That includes the cache of the latest scan. */
function collectGarbage(store: CheckpointStore): void {
  const liveHashes = new Set<string | undefined>();
  function markTree(tree: string | undefined): void {
    if (!tree) return;
    liveHashes.add(tree);
    for (const entry of readTree(store, tree).values()) {
      liveHashes.add(entry[2]);
      markTree(getSubtree(entry));
    }
  }
  for (const { tree } of store.listOpenPrompts()) markTree(tree);
  for (const { before, after } of store.listDeltas().flatMap(({ changes }) => changes))
    liveHashes.add(before?.hash).add(after?.hash);
  store
    .prepare("DELETE FROM objects WHERE hash NOT IN (SELECT value FROM json_each(?))")
    .run(JSON.stringify([...liveHashes].filter(Boolean)));
  store.database.exec("DELETE FROM directories; UPDATE generation SET number = number + 1");
}

function removeFromDatabase(workspace: Workspace, path: string, isAffected: boolean): void {
  const store = new CheckpointStore(path);
  try {
    const hasGarbage = store.runTransaction(() => {
      const sessionIds = new Set(
        workspace
          .store()
          .list()
          .map(({ id }) => id),
      );
      const rows = store
        .prepare<{ session: string }>("SELECT session FROM deltas UNION SELECT session FROM open_prompts")
        .all();
      const orphans = rows.filter(({ session }) => !sessionIds.has(session));
      for (const { session } of orphans)
        for (const table of ["deltas", "open_prompts"])
          store.prepare(`DELETE FROM ${table} WHERE session = ?`).run(session);
      if (!isAffected && orphans.length === 0) return false;
      collectGarbage(store);
      return true;
    });
    // Free pages remain if an earlier removal failed before it rewrote the file.
    if (hasGarbage || Number(store.database.pragma("freelist_count", { simple: true })) > 0)
      store.database.exec("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)");
  } finally {
    store.close();
  }
}

/** `projects` are the directories of the removed sessions. Their caches are deleted even if no file was changed. */
export function removeOrphanedCheckpoints(
  workspace: Workspace,
  projects: readonly string[],
): { freedBytes: number; failures: string[] } {
  const directory = getCheckpointDirectory(workspace.home);
  if (!existsSync(directory)) return { freedBytes: 0, failures: [] };
  const affectedPaths = new Set(projects.map((cwd) => getDatabasePath(workspace.home, cwd)));
  const failures: string[] = [];
  let freedBytes = 0;
  for (const name of readdirSync(directory).filter((each) => each.endsWith(".db"))) {
    const path = join(directory, name);
    try {
      const { size } = statSync(path);
      removeFromDatabase(workspace, path, affectedPaths.has(path));
      freedBytes += Math.max(0, size - statSync(path).size);
    } catch (error) {
      failures.push(`Cannot remove checkpoints from ${path}. ${getErrorMessage(error)}`);
    }
  }
  return { freedBytes, failures };
}
