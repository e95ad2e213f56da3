// Computes the data of `/context`. Its cost depends on the view and the latest requests, not on the length of the log.
import {
  type Budget,
  countPromptTokens,
  getFilePath,
  type LogReader,
  scaled,
  stepsOf,
  sum,
  type View,
} from "@pilcrow/core";
import { type ChunkRecord, evictedChunkDetails, listChunks, strippedChunkDetails } from "@pilcrow/strategies";

export interface ChunkState extends Pick<ChunkRecord, "name" | "type" | "from"> {
  dependencies: string[];
  tokens: number;
  /** `open`, `whole`, `evicted`, or what was stripped, like `stripped through searches`. */
  state: string;
}

/** Returns the tokens of the calls on each file, largest first. */
export function countTokensByFile(view: View): { path: string; tokens: number }[] {
  const results = stepsOf(view).flatMap((step) => step.results);
  return [...Map.groupBy(results, ({ call }) => getFilePath(call))]
    .flatMap(([path, group]) => (path ? { path, tokens: scaled(view, sum(group.map(({ size }) => size))) } : []))
    .sort((a, b) => b.tokens - a.tokens);
}

/** Returns the sizes of the latest `count` requests, oldest first, and whether a context edit preceded each. */
export function listLatestRequests(log: LogReader, count: number): { tokens: number; afterChange: boolean }[] {
  const requests: { tokens: number; afterChange: boolean }[] = [];
  for (const entry of log.entries({ types: ["assistant", "edit"], newestFirst: true })) {
    if (entry.type === "edit" && requests[0]) requests[0].afterChange = true;
    if (entry.type === "edit" || !countPromptTokens(entry.usage)) continue;
    if (requests.length === count) break;
    requests.unshift({ tokens: countPromptTokens(entry.usage), afterChange: false });
  }
  return requests;
}

/** Returns the chunks of `graph` mode, oldest first, including evicted ones that still have a placeholder. */
export function listChunkStates(view: View, budget: Budget): ChunkState[] {
  const toChunkState = ({ name, type, from, dependencies }: ChunkRecord, size: number, state: string): ChunkState => ({
    name,
    type,
    from,
    dependencies: dependencies.map((each) => each.name),
    tokens: scaled(view, size),
    state,
  });
  const present = listChunks(view, budget).map((chunk) => {
    const level = strippedChunkDetails.read(chunk.traces.at(-1))?.level;
    const state = chunk.through === undefined ? "open" : level ? `stripped through ${level}` : "whole";
    return toChunkState(chunk, sum([...chunk.results, ...chunk.traces].map(({ size }) => size)), state);
  });
  const evicted = view.items.flatMap((item) => {
    const chunk = item.type === "notice" && evictedChunkDetails.read(item)?.evicted;
    return chunk ? toChunkState(chunk, item.size, "evicted") : [];
  });
  const retainedChunks = present.filter(({ from }) => !evicted.some((each) => each.from === from));
  return [...evicted, ...retainedChunks].sort((a, b) => a.from - b.from);
}
