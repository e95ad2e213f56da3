// Requests one usable reply, reducing the context and retrying where that can help.

import { computeBudget, getMaxOutputTokens, validateBudget } from "../context/budget.ts";
import { createImageRemovalEdit } from "../context/fallback.ts";
import { inferLimitFromOverflow, inferLimitFromTruncation } from "../context/overflow.ts";
import { ModelStopError, PilcrowError } from "../errors.ts";
import type { Draft } from "../log/schema.ts";
import type { ModelInfo, Reply } from "../model.ts";
import { getAssistantText } from "../text.ts";
import { buildPrompt } from "../view/build-prompt.ts";
import { scaled, tokensOf, type View } from "../view/view.ts";
import type { SentRequest } from "./cache-keep-alive.ts";
import type { CallPrefetcher } from "./call-prefetcher.ts";
import { commitEdit, enforceBudget, type Retry } from "./enforce-budget.ts";
import type { LoopContext } from "./loop-context.ts";

const MAX_REJECTIONS = 6;
const MAX_UNUSABLE_REPLIES = 3;
const UNUSABLE_REPLY_NOTICES = {
  empty: "[Your reply was empty. Go on with the work, or tell the user where it stands.]",
  textToolCall:
    "[Your reply contained a tool call as text, so it was discarded and nothing ran. Make the call through the tool-calling interface. If it was an example, introduce it as one.]",
};

export async function requestReply(
  loop: LoopContext,
  prefetcher: CallPrefetcher,
  signal: AbortSignal,
): Promise<Reply & { sent: SentRequest }> {
  const { journal, model, emit } = loop;
  let retry: Retry | undefined;
  let rejectionCount = 0;
  const unusableReplyCauses: Reply["cause"][] = [];
  let retriedForLength = false;
  for (;;) {
    const budget = await enforceBudget(loop, signal, retry);
    if (requiresUserMessage(journal.view, model.info))
      journal.append({ type: "notice", kind: "status", text: "[Go on.]" });
    const { view } = journal;
    const tokens = tokensOf(view);
    const maxTokens = getMaxOutputTokens(budget, tokens);
    emit({ type: "request", tokens });
    const sent = { request: { ...buildPrompt(view), purpose: "turn", maxTokens }, tokens, sentAtMs: journal.now() };
    prefetcher.reset();
    const reply = await model.complete(sent.request, signal, (event) => {
      prefetcher.handleEvent(event);
      if (event.type !== "call") emit(event);
    });

    const truncation = inferLimitFromTruncation(view, model.info, reply);
    const cutByClamp =
      reply.stop === "length" && maxTokens < budget.maxOutput && !retriedForLength && !loop.strategy.unmanaged;
    if (reply.stop !== "error" && reply.stop !== "overflow" && !truncation && !cutByClamp) return { ...reply, sent };

    const error = loop.redact(
      reply.error ?? (truncation ? "The server read only part of the request." : "The reply was cut off."),
    );
    const { usage, stop } = reply;
    journal.append({
      type: "request",
      purpose: "turn",
      model: model.info.ref,
      usage,
      stop,
      error,
      text: getAssistantText(reply.parts),
    });
    if (reply.cause === "refusal") throw new ModelStopError(error, "refusal");
    if (++rejectionCount > MAX_REJECTIONS) throw new PilcrowError(error);
    retry = { limit: Infinity };
    if (truncation) {
      recordContextLimit(loop, truncation, error);
    } else if (cutByClamp) {
      retriedForLength = true;
      retry = { limit: Math.floor(Math.max(tokens / 2, budget.window - budget.margin - budget.maxOutput)) };
    } else if (reply.cause === "empty" || reply.cause === "textToolCall") {
      retry = undefined;
      const isRepeated = unusableReplyCauses.includes(reply.cause);
      if (unusableReplyCauses.push(reply.cause) === MAX_UNUSABLE_REPLIES) throw new PilcrowError(error);
      // An unchanged request tends to produce the same reply.
      if (!isRepeated) journal.append({ type: "notice", kind: "status", text: UNUSABLE_REPLY_NOTICES[reply.cause] });
    } else if (reply.cause === "images") {
      if (!dropImages(loop)) throw new PilcrowError(`${error} (the provider does not take the request's images)`);
    } else if (stop === "overflow") {
      // Images have far more bytes per token than text, so they are removed first after a rejection that states no limit.
      if (reply.overflow?.limit || !dropImages(loop)) {
        recordContextLimit(loop, inferLimitFromOverflow(view, model.info, reply, rejectionCount), error);
      }
    } else if (
      reply.cause !== "staleThinking" ||
      !commitEdit(loop, { reason: "agent", description: "dropped refused reasoning" }) ||
      rejectionCount > 1
    ) {
      throw new PilcrowError(error);
    }
    emit({ type: "retry", attempt: rejectionCount, delayMs: 0, error });
  }
}

/** Returns whether a user message must be appended to `view` before it is sent. */
function requiresUserMessage({ items, lastEditId, setup }: View, { usesManualThinking }: ModelInfo): boolean {
  const lastItem = items.at(-1);
  if (lastItem?.type !== "step") return false;
  // Providers treat a final assistant message as the start of the reply, or reject it.
  if (lastItem.results.length === 0) return true;
  // An edit or a new setup drops the thinking that the current turn must begin with. A user message starts a new turn.
  return !!usesManualThinking && Math.max(lastEditId, setup?.id ?? 0) > lastItem.id;
}

/** Returns true if any image could be removed. */
function dropImages(loop: LoopContext): boolean {
  const edit = loop.strategy.unmanaged ? undefined : createImageRemovalEdit(loop.journal.view);
  return edit !== undefined && commitEdit(loop, edit, { retried: true });
}

/** A window too small to use is not recorded, so that the session can continue once the server is reconfigured. */
function recordContextLimit(
  { journal, model, settings, emit }: LoopContext,
  limitEntry: Draft<"limit">,
  error: string,
): void {
  const budget = computeBudget(model.info, settings, Infinity, limitEntry.accepts);
  const inferredLimit = `${model.info.ref} takes only about ${limitEntry.accepts} tokens`;
  if (validateBudget(budget, scaled(journal.view, journal.view.setupSize))) {
    throw new PilcrowError(
      `${inferredLimit}, too few for the system prompt and tools. Give the server a larger context. (${error})`,
    );
  }
  journal.append(limitEntry);
  if (limitEntry.accepts < limitEntry.declared)
    emit({ type: "warning", message: `${inferredLimit}, not ${limitEntry.declared}. Working within that.` });
}
