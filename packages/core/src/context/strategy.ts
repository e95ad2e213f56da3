import type { LogReader } from "../log/log.ts";
import type { Draft, EditReason, EntryOf } from "../log/schema.ts";
import type { Tool } from "../tools/tool.ts";
import type { View } from "../view/view.ts";
import type { Budget } from "./budget.ts";

/** Text that replaces evicted items. It is sent in the user role. */
export interface Placeholder {
  /** The id of the item or result that it follows, whether that is retained or evicted. */
  after: number;
  text: string;
  kind?: string;
  details?: Record<string, unknown>;
  /** Requests a model-written summary to append to `text`. `fallback` is appended if the summary is rejected. */
  summary?: { prompt: string; fallback: string };
}

/** A proposed change to the view. The loop retains pending requests and pinned entries regardless. */
export interface ContextEdit {
  reason: EditReason;
  /** One phrase that tells the user what was evicted. */
  description: string;
  /** Hiding a step also hides its results, and hiding a result also hides its call. */
  hide?: number[];
  show?: number[];
  /** Replacement text for results and notices. Assistant text is never rewritten. */
  shorten?: { id: number; text: string }[];
  /** The placeholders. If there are none, the loop writes one that lists the hidden items. */
  traces?: Placeholder[];
  closes?: EntryOf<"edit">["closes"];
}

export interface Plan {
  edit?: ContextEdit;
  /** Appended at the tail. */
  notices?: { kind: string; text: string; details?: Record<string, unknown> }[];
  /** The prompt of a summary that an edit will soon ask for, to be written in the background. */
  prepare?: string;
  /** Shown to the user. */
  warning?: string;
}

/** Why a strategy treats one result as it does. */
export interface ItemExplanation {
  id: number;
  label: string;
  /** What it takes of the context now. */
  tokens: number;
  /** An `evictable` result is shown in full until the next batch. */
  state: "retained" | "evictable" | "excerpt" | "evicted";
  reason: string;
}

export interface Strategy {
  name: string;
  /** Added to the system prompt. */
  guidance?: string;
  /** Control tools, besides `history`. */
  tools?: Tool[];
  /** The cap on the default budget, in tokens. */
  maxBudget?: number;
  /** If true, nothing is evicted, and a full context stops the run. */
  unmanaged?: boolean;
  /** Called before every request, and again after each plan that changed something. Must be pure. */
  plan(view: View, budget: Budget, now: number): Plan | undefined;
  /** Called before every step. Returns notices that append evicted text from `log` at the tail. */
  restore?(view: View, log: LogReader, budget: Budget): Draft<"notice">[];
  /** For `/context`. Must be pure. */
  explain?(view: View, budget: Budget): ItemExplanation[];
}
