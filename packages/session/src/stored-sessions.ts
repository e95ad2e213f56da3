// Finding, searching, importing and removing stored sessions.
import { UsageError } from "@pilcrow/core";
import type { SessionInfo, SessionReader } from "@pilcrow/store";
import { listEmptySessions, type RemovalResult, removeSessions, type SessionVersion } from "@pilcrow/store";
import type { ImportOptions, ImportResult } from "@pilcrow/store/import";
import { findSentTexts, getPromptHistoryPath, readPromptRecords, removePromptRecords } from "./prompt-history.ts";
import type { Workspace } from "./workspace.ts";

/** A session without a prompt may belong to a process that is only just starting. */
const EMPTY_GRACE_MS = 60_000;

/** Returns the sessions of the workspace's project, or with `all` of every project, most recently used first. */
export function listSessions(workspace: Workspace, { all, limit }: { all?: boolean; limit?: number }): SessionInfo[] {
  return workspace.store().list({ cwd: all ? undefined : workspace.cwd, limit });
}

/** Opens the session `name` for reading, or else the project's latest session. */
export function readSession(workspace: Workspace, name?: string): SessionReader {
  const store = workspace.store();
  const info = name === undefined ? store.findLatest(workspace.cwd) : store.find(name, workspace.cwd);
  if (!info) throw new UsageError("This project has no session yet. See: pilcrow sessions list --all");
  return store.read(info.id);
}

/** Imports `file` into the project that it names if that directory exists, and otherwise into this one. */
export async function importSession(workspace: Workspace, file: string, options: ImportOptions): Promise<ImportResult> {
  const { importTranscript } = await import("@pilcrow/store/import");
  return importTranscript(workspace.store(), file, { ...options, fallbackCwd: workspace.cwd });
}

/** Removes those of `sessions` that are unchanged from the store, and their prompts from the prompt history. */
export function eraseSessions(workspace: Workspace, sessions: readonly SessionVersion[]): RemovalResult {
  const store = workspace.store();
  const records = readPromptRecords(getPromptHistoryPath(workspace.home));
  const entryCounts = new Map(sessions.map(({ id, entries }) => [id, entries]));
  const listedIds = store.list().flatMap(({ id }) => (entryCounts.has(id) ? [id] : []));
  const sentTexts = new Map(listedIds.map((id) => [id, findSentTexts(records, store.read(id))]));
  const erased = removeSessions(store, [...entryCounts.keys()], entryCounts);
  const removedIds = new Set<string | undefined>(erased.removed);
  const removedTexts = new Set(erased.removed.flatMap((id) => sentTexts.get(id) ?? []));
  if (removedIds.size > 0) {
    removePromptRecords(workspace.home, ({ session, text }) => removedIds.has(session) || removedTexts.has(text));
  }
  return erased;
}

export interface PruneRule {
  all?: boolean;
  olderThanMs?: number;
  /** The number of each project's latest sessions to retain regardless of age. */
  keep?: number;
}

/** Returns the sessions that match `rule`, and those that have no prompt. */
export function listPrunableSessions(
  workspace: Workspace,
  rule: PruneRule,
): { old: SessionInfo[]; empty: SessionVersion[] } {
  const now = Date.now();
  const empty = listEmptySessions(workspace.store(), now - EMPTY_GRACE_MS);
  if (rule.olderThanMs === undefined && rule.keep === undefined) return { old: [], empty };
  const projects = Map.groupBy(listSessions(workspace, rule), ({ cwd }) => cwd).values();
  const unretainedSessions = [...projects].flatMap((sessions) => sessions.slice(rule.keep));
  return {
    old: unretainedSessions.filter(({ updatedAt }) => now - updatedAt >= (rule.olderThanMs ?? -Infinity)),
    empty,
  };
}
