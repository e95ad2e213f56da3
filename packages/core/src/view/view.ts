import type { EntryOf, Image, Origin, Part, ToolCall, Usage } from "../log/schema.ts";
import { NO_USAGE } from "../usage.ts";
import type { FileVersion } from "./file-versions.ts";
import { NO_SAVINGS, type Savings } from "./savings.ts";

/** Lines `from` up to but excluding `to` of the file `path`. */
export interface ReadRange {
  path?: string;
  from: number;
  to: number;
}

/** Sizes in the view are estimates before calibration; `tokensOf` and `scaled` give the model's own tokens. */
interface Sized {
  id: number;
  size: number;
}

interface Positioned extends Sized {
  at: number;
  /** Items are ordered by slot, then by id. */
  slot: number;
}

export interface Content {
  id: number;
  text: string;
  images?: Image[];
  /** An edit has replaced the text. */
  shortened?: boolean;
  /** The factor on the estimate of `text`, if a tokenizer found it too low. */
  density?: number;
}

export interface UserItem extends Positioned, Content {
  type: "user";
  steer?: boolean;
}

export interface Notice extends Positioned, Content {
  type: "notice";
  kind: string;
  details?: Record<string, unknown>;
}

/** `size` covers the result and its call, which are evicted together. */
export interface Result extends Sized, Content {
  call: ToolCall;
  isError: boolean;
  details?: Record<string, unknown>;
}

/** One reply with the results of its calls. `size` covers them all. */
export interface Step extends Positioned {
  type: "step";
  parts: Part[];
  origin: Origin;
  results: Result[];
  /** True for the reply that ended its turn. */
  isAnswer: boolean;
  /** Reasoning beyond the visible thinking text. The step's `size` includes it while `isBilled` is true. */
  hiddenReasoning?: { size: number; isBilled: boolean };
}

/** Which of the retained reasoning a provider counts as input. */
export type ReasoningBilling = "allTurns" | "currentTurn" | "none";

export type Item = UserItem | Notice | Step;

/** The state derived from the log: the items that the model sees, and what the next step needs. It is immutable. */
export interface View {
  lastId: number;
  setup?: EntryOf<"setup">;
  items: readonly Item[];
  /** The size of the system prompt and tools. */
  setupSize: number;
  /** The sum of `setupSize` and the sizes of all items. */
  size: number;
  /** The model's tokens per estimated token. */
  scale: number;
  /** Reported over estimated tokens, for the last request that had no hidden reasoning. */
  baselineScale: number;
  /** Inferred from the provider's counts. */
  reasoningBilling: ReasoningBilling;
  /** The provider's count for the last request, with its estimated size. A context edit clears it. */
  reported?: { tokens: number; size: number };
  /** User messages with a greater id are pending. */
  answeredThrough: number;
  pins: readonly number[];
  /** The ids of the items that end the prefix that each of the last two edits left unchanged. */
  stablePrefixEndIds: readonly number[];
  window: { number: number; firstId: number; openedAt: number; steps: number };
  /** Window summaries that edits requested and that are not yet written. */
  pendingWindowSummaries: readonly { window: number; editId: number; prompt: string }[];
  lastEditId: number;
  /** The id of the last edit that restored entries. */
  lastRestoreId: number;
  lastUserAt: number;
  /** The idle time before the last user message. */
  idleMs: number;
  lastRequestAt: number;
  /** The most recent paths, oldest first. */
  files: { read: readonly string[]; changed: readonly string[] };
  /** The version of each file that the model last read or wrote, oldest first. Context edits do not change it. */
  fileVersions: readonly FileVersion[];
  notes: readonly { path: string; text: string }[];
  marks: Readonly<Record<string, unknown>>;
  limits: readonly EntryOf<"limit">[];
  usage: Usage;
  /** The id ranges, from `after` exclusive to `through` inclusive, of entries that belong to other views of the log. */
  foreignRanges: readonly { after: number; through: number }[];
  savings: Savings;
  evictedReads: readonly ReadRange[];
  requests: number;
}

/** The part of `View` that extensions receive: the documented `items`, `size` and `marks`, and what their helpers read. */
export interface PublicView {
  items: readonly Item[];
  size: number;
  marks: Readonly<Record<string, unknown>>;

  scale: number;

  reported?: { tokens: number; size: number };

  answeredThrough: number;

  pins: readonly number[];
}

export function toPublicView({ items, size, marks, scale, reported, answeredThrough, pins }: View): PublicView {
  return { items, size, marks, scale, reported, answeredThrough, pins };
}

export const EMPTY_VIEW: View = {
  lastId: 0,
  items: [],
  setupSize: 0,
  size: 0,
  scale: 1,
  baselineScale: 1,
  reasoningBilling: "allTurns",
  answeredThrough: 0,
  pins: [],
  stablePrefixEndIds: [],
  window: { number: 1, firstId: 1, openedAt: 0, steps: 0 },
  pendingWindowSummaries: [],
  lastEditId: 0,
  lastRestoreId: 0,
  lastUserAt: 0,
  idleMs: 0,
  lastRequestAt: 0,
  files: { read: [], changed: [] },
  fileVersions: [],
  notes: [],
  marks: {},
  limits: [],
  usage: NO_USAGE,
  foreignRanges: [],
  savings: NO_SAVINGS,
  evictedReads: [],
  requests: 0,
};

/** Converts an estimated size to the model's tokens. */
export const scaled = (view: PublicView, size: number): number => Math.ceil(size * view.scale);

/** Returns the size of the next request: the provider's last count, plus an estimate for later entries. */
export function tokensOf(view: PublicView): number {
  const { tokens = 0, size = 0 } = view.reported ?? {};
  return tokens + scaled(view, view.size - size);
}

export const stepsOf = (view: PublicView): Step[] => view.items.filter((item) => item.type === "step");

export const getToolCalls = (parts: readonly Part[]): ToolCall[] => parts.filter((part) => part.type === "call");

/** Returns the contents of `item` that an edit may shorten. */
export const getItemContents = (item: Item): Content[] => (item.type === "step" ? item.results : [item]);

/** Returns the ids of `item` and of its results. */
export function idsOf(item: Item): number[] {
  return item.type === "step" ? [item.id, ...item.results.map(({ id }) => id)] : [item.id];
}

/** Returns the unanswered user messages, including those of interrupted turns. */
export function pendingRequests(view: PublicView): UserItem[] {
  return view.items.filter((item): item is UserItem => item.type === "user" && item.id > view.answeredThrough);
}

/** Returns the current request and its steering messages. */
export function currentRequest(view: PublicView): UserItem[] {
  const pending = pendingRequests(view);
  const start = pending.findLastIndex(({ steer }) => !steer);
  return pending.slice(Math.max(0, start));
}

/** Returns the ids that no strategy may hide or shorten: pending requests, pins, and steps with a pinned result. */
export function protectedIds(view: PublicView): Set<number> {
  const ids = new Set([...view.pins, ...pendingRequests(view).map(({ id }) => id)]);
  if (view.pins.length === 0) return ids;
  for (const step of stepsOf(view)) {
    if (view.pins.includes(step.id)) for (const { id } of step.results) ids.add(id);
    if (step.results.some(({ id }) => ids.has(id))) ids.add(step.id);
  }
  return ids;
}

/** Returns the index at which the newest `tokens` of items start. The newest step is always included. */
export function tailStart(view: PublicView, tokens: number): number {
  const newestStep = view.items.findLastIndex(({ type }) => type === "step");
  let start = view.items.length;
  let size = 0;
  for (const item of view.items.toReversed()) {
    size += item.size;
    if (start <= newestStep && scaled(view, size) > tokens) break;
    start--;
  }
  return start;
}
