// Pairs results with calls, groups sub-agents' entries, and collects the report's totals.
import path from "node:path";
import {
  addUsage,
  type Entry,
  type EntryOf,
  getCallMetadata,
  getToolCalls,
  NO_USAGE,
  type ToolCall,
  type Usage,
  unwrapEntry,
} from "@pilcrow/core";
import { REWIND_MARK } from "@pilcrow/plugins/checkpoints";
import { REJECTED_ANSWER_MARK } from "@pilcrow/session";
import { isTurn } from "../iterate-views.ts";

/** The thread id of the entries that belong to no sub-agent. */
const MAIN_THREAD = 0;

interface CallRecord {
  resultId?: number;
  /** The sub-agent that the call started. */
  threadId?: number;
}

export interface CompletedCall {
  call: ToolCall;
  resultId: number;
  isError: boolean;
}

export interface ReportIndex {
  /** The calls of each reply, by the id of its entry, in order. */
  callsByReply: Map<number, CallRecord[]>;
  /** The entry ids of each sub-agent, by thread id. */
  threads: Map<number, number[]>;
  /** The ids of the results and threads that are rendered inside their call. */
  nestedIds: Set<number>;
  /** The successful calls that changed each file, by its path relative to the session's directory. */
  changesByFile: Map<string, CompletedCall[]>;
  /** The last prompt, reply or failed request of the main thread. */
  lastTurnEntry?: EntryOf<"user" | "assistant" | "request">;
  /** Set if the turn did not end with the answer in `lastTurnEntry`: a check rejected it, or feedback is unanswered. */
  rejectionReason?: string;
  lastCommand?: CompletedCall;
  lastRewindId?: number;
  callCount: number;
  failedCallCount: number;
  /** Of all requests, including those of summaries and sub-agents. */
  usage: Usage;
}

type PendingCall = { call: ToolCall; record: CallRecord };

/** Returns an empty index for a session in `cwd`, and a function that adds the next entry of the log to it. */
export function createReportIndexer(cwd: string): { index: ReportIndex; recordEntry: (entry: Entry) => void } {
  const index: ReportIndex = {
    callsByReply: new Map(),
    threads: new Map(),
    nestedIds: new Set(),
    changesByFile: new Map(),
    callCount: 0,
    failedCallCount: 0,
    usage: NO_USAGE,
  };
  const pendingCallsByThread = new Map<number, PendingCall[]>();
  const recordEntry = (stored: Entry): void => {
    const entry = unwrapEntry(stored);
    const threadId = stored.type === "child" ? stored.thread : MAIN_THREAD;
    if (threadId === MAIN_THREAD) recordMainEntry(index, entry);
    else index.threads.getOrInsert(threadId, []).push(stored.id);
    if ("usage" in entry) index.usage = addUsage(index.usage, entry.usage);

    if (entry.type === "assistant") {
      const pendingCalls = getToolCalls(entry.parts).map((call): PendingCall => ({ call, record: {} }));
      pendingCallsByThread.set(threadId, pendingCalls);
      index.callsByReply.set(
        entry.id,
        pendingCalls.map(({ record }) => record),
      );
      index.callCount += pendingCalls.length;
    } else if (entry.type === "result") {
      const pending = pendingCallsByThread
        .get(threadId)
        ?.find(({ call, record }) => call.id === entry.callId && !record.resultId);
      if (pending) recordResult(index, pending, entry, cwd);
    } else if (entry.type === "user" && threadId !== MAIN_THREAD && !index.nestedIds.has(threadId)) {
      const parent = findParentCall(pendingCallsByThread.get(MAIN_THREAD) ?? [], entry.text);
      if (!parent) return;
      parent.record.threadId = threadId;
      index.nestedIds.add(threadId);
    }
  };
  return { index, recordEntry };
}

function recordMainEntry(index: ReportIndex, entry: Entry): void {
  if (entry.type === "user" || ("usage" in entry && isTurn(entry))) {
    index.lastTurnEntry = entry;
    index.rejectionReason = undefined;
  }
  if (entry.type === "mark" && entry.key === REJECTED_ANSWER_MARK) index.rejectionReason = String(entry.value);
  if (entry.type === "notice" && entry.kind === "feedback") {
    index.rejectionReason = `The feedback in item ${entry.id} has no reply.`;
  }
  if (entry.type === "mark" && entry.key === REWIND_MARK) index.lastRewindId = entry.id;
}

function recordResult(index: ReportIndex, { call, record }: PendingCall, result: EntryOf<"result">, cwd: string): void {
  const { id: resultId, isError } = result;
  const { kind, changedPaths = [] } = getCallMetadata(call);
  record.resultId = resultId;
  index.nestedIds.add(resultId);
  if (kind === "command") index.lastCommand = { call, resultId, isError };
  if (isError) index.failedCallCount++;
  for (const changedPath of isError ? [] : changedPaths) {
    const absolutePath = path.resolve(cwd, changedPath);
    const displayPath = absolutePath.startsWith(cwd + path.sep) ? path.relative(cwd, absolutePath) : absolutePath;
    index.changesByFile.getOrInsert(displayPath, []).push({ call, resultId, isError });
  }
}

/** The log does not link a sub-agent to its call, but its `childPrompt` ends with that call's `prompt` argument. */
function findParentCall(pendingCalls: readonly PendingCall[], childPrompt: string): PendingCall | undefined {
  return pendingCalls.find(
    ({ call: { args }, record }) =>
      !record.resultId &&
      !record.threadId &&
      typeof args.prompt === "string" &&
      childPrompt.trimEnd().endsWith(`\n\n${args.prompt}`.trimEnd()),
  );
}
