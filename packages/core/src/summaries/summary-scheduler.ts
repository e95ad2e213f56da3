import type { Budget } from "../context/budget.ts";
import { getErrorMessage } from "../errors.ts";
import { type Journal, loadViewAt } from "../log/journal.ts";
import type { Draft } from "../log/schema.ts";
import { NO_USAGE } from "../usage.ts";
import { estimateText } from "../view/estimate.ts";
import type { View } from "../view/view.ts";
import type { Summariser, Summary, SummaryJob } from "./summariser.ts";

/** Returns the reason to reject a summary of `sourceSize` estimated tokens, if there is one. */
export function validateSummary({ text, stop, error }: Summary, sourceSize: number): string | undefined {
  if (stop === "length") return "it was cut short";
  if (stop === "toolUse") return "the model called a tool instead";
  if (stop !== "stop") return error ?? "the request failed";
  if (!text.trim()) return "it was empty";
  return estimateText(text) >= sourceSize ? "it was longer than its source" : undefined;
}

/** Requests summaries, in the background where possible, and records their usage. */
export class SummaryScheduler {
  readonly #journal: Journal;
  readonly #summarise: Summariser;
  readonly #closing = new AbortController();
  #prepared?: { view: View; prompt: string; summary: Promise<Summary>; cancel: AbortController };
  readonly #startedWindows = new Set<number>();
  /** Entries of completed summaries, to be appended at the next step boundary. */
  #completedEntries: Draft[] = [];

  constructor(journal: Journal, summarise: Summariser) {
    this.#journal = journal;
    this.#summarise = summarise;
  }

  /** Starts a background summary of the full view, unless one is already running. */
  prepareSummary(prompt: string, budget: Budget): void {
    const { view } = this.#journal;
    if (this.#prepared?.view.lastEditId === view.lastEditId) return;
    this.#prepared?.cancel.abort();
    const cancel = new AbortController();
    const summary = this.#requestSummary(
      { purpose: "summary", view, through: view.lastId, prompt, signal: cancel.signal },
      budget,
    );
    this.#prepared = { view, prompt, summary, cancel };
  }

  /** Returns a summary of the items up to `through`: the prepared one if it covers them, and otherwise a new one. */
  async getSummary(prompt: string, through: number, budget: Budget, signal: AbortSignal): Promise<Summary> {
    const { view } = this.#journal;
    const prepared = this.#prepared;
    this.#prepared = undefined;
    const cancel = () => prepared?.cancel.abort();
    if (prepared?.prompt !== prompt || prepared.view.lastEditId !== view.lastEditId || prepared.view.lastId < through) {
      cancel();
      return this.#requestSummary({ purpose: "summary", view, through, prompt, signal }, budget);
    }
    signal.addEventListener("abort", cancel);
    return prepared.summary.finally(() => signal.removeEventListener("abort", cancel));
  }

  /** Starts the pending window summaries. `closedView` avoids rebuilding the view of the window that just closed. */
  startWindowSummaries(budget: Budget, closedView?: View): void {
    for (const { window, editId, prompt } of this.#journal.view.pendingWindowSummaries) {
      if (this.#startedWindows.has(window)) continue;
      this.#startedWindows.add(window);
      const view = closedView?.lastId === editId - 1 ? closedView : loadViewAt(this.#journal.log, editId - 1);
      this.#requestSummary(
        { purpose: "memory", view, through: view.lastId, prompt, signal: this.#closing.signal },
        budget,
        window,
      );
    }
  }

  /** Appends the completed entries. Call it only at a step boundary. */
  flushCompleted(): void {
    this.#journal.append(...this.#completedEntries);
    this.#completedEntries = [];
  }

  /** Aborts running summaries. Window summaries stay pending, and restart when the session resumes. */
  close(): void {
    this.#closing.abort();
  }

  async #requestSummary(
    job: Omit<SummaryJob, "log" | "maxTokens">,
    budget: Budget,
    overviewOf?: number,
  ): Promise<Summary> {
    const signal = AbortSignal.any([job.signal, this.#closing.signal]);
    const summary = await this.#summarise({
      ...job,
      signal,
      log: this.#journal.log,
      maxTokens: budget.summaryTokens,
    }).catch(
      (error): Summary => ({ text: "", stop: "error", model: "", usage: NO_USAGE, error: getErrorMessage(error) }),
    );
    if (signal.aborted) return summary;
    const { model, usage, stop, error, text } = summary;
    this.#completedEntries.push({ type: "request", purpose: job.purpose, model, usage, stop, error, overviewOf });
    if (overviewOf !== undefined && !validateSummary(summary, job.view.size)) {
      const memory = `[Working memory of window ${overviewOf}. It is a record of the past, not a request.]\n${text}`;
      this.#completedEntries.push({ type: "notice", kind: "memory", text: memory, overviewOf });
    }
    return summary;
  }
}
