// Records that an `afterTurn` hook rejected the model's final answer, which no other entry of the log shows.
import type { Draft, Outcome } from "@pilcrow/core";

/** The key of a mark whose value is the reason for the rejection. */
export const REJECTED_ANSWER_MARK = "rejected-answer";

/** Returns a mark if hooks changed `modelOutcome` from `done` to a failed `finalOutcome`, and otherwise no entry. */
export function createRejectedAnswerMark(modelOutcome: Outcome, finalOutcome: Outcome): Draft[] {
  if (modelOutcome.status !== "done" || finalOutcome.status === "done") return [];
  // Later lines hold a check's output, which the model never saw.
  const [reason] = (finalOutcome.error ?? finalOutcome.status).split("\n", 1);
  return [{ type: "mark", key: REJECTED_ANSWER_MARK, value: reason }];
}
