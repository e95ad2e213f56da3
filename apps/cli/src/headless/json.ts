// The events of `--mode json`. Their shapes are a public interface, documented in docs/headless.md.

import { type Entry, getAssistantText, getToolCalls } from "@pilcrow/core";
import type { SessionEvent } from "@pilcrow/session";
import { printWarning } from "../exit.ts";
import type { Reporter } from "./reporter.ts";

type JsonEvent = { type: string } & Record<string, unknown>;

export function createJsonReporter(): Reporter {
  const printEvent = (event: JsonEvent | undefined): void => {
    if (event) process.stdout.write(`${JSON.stringify(event)}\n`);
  };
  return {
    reportSession({ id, model, mode, budget, runtime }) {
      const { cwd } = runtime.workspace;
      printEvent({ type: "session", id, cwd, model: model.ref, contextMode: mode, budget: budget.limit });
    },
    reportEvent: (event) => printEvent(toJsonEvent(event)),
    reportAnswer() {},
    reportResult(result) {
      if (result.error) printWarning(result.error);
      printEvent({ type: "result", ...result, cost: result.usage.cost });
    },
  };
}

function toJsonEvent(event: SessionEvent): JsonEvent | undefined {
  if (event.type === "warning" || event.type === "retry") return { ...event };
  return event.type === "entry" ? toEntryEvent(event.entry) : undefined;
}

function toEntryEvent(entry: Entry): JsonEvent | undefined {
  const { id } = entry;
  switch (entry.type) {
    case "user":
      return { type: "user", id, text: entry.text };
    case "assistant": {
      const calls = getToolCalls(entry.parts).map(({ id, name, args }) => ({ id, name, args }));
      return {
        type: "assistant",
        id,
        text: getAssistantText(entry.parts),
        calls,
        stop: entry.stop,
        usage: entry.usage,
      };
    }
    case "result":
      return {
        type: "tool_result",
        id,
        callId: entry.callId,
        tool: entry.tool,
        text: entry.text,
        isError: entry.isError,
      };
    case "notice":
      return { type: "notice", id, kind: entry.kind, text: entry.text };
    case "edit": {
      const { reason, description, tokensBefore, tokensAfter, window, closes } = entry;
      return { type: "context", id, reason, description, tokensBefore, tokensAfter, window, closed: Boolean(closes) };
    }
    case "child": {
      const event = toEntryEvent(entry.entry);
      return event && { type: "subagent", agent: entry.thread, event };
    }
    default:
      return undefined;
  }
}
