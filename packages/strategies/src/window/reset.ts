// The edits that close a window: the one that the model or the user asked for, and the one that is forced.
import {
  type Budget,
  BYTES_PER_TOKEN,
  type ContextEdit,
  digest,
  type EditReason,
  getByteLength,
  getToolCallKind,
  hideableIds,
  type Item,
  listExcessUserMessageIds,
  oneLine,
  protectedIds,
  tailStart,
  takeLastPhrases,
  type View,
} from "@pilcrow/core";
import { buildBudgetedSummaryPrompt } from "../compact/strategy.ts";
import { formatSummaryHeader, formatWindowTitle } from "../summary-header.ts";
import { MEMORY_PROMPT } from "./prompts.ts";
import { isUsageNotice } from "./status.ts";

const NOTES_SHOWN_BYTES = 4000;
const DIGEST_BYTES = 6000;

/** Returns the reset that the last step requested. The results of its other calls are retained. */
export function planRequestedReset(view: View, budget: Budget): ContextEdit | undefined {
  const index = view.items.findLastIndex(({ type }) => type === "step");
  const step = view.items[index];
  if (step?.type !== "step" || step.id < view.window.firstId) return undefined;
  const request = step.results.find(({ call, isError }) => getToolCallKind(call) === "reset" && !isError);
  if (!request) return undefined;
  const { reason, notes, next_steps } = request.call.args;
  const isOnlyCall = step.results.length === 1;
  const edit = createResetEdit(view, budget, isOnlyCall ? index + 1 : index, "agent", String(reason), () =>
    formatHandoff(`${notes}${next_steps ? `\n\nNext steps:\n${next_steps}` : ""}`),
  );
  return isOnlyCall ? edit : { ...edit, hide: [...(edit.hide ?? []), request.id] };
}

/** Returns the reset that the user requested. Without `notes`, an extractive summary replaces them. */
export function createManualResetEdit(view: View, budget: Budget, notes?: string): ContextEdit {
  const formatSummary = (evictedItems: Item[]) => (notes ? formatHandoff(notes) : digest(evictedItems, DIGEST_BYTES));
  return {
    ...createResetEdit(view, budget, view.items.length, "manual", "the user asked for it", formatSummary),
    description: `closed window ${view.window.number}`,
  };
}

/** Returns a reset that retains the recent tail and an extractive summary, or undefined if no step precedes the tail. */
export function planForcedReset(view: View, budget: Budget): ContextEdit | undefined {
  const hasExcessMessages = listExcessUserMessageIds(view, budget).length > 0;
  const endIndex = tailStart(view, hasExcessMessages ? 0 : budget.keep);
  const retainedIds = protectedIds(view);
  const hasOldStep = view.items.slice(0, endIndex).some(({ type, id }) => type === "step" && !retainedIds.has(id));
  if (!hasOldStep) return undefined;
  const explanation =
    "the window was full and new_context had not been called, so Pilcrow reset it and kept the last steps";
  const bytes = Math.min(DIGEST_BYTES, (budget.limit / 12) * BYTES_PER_TOKEN);
  return {
    ...createResetEdit(view, budget, endIndex, "threshold", explanation, (evictedItems) => digest(evictedItems, bytes)),
    description: `closed window ${view.window.number} by force`,
  };
}

function createResetEdit(
  view: View,
  budget: Budget,
  endIndex: number,
  reason: EditReason,
  explanation: string,
  formatSummary: (evictedItems: Item[]) => string,
): ContextEdit {
  const { number } = view.window;
  const hide = hideableIds(view, [
    ...view.items.slice(0, endIndex),
    ...view.items.slice(endIndex).filter(isUsageNotice),
  ]);
  const evictedItems = view.items.slice(0, endIndex).filter(({ id }) => hide.includes(id));
  const title = `Window ${number + 1} opens. Window ${number} closed: ${oneLine(explanation, 300)}.`;
  const text = formatSummaryHeader(view, title, evictedItems, formatNoteFiles(view)) + formatSummary(evictedItems);
  // The working memory arrives later, so user messages that exceed their share need a summary before the reset.
  const excessMessageIds = listExcessUserMessageIds(view, budget);
  const summary = excessMessageIds.length ? { prompt: buildBudgetedSummaryPrompt(budget), fallback: "" } : undefined;
  return {
    reason,
    description: `closed window ${number} (${oneLine(explanation, 60)})`,
    hide: [...hide, ...excessMessageIds],
    traces: [
      { after: view.items[endIndex - 1]?.id ?? 0, kind: "handoff", text: summary ? `${text}\n\n` : text, summary },
    ],
    closes: {
      abstract: `${formatWindowTitle(view)}; closed: ${oneLine(explanation, 80)}`,
      overviewPrompt: MEMORY_PROMPT,
    },
  };
}

const formatHandoff = (notes: string): string => `Handoff notes:\n${notes}`;

/** Returns the newest notes in full while they fit, then the names of the others. */
function formatNoteFiles({ notes }: View): string[] {
  let remainingBytes = NOTES_SHOWN_BYTES;
  const shown: string[] = [];
  const omittedPaths: string[] = [];
  for (const { path, text } of notes.toReversed()) {
    const fits = getByteLength(path + text) <= remainingBytes;
    if (fits) remainingBytes -= getByteLength(path + text);
    if (fits) shown.push(`Note ${path}:\n${text}`);
    else omittedPaths.unshift(path);
  }
  return omittedPaths.length
    ? [...shown, `More notes, for the notes tool: ${takeLastPhrases(omittedPaths, 1000).join(", ")}`]
    : shown;
}
