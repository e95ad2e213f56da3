// Decides when answered user messages may be evicted: after all evictable tool output, and only into a summary.

import { sum } from "../usage.ts";
import { type Item, pendingRequests, protectedIds, scaled, stepsOf, type View } from "../view/view.ts";
import type { Budget } from "./budget.ts";
import type { ContextEdit } from "./strategy.ts";

/** Fractions of `budget.limit`. Past `max`, the oldest answered messages are summarised until `target` remains. */
const USER_MESSAGE_SHARE = { max: 0.3, target: 0.15 };

/** Returns true for a user message, and for a project instruction file that was appended as a notice. */
export const isUserAuthoredItem = (item: Item): boolean =>
  item.type === "user" || (item.type === "notice" && item.kind === "instructions");

/** Returns the ids of the oldest answered user messages if all answered ones exceed their share of `budget`. */
export function listExcessUserMessageIds(view: View, { limit }: Budget): number[] {
  const retainedIds = protectedIds(view);
  const messages = view.items.filter(({ type, id }) => type === "user" && !retainedIds.has(id));
  let remainingTokens = scaled(view, sum(messages.map(({ size }) => size)));
  if (remainingTokens <= limit * USER_MESSAGE_SHARE.max) return [];
  const excessIds: number[] = [];
  for (const { id, size } of messages) {
    if (remainingTokens <= limit * USER_MESSAGE_SHARE.target) break;
    excessIds.push(id);
    remainingTokens -= scaled(view, size);
  }
  return excessIds;
}

/** Returns true if `edit` requests a summary and hides every result that is neither protected nor in the newest step. */
export function canEvictUserMessages(view: View, edit: ContextEdit): boolean {
  if (!edit.traces?.some(({ summary }) => summary)) return false;
  const exemptIds = protectedIds(view).union(new Set(edit.hide));
  return stepsOf(view)
    .slice(0, -1)
    .every((step) => step.results.every(({ id }) => exemptIds.has(id) || edit.hide?.includes(step.id)));
}

/** Returns the sentence that marks the user messages above a placeholder at `slot` as answered or pending. */
export function describeRequestStatus(view: View, slot: number): string {
  const isPending = pendingRequests(view).some(({ id }) => id <= slot);
  return isPending ? "Only the last request above is pending." : "The requests above were answered.";
}
