// The text that tells the model about a rewind.
import { formatPathList } from "./byte-paths.ts";

export interface RewindFacts {
  /** The files that this rewind wrote or deleted. */
  restoredPaths: readonly string[];
  /** The files whose changes the conversation shows, but the disk no longer has. */
  revertedPaths: readonly string[];
  /** The files that have changes from turns that the conversation no longer shows. */
  retainedPaths: readonly string[];
}

/** Returns undefined if no file is affected. */
export function formatRewindNotice({ restoredPaths, revertedPaths, retainedPaths }: RewindFacts): string | undefined {
  const sentences = [
    revertedPaths.length && `Changes shown above were reverted on disk in: ${formatPathList(revertedPaths)}.`,
    retainedPaths.length &&
      `These files still have changes from turns that are no longer in this conversation: ${formatPathList(retainedPaths)}.`,
  ].filter(Boolean);
  if (sentences.length)
    return `[After a rewind by the user, the files and the conversation differ. ${sentences.join(" ")} Read them again before you rely on them.]`;
  if (restoredPaths.length === 0) return undefined;
  return `[A rewind by the user restored these files to this point of the conversation: ${formatPathList(restoredPaths)}.]`;
}
