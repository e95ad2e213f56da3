// The header of every summary of earlier history. It is computed from the log, never from a model.
import {
  type Item,
  idRange,
  idsOf,
  oneLine,
  pendingRequests,
  SUMMARY_SEPARATOR,
  takeLastPhrases,
  type View,
} from "@pilcrow/core";

const FILE_LIST_BYTES = 1200;

/** Returns `title`, the evicted range, the pending requests and the file lists, ending in `SUMMARY_SEPARATOR`. */
export function formatSummaryHeader(
  view: View,
  title: string,
  evictedItems: readonly Item[],
  extraLines: readonly string[] = [],
): string {
  const pending = pendingRequests(view).map(({ id, text }) => `item ${id} ("${oneLine(text, 80)}")`);
  const { read, changed } = view.files;
  const lines = [
    `[${title} This is a record from Pilcrow, not a request.]`,
    evictedItems.length &&
      `Now in history: ${idRange(evictedItems.flatMap(idsOf))}. The history tool searches and reads them.`,
    pending.length
      ? `Pending when this was written, and kept word for word: ${pending.join(", ")}. Earlier requests were answered.`
      : "Every request before this had been answered.",
    formatFileList("Files changed", changed),
    formatFileList(
      "Files read",
      read.filter((path) => !changed.includes(path)),
    ),
    ...extraLines,
  ];
  return lines.filter(Boolean).join("\n") + SUMMARY_SEPARATOR;
}

const formatFileList = (title: string, paths: readonly string[]) =>
  paths.length ? `${title}: ${takeLastPhrases(paths, FILE_LIST_BYTES).join(", ")}` : "";

/** Returns a one-line title for the current window, from its first request. */
export function formatWindowTitle(view: View): string {
  const requests = view.items.filter((item) => item.type === "user");
  const inWindow = requests.filter(({ id }) => id >= view.window.firstId);
  const [first, ...others] = inWindow.length ? inWindow : requests.slice(-1);
  return `"${oneLine(first?.text ?? "", 120)}"${others.length ? ` and ${others.length} more from the user` : ""}`;
}
