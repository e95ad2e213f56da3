// Lists the file text that a view shows, and which of it a `file_changed` notice has marked as stale.
import {
  fileDetails,
  getReplacements,
  getToolCallKind,
  getWrittenText,
  type Item,
  memoizeWeak,
  type Result,
  type View,
} from "@pilcrow/core";
import * as z from "zod";
import { parsePlaceholder } from "./auto/placeholder.ts";
import { getResultPath, stripPageFooter } from "./file-results.ts";

export const FILE_CHANGED_KIND = "file_changed";

const fileChangedDetailsSchema = z.object({
  /** The `key` of each passage that its file no longer contains. */
  staleKeys: z.array(z.string()),
  /** For each of those keys, the indexes of the lines that the file lacks. Without an entry, all lines count. */
  missingLineIndexes: z.record(z.string(), z.array(z.number())).optional(),
});
export type FileChangedDetails = z.infer<typeof fileChangedDetailsSchema>;

export interface ShownPassage {
  /** The id of the result or notice, and the index of the passage in it. */
  key: string;
  id: number;
  /** The result that first showed the text. It differs from `id` for an excerpt. */
  sourceId: number;
  path: string;
  source: "read" | "edit" | "write" | "excerpt";
  text: string;
  /** The text that an edit replaced. */
  oldText?: string;
  /** Set for a read of every line of the file. */
  isWholeFile?: boolean;
}

const listResultPassages = memoizeWeak((result: Result): ShownPassage[] => {
  const { id, call, isError, shortened } = result;
  const path = getResultPath(result);
  if (path === undefined || isError) return [];
  const passage = { key: `${id}:0`, id, sourceId: id, path };
  const kind = getToolCallKind(call);
  if (kind === "write") return [{ ...passage, source: kind, text: getWrittenText(call) ?? "" }];
  if (kind === "read" && !shortened && !result.images) {
    const { lastLine, totalLines } = fileDetails.read(result) ?? {};
    const isWholeFile = Number(call.args.offset ?? 1) <= 1 && lastLine === totalLines;
    return [{ ...passage, source: kind, text: stripPageFooter(result.text), isWholeFile }];
  }
  return getReplacements(call).map(({ oldText, newText }, index) => ({
    ...passage,
    key: `${id}:${index}`,
    source: "edit",
    text: newText,
    oldText,
  }));
});

export const listItemPassages: (item: Item) => ShownPassage[] = memoizeWeak((item: Item): ShownPassage[] => {
  if (item.type === "step") return item.results.flatMap(listResultPassages);
  return (parsePlaceholder(item)?.sources ?? []).flatMap(
    ({ id: sourceId, path, isShellRead, blocks, removedKeys }, sourceIndex) =>
      path === undefined || isShellRead
        ? []
        : blocks.map(({ lines }, index) => ({
            key: `${item.id}:${sourceIndex}:${index}`,
            id: item.id,
            sourceId,
            path,
            source: "excerpt",
            text: lines.map(({ text }) => text).join("\n"),
            oldText: removedKeys?.length ? removedKeys.join("\n") : undefined,
          })),
  );
});

export const parseFileChangedNotice: (item: Item) => FileChangedDetails | undefined = memoizeWeak((item: Item) =>
  item.type === "notice" && item.kind === FILE_CHANGED_KIND
    ? fileChangedDetailsSchema.safeParse(item.details).data
    : undefined,
);

export const listStaleKeys = (view: View): Set<string> =>
  new Set(view.items.flatMap((item) => parseFileChangedNotice(item)?.staleKeys ?? []));

/** Returns the text of the lines that `file_changed` notices report as missing, by the id of their source. */
export function listMissingLines(view: View): Map<number, Set<string>> {
  const missingLines = new Map<number, Set<string>>();
  const notices = view.items.flatMap((item) => parseFileChangedNotice(item) ?? []);
  if (notices.length === 0) return missingLines;
  const passages = new Map(view.items.flatMap(listItemPassages).map((passage) => [passage.key, passage]));
  for (const { staleKeys, missingLineIndexes } of notices) {
    for (const { key, sourceId, text } of staleKeys.flatMap((staleKey) => passages.get(staleKey) ?? [])) {
      const lines = text.split("\n");
      const sourceLines = missingLines.getOrInsert(sourceId, new Set());
      for (const index of missingLineIndexes?.[key] ?? lines.keys()) sourceLines.add(lines[index]?.trim() ?? "");
    }
  }
  return missingLines;
}
