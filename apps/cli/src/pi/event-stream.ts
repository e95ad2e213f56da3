// Prints session events as Pi's event stream. Pi's "turn" is a step, and its "agent run" spans all queued prompts.
import { type Entry, type EntryOf, getToolCalls, NO_USAGE, type Outcome, type ToolCall } from "@pilcrow/core";
import type { Session, SessionEvent } from "@pilcrow/session";
import { printWarning } from "../exit.ts";
import {
  createEmptyReply,
  type PiMessage,
  printRecord,
  toPiBlock,
  toPiCompaction,
  toPiContent,
  toPiMessage,
  toPiUsage,
} from "./messages.ts";

const MAX_PARTIAL_OUTPUT_LENGTH = 50_000;
const DEFAULT_MAX_RETRIES = 8;

interface PendingToolCall {
  call: ToolCall;
  startedAtMs?: number;
  output: string;
}

/** Returns the text that replaced the items hidden by `edit`, or else the description of `edit`. */
export function getEditSummary({ log }: Session, edit: EntryOf<"edit">): string {
  const nextEntry = log.get(edit.id + 1);
  return nextEntry?.type === "notice" ? nextEntry.text : edit.description;
}

export class PiEventStream {
  readonly #session: Session;
  readonly #pendingCalls = new Map<string, PendingToolCall>();
  /** Defined between `agent_start` and `agent_end`. */
  #runMessages?: PiMessage[];
  /** Defined between `turn_start` and `turn_end`. */
  #step?: { message?: PiMessage; toolResults: PiMessage[] };
  /** Defined between the `message_start` and the `message_end` of a reply. */
  #reply?: { blockCount: number; openBlock?: { kind: "text" | "thinking"; text: string } };
  #retryAttempt = 0;
  #isAborted = false;

  constructor(session: Session) {
    this.#session = session;
  }

  get isRetrying(): boolean {
    return this.#retryAttempt > 0 && !this.#reply;
  }

  handleEvent(event: SessionEvent): void {
    if (event.type === "entry") this.#handleEntry(event.entry);
    else if (event.type === "request") this.#startReply();
    else if (event.type === "delta") this.#appendDelta(event.kind, event.text);
    else if (event.type === "tool_start") this.#startToolCall(event.call);
    else if (event.type === "tool_output") this.#appendToolOutput(event.callId, event.text);
    else if (event.type === "retry") this.#startRetry(event);
    else if (event.type === "turn_end") this.#handleOutcome(event.outcome);
    else if (event.type === "warning") printWarning(event.message);
  }

  /** Ends the agent run, if one has started. Call it when no prompt is running or queued. */
  settle(): void {
    if (!this.#runMessages) return;
    this.#endStep();
    printRecord({ type: "agent_end", messages: this.#runMessages, willRetry: false });
    printRecord({ type: "agent_settled", aborted: this.#isAborted });
    this.#runMessages = undefined;
  }

  #handleEntry(entry: Entry): void {
    if (entry.type === "user") {
      this.#startStep();
      this.#printMessage(toPiMessage(entry));
    } else if (entry.type === "assistant") {
      this.#handleReply(entry);
    } else if (entry.type === "result") {
      this.#handleResult(entry);
    } else if (entry.type === "request" && entry.purpose === "turn") {
      this.#failReply("error", entry.error);
    } else if (entry.type === "edit") {
      const reason = entry.reason === "manual" || entry.reason === "overflow" ? entry.reason : "threshold";
      const result = toPiCompaction(entry, getEditSummary(this.#session, entry));
      printRecord({ type: "compaction_start", reason });
      printRecord({ type: "compaction_end", reason, result, aborted: false, willRetry: reason === "overflow" });
    }
  }

  #handleOutcome({ status, error }: Outcome): void {
    this.#isAborted = status === "aborted";
    const stopReason = this.#isAborted ? "aborted" : "error";
    if (status !== "done" && this.#step?.message?.stopReason !== stopReason) this.#failReply(stopReason, error);
    this.#endRetry(false, error);
  }

  /** Starts a step, unless the current one has no reply yet. */
  #startStep(): void {
    if (!this.#runMessages) printRecord({ type: "agent_start" });
    this.#runMessages ??= [];
    if (this.#step?.message) this.#endStep();
    if (!this.#step) printRecord({ type: "turn_start" });
    this.#step ??= { toolResults: [] };
  }

  #endStep(): void {
    if (this.#step) printRecord({ type: "turn_end", ...this.#step });
    this.#step = undefined;
  }

  #printMessage(message: PiMessage): void {
    printRecord({ type: "message_start", message });
    this.#endMessage(message);
  }

  #endMessage(message: PiMessage): void {
    printRecord({ type: "message_end", message });
    this.#runMessages?.push(message);
  }

  #startReply(): void {
    if (this.#reply) return;
    this.#startStep();
    this.#reply = { blockCount: 0 };
    printRecord({ type: "message_start", message: createEmptyReply(this.#session.model.ref, "pending") });
  }

  /** Prints an update of the last content block. `type` is that of Pi's `assistantMessageEvent`. */
  #printUpdate(type: string, fields: object = {}): void {
    if (!this.#reply) return;
    if (type.endsWith("_start")) this.#reply.blockCount++;
    const assistantMessageEvent = { type, contentIndex: this.#reply.blockCount - 1, ...fields };
    printRecord({ type: "message_update", usage: toPiUsage(NO_USAGE), assistantMessageEvent });
  }

  #appendDelta(kind: "text" | "thinking", delta: string): void {
    this.#startReply();
    if (!this.#reply) return;
    if (this.#reply.openBlock?.kind !== kind) {
      this.#endBlock();
      this.#printUpdate(`${kind}_start`);
    }
    this.#reply.openBlock = { kind, text: (this.#reply.openBlock?.text ?? "") + delta };
    this.#printUpdate(`${kind}_delta`, { delta });
  }

  #endBlock(): void {
    if (!this.#reply?.openBlock) return;
    const { kind, text } = this.#reply.openBlock;
    this.#printUpdate(`${kind}_end`, { content: text });
    this.#reply.openBlock = undefined;
  }

  #handleReply(entry: EntryOf<"assistant">): void {
    this.#startReply();
    this.#endBlock();
    for (const call of getToolCalls(entry.parts)) {
      this.#pendingCalls.set(call.id, { call, output: "" });
      this.#printUpdate("toolcall_start", { id: call.id, toolName: call.name });
      this.#printUpdate("toolcall_delta", { delta: JSON.stringify(call.args) });
      this.#printUpdate("toolcall_end", { toolCall: toPiBlock(call) });
    }
    this.#endReply(toPiMessage(entry));
    this.#endRetry(entry.stop !== "aborted");
  }

  #failReply(stopReason: string, errorMessage: string | undefined): void {
    this.#startReply();
    this.#endBlock();
    this.#endReply(createEmptyReply(this.#session.model.ref, stopReason, errorMessage));
  }

  #endReply(message: PiMessage): void {
    this.#endMessage(message);
    if (this.#step) this.#step.message = message;
    this.#reply = undefined;
  }

  #startRetry({ attempt, delayMs, error }: Extract<SessionEvent, { type: "retry" }>): void {
    // A summary request is also retried, outside any run.
    if (!this.#runMessages) return;
    if (this.#reply) this.#failReply("error", error);
    this.#retryAttempt = attempt;
    const maxAttempts = this.#session.workspace.settings.retry?.maxRetries ?? DEFAULT_MAX_RETRIES;
    printRecord({ type: "auto_retry_start", attempt, maxAttempts, delayMs, errorMessage: error });
  }

  #endRetry(success: boolean, finalError?: string): void {
    if (this.#retryAttempt) printRecord({ type: "auto_retry_end", success, attempt: this.#retryAttempt, finalError });
    this.#retryAttempt = 0;
  }

  #startToolCall(call: ToolCall): void {
    this.#pendingCalls.set(call.id, { call, output: "", startedAtMs: performance.now() });
    printRecord({ type: "tool_execution_start", toolCallId: call.id, toolName: call.name, args: call.args });
  }

  #appendToolOutput(toolCallId: string, text: string): void {
    const pendingCall = this.#pendingCalls.get(toolCallId);
    if (!pendingCall) return;
    pendingCall.output = (pendingCall.output + text).slice(-MAX_PARTIAL_OUTPUT_LENGTH).toWellFormed();
    const { name: toolName, args } = pendingCall.call;
    const partialResult = { content: toPiContent(pendingCall.output), details: {} };
    printRecord({ type: "tool_execution_update", toolCallId, toolName, args, partialResult });
  }

  #handleResult(entry: EntryOf<"result">): void {
    const { callId: toolCallId, tool: toolName, text, images, details, isError } = entry;
    const pendingCall = this.#pendingCalls.get(toolCallId);
    if (!pendingCall) return;
    this.#pendingCalls.delete(toolCallId);
    const { call, startedAtMs } = pendingCall;
    // A denied or malformed call does not run, but clients expect a start for each end.
    if (!startedAtMs) printRecord({ type: "tool_execution_start", toolCallId, toolName, args: call.args });
    const durationMs = startedAtMs && Math.round(performance.now() - startedAtMs);
    const result = { content: toPiContent(text, images), details };
    printRecord({ type: "tool_execution_end", toolCallId, toolName, result, isError, durationMs });
    const message = toPiMessage(entry);
    this.#printMessage(message);
    this.#step?.toolResults.push(message);
  }
}
