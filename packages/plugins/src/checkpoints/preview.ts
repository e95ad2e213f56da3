// Describes a rewind to the user.
import { formatCount, oneLine } from "@pilcrow/core";
import { formatPath, formatPathList } from "./byte-paths.ts";
import { type FileChange, isDirectoryChange } from "./file-state.ts";
import type { RewindPlan } from "./rewind.ts";
import type { RewindScope, TimelineEvent } from "./timeline.ts";

const SCOPE_LABELS: Record<RewindScope, string> = {
  both: "the files and the conversation",
  files: "the files",
  conversation: "the conversation",
};

export const describeEvent = ({ label, rewind }: TimelineEvent): string =>
  rewind
    ? `${rewind.isComplete ? "Rewind" : "Interrupted rewind"} of ${SCOPE_LABELS[rewind.scope]} to ${rewind.targetId}`
    : label;

/** Returns text like `the files to before prompt 4, "Fix the test"`. */
export function describeRewind({ scope, target, targetId }: RewindPlan): string {
  const label = target && !target.rewind ? `prompt ${targetId}, "${oneLine(target.label, 60)}"` : `rewind ${targetId}`;
  return `${SCOPE_LABELS[scope]} to before ${label}`;
}

function formatOperation(change: FileChange): string {
  const verb = change.after ? (change.before ? "restore" : "create ") : "delete ";
  return `  ${verb} ${formatPath(change.path)}${isDirectoryChange(change) ? "/" : ""}`;
}

/** Lists up to `maxOperationCount` file operations of `plan`, and the files that it leaves unchanged. */
export function formatPreview({ scope, files }: RewindPlan, maxOperationCount: number): string {
  if (scope === "conversation") return "Files stay as they are.";
  const { changes, conflicts, uncoveredPaths, pathsChangedAfterCrash } = files;
  const omittedCount = changes.length - maxOperationCount;
  return [
    ...changes.slice(0, maxOperationCount).map(formatOperation),
    omittedCount > 0 && `  and ${formatCount(omittedCount, "more path")}`,
    changes.length === 0 && conflicts.length === 0 && "No recorded file change needs to be reverted.",
    conflicts.length > 0 && `Conflict with later changes: ${formatPathList(conflicts)}`,
    uncoveredPaths.length > 0 &&
      `Not restored, because checkpoints do not cover them: ${formatPathList(uncoveredPaths)}`,
    pathsChangedAfterCrash.length > 0 &&
      `Changed after Pilcrow was killed, and restored only with --force: ${formatPathList(pathsChangedAfterCrash)}`,
  ]
    .filter(Boolean)
    .join("\n");
}
