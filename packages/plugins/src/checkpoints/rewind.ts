// Plans and performs a rewind of a session's files, conversation or both.
import {
  createEditEntries,
  type Draft,
  getErrorMessage,
  type Journal,
  loadViewAt,
  PilcrowError,
  UsageError,
} from "@pilcrow/core";
import { createRewindEdit } from "@pilcrow/session";
import { createTodoEntries, readTodoState, TODO_MARK } from "../todo/todo-list.ts";
import { applyRestore } from "./apply-restore.ts";
import { formatPathList } from "./byte-paths.ts";
import type { CheckpointStore } from "./checkpoint-store.ts";
import type { ProjectLocation } from "./coverage.ts";
import { combineChanges, type FileChange, isDirectoryChange, isSameState } from "./file-state.ts";
import { closeOpenPrompts } from "./open-prompts.ts";
import { type ConflictResolution, CurrentStates, planRestore, type RestorePlan } from "./plan-restore.ts";
import { formatRewindNotice } from "./prompts.ts";
import { takeCheckpoint } from "./scan.ts";
import {
  findFirstAttempt,
  findLastRewind,
  listActivePrompts,
  REWIND_MARK,
  type RewindRequest,
  type RewindScope,
  readTimeline,
  type TimelineEvent,
} from "./timeline.ts";

/** A session whose lock this process holds, and in which no prompt is running. */
export interface RewindContext {
  store: CheckpointStore;
  location: ProjectLocation;
  sessionId: string;
  journal: Journal;
}

export interface RewindPlan extends RewindRequest {
  /** Undefined for a steering message. */
  target?: TimelineEvent;
  files: RestorePlan;
  resolution?: ConflictResolution;
}

/** Resolves the defaults: the last prompt, or the target of an interrupted rewind. */
export function resolveRewindRequest(
  events: readonly TimelineEvent[],
  { targetId, scope, isRedo }: Partial<RewindRequest> & { isRedo?: boolean },
): RewindRequest {
  const lastRewind = events.at(-1)?.rewind;
  if (targetId === undefined && !isRedo && lastRewind && !lastRewind.isComplete)
    return { targetId: lastRewind.targetId, scope: scope ?? lastRewind.scope };
  if (targetId !== undefined) {
    const target = events.find(({ id }) => id === targetId);
    if (!target) throw new UsageError(`There is no prompt or rewind with id ${targetId}. See: pilcrow rewind --list`);
    return { targetId, scope: scope ?? target.rewind?.scope ?? "both" };
  }
  const target = isRedo ? findLastRewind(events) : listActivePrompts(events, scope ?? "both").at(-1);
  if (!target) throw new UsageError(`There is no ${isRedo ? "rewind" : "prompt"} to take back.`);
  return { targetId: target.id, scope: scope ?? target.rewind?.scope ?? "both" };
}

/** Reduces the record of each interrupted rewind to the changes that it applied. */
function reconcileInterruptedRewinds(
  { store, location, sessionId }: RewindContext,
  events: readonly TimelineEvent[],
): void {
  const { id, rewind } = events.findLast((event) => event.rewind) ?? {};
  if (id === undefined || rewind?.isComplete) return;
  const [delta, ...laterDeltas] = store.listDeltas(sessionId, id);
  if (delta?.id !== id) return;
  const current = new CurrentStates(store, location.cwd);
  const laterChanges = combineChanges(laterDeltas.flatMap(({ changes }) => changes));
  const changes = delta.changes.flatMap((change): FileChange[] => {
    const [laterChange] = laterChanges.get(change.path) ?? [];
    const state = laterChange ? laterChange.before : current.getState(change.path);
    if (isSameState(state, change.before)) return [];
    // A path that changes type is absent for a moment, and a directory's mode is set last.
    return [!state || state.hash === change.after?.hash ? { ...change, after: state } : change];
  });
  store.updateDelta({ ...delta, changes });
}

export async function planRewind(
  context: RewindContext,
  request: RewindRequest,
  resolution?: ConflictResolution,
): Promise<RewindPlan> {
  const { store, location, sessionId, journal } = context;
  const events = readTimeline(journal.log);
  if (store.listOpenPrompts(sessionId).length)
    await takeCheckpoint(store, location, { record: (tree) => closeOpenPrompts(store, sessionId, tree) });
  reconcileInterruptedRewinds(context, events);
  const deltas = request.scope === "conversation" ? [] : store.listDeltas(sessionId, request.targetId);
  const recordedChanges = deltas.flatMap(({ changes }) => changes);
  const files = planRestore(store, location.cwd, recordedChanges, resolution);
  return { ...request, target: events.find(({ id }) => id === request.targetId), files, resolution };
}

const listFilePaths = (changes: readonly FileChange[]): string[] => [
  ...new Set(changes.filter((change) => !isDirectoryChange(change)).map(({ path }) => path)),
];

/** Returns the notice for the model, given the timeline that includes the completed rewind. */
function describeDifferences(
  context: RewindContext,
  events: readonly TimelineEvent[],
  files: RestorePlan,
): string | undefined {
  const getActiveIds = (scope: RewindScope): Set<number> =>
    new Set(listActivePrompts(events, scope).map(({ id }) => id));
  const [onDisk, inConversation] = [getActiveIds("files"), getActiveIds("conversation")];
  const deltas = context.store.listDeltas(context.sessionId);
  const listPaths = (ids: ReadonlySet<number>): string[] =>
    listFilePaths(deltas.flatMap(({ id, changes }) => (ids.has(id) ? changes : [])));
  return formatRewindNotice({
    restoredPaths: listFilePaths(files.changes),
    revertedPaths: listPaths(inConversation.difference(onDisk)),
    retainedPaths: [...listPaths(onDisk.difference(inConversation)), ...files.conflicts, ...files.uncoveredPaths],
  });
}

/** Returns the entries that restore the context and the task list to their state before entry `targetId`. */
function createConversationEntries({ view, log }: Journal, targetId: number): Draft[] {
  return [
    ...createEditEntries(view, createRewindEdit(view, log, targetId), log),
    ...createTodoEntries(view, readTodoState(loadViewAt(log, targetId - 1).marks[TODO_MARK])),
  ];
}

/** Performs `plan`, and returns the id to rewind to in order to undo it. */
export function performRewind(context: RewindContext, { targetId, scope, files, resolution }: RewindPlan): number {
  const { store, location, sessionId, journal } = context;
  if (files.conflicts.length && !resolution) {
    throw new PilcrowError(
      `Nothing was rewound: later changes conflict in ${formatPathList(files.conflicts)}. ` +
        "Add --keep to leave those files as they are, or --force to overwrite them.",
    );
  }
  const events = readTimeline(journal.log);
  journal.append({ type: "mark", key: REWIND_MARK, value: { targetId, scope } });
  const id = journal.view.lastId;
  // The contents that the rewind replaces are on disk before any file changes.
  store.database.pragma("synchronous = FULL");
  files.batch.commit(() =>
    store.addDelta({ session: sessionId, id, through: id, at: Date.now(), changes: files.changes }),
  );
  store.database.pragma("synchronous = NORMAL");
  try {
    applyRestore(store, location.cwd, files.changes);
  } catch (error) {
    throw new PilcrowError(
      `${getErrorMessage(error)}\nThe rewind is incomplete. Repeat it to continue, or rewind to ${id} to undo it.`,
    );
  }
  const completed = { id, at: Date.now(), label: "", rewind: { targetId, scope, isComplete: true } };
  const text = describeDifferences(context, [...events, completed], files);
  journal.append(
    ...(scope === "files" ? [] : createConversationEntries(journal, targetId)),
    ...(text ? [{ type: "notice" as const, kind: "rewind", text }] : []),
    { type: "mark", key: REWIND_MARK },
  );
  return findFirstAttempt([...events, completed], completed).id;
}
