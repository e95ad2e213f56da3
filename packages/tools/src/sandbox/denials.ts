// Explains the sandbox's denials to the model.
import { dirname } from "node:path";
import { formatCount } from "@pilcrow/core";
import { quoteShellWord } from "../shell/quote.ts";

const MAX_LISTED_DENIALS = 5;

export type Denial =
  | { type: "read" | "bind" | "checkout"; target: string }
  | { type: "write"; target: string; isProtected: boolean; isOptional: boolean }
  | { type: "connect"; target: string; reason: string };

/** Error messages that result from limits of the sandbox for which it reports no denial. */
const UNREPORTED_DENIAL_PATTERN =
  process.platform === "linux"
    ? /Address family not supported|uv_interface_addresses|EAI_AGAIN|failure in name resolution|Could not resolve host|\.sock\b.*(denied|EACCES)|(denied|EACCES).*\.sock\b|kill: .*not permitted/
    : /Operation not permitted|EPERM|Could not resolve host/;
const LIMITS_NOTICE =
  "The sandbox may have caused this: it has no DNS or UDP, and no access to other programs' Unix sockets or processes.";
/** Git prints this for a tracked file that it cannot replace, and `git checkout` still exits with 0. */
const GIT_UNLINK_ERROR_PATTERN = /unable to unlink (old )?'/;
const STALE_FILE_NOTICE =
  "Git did not update that path, so it may show as modified. Do not commit its stale content: restore it with an unconfined git command.";

export interface DenialContext {
  isReadOnly: boolean;
  canAsk: boolean;
}

function describeDenial(denial: Denial): string {
  if (denial.type === "connect") return `The sandbox denied network access. ${denial.reason}`;
  if (denial.type === "bind") return `The sandbox denied listening on ${denial.target}.`;
  if (denial.type === "checkout") {
    const path = quoteShellWord(denial.target);
    return `${denial.target} is protected, and its new version is not approved. It has its previous content, which git ignores for this run. To take the new version: git update-index --no-assume-unchanged ${path} && git restore ${path}`;
  }
  if (denial.type !== "write")
    return `The sandbox denied reading ${denial.target}, which holds credentials or sessions.`;
  return `The sandbox denied writing ${denial.target}${denial.isProtected ? ", which is protected" : ""}.`;
}

function describeRemedy(denials: readonly Denial[], { isReadOnly, canAsk }: DenialContext): string {
  if (isReadOnly)
    return `Permissions are read-only: only $TMPDIR is writable. The user can change that with ${canAsk ? "/permissions" : "--permissions auto"}.`;
  const outsideWrite = denials.find((denial) => denial.type === "write" && !denial.isProtected);
  const addDirectoryFlag = outsideWrite && `--add-dir ${quoteShellWord(dirname(outsideWrite.target))}`;
  if (canAsk) return "If the task needs this, repeat the call with unconfined: true, which asks the user.";
  const flags = [addDirectoryFlag, "--allow 'unconfined:COMMAND' (for a call with unconfined: true)", "--no-sandbox"];
  return `This run cannot ask for approval. The user can allow it with ${flags.filter(Boolean).join(" or ")}.`;
}

/** Returns a notice of what was denied to a command that printed `output` and how to request it, or "" if nothing was. */
export function formatDenials(allDenials: readonly Denial[], output: string, context: DenialContext): string {
  // Programs such as `ps` and `curl` try optional files, so such a denial is listed only if the output reports one.
  const hasAccessError = /denied|EACCES/i.test(output);
  const isOptional = (denial: Denial): boolean =>
    denial.type === "read" || (denial.type === "write" && denial.isOptional);
  const denials = allDenials.filter((denial) => hasAccessError || !isOptional(denial));
  const lines = denials.slice(0, MAX_LISTED_DENIALS).map(describeDenial);
  if (denials.length > lines.length)
    lines.push(`It denied ${formatCount(denials.length - lines.length, "other path")}.`);
  if (lines.length === 0 && UNREPORTED_DENIAL_PATTERN.test(output.slice(-4096))) lines.push(LIMITS_NOTICE);
  if (lines.length > 0 && GIT_UNLINK_ERROR_PATTERN.test(output)) lines.push(STALE_FILE_NOTICE);
  const hasOnlyNetworkDenials = denials.length > 0 && denials.every(({ type }) => type === "connect");
  if (lines.length > 0 && !hasOnlyNetworkDenials) lines.push(describeRemedy(denials, context));
  return lines.length > 0 ? `[${lines.join("\n")}]` : "";
}
