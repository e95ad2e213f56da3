import {
  addUsage,
  type EditReason,
  EMPTY_VIEW,
  type EntryOf,
  getCacheHitRate,
  loadViewAt,
  NO_USAGE,
  type Stop,
  sum,
  type Usage,
} from "@pilcrow/core";
import type { SessionReader } from "@pilcrow/store";
import { getEntryModel, isTurn } from "../iterate-views.ts";

/** One context edit with the budget at the time. An imported edit lacks the fields that its transcript does not record. */
export interface Change {
  session: string;
  item: number;
  time: string;
  provider?: string;
  model?: string;
  mode?: string;
  window?: number;
  maxOutput?: number;
  reserve?: number;
  keep?: number;
  budget?: number;
  reason: EditReason;
  retried?: boolean;
  tokensBefore: number;
  tokensAfter: number;
  splitTurn?: boolean;
  /** The stop reason and usage of the last request before the edit. */
  stop?: Stop;
  usage?: Usage;
  /** The stop reason and usage of the summary request, if there was one. */
  summary?: { stop: Stop; usage: Usage; accepted: boolean };
  description: string;
}

const COUNTS = ["requests", "changes", "overflows", "lengthStops", "splitTurns", "rereads", "saved"] as const;

const COUNTED_STOP_PATTERNS = ['%length"%', '%overflow"%'];

export interface Totals extends Record<(typeof COUNTS)[number], number> {
  /** Of all requests, summaries included. */
  usage: Usage;
  cacheHitRate: number;
}

export interface Stats {
  total: Totals;
  sessions: (Totals & { id: string })[];
  changes: Change[];
}

/** Entries that a fork shares with its parent are counted once, if both are in `logs`. */
export function computeStats(logs: readonly SessionReader[]): Stats {
  const byId = new Map(logs.map((log) => [log.info.id, log]));
  const each = Array.from(byId, ([id, log]) => ({ id, ...tallySession(log, byId.get(log.info.parent ?? "")) }));
  const sessions = each.map(({ id, totals }) => ({ id, ...totals }));
  const total = Object.fromEntries(COUNTS.map((name) => [name, sum(sessions.map((session) => session[name]))]));
  const usage = sessions.map((session) => session.usage).reduce(addUsage, NO_USAGE);
  return {
    total: { ...total, usage, cacheHitRate: getCacheHitRate(usage) } as Totals,
    sessions,
    changes: each.flatMap(({ changes }) => changes),
  };
}

/** Reads few entries: the usage and savings are those of the view, and replies are counted in the store's index. */
function tallySession(log: SessionReader, parent?: SessionReader): { totals: Totals; changes: Change[] } {
  const { id: session, entries: through } = log.info;
  const range = { after: parent ? countSharedEntries(log, parent) : 0, through };
  const sharedView = range.after ? loadViewAt(log, range.after) : EMPTY_VIEW;
  const view = loadViewAt(log, through);
  const changes = Array.from(log.entries({ ...range, types: ["edit"] }), (edit) =>
    toChange(session, edit, findLastTurn(log, edit.id)),
  );
  const failedTurns = Iterator.from(log.entries({ ...range, types: ["request"] }))
    .filter(isTurn)
    .toArray();
  const stoppedReplies = log.entries({ ...range, types: ["assistant"], bodyPatterns: COUNTED_STOP_PATTERNS });
  const stops = [...failedTurns.map(({ stop }) => stop), ...Iterator.from(stoppedReplies).map(({ stop }) => stop)];
  const usage = subtractUsage(view.usage, sharedView.usage);
  const totals: Totals = {
    requests: log.countEntries("assistant", range) + failedTurns.length,
    changes: changes.length,
    overflows: stops.filter((stop) => stop === "overflow").length,
    lengthStops: stops.filter((stop) => stop === "length").length,
    splitTurns: changes.filter(({ splitTurn }) => splitTurn).length,
    rereads: view.savings.rereadCount - sharedView.savings.rereadCount,
    saved: view.savings.amount - sharedView.savings.amount,
    usage,
    cacheHitRate: getCacheHitRate(usage),
  };
  return { totals, changes };
}

/** Returns the length of the prefix of `log` that `parent` also has. A re-imported parent may lack inherited entries. */
function countSharedEntries(log: SessionReader, parent: SessionReader): number {
  let [low, high] = [0, log.info.inherited];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (parent.get(middle)?.at === log.get(middle)?.at) low = middle;
    else high = middle - 1;
  }
  return low;
}

function subtractUsage(total: Usage, part: Usage): Usage {
  const fields = Object.keys(NO_USAGE) as (keyof Usage)[];
  return Object.fromEntries(fields.map((field) => [field, total[field] - part[field]])) as Usage;
}

function findLastTurn(log: SessionReader, through: number): EntryOf<"assistant" | "request"> | undefined {
  return Iterator.from(log.entries({ types: ["assistant", "request"], through, newestFirst: true })).find(isTurn);
}

function toChange(session: string, edit: EntryOf<"edit">, last?: EntryOf<"assistant" | "request">): Change {
  const { id: item, at, reason, tokensBefore, tokensAfter, description } = edit;
  const { model: ref = last && getEntryModel(last), limit: budget, prices: _prices, ...facts } = edit.facts ?? {};
  const [, provider, model] = /^([^/]*)\/?(.*)$/s.exec(ref ?? "") ?? [];
  return {
    session,
    item,
    time: new Date(at).toISOString(),
    provider: provider || undefined,
    model: model || undefined,
    ...facts,
    budget,
    reason,
    tokensBefore,
    tokensAfter,
    stop: last?.stop,
    usage: last?.usage,
    description,
  };
}
