import type { ToolKind } from "@pilcrow/core";
import { quoteShellWord } from "../shell/quote.ts";

export interface ApprovalRequest {
  callId: string;
  tool: string;
  kind: ToolKind;
  args: unknown;
  /** The full requested action. It is model output: strip control sequences before displaying it. */
  summary: string;
  /** Why the action needs approval. */
  reason: string;
  /** What "always allow" would add. Empty if no rule is safe. */
  rules: string[];
}

export type RequestApproval = (request: ApprovalRequest, signal: AbortSignal) => Promise<boolean>;

export const DECLINED_ADVICE = "Do not try to get the same effect another way.";

export const formatAllowFlags = (rules: readonly string[]): string =>
  rules.map((rule) => `--allow ${quoteShellWord(rule)}`).join(" ");

/** Returns the sentence that names the command-line `flags` with which a run would not need to ask. */
export const formatCannotAsk = (flags: string): string =>
  `That needs the user's approval, and this run cannot ask for it. The user can allow it with ${flags}.`;
