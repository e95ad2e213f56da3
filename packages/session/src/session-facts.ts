import {
  countPromptTokens,
  describeSavings,
  formatCost,
  formatCount,
  formatLocalTime,
  formatTokens,
  getCacheHitRate,
} from "@pilcrow/core";
import type { Session } from "./session.ts";

/** Returns the rows of `/session`. `formatPath` formats the project directory. */
export function listSessionFacts(
  session: Session,
  formatPath = (path: string): string => path,
): [label: string, value: string][] {
  const { id, name, cwd, createdAt, entries, parent } = session.log.info;
  const { usage, requests, window, savings } = session.view;
  const cachedPercent = Math.round(getCacheHitRate(usage) * 100);
  const counts = [formatCount(entries, "item"), formatCount(requests, "request"), formatCount(window.number, "window")];
  const rows: [string, string | undefined][] = [
    ["id", session.runtime.options.ephemeral ? "none: nothing is stored" : id],
    ["name", name],
    ["forked from", parent],
    ["project", formatPath(cwd)],
    ["started", formatLocalTime(createdAt)],
    ["model", session.model.ref],
    ["size", counts.join(", ")],
    [
      "tokens",
      `${formatTokens(countPromptTokens(usage))} in (${cachedPercent}% cached), ${formatTokens(usage.output)} out`,
    ],
    ["cost", formatCost(usage.cost)],
    [
      "saved",
      session.model.isSubscription
        ? undefined
        : savings.baseline && describeSavings(savings.amount, savings.rereadCount),
    ],
  ];
  return rows.filter((row): row is [string, string] => row[1] !== undefined);
}
