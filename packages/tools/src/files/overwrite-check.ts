// Decides whether the model has seen the current content of a file.

import type { FileVersion } from "@pilcrow/core";
import { MAX_STORED_BYTES, PilcrowError, type View } from "@pilcrow/core";
import { MAX_TRACKED_FILE_BYTES, MB } from "../limits.ts";
import { resolveFilePath, resolveRealPath } from "../paths.ts";
import { hashContent } from "./content-hash.ts";
import { convertToUtf8 } from "./encoding.ts";

const ATTACHMENT_START = /^<file name=("(?:[^"\\\n]|\\["\\])*")[^>\n]*>\n/gm;

export interface CurrentFile {
  /** Absolute, with symbolic links resolved. */
  path: string;
  bytes: Buffer;
}

/** Returns true if the model has read, written or been sent all of `file.bytes`. */
export function isContentKnown(cwd: string, view: View, file: CurrentFile): boolean {
  const version = findVersion(view, file);
  const isRead = version?.unreadLines.length === 0 && version.contentHash === hashContent(file.bytes);
  return isRead || isAttached(cwd, view, file, version?.resultId ?? 0);
}

/** Throws, with the reason, if replacing `file` would discard content that the model had not seen when it made the call. */
export function assertSafeToOverwrite(cwd: string, view: View, file: CurrentFile): void {
  const reason = findOverwriteConflict(cwd, view, file);
  if (reason) throw new PilcrowError(`Nothing was changed: ${file.path} ${reason}`);
}

function findOverwriteConflict(cwd: string, view: View, file: CurrentFile): string | undefined {
  const version = findVersion(view, file);
  if (isAttached(cwd, view, file, version?.resultId ?? 0)) return undefined;
  if (file.bytes.length > MAX_TRACKED_FILE_BYTES && version?.contentHash !== hashContent(file.bytes))
    return `is larger than ${MAX_TRACKED_FILE_BYTES / MB} MB, and you have not read all of it. Use edit or bash.`;
  if (!version) {
    if (file.bytes.length === 0) return undefined;
    return "already exists, and you have not read its current content. Read it before you replace it, or use edit.";
  }
  if (version.contentHash !== hashContent(file.bytes))
    return "has changed since you last read or wrote it. Read it again and keep those changes, or use edit.";
  const [unreadRange] = version.unreadLines;
  if (unreadRange)
    return `has lines that you have not read in full (${unreadRange.join("-")}). Read them first, or use edit.`;
  const currentStepId = view.items.findLast(({ type }) => type === "step")?.id ?? view.lastId;
  if (version.readResultId > currentStepId)
    return "was read in the same reply as this write, before you saw its content. Check that result, then write again.";
  return undefined;
}

const findVersion = (view: View, { path }: CurrentFile): FileVersion | undefined =>
  view.fileVersions.find((version) => version.path === path);

/** Returns true if an item of `view` with an id greater than `afterId` has all of `file` as an attachment. */
function isAttached(cwd: string, view: View, file: CurrentFile, afterId: number): boolean {
  return view.items.some((item) => {
    if (item.id <= afterId || item.type === "step" || file.bytes.length > MAX_STORED_BYTES) return false;
    return item.text.matchAll(ATTACHMENT_START).some(({ 0: startTag, 1: quotedName = "", index }) => {
      const text = new TextDecoder().decode(convertToUtf8(file.bytes));
      if (!item.text.startsWith(`${text}\n</file>`, index + startTag.length)) return false;
      return resolveRealPath(resolveFilePath(cwd, quotedName.slice(1, -1).replace(/\\(.)/g, "$1"))) === file.path;
    });
  });
}
