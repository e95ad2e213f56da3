import { type Budget, type BudgetSettings, computeBudget } from "../context/budget.ts";
import type { ContextEdit, Strategy } from "../context/strategy.ts";
import type { Journal } from "../log/journal.ts";
import type { Entry, ToolCall } from "../log/schema.ts";
import type { Model, ModelEvent, ModelInfo } from "../model.ts";
import type { SummaryScheduler } from "../summaries/summary-scheduler.ts";
import type { PendingCall, PermissionCheck, Tool, ToolOutput } from "../tools/tool.ts";
import type { View } from "../view/view.ts";

export type LoopEvent =
  | Exclude<ModelEvent, { type: "call" }>
  /** An entry was committed to the log. */
  | { type: "entry"; entry: Entry }
  | { type: "request"; tokens: number }
  | { type: "tool_start"; call: ToolCall }
  | { type: "tool_output"; callId: string; text: string }
  /** The loop is waiting for a summary. */
  | { type: "summarising" }
  | { type: "warning"; message: string };

/** The dependencies of the loop. Its owner may replace the fields in `onStepBoundary`. */
export interface LoopContext {
  journal: Journal;
  model: Model;
  strategy: Strategy;
  tools: readonly Tool[];
  settings: BudgetSettings;
  summaries: SummaryScheduler;
  checkPermission?: PermissionCheck;
  /** Returns the output to store for a call that has run. */
  afterToolCall?(call: PendingCall, output: ToolOutput, signal: AbortSignal): Promise<ToolOutput>;
  beforeContextEdit?(edit: ContextEdit, signal: AbortSignal): Promise<void>;
  /** Replaces known secrets in `text` before it is stored or shown. */
  redact(text: string): string;
  emit(event: LoopEvent): void;
  /** Counts with a tokenizer, which is loaded at the first call. */
  countTokens?(text: string): Promise<number>;
  /** Called between steps, the only time at which other code may change the view. */
  onStepBoundary?(signal: AbortSignal): void | Promise<void>;
  /** Returns true if steering is pending, in which case an answer does not end the turn. */
  hasSteering?(): boolean;
  /** Returns a message if a run limit forbids another request. */
  checkRunLimits?(): string | undefined;
}

export function getLoopBudget({ journal, model, strategy, settings }: LoopContext): Budget {
  return resolveSessionBudget(journal.view, model.info, strategy, settings);
}

/** Returns the budget for `info` and `strategy`, using any context limit recorded in `view`. */
export function resolveSessionBudget(
  view: View,
  info: ModelInfo,
  strategy: Strategy,
  settings: BudgetSettings,
): Budget {
  const acceptedWindow = view.limits.find(
    ({ model, declared }) => model === info.ref && declared === info.window,
  )?.accepts;
  if (!strategy.unmanaged) return computeBudget(info, settings, strategy.maxBudget, acceptedWindow);
  const uncappedInfo = { ...info, isWindowExplicit: true, priceTier: undefined };
  return computeBudget(
    uncappedInfo,
    { contextBudget: settings.contextBudget, reserveTokens: 0 },
    Infinity,
    acceptedWindow,
  );
}
