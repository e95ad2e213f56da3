// Repeats the last request while a long command or an approval is pending, so that the provider's cache does not expire.

import type { ModelRequest } from "../model.ts";
import { MIN_THINKING_OUTPUT_TOKENS } from "../model.ts";
import { getEffectivePrices } from "../usage.ts";
import type { LoopContext } from "./loop-context.ts";

/** The fraction of the cache's TTL after which it is refreshed. */
const REFRESH_AT_TTL_SHARE = 0.9;
const MAX_REFRESH_COUNT = 6;
/** The refreshes of one wait may cost at most this fraction of the cache write that they avoid. */
const MAX_COST_SHARE = 0.5;
/** Rewriting a smaller context costs too little to justify the output of a refresh. */
const MIN_CACHED_TOKENS = 20_000;

export interface SentRequest {
  request: ModelRequest;
  tokens: number;
  /** The cache's TTL runs from the start of the request. */
  sentAtMs: number;
}

/** Starts refreshing the cache of `sent`. Returns a function that stops it and waits for any refresh to be recorded. */
export function startCacheKeepAlive(
  loop: LoopContext,
  { request, tokens, sentAtMs }: SentRequest,
): () => Promise<void> {
  const { model, journal, settings } = loop;
  const { cacheTtlMs, usesManualThinking, ref } = model.info;
  const { cacheRead, cacheWrite } = getEffectivePrices(model.info.prices);
  let remainingCount = Math.min(MAX_REFRESH_COUNT, Math.floor((MAX_COST_SHARE * (cacheWrite - cacheRead)) / cacheRead));
  if (!cacheTtlMs || tokens < MIN_CACHED_TOKENS || settings.cacheKeepAlive === false) return async () => {};
  // With manual thinking, another limit would change `budget_tokens` and invalidate the cache.
  const maxTokens = usesManualThinking ? request.maxTokens : Math.min(request.maxTokens, MIN_THINKING_OUTPUT_TOKENS);
  let timer: NodeJS.Timeout | undefined;
  let current: { cancel: AbortController; done: Promise<void> } | undefined;

  async function refreshCache(cancel: AbortController): Promise<void> {
    const startedAtMs = journal.now();
    // The first delta shows that the input was read, and the rest of the reply is not needed.
    const { usage, stop, error } = await model.complete(
      { ...request, purpose: "cache", maxTokens },
      cancel.signal,
      () => cancel.abort(),
    );
    journal.append({ type: "request", purpose: "cache", model: ref, usage, stop, error: error && loop.redact(error) });
    if (usage.cacheRead > 0) scheduleRefresh(startedAtMs);
  }

  function scheduleRefresh(lastUseMs: number): void {
    const delayMs = lastUseMs + (cacheTtlMs ?? 0) * REFRESH_AT_TTL_SHARE - journal.now();
    if (!(remainingCount-- > 0) || delayMs < 0) return;
    timer = setTimeout(() => {
      // A suspended machine fires timers late, when the cache has already expired.
      if (loop.checkRunLimits?.() || journal.now() - lastUseMs >= (cacheTtlMs ?? 0)) return;
      const cancel = new AbortController();
      // A store that cannot be written fails the turn when the call's result is committed.
      current = { cancel, done: refreshCache(cancel).catch(() => {}) };
    }, delayMs);
  }

  scheduleRefresh(sentAtMs);
  return async () => {
    remainingCount = 0;
    clearTimeout(timer);
    current?.cancel.abort();
    await current?.done;
  };
}
