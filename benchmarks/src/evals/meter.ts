// Counts a run's requests and tokens, and measures the latency that context edits add.

import { addUsage, countPromptTokens, type Model, NO_USAGE, type Usage } from "@pilcrow/core";
import type { SessionEvent } from "@pilcrow/session";

export class Meter {
  /** Includes summary requests. */
  requests = 0;
  usage: Usage = NO_USAGE;
  peakTokens = 0;
  /** The number of edits that did not close the window. */
  evictions = 0;
  /** For each window closed: the time from the last step's end to the next request, and that request's size. */
  readonly resets: { waitMs: number; tokensAfter: number }[] = [];
  /** The same time, summed over resets and evictions. */
  waitedMs = 0;
  #stepEndedAt = 0;
  #change?: "reset" | "eviction";
  readonly #pendingRequests = new Set<Promise<unknown>>();

  readonly handleEvent = (event: SessionEvent): void => {
    if (event.type !== "entry") return;
    const { entry } = event;
    if (entry.type === "user" || entry.type === "result") this.#stepEndedAt = performance.now();
    if (entry.type === "edit") this.#change = entry.closes ? "reset" : (this.#change ?? "eviction");
  };

  /** Waits for background requests, which are billed but report no usage if they are aborted. */
  async waitForPendingRequests(): Promise<void> {
    await Promise.all(this.#pendingRequests);
  }

  wrapModel(model: Model): Model {
    return {
      info: model.info,
      complete: async (request, signal, onEvent) => {
        const isTurn = request.purpose === "turn";
        const change = isTurn ? this.#change : undefined;
        if (isTurn) this.#change = undefined;
        const waitMs = performance.now() - this.#stepEndedAt;
        const pendingReply = model.complete(request, signal, onEvent);
        this.#pendingRequests.add(pendingReply);
        const reply = await pendingReply;
        this.#pendingRequests.delete(pendingReply);
        const tokens = countPromptTokens(reply.usage);
        this.requests++;
        this.usage = addUsage(this.usage, reply.usage);
        if (isTurn) {
          this.peakTokens = Math.max(this.peakTokens, tokens);
          this.#stepEndedAt = performance.now();
        }
        if (change) this.waitedMs += waitMs;
        if (change === "reset") this.resets.push({ waitMs, tokensAfter: tokens });
        if (change === "eviction") this.evictions++;
        return reply;
      },
    };
  }
}
