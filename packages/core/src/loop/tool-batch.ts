// Runs the calls of one reply and commits exactly one result for each.

import { raceAbort } from "../abort.ts";
import { excerpt } from "../context/placeholders.ts";
import { getErrorMessage } from "../errors.ts";
import type { Draft, Part, ToolCall } from "../log/schema.ts";
import { getByteLength, truncateMiddle } from "../text.ts";
import { parseArguments } from "../tools/arguments.ts";
import { changesFile, computeCallMetadata, getToolCallKind } from "../tools/call-metadata.ts";
import { renderTerminalOutput } from "../tools/terminal-output.ts";
import { MAX_STORED_BYTES, type Tool, type ToolOutput } from "../tools/tool.ts";
import { getUnresolvedCalls } from "../view/items.ts";
import type { CallPrefetcher } from "./call-prefetcher.ts";
import { getLoopBudget, type LoopContext } from "./loop-context.ts";
import { createOutputSpooler } from "./output-spooler.ts";
import { createToolContext, getMaxOutputBytes, MAX_PARALLEL_CALLS } from "./tool-context.ts";

/** The allowance for the continuation line that follows a full page. */
const PAGE_FOOTER_BYTES = 512;
/** The time that an interrupted tool has to return its partial output. */
const ABORT_GRACE_MS = 500;
const SKIPPED_COMMAND = "Not run: an earlier file change in this reply failed. Correct it, and send the command again.";

const createErrorOutput = (text: string): ToolOutput => ({ text, isError: true });

function isParallelCall({ args }: ToolCall, tool: Tool | undefined): boolean {
  const concurrency = typeof tool?.concurrency === "function" ? tool.concurrency(args) : tool?.concurrency;
  return concurrency ? concurrency === "parallel" : tool?.effect === "read";
}

/** Returns `parts` with the metadata that each call's tool declares. A call with invalid arguments gets none. */
export function addCallMetadata(parts: readonly Part[], tools: readonly Tool[]): Part[] {
  return parts.map((part) => {
    const tool = part.type === "call" && !part.malformed && tools.find(({ name }) => name === part.name);
    if (!tool) return part;
    try {
      return { ...part, metadata: computeCallMetadata(tool, parseArguments(tool, part.args)) };
    } catch {
      return part;
    }
  });
}

export async function runCalls(
  loop: LoopContext,
  calls: readonly ToolCall[],
  prefetcher: CallPrefetcher,
  signal: AbortSignal,
): Promise<void> {
  const findTool = (call: ToolCall) => loop.tools.find(({ name }) => name === call.name);
  let hasFailedChange = false;
  for (let next = 0; next < calls.length;) {
    const nextCalls = calls.slice(next, next + MAX_PARALLEL_CALLS);
    const firstSequentialIndex = nextCalls.findIndex((call) => !isParallelCall(call, findTool(call)));
    const group = firstSequentialIndex < 0 ? nextCalls : nextCalls.slice(0, Math.max(1, firstSequentialIndex));
    const running = group.map((call) => {
      const prefetchedOutput = prefetcher.takeOutput(call);
      const isSkipped = hasFailedChange && getToolCallKind(call) === "command";
      return {
        call,
        pending: isSkipped
          ? createErrorOutput(SKIPPED_COMMAND)
          : executeCall(loop, call, findTool(call), prefetchedOutput, signal),
      };
    });
    for (const { call, pending } of running) {
      const output = await pending;
      commitResult(loop, call, output);
      hasFailedChange ||= Boolean(output.isError) && changesFile(call);
    }
    next += group.length;
  }
}

/** Appends an error result, with any spooled output, for each call that a crash left unresolved. */
export function recordInterruptedResults(loop: LoopContext): void {
  const { view, log } = loop.journal;
  const step = view.items.findLast((item) => item.type === "step");
  for (const call of step ? getUnresolvedCalls(step) : []) {
    const cause = "[Pilcrow stopped before this call finished. It may have taken effect in part, or not at all.]";
    commitResult(loop, call, createErrorOutput(`${renderTerminalOutput(log.spooled(call.id))}\n${cause}`.trimStart()));
  }
}

/** Returns the text fields of entry `entryId`: redacted, stored in full, and truncated to `bytes` in the view. */
export function truncateForContext(
  loop: LoopContext,
  entryId: number,
  raw: string,
  bytes: number,
): Pick<Draft<"result">, "text" | "whole" | "wholeBytes"> {
  const formatGap = () => "[… the middle was dropped: Pilcrow stores at most 32 MB of one text]";
  const whole = truncateMiddle(loop.redact(raw).toWellFormed(), MAX_STORED_BYTES + 4096, formatGap);
  const wholeBytes = getByteLength(whole);
  if (wholeBytes <= bytes + PAGE_FOOTER_BYTES) return { text: whole };
  const text = loop.strategy.unmanaged
    ? truncateMiddle(whole, bytes, (from, to) => `[… ${to - from} characters cut]`)
    : excerpt(entryId, whole, bytes);
  return { text, whole, wholeBytes };
}

function commitResult(loop: LoopContext, call: ToolCall, output: ToolOutput): void {
  loop.journal.append((id) => {
    const { isError = false, images, entries = [], details } = { ...output, ...output.onCommit?.(id) };
    const redactedDetails = details && JSON.parse(loop.redact(JSON.stringify(details)));
    const textFields = truncateForContext(loop, id, output.text, getMaxOutputBytes(getLoopBudget(loop)));
    return [
      { type: "result", callId: call.id, tool: call.name, ...textFields, images, isError, details: redactedDetails },
      ...entries,
    ];
  });
}

async function executeCall(
  loop: LoopContext,
  call: ToolCall,
  tool: Tool | undefined,
  prefetchedOutput: Promise<ToolOutput> | undefined,
  signal: AbortSignal,
): Promise<ToolOutput> {
  if (signal.aborted) return createErrorOutput("Not run: the turn was interrupted.");
  if (!tool)
    return createErrorOutput(
      `There is no tool "${call.name}". The tools are ${loop.tools.map(({ name }) => name).join(", ")}.`,
    );
  if (call.malformed) return createErrorOutput(`Not run: ${call.malformed}`);
  const spooler = createOutputSpooler(loop, call.id);
  try {
    const args = parseArguments(tool, call.args);
    const pendingCall = { id: call.id, tool, args, metadata: call.metadata ?? computeCallMetadata(tool, args) };
    const denialReason = await loop.checkPermission?.(pendingCall, signal);
    if (denialReason !== undefined || signal.aborted)
      return createErrorOutput(denialReason ?? "Not run: the turn was interrupted.");
    loop.emit({ type: "tool_start", call });
    const pendingOutput = prefetchedOutput ?? tool.run(args, createToolContext(loop, signal, spooler.add));
    const output = await raceAbort(pendingOutput, signal, ABORT_GRACE_MS);
    if (output) return (await loop.afterToolCall?.(pendingCall, output, signal)) ?? output;
    return createErrorOutput(`${renderTerminalOutput(loop.journal.log.spooled(call.id))}\n[Interrupted.]`.trimStart());
  } catch (error) {
    return createErrorOutput(getErrorMessage(error));
  } finally {
    spooler.end();
  }
}
