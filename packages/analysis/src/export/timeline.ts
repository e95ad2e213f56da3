import { countPromptTokens, type Entry, type EntryOf, type LogReader, tokensOf } from "@pilcrow/core";
import { type ChunkRecord, delimiterDetails } from "@pilcrow/strategies";
import { isTurn, iterateViews } from "../iterate-views.ts";
import { type ContextInterval, ContextIntervalRecorder } from "./context-intervals.ts";

/** The context size and edits of a session, by request. Requests are numbered from 1. */
export interface Timeline {
  /** The tokens in each request: the provider's count, or else the estimate. */
  tokens: number[];
  /** The id of the reply to, or the failure of, each request. */
  replyIds: number[];
  intervals: ContextInterval[];
  /** `request` is the first that came after the change. */
  changes: (Pick<EntryOf<"edit">, "id" | "reason" | "description" | "tokensBefore" | "tokensAfter"> & {
    request: number;
    closesWindow: boolean;
  })[];
  /** The budget for ranges of requests. It is recorded with edits, so it is known only for a setup that had an edit. */
  budgets: { from: number; to: number; tokens: number }[];
  chunks: ChunkRecord[];
  lastId: number;
}

/** Reads all of `log`. `onEntry` receives each entry, so that the caller needs no pass of its own. */
export function buildTimeline(log: Pick<LogReader, "get" | "entries">, onEntry: (entry: Entry) => void): Timeline {
  const tokens: number[] = [];
  const replyIds: number[] = [];
  const recorder = new ContextIntervalRecorder();
  const changes: Timeline["changes"] = [];
  const chunks = new Map<number, ChunkRecord>();
  const budgets: Timeline["budgets"] = [];
  let budget: Timeline["budgets"][number] | undefined;
  let setupFrom = 1;
  let lastId = 0;
  for (const { entry, before } of iterateViews(log)) {
    onEntry(entry);
    lastId = entry.id;
    if ("usage" in entry && isTurn(entry)) {
      tokens.push(countPromptTokens(entry.usage) || tokensOf(before));
      replyIds.push(entry.id);
      recorder.recordRequest(before);
    }
    if (budget) budget.to = tokens.length;
    if (entry.type === "setup") [budget, setupFrom] = [undefined, tokens.length + 1];
    if (entry.type === "edit" && entry.facts && entry.facts.limit !== budget?.tokens) {
      budget = { from: budget ? tokens.length + 1 : setupFrom, to: tokens.length, tokens: entry.facts.limit };
      budgets.push(budget);
    }
    if (entry.type === "edit") {
      const { id, reason, description, tokensBefore, tokensAfter, closes } = entry;
      const chunkIndex = { request: tokens.length + 1, closesWindow: Boolean(closes) };
      changes.push({ id, reason, description, tokensBefore, tokensAfter, ...chunkIndex });
    }
    const chunk = entry.type === "result" && delimiterDetails.read(entry)?.chunk;
    if (chunk) chunks.set(chunk.from, chunk);
  }
  return {
    tokens,
    replyIds,
    intervals: recorder.finishIntervals(),
    changes,
    budgets,
    chunks: [...chunks.values()],
    lastId,
  };
}
