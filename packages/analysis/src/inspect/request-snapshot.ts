// Reconstructs a past request from the log.
import {
  buildPrompt,
  countPromptTokens,
  estimateParts,
  estimateText,
  formatCount,
  type LogReader,
  loadViewAt,
  type Prompt,
  sum,
  tokensOf,
  UsageError,
  type View,
} from "@pilcrow/core";
import { getEntryModel, isTurn } from "../iterate-views.ts";

export interface RequestSnapshot extends Omit<Prompt, "cacheBreakpoints"> {
  /** Numbered from 1. Undefined for the current context. */
  request?: number;
  model?: string;
  window: number;
  /** The provider's count where there is one, or else the estimate. */
  tokens: number;
  isCounted: boolean;
  /** Estimated shares of `tokens`, largest first. */
  breakdown: { part: string; count: number; tokens: number }[];
}

/** `request` counts from 1, or from the end if it is negative. Without it, returns the current context. */
export function loadRequestSnapshot(log: LogReader, request?: number): RequestSnapshot {
  const turn = request === undefined ? undefined : findTurnEntry(log, request);
  const view = loadViewAt(log, turn && turn.id - 1);
  const { system, tools, messages } = buildPrompt(view);
  const tokens = turn?.tokens || tokensOf(view);
  return {
    request: turn?.number,
    model: turn?.model ?? view.setup?.model,
    window: view.window.number,
    tokens,
    isCounted: Boolean(turn?.tokens),
    breakdown: computeBreakdown(view, tokens),
    system,
    tools,
    messages,
  };
}

function findTurnEntry(log: LogReader, targetNumber: number) {
  const turns: { number: number; id: number; model: string; tokens: number }[] = [];
  for (const entry of log.entries({ types: ["assistant", "request"] })) {
    if (!isTurn(entry)) continue;
    turns.push({
      number: turns.length + 1,
      id: entry.id,
      model: getEntryModel(entry),
      tokens: countPromptTokens(entry.usage),
    });
    if (turns.length === targetNumber) break;
  }
  const turn = targetNumber > 0 ? turns[targetNumber - 1] : turns[turns.length + targetNumber];
  if (!turn)
    throw new UsageError(
      `There is no request ${targetNumber}: the session has made ${formatCount(turns.length, "request")}.`,
    );
  return turn;
}

const PART_NAMES = { text: "assistant's text", thinking: "thinking" };

function computeBreakdown({ setup, setupSize, items }: View, tokens: number): RequestSnapshot["breakdown"] {
  const system = estimateText(setup?.system ?? "");
  const sizes = items.flatMap((item): [part: string, size: number][] => {
    if (item.type !== "step") return [[item.type === "user" ? "user's messages" : `notices: ${item.kind}`, item.size]];
    const assistantSize = item.parts.filter((part) => part.type !== "call");
    return [
      ...assistantSize.map((part): [string, number] => [PART_NAMES[part.type], estimateParts([part])]),
      ...item.results.map(({ call, size }): [string, number] => [`calls and results: ${call.name}`, size]),
    ];
  });
  if (setup) sizes.push(["system prompt", system], ["tool definitions", setupSize - system]);
  const scale = tokens / sum(sizes.map(([, size]) => size));
  return Array.from(
    Map.groupBy(sizes, ([part]) => part),
    ([part, group]) => ({
      part,
      count: group.length,
      tokens: Math.round(sum(group.map(([, size]) => size)) * scale),
    }),
  ).sort((a, b) => b.tokens - a.tokens);
}
