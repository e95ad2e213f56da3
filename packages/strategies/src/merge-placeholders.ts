import { describeRequestStatus, idRange, type Placeholder, protectedIds, scaled, sum, type View } from "@pilcrow/core";

/** Merges the older half of the placeholders into one line, if together they exceed `tokens`. */
export function mergeOldPlaceholders(
  view: View,
  tokens: number,
): { hide: number[]; traces: Placeholder[]; freed: number } {
  const retainedIds = protectedIds(view);
  const placeholders = view.items.filter(
    (item) => item.type === "notice" && item.kind === "trace" && !retainedIds.has(item.id),
  );
  const oldPlaceholders =
    scaled(view, sum(placeholders.map(({ size }) => size))) > tokens
      ? placeholders.slice(0, Math.ceil(placeholders.length / 2))
      : [];
  const lastPlaceholder = oldPlaceholders.at(-1);
  if (!lastPlaceholder) return { hide: [], traces: [], freed: 0 };
  const text = `[Older work, in ${idRange([1, lastPlaceholder.slot])}, moved to history. ${describeRequestStatus(view, lastPlaceholder.slot)}]`;
  return {
    hide: oldPlaceholders.map(({ id }) => id),
    traces: [{ after: lastPlaceholder.id, text }],
    freed: sum(oldPlaceholders.map(({ size }) => size)),
  };
}
