// A placeholder replaces file content that is hidden from the model. Writing it to the file would destroy that content.
import { PilcrowError } from "@pilcrow/core";
import { type Chunks, countOccurrences } from "./chunks.ts";
import { isNotebookPath, OMITTED_BASE64 } from "./notebook.ts";
import { REDACTED_KEY } from "./redacted.ts";

/** Throws if changing the file at `path` from `before` to `after` adds a placeholder to it. */
export function assertNoAddedPlaceholder(path: string, before: Buffer, after: Chunks): void {
  const isAdded = (placeholder: string): boolean =>
    countOccurrences(after, placeholder) > countOccurrences([before], placeholder);
  if (isAdded(REDACTED_KEY)) {
    throw new PilcrowError(
      `Nothing was changed: ${REDACTED_KEY} stands for a key that you are not shown, and cannot be written to a file. ` +
        "Use edit on the text around it, after copying the file with cp if you need a new one.",
    );
  }
  if (isNotebookPath(path) && isAdded(OMITTED_BASE64)) {
    throw new PilcrowError(
      `Nothing was changed: ${OMITTED_BASE64} stands for data that you are not shown. Use edit on the text around it.`,
    );
  }
}
