import { fileDetails, getFilePath, type Result } from "@pilcrow/core";

const PAGE_FOOTER = /\n+\[[^\n]*\]$/;

/** Returns the resolved path of the file that `result` read or changed, or else the path as the call spelled it. */
export function getResultPath(result: Result): string | undefined {
  const path = getFilePath(result.call);
  return path === undefined ? undefined : (fileDetails.read(result)?.path ?? path);
}

/** Returns the text of a read without the last line that says how to continue. */
export const stripPageFooter = (text: string): string => text.replace(PAGE_FOOTER, "");

export const getFileName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
