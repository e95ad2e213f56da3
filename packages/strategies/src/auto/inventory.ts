// Collects what the reuse model and the eviction policy need to know about a view.
import type { Item, View } from "@pilcrow/core";
import { listMissingLines } from "../shown-file-text.ts";
import type { Line } from "./lines.ts";
import { parsePlaceholder } from "./placeholder.ts";
import { getResultSource, getTextSource, listSourceLines, type Source } from "./sources.ts";
import { addTermUsage, getFileKey, listItemUsage, mergeUsage, type UsageIndex } from "./usage.ts";

export interface LocatedSource {
  source: Source;
  /** The item that shows it, and that item's index in `view.items`. */
  item: Item;
  itemIndex: number;
  /** The same for every spelling of one file's path. */
  file?: string;
}

export interface Inventory {
  view: View;
  /** Ordered by source id, oldest first. */
  sources: LocatedSource[];
  usage: UsageIndex;
  /** For each line that its file no longer contains, the id of the call that replaced it, or 0 for another cause. */
  outdatedLines: Map<Line, number>;
}

export function listItemSources(item: Item): Source[] {
  if (item.type !== "step") return parsePlaceholder(item)?.sources ?? [];
  return [getTextSource(item), ...item.results.map(getResultSource)];
}

export function buildInventory(view: View): Inventory {
  const sources: LocatedSource[] = view.items
    .flatMap((item, itemIndex) =>
      listItemSources(item).map((source) => ({ source, item, itemIndex, file: source.path })),
    )
    .sort((first, second) => first.source.id - second.source.id);
  const usage = mergeUsage(view.items.flatMap(listItemUsage));
  resolveShellPaths(sources, usage);
  return { view, sources, usage, outdatedLines: findOutdatedLines(sources, listMissingLines(view)) };
}

/** Maps each path that was read through the shell to the file tools' path that ends in it, and merges their usage. */
function resolveShellPaths(sources: readonly LocatedSource[], usage: UsageIndex): void {
  const toolPaths = [...new Set(sources.flatMap(({ source }) => (source.isShellRead ? [] : (source.path ?? []))))];
  const shellReads = sources.filter(({ source }) => source.isShellRead);
  for (const [shellPath, reads] of Map.groupBy(shellReads, ({ file = "" }) => file)) {
    const suffix = `/${shellPath.replace(/^\.?\//, "")}`;
    const toolPath = toolPaths.findLast((path) => `/${path}`.endsWith(suffix));
    if (toolPath === undefined || toolPath === shellPath) continue;
    const [shellUsage, toolUsage] = [shellPath, toolPath].map((path) => usage.get(getFileKey(path)));
    if (shellUsage && toolUsage) usage.set(getFileKey(toolPath), addTermUsage(shellUsage, toolUsage));
    for (const read of reads) read.file = toolPath;
  }
}

/** `sources` are oldest first. `missingLines` holds, by source id, the trimmed lines that are no longer on disk. */
export function findOutdatedLines(
  sources: readonly Pick<LocatedSource, "source" | "file">[],
  missingLines: ReadonlyMap<number, ReadonlySet<string>> = new Map(),
): Map<Line, number> {
  const outdatedLines = new Map<Line, number>();
  for (const [file, fileSources] of Map.groupBy(sources, ({ file }) => file)) {
    if (file === undefined) continue;
    const editIdsByKey = new Map<string, number>();
    let writeId: number | undefined;
    let laterFileKeys: Set<string> | undefined;
    for (const { source } of fileSources.toReversed()) {
      const missingTexts = missingLines.get(source.id);
      const canBeOutdated = writeId || editIdsByKey.size || missingTexts || laterFileKeys;
      for (const line of canBeOutdated ? listSourceLines(source) : []) {
        const changeId = writeId ?? editIdsByKey.get(line.key);
        const isMissing = missingTexts?.has(line.text.trim()) || (line.key && laterFileKeys?.has(line.key) === false);
        if (changeId || isMissing) outdatedLines.set(line, changeId ?? 0);
      }
      if (source === fileSources[0]?.source) break;
      for (const key of source.removedKeys ?? []) editIdsByKey.set(key, source.id);
      if (source.kind === "write") writeId = source.id;
      if (source.kind === "read" && !source.range && source.evictedAt === undefined && source.blocks.length) {
        laterFileKeys ??= new Set(listSourceLines(source).map(({ key }) => key));
      }
    }
  }
  return outdatedLines;
}
