import type { Chunk } from "./chunks.ts";

export const EVICTION_ORDERS = ["oldest-first", "actions-first"] as const;
export type EvictionOrder = (typeof EVICTION_ORDERS)[number];

/** Returns the closed chunks that no open one depends on, in eviction order. An exploration follows its actions. */
export function sortForEviction(chunks: readonly Chunk[], order: EvictionOrder): Chunk[] {
  const lastDependent = new Map<number, number>();
  for (const { from, through, dependencies } of chunks) {
    for (const dependency of dependencies) {
      const previousId = lastDependent.get(dependency.from) ?? 0;
      lastDependent.set(dependency.from, through === undefined ? Infinity : Math.max(previousId, from));
    }
  }
  const closedChunks = chunks.filter(
    ({ from, through }) => through !== undefined && lastDependent.get(from) !== Infinity,
  );
  // The action that depends on it has not started yet.
  const newestExploration = chunks.findLast(
    ({ type, declared, through }) => type === "expl" && declared && through !== undefined,
  );
  const getPriorityGroup = (chunk: Chunk) =>
    chunk === newestExploration ? 2 : Number(order === "actions-first" && chunk.type === "expl");
  const getLastUseId = ({ from }: Chunk) => (order === "oldest-first" ? (lastDependent.get(from) ?? from) : from);
  const isExploration = ({ type }: Chunk) => Number(type === "expl");
  return closedChunks.sort(
    (a, b) =>
      getPriorityGroup(a) - getPriorityGroup(b) ||
      getLastUseId(a) - getLastUseId(b) ||
      isExploration(a) - isExploration(b),
  );
}
