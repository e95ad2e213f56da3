import { getErrorMessage, ModelStopError, PilcrowError } from "../errors.ts";
import type { Part } from "../log/schema.ts";
import { type Reply, TRUNCATED_CALL_ERROR } from "../model.ts";
import { getAssistantText } from "../text.ts";
import { getToolCalls, stepsOf, type View } from "../view/view.ts";
import { startCacheKeepAlive } from "./cache-keep-alive.ts";
import { CallPrefetcher } from "./call-prefetcher.ts";
import { getLoopBudget, type LoopContext } from "./loop-context.ts";
import { LoopDetector } from "./loop-detector.ts";
import { requestReply } from "./request.ts";
import { addCallMetadata, runCalls } from "./tool-batch.ts";

const MAX_TRUNCATED_REPLIES = 3;
const MAX_CONSECUTIVE_PAUSES = 8;

export interface Outcome {
  status: "done" | "failed" | "limit" | "aborted";
  /** The text of the last reply. */
  answer: string;
  /** The reason, if `status` is not `done`. */
  error?: string;
  /** Set if `status` is `failed` because the model refused or reached its output limit. */
  stopCause?: ModelStopError["stopCause"];
  /** The validated answer, if the input had an `outputSchema`. */
  output?: unknown;
}

/** Requests replies and runs their calls until the model answers the pending request. */
export async function runTurn(loop: LoopContext, signal: AbortSignal): Promise<Outcome> {
  const { journal, summaries } = loop;
  const loopDetector = new LoopDetector(journal);
  let answer = "";
  let truncatedReplyCount = 0;
  let pauseCount = 0;
  try {
    summaries.startWindowSummaries(getLoopBudget(loop));
    for (;;) {
      summaries.flushCompleted();
      journal.append(...(loop.strategy.restore?.(journal.view, journal.log, getLoopBudget(loop)) ?? []));
      await loop.onStepBoundary?.(signal);
      signal.throwIfAborted();
      const limit = loop.checkRunLimits?.();
      if (limit) return { status: "limit", answer, error: limit };

      using prefetcher = new CallPrefetcher(loop);
      const reply = await requestReply(loop, prefetcher, signal);
      const parts = addCallMetadata(sanitizeReplyParts(reply, journal.view), loop.tools);
      journal.append({ type: "assistant", parts, origin: reply.origin, usage: reply.usage, stop: reply.stop });
      answer = getAssistantText(parts);
      const calls = getToolCalls(parts);
      await runCalls(loop, calls, prefetcher, signal).finally(startCacheKeepAlive(loop, reply.sent));
      signal.throwIfAborted();

      truncatedReplyCount = reply.stop === "length" ? truncatedReplyCount + 1 : 0;
      if (truncatedReplyCount === MAX_TRUNCATED_REPLIES || (truncatedReplyCount && !calls.length)) {
        throw new ModelStopError(
          `The reply was cut off after ${reply.usage.output} tokens, at the limit of the model's output.`,
          "outputLimit",
        );
      }
      const isPaused = reply.stop === "toolUse" && calls.length === 0;
      pauseCount = isPaused ? pauseCount + 1 : 0;
      if (pauseCount === MAX_CONSECUTIVE_PAUSES) {
        throw new PilcrowError(`The provider paused the turn ${pauseCount} times in a row without finishing it.`);
      }
      if (calls.length) loopDetector.recordStep();
      else if (!isPaused && !loop.hasSteering?.()) break;
    }
  } catch (error) {
    if (signal.aborted) return { status: "aborted", answer, error: getErrorMessage(signal.reason) };
    if (error instanceof ModelStopError)
      return { status: "failed", answer, error: error.message, stopCause: error.stopCause };
    if (error instanceof PilcrowError) return { status: "failed", answer, error: error.message };
    throw error;
  }
  if (!answer.trim()) loop.emit({ type: "warning", message: "The model ended its turn without an answer." });
  return { status: "done", answer };
}

/** Returns the parts that can be stored and sent back, with unique call ids and a truncated call marked as malformed. */
function sanitizeReplyParts({ parts, stop }: Reply, view: View): Part[] {
  const nonEmptyParts = parts.filter((part) => part.type !== "text" || part.text.trim() || part.signature);
  if (stop === "aborted")
    return nonEmptyParts.flatMap((part) => (part.type === "text" ? [{ type: "text", text: part.text }] : []));
  // Providers reject trailing thinking that no text or call follows.
  const completeParts = nonEmptyParts.slice(0, nonEmptyParts.findLastIndex(({ type }) => type !== "thinking") + 1);
  const usedCallIds = new Set(stepsOf(view).flatMap(({ results }) => results.map(({ call }) => call.id)));
  return completeParts.map((part, index) => {
    if (part.type !== "call") return part;
    const id = part.id && !usedCallIds.has(part.id) ? part.id : `call_${view.lastId}_${index}`;
    usedCallIds.add(id);
    return {
      ...part,
      id,
      malformed: stop === "length" && index === completeParts.length - 1 ? TRUNCATED_CALL_ERROR : part.malformed,
    };
  });
}
