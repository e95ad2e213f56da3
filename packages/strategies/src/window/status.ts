// Tells the model how full its window is.
import {
  type Budget,
  defineDetails,
  formatTokens,
  type Item,
  type Notice,
  type Plan,
  tokensOf,
  type View,
} from "@pilcrow/core";
import * as z from "zod";
import { formatHardReminder, formatSoftReminder, IDLE_HINT } from "./prompts.ts";

const LONG_IDLE_MS = 30 * 60_000;
const statusDetails = defineDetails(z.object({ percent: z.number() }));
const reminderDetails = defineDetails(z.object({ level: z.enum(["soft", "hard"]) }));

/** Shares of the budget. */
export interface Reminders {
  soft: number;
  hard: number;
}

export const isUsageNotice = (item: Item): item is Notice =>
  item.type === "notice" && (item.kind === "status" || item.kind === "reminder");

export const getUsagePercent = (view: View, budget: Budget): number =>
  Math.floor((100 * tokensOf(view)) / budget.limit);

export function formatDuration(ms: number): string {
  if (ms < 90_000) return `${Math.max(0, Math.round(ms / 1000))}s`;
  return ms < 5_400_000 ? `${Math.round(ms / 60_000)}min` : `${Math.round(ms / 3_600_000)}h`;
}

export function getPendingUsageNotices(view: View, budget: Budget, reminders: Reminders): NonNullable<Plan["notices"]> {
  const usageNotices = view.items.filter(isUsageNotice).filter(({ id }) => id >= view.window.firstId);
  return [
    ...getPendingStatus(view, budget, usageNotices),
    ...getPendingReminder(view, budget, usageNotices, reminders),
  ];
}

function getPendingStatus(view: View, budget: Budget, usageNotices: readonly Notice[]): NonNullable<Plan["notices"]> {
  const percent = getUsagePercent(view, budget);
  const last = usageNotices.findLast((notice) => statusDetails.read(notice));
  const lastUser = view.items.findLast(({ type }) => type === "user")?.id ?? 0;
  const followsUser = lastUser > (last?.id ?? view.window.firstId - 1);
  if (!followsUser && last && percent < (statusDetails.read(last)?.percent ?? 0) + 10) return [];
  const fields = [
    `window ${view.window.number}`,
    `${view.window.steps} turns`,
    `${formatTokens(tokensOf(view))} of ${formatTokens(budget.limit)} tokens (${percent}%)`,
    followsUser && `idle ${formatDuration(view.idleMs)}`,
  ];
  const hint = followsUser && view.idleMs >= LONG_IDLE_MS ? ` ${IDLE_HINT}` : "";
  const text = `[context-status] ${fields.filter(Boolean).join(", ")}.${hint}`;
  return [{ kind: "status", text, details: statusDetails.create({ percent }) }];
}

function getPendingReminder(
  view: View,
  budget: Budget,
  usageNotices: readonly Notice[],
  { soft, hard }: Reminders,
): NonNullable<Plan["notices"]> {
  const share = tokensOf(view) / budget.limit;
  const level = share >= hard ? "hard" : "soft";
  const isAlreadySent = usageNotices.some((notice) =>
    [level, "hard"].includes(reminderDetails.read(notice)?.level ?? ""),
  );
  // A reset would be rejected before the window's first step.
  if (share < soft || isAlreadySent || (view.window.steps === 0 && view.window.number > 1)) return [];
  const text = (level === "hard" ? formatHardReminder : formatSoftReminder)(getUsagePercent(view, budget));
  return [{ kind: "reminder", text, details: reminderDetails.create({ level }) }];
}
