// Derives findings about one model from the recorded sessions.
import { type EntryOf, formatCount } from "@pilcrow/core";
import type { Store } from "@pilcrow/store";
import { getEntryModel, isTurn } from "../iterate-views.ts";
import {
  type Finding,
  formatTokenCount,
  getWindowSettingName,
  type ModelBudgetReport,
  type SettingName,
} from "./budget-checks.ts";

const HISTORY_SCOPE = { sessions: 50, entries: 2000, days: 30 };
/** The minimum number of occurrences for a finding. */
const MIN_OCCURRENCES = { cases: 3, splitShare: 0.5, lengthShare: 0.01 };

export function checkRecordedHistory(store: Store, report: ModelBudgetReport, name: SettingName): Finding[] {
  const since = Date.now() - HISTORY_SCOPE.days * 86_400_000;
  const seen = { changes: 0, split: 0, requests: 0, cutByRoom: 0, cutByLimit: 0 };
  for (const { id } of store.list({ limit: HISTORY_SCOPE.sessions })) {
    const recent = store.read(id).entries({ types: ["edit", "assistant", "request"], newestFirst: true });
    for (const entry of Iterator.from(recent).take(HISTORY_SCOPE.entries)) {
      if (entry.at < since) break;
      if (entry.type === "edit") {
        // Only a split caused by `keep` can be corrected with that setting.
        if (entry.facts?.model !== report.model || !entry.closes || entry.reason === "agent") continue;
        seen.changes++;
        if (entry.facts.splitTurn) seen.split++;
      } else if (isTurn(entry) && getEntryModel(entry) === report.model) {
        seen.requests++;
        if (entry.stop === "length") seen[entry.usage.output >= report.maxOutput * 0.95 ? "cutByLimit" : "cutByRoom"]++;
      }
    }
  }
  const findings = describeRejection(store.listRecentLimits(report.model, since).at(-1), report);
  const addWarning = (topic: string, message: string, fix: string) =>
    findings.push({ level: "warning", topic, message, fix });
  if (seen.split >= Math.max(MIN_OCCURRENCES.cases, seen.changes * MIN_OCCURRENCES.splitShare)) {
    addWarning(
      "split turns",
      `${seen.split} of ${formatCount(seen.changes, "recent compaction")} cut into the turn that was being worked on.`,
      `Raise ${name("keepRecentTokens")} (now ${report.keep}), or the context budget.`,
    );
  }
  const cut = seen.cutByRoom + seen.cutByLimit;
  if (cut >= Math.max(MIN_OCCURRENCES.cases, seen.requests * MIN_OCCURRENCES.lengthShare)) {
    addWarning(
      "length stops",
      `${cut} of ${formatCount(seen.requests, "recent request")} ended in a reply that was cut off.`,
      seen.cutByRoom > seen.cutByLimit
        ? `Raise ${name("reserveTokens")} (now ${report.reserve}).`
        : `Raise ${getWindowSettingName(report.model, "maxTokens")} (now ${report.maxOutput}), or lower --thinking.`,
    );
  }
  return findings;
}

function describeRejection(limit: EntryOf<"limit"> | undefined, { model, window }: ModelBudgetReport): Finding[] {
  if (!limit || limit.accepts >= window) return [];
  const about = limit.source === "stated" ? "" : "about ";
  const message = `The window is ${formatTokenCount(window)} tokens, but the route has taken only ${about}${formatTokenCount(limit.accepts)}.`;
  const fix = `Set ${getWindowSettingName(model, "contextWindow")} to ${limit.accepts}.`;
  return [{ level: "warning", topic: "window", message, fix }];
}
