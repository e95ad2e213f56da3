// Finds the results that a later call has made out of date.
import { getCallMetadata, getFilePath, memoizeWeak, type Result } from "@pilcrow/core";
import { getResultSource, type Source } from "./sources.ts";

/** Equal for two runs of one command, and for two identical calls of another tool. */
const getCallSignature = memoizeWeak(({ call }: Result): string => {
  const { command, cwd } = getCallMetadata(call);
  return call.name + JSON.stringify(command === undefined ? call.args : [command, cwd]);
});

/** Returns true if `later` shows or replaces every line of the file that `earlier` shows. */
function coversSource(later: Source, earlier: Source): boolean {
  if (later.kind === "edit" || earlier.kind === "edit") return false;
  const [laterFirst, laterLast] = later.range ?? [1, Infinity];
  const [earlierFirst, earlierLast] = earlier.range ?? [1, Infinity];
  return laterFirst <= earlierFirst && laterLast >= earlierLast;
}

/** Returns the ids among `results`, which are oldest first, that a later rerun, read or write replaces. */
export function findSupersededIds(results: readonly Result[]): Set<number> {
  const supersededIds = new Set<number>();
  const laterSignatures = new Set<string>();
  const laterSourcesByPath = new Map<string, Source[]>();
  for (const result of results.toReversed()) {
    const path = getFilePath(result.call)?.replace(/^\.\//, "");
    if (path === undefined) {
      if (laterSignatures.has(getCallSignature(result))) supersededIds.add(result.id);
      laterSignatures.add(getCallSignature(result));
      continue;
    }
    const source = getResultSource(result);
    const laterSources = laterSourcesByPath.getOrInsert(path, []);
    if (laterSources.some((later) => result.isError || coversSource(later, source))) supersededIds.add(result.id);
    if (source.path !== undefined && !result.shortened) laterSources.push(source);
  }
  return supersededIds;
}
