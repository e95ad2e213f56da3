// Adds, finds, accepts and removes memories for the user.
import { getByteLength, stripControlSequences, UsageError } from "@pilcrow/core";
import type { Workspace } from "@pilcrow/session";
import { createRedactor } from "@pilcrow/session";
import { deleteMemories, insertMemory, listMemories, type Memory, markMemoryAccepted } from "@pilcrow/store";
import { normalizeText, rankByOverlap } from "./words.ts";

export const MAX_MEMORY_BYTES = 600;
const STANDING_RULE = /\b(?:always|never|prefers?)\b/i;

/** Returns `text` on one line without control sequences, so that it cannot imitate a second memory. */
export const toSanitizedLine = (text: string): string =>
  stripControlSequences(text).replace(/\s+/g, " ").trim().toWellFormed();

/** Returns true if the user said or accepted `memory`. Any other is a proposal, which is never recalled. */
export const isUserAuthored = ({ kind, quote }: Pick<Memory, "kind" | "quote">): boolean =>
  kind === "preference" || quote === null;

/** Returns the `values` whose lines fit in `bytes`, preferring earlier ones. */
export function takeFirstWithinBytes<Value>(
  values: readonly Value[],
  bytes: number,
  formatLine: (value: Value) => string,
): Value[] {
  let remainingBytes = bytes;
  return values.filter((value) => {
    const size = getByteLength(formatLine(value)) + 1;
    const fits = size <= remainingBytes;
    if (fits) remainingBytes -= size;
    return fits;
  });
}

/** Adds a memory. It replaces any with the same normalised text in its scope. */
export function addMemory(workspace: Workspace, inputText: string, { global }: { global?: boolean } = {}): Memory {
  const text = createRedactor(workspace)(toSanitizedLine(inputText));
  if (!text) throw new UsageError("Give the text to remember.");
  if (getByteLength(text) > MAX_MEMORY_BYTES) {
    throw new UsageError(
      `A memory holds ${MAX_MEMORY_BYTES} bytes at most, and this has ${getByteLength(text)}. Split it, or put it in AGENTS.md.`,
    );
  }
  const store = workspace.store();
  const project = global ? null : workspace.cwd;
  const normalizedText = normalizeText(text);
  return store.db.transaction(() => {
    const duplicates = listMemories(store, workspace.cwd).filter(
      (memory) => normalizeText(memory.text) === normalizedText,
    );
    const existing = duplicates.find(
      (duplicate) => duplicate.session === null && (duplicate.project === null || !global),
    );
    if (existing) return existing;
    deleteMemories(
      store,
      duplicates.map(({ id }) => id),
    );
    const kind = STANDING_RULE.test(text) ? "preference" : "fact";
    return insertMemory(store, { project, kind, text, session: null, item: null, quote: null, createdAt: Date.now() });
  });
}

/** Returns the project's and the global memories, or with `all` every memory. With `query`, the best match is first. */
export function findMemories(workspace: Workspace, { query, all }: { query?: string; all?: boolean } = {}): Memory[] {
  const memories = listMemories(workspace.store(), all ? undefined : workspace.cwd);
  if (query === undefined) return memories;
  const literal = toSanitizedLine(query).toLowerCase();
  if (!literal) throw new UsageError("Give the words to search for.");
  return [
    ...new Set([
      ...memories.filter(({ text }) => text.toLowerCase().includes(literal)),
      ...rankByOverlap(memories, query),
    ]),
  ];
}

/** Returns the memories whose ids are in `idList`. Throws if it is empty or contains an unknown id. */
function resolveMemoryIds(workspace: Workspace, idList: string, verb: string): Memory[] {
  const ids = idList.split(/[\s,]+/).filter(Boolean);
  if (!ids.length) throw new UsageError(`Give the ids of the memories to ${verb}.`);
  const byId = new Map(listMemories(workspace.store()).map((memory) => [String(memory.id), memory]));
  return [...new Set(ids)].map((id) => {
    const memory = byId.get(id);
    if (!memory) throw new UsageError(`There is no memory "${toSanitizedLine(id)}". See: pilcrow memory list`);
    return memory;
  });
}

/** Marks the proposals in `idList` as accepted, so that they are recalled. */
export function acceptMemories(workspace: Workspace, idList: string): Memory[] {
  const memories = resolveMemoryIds(workspace, idList, "accept");
  for (const { id } of memories) markMemoryAccepted(workspace.store(), id);
  return memories;
}

export const describeAccepted = (memories: readonly Memory[]): string =>
  memories.map(({ id, text }) => `Accepted ${id}: ${text}`).join("\n");

export const getMemoryStatus = (memory: Memory): "active" | "proposed" =>
  isUserAuthored(memory) ? "active" : "proposed";

/** Removes the memories in `list`. Removes none if an id is unknown. */
export function removeMemories(workspace: Workspace, list: string): Memory[] {
  const selectedMemories = resolveMemoryIds(workspace, list, "remove");
  deleteMemories(
    workspace.store(),
    selectedMemories.map(({ id }) => id),
  );
  return selectedMemories;
}

export const describeAdded = ({ id, project }: Memory): string =>
  `Remembered as ${id}, for ${project ? "this project" : "every project"}.`;

export const describeRemoved = (memories: readonly Memory[]): string =>
  memories.map(({ id, text }) => `Removed ${id}: ${text}`).join("\n");

/** Returns `global` or `project`, or with `all` the project's path. */
export const formatMemoryScope = ({ project }: Memory, all?: boolean): string =>
  project === null ? "global" : all ? toSanitizedLine(project) : "project";

export const formatMemorySource = ({ session, item }: Memory): string =>
  session ? `session ${session}, item ${item}` : "you";
