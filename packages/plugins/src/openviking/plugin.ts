// Mirrors closed windows in the background. The session never waits for it.

import { setImmediate, setTimeout as sleep } from "node:timers/promises";
import {
  BYTES_PER_TOKEN,
  getErrorMessage,
  NO_USAGE,
  oneLine,
  type Summary,
  type SummaryJob,
  truncateMiddle,
  validateSummary,
} from "@pilcrow/core";
import { createFetch } from "@pilcrow/providers";
import type { Plugin, Workspace } from "@pilcrow/session";
import { createRedactor } from "@pilcrow/session";
import { registerMirror } from "@pilcrow/store";
import type { ArchiveMatch } from "../memory/recall.ts";
import { OpenVikingClient } from "./client.ts";
import { getRemoteSessionId, syncPendingWindows } from "./mirror.ts";

const RETRY_MS = { first: 1000, last: 60_000 };
const POLL_MS = { first: 100, last: 2000 };
/** After this timeout, the session's own model writes the window summary. */
const WINDOW_SUMMARY_TIMEOUT_MS = 180_000;
const CLOSING_MS = 2000;
const RECALL = { timeoutMs: 1500, limit: 4, bytes: 400, pauseMs: 60_000 };

export interface Archive extends Plugin {
  /** Returns an empty list if the server does not respond within `RECALL.timeoutMs`. */
  search(query: string): Promise<ArchiveMatch[]>;
}

export function createOpenVikingPlugin(workspace: Workspace): Archive {
  const closed = new AbortController();
  const { env } = workspace;
  const viking = new OpenVikingClient(
    env.OPENVIKING_URL ?? "",
    env.OPENVIKING_API_KEY,
    closed.signal,
    createFetch(env),
  );
  let session = "";
  /** Resolves to true if the latest sync left no window unsynced. It never rejects. */
  let latestSync = Promise.resolve(true);
  let retry: NodeJS.Timeout | undefined;
  let failures = 0;
  let warned = false;
  let searchAfter = 0;

  function reportFailure(error: unknown): void {
    if (warned || closed.signal.aborted) return;
    warned = true;
    const cause = createRedactor(workspace)(getErrorMessage(error));
    workspace.warn(`OpenViking failed (${cause}). The session is stored here, and is copied there later.`);
  }

  function syncWindows(): Promise<boolean> {
    latestSync = latestSync.then(async () => {
      // Yields, so that the reset that triggered the sync completes first.
      await setImmediate();
      clearTimeout(retry);
      try {
        closed.signal.throwIfAborted();
        if (await syncPendingWindows(workspace.store(), viking, createRedactor(workspace))) {
          failures = 0;
          return true;
        }
      } catch (error) {
        reportFailure(error);
      }
      if (!closed.signal.aborted)
        retry = setTimeout(syncWindows, Math.min(RETRY_MS.last, RETRY_MS.first * 2 ** failures++)).unref();
      return false;
    });
    return latestSync;
  }

  async function fetchWindowSummary({ view, signal, maxTokens }: SummaryJob): Promise<Summary | undefined> {
    const id = getRemoteSessionId({ session, window: view.window.number });
    const deadline = Date.now() + WINDOW_SUMMARY_TIMEOUT_MS;
    await setImmediate();
    await latestSync;
    for (let delayMs = POLL_MS.first; await viking.isProcessing(id); delayMs = Math.min(POLL_MS.last, delayMs * 2)) {
      if (Date.now() > deadline) return undefined;
      await sleep(delayMs, undefined, { signal });
    }
    const fullText = createRedactor(workspace)((await viking.readWorkingMemory(id)) ?? "").toWellFormed();
    const text = truncateMiddle(fullText, maxTokens * BYTES_PER_TOKEN, () => "[…]");
    const summary: Summary = { text, stop: "stop", model: "openviking", usage: NO_USAGE };
    return validateSummary(summary, view.size) ? undefined : summary;
  }

  return {
    attach(opened) {
      session = opened.id;
      registerMirror(workspace.store(), session, viking.identity);
      opened.subscribe((event) => {
        if (event.type === "entry" && event.entry.type === "edit" && event.entry.closes) syncWindows();
      });
      syncWindows();
    },
    // A summary blocks the next request, so only a window summary is delegated to the server.
    wrapSummariser: (next) => async (job) =>
      (job.purpose === "memory" && (await fetchWindowSummary(job).catch(() => undefined))) || next(job),
    async search(query) {
      if (Date.now() < searchAfter) return [];
      try {
        const found = await viking.findMemories(query, RECALL.limit, RECALL.timeoutMs);
        return found.flatMap(({ uri, abstract }) =>
          abstract ? { uri, text: oneLine(createRedactor(workspace)(abstract), RECALL.bytes) } : [],
        );
      } catch (error) {
        searchAfter = Date.now() + RECALL.pauseMs;
        reportFailure(error);
        return [];
      }
    },
    async close() {
      const closeTimer = setTimeout(() => closed.abort(), CLOSING_MS);
      await latestSync;
      closed.abort();
      clearTimeout(closeTimer);
      clearTimeout(retry);
      // A retry may have started in the meantime, and it must end before the store closes.
      await latestSync;
    },
  };
}
