// Converts session events to final rows for the scrollback and to the live rows that are still changing.

import { type Entry, getToolCalls, type LogReader, type ToolCall } from "@pilcrow/core";
import type { SessionEvent } from "@pilcrow/session";
import type { Printer } from "../display.ts";
import { createInfoBlock, createWarningBlock, prefixRows, sanitizeText, takeLastRows, wrapText } from "../lines.ts";
import { style } from "../style.ts";
import { type CallResult, type RenderedBlock, renderFinishedCall, renderRunningCall } from "./calls.ts";
import { createEditBlock, describeNotice, renderThinking, renderUserMessage } from "./messages.ts";
import type { MarkdownStream } from "./stream.ts";

const LIVE_ROWS = { collapsed: 5, expanded: 15, thinking: 3 };
const MAX_LIVE_CHARS = 8000;
/** The number of collapsed blocks that ctrl+o can expand. */
const MAX_EXPANDABLE_BLOCKS = 30;
const RESUME_PRINT_LIMITS = { entries: 40, chars: 20_000 };

type CollapsibleBlock = (width: number, isExpanded: boolean) => RenderedBlock;

export class Transcript {
  /** Whether thinking and output are printed in full. */
  isExpanded = false;
  /** The label beside the spinner, such as "Thinking". */
  activity = "Working";
  readonly #printer: Printer;
  readonly #calls = new Map<string, ToolCall>();
  readonly #runningCalls = new Map<string, { call: ToolCall; output: string }>();
  #loading?: Promise<void>;
  #stream?: MarkdownStream;
  /** The stream's pending rows, and the width for which they were rendered. */
  #pending: { rows: string[]; width?: number } = { rows: [] };
  #thinking = "";
  #hasStreamed = false;
  #collapsedBlocks: CollapsibleBlock[] = [];
  #isNewTurn = false;

  constructor(printer: Printer) {
    this.#printer = printer;
  }

  /** Loads the Markdown renderer and the highlighter, which the first frame does not need. */
  loadRenderer(): Promise<void> {
    this.#loading ??= import("./stream.ts").then(({ MarkdownStream }) => {
      this.#stream = new MarkdownStream();
    });
    return this.#loading;
  }

  /** Prints the most recent entries of `log`, within `RECAP`. */
  async printRecentEntries(log: LogReader): Promise<void> {
    const entries: Entry[] = [];
    let charCount = 0;
    let isComplete = true;
    for (const entry of log.entries({ types: ["user", "assistant", "result", "edit"], newestFirst: true })) {
      // A result is rendered with its call, so the two are never separated.
      isComplete =
        entries[0]?.type === "result" ||
        (entries.length < RESUME_PRINT_LIMITS.entries && charCount < RESUME_PRINT_LIMITS.chars);
      if (!isComplete) break;
      entries.unshift(entry);
      if (entry.type === "assistant")
        for (const part of entry.parts) charCount += part.type === "text" ? part.text.length : 0;
    }
    if (!entries.length) return;
    await this.loadRenderer();
    if (!isComplete)
      this.#printer.printBlock(createInfoBlock("Earlier messages are not shown. /history searches them."));
    for (const entry of entries) this.#handleEntry(entry);
  }

  handleEvent(event: SessionEvent): void {
    if (!this.#stream) {
      this.loadRenderer().then(() => this.handleEvent(event));
      return;
    }
    switch (event.type) {
      case "entry":
        this.#handleEntry(event.entry);
        break;
      case "delta":
        this.#hasStreamed = true;
        this.#appendDelta(event.kind, event.text);
        break;
      case "tool_start":
        this.startCall(event.call);
        break;
      case "tool_output":
        this.appendCallOutput(event.callId, event.text);
        break;
      case "retry":
        this.#endReply();
        this.#printer.printBlock(
          createWarningBlock(
            `${event.error}\nTrying again${event.delayMs ? ` in ${Math.ceil(event.delayMs / 1000)} s` : ""}.`,
          ),
        );
        break;
      case "warning":
        this.#printer.printBlock(createWarningBlock(event.message));
        break;
      case "turn_end":
        this.#endReply();
        break;
      default:
        this.activity = event.type === "summarising" ? "Summarising" : "Working";
    }
  }

  startCall(call: ToolCall): void {
    this.#runningCalls.set(call.id, { call, output: "" });
  }

  appendCallOutput(callId: string, text: string): void {
    const running = this.#runningCalls.get(callId);
    if (running) running.output = (running.output + text).slice(-MAX_LIVE_CHARS);
  }

  finishCall(call: ToolCall, result: CallResult, isExpanded = false): void {
    this.#runningCalls.delete(call.id);
    this.#printCollapsible((width, expanded) => renderFinishedCall(call, result, width, isExpanded || expanded), true);
  }

  /** Toggles `expanded`. Scrollback cannot be redrawn, so expanding reprints the latest turn's collapsed blocks. */
  toggleExpanded(): void {
    this.isExpanded = !this.isExpanded;
    if (this.isExpanded) for (const block of this.#collapsedBlocks.splice(0)) this.#printCollapsible(block);
  }

  /** Prints the rows of the streaming reply that can no longer change. */
  flushFinalRows(): void {
    const { width } = this.#printer;
    if (!this.#stream || this.#pending.width === width) return;
    this.#printer.appendRows(this.#stream.flushFinalRows(width));
    this.#pending = { width, rows: this.#stream.getPendingRows(width) };
  }

  getLiveRows(width: number, spinner: string): string[] {
    const height = this.isExpanded ? LIVE_ROWS.expanded : LIVE_ROWS.collapsed;
    const thinking = this.#thinking.trim()
      ? wrapText(sanitizeText(this.#thinking.slice(-width * height)).trim(), Math.min(width, 120) - 2)
      : [];
    const thinkingRows = takeLastRows(thinking.filter(Boolean), this.isExpanded ? height : LIVE_ROWS.thinking);
    const blocks = [
      prefixRows(
        thinkingRows.map((row) => style.dim(style.italic(row))),
        style.dim("∴ "),
      ),
      ...this.#runningCalls.values().map(({ call, output }) => renderRunningCall(spinner, call, output, width, height)),
    ];
    return [...this.#pending.rows, ...blocks.flatMap((rows) => (rows.length ? ["", ...rows] : []))];
  }

  #handleEntry(entry: Entry): void {
    if (entry.type === "user") {
      this.#isNewTurn ||= !entry.steer;
      this.#printCollapsible((width, isExpanded) => renderUserMessage(entry.text, width, isExpanded));
    } else if (entry.type === "assistant") {
      for (const part of this.#hasStreamed ? [] : entry.parts)
        if (part.type !== "call") this.#appendDelta(part.type, `${part.text}\n\n`);
      this.#endReply();
      for (const call of getToolCalls(entry.parts)) this.#calls.set(call.id, call);
    } else if (entry.type === "result") {
      this.finishCall(
        this.#calls.get(entry.callId) ?? { type: "call", id: entry.callId, name: entry.tool, args: {} },
        entry,
      );
      this.#calls.delete(entry.callId);
    } else if (entry.type === "edit") {
      this.#printer.printBlock(createEditBlock(entry));
    } else if (entry.type === "notice") {
      const description = describeNotice(entry);
      if (description) this.#printer.printBlock(createInfoBlock(`Added to the context: ${description}`));
      const summary = entry.kind === "feedback" && entry.details?.summary;
      if (summary) this.#printer.printBlock(createWarningBlock(String(summary)));
    }
  }

  #appendDelta(kind: "text" | "thinking", text: string): void {
    this.activity = kind === "text" ? "Working" : "Thinking";
    if (kind === "thinking") {
      if (!this.#thinking) this.#endText();
      this.#thinking += text;
      return;
    }
    this.#endThinking();
    this.#stream?.appendText(text);
    this.#pending.width = undefined;
  }

  #endThinking(): void {
    const text = sanitizeText(this.#thinking);
    this.#thinking = "";
    if (text.trim()) this.#printCollapsible((width, isExpanded) => renderThinking(text, width, isExpanded));
  }

  #endText(): void {
    this.#printer.appendRows(this.#stream?.flushAllRows(this.#printer.width) ?? []);
    this.#pending = { rows: [] };
  }

  #endReply(): void {
    this.#endText();
    this.#endThinking();
    this.#hasStreamed = false;
    this.activity = "Working";
  }

  #printCollapsible(block: CollapsibleBlock, isCall = false): void {
    const { rows, isCollapsed } = block(this.#printer.width, this.isExpanded);
    this.#printer.printBlock(() => rows, isCall && rows.length === 1);
    if (!isCollapsed) return;
    this.#collapsedBlocks = [...(this.#isNewTurn ? [] : this.#collapsedBlocks.slice(1 - MAX_EXPANDABLE_BLOCKS)), block];
    this.#isNewTurn = false;
  }
}
