// Recovers the changes of prompts that have no final checkpoint, because they are running or their process was killed.
import type { CheckpointStore, Delta, OpenPrompt } from "./checkpoint-store.ts";
import type { ProjectLocation } from "./coverage.ts";
import { HEARTBEAT_INTERVAL_MS } from "./limits.ts";
import { takeCheckpoint } from "./scan.ts";
import { diffTrees } from "./tree.ts";

/** A process may have been alive for this long after its last heartbeat. */
const HEARTBEAT_TOLERANCE_MS = 2 * HEARTBEAT_INTERVAL_MS;

function createFinalDelta(store: CheckpointStore, { session, id, tree, activeAt }: OpenPrompt, newTree: string): Delta {
  const changes = Array.from(diffTrees(store, tree, newTree), (change) =>
    (change.after?.ctimeMs ?? 0) > activeAt + HEARTBEAT_TOLERANCE_MS ? { ...change, isAfterCrash: true } : change,
  );
  return { session, id, through: Number.MAX_SAFE_INTEGER, at: activeAt, changes };
}

/** Ends the open prompts of `session` at the checkpoint `tree`. The caller must hold the session's lock. */
export function closeOpenPrompts(store: CheckpointStore, session: string, tree: string): void {
  for (const prompt of store.listOpenPrompts(session)) {
    store.addDelta(createFinalDelta(store, prompt, tree));
    store.deleteOpenPrompt(session, prompt.id);
  }
}

/** Returns the deltas of `session`, or of all sessions, including the changes of open prompts so far. */
export async function listCurrentDeltas(
  store: CheckpointStore,
  location: ProjectLocation,
  session?: string,
): Promise<Delta[]> {
  if (store.listOpenPrompts(session).length === 0) return store.listDeltas(session);
  let deltas: Delta[] = [];
  await takeCheckpoint(store, location, {
    record(tree) {
      const openDeltas = store.listOpenPrompts(session).map((prompt) => createFinalDelta(store, prompt, tree));
      deltas = [...store.listDeltas(session), ...openDeltas];
    },
  });
  return deltas;
}
