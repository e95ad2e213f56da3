// Diffs from the arguments of calls. Stored diffs are not used: their context lines can hold text that the model never saw.
import { getReplacements, getToolCallKind, getWrittenText, type ToolCall } from "@pilcrow/core";
import { diffArrays } from "diff";
import { type Html, html } from "../html/page.ts";

/** Bounds the time of one comparison. Above it, all of `oldText` is shown as removed and all of `newText` as added. */
const MAX_EDIT_LENGTH = 500;

export interface DiffHunk {
  heading?: string;
  changes: { added?: boolean; removed?: boolean; value: string[] }[];
}

const splitLines = (text: string): string[] => (text ? text.replace(/\r?\n$/, "").split(/\r?\n/) : []);

/** Returns one hunk for a `write`, one per replacement of an `edit`, and none for any other call. */
export function computeHunks(call: ToolCall): DiffHunk[] {
  if (call.malformed) return [];
  if (getToolCallKind(call) === "write") {
    return [{ heading: "Whole file", changes: [{ added: true, value: splitLines(getWrittenText(call) ?? "") }] }];
  }
  return getReplacements(call).map(({ oldText, newText, replaceAll }) => {
    const oldLines = splitLines(oldText);
    const newLines = splitLines(newText);
    const changes = diffArrays(oldLines, newLines, { maxEditLength: MAX_EDIT_LENGTH }) ?? [
      { removed: true, value: oldLines },
      { added: true, value: newLines },
    ];
    return { heading: replaceAll ? "Every occurrence" : undefined, changes };
  });
}

export function renderLineCounts(hunks: readonly DiffHunk[]): Html | false {
  const changes = hunks.flatMap((hunk) => hunk.changes);
  const countLines = (type: "added" | "removed"): number =>
    changes.reduce((total, change) => total + (change[type] ? change.value.length : 0), 0);
  return (
    hunks.length > 0 &&
    html`<span class="line-counts"><ins>+${countLines("added")}</ins> <del>−${countLines("removed")}</del></span>`
  );
}

export function renderHunk({ heading, changes }: DiffHunk): Html {
  const lines = changes.map(({ added, removed, value }) =>
    value.map((line) => {
      if (added) return html`<ins>${line}\n</ins>`;
      return removed ? html`<del>${line}\n</del>` : html`<span>${line}\n</span>`;
    }),
  );
  return html`<pre class="diff">${heading && html`<small>${heading}</small>`}${lines}</pre>`;
}
