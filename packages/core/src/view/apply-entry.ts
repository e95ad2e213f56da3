import type { Entry, EntryOf } from "../log/schema.ts";
import { changesFile, getCallMetadata, getFilePath, getToolCallKind } from "../tools/call-metadata.ts";
import { addUsage, countPromptTokens, sum } from "../usage.ts";
import { estimateText } from "./estimate.ts";
import { recordFileVersion } from "./file-versions.ts";
import { skipForeignEntries } from "./foreign-entries.ts";
import { addHiddenReasoning, reconcileHiddenReasoning } from "./hidden-reasoning.ts";
import {
  addResult,
  applyDensities,
  applyEditToItems,
  createItem,
  insertBySlot,
  removeThinking,
  sumDensityExcess,
} from "./items.ts";
import { addEvictedReads, removeRereadRanges } from "./rereads.ts";
import { recordEditSavings, recordReplySavings, recordResultSavings, recordSummaryCost } from "./savings.ts";
import { EMPTY_VIEW, type Item, idsOf, type Result, scaled, type View } from "./view.ts";

/** The length at which a list of `View.files` starts to drop its oldest paths. */
export const MAX_LISTED_FILES = 100;
const MAX_PENDING_SUMMARIES = 4;
/** A reported count whose ratio to the estimate is outside this range is ignored as invalid. */
const PLAUSIBLE_SCALE = { min: 0.25, max: 4 };
/** The minimum scale, because a low token density of earlier text does not predict that of new text. */
const MIN_SCALE = 0.7;

/** Returns `view` after `entry`. `lookUp` loads the entries that an edit restores. */
export function applyEntry(view: View, entry: Entry, lookUp: (id: number) => Entry | undefined): View {
  const window = view.lastId === 0 ? { ...view.window, openedAt: entry.at } : view.window;
  return { ...view, window, ...computeViewChanges(view, entry, lookUp), lastId: entry.id };
}

function computeViewChanges(view: View, entry: Entry, lookUp: (id: number) => Entry | undefined): Partial<View> {
  switch (entry.type) {
    case "setup":
      return applySetup(view, entry);
    case "user":
      return {
        ...addItem(view, createItem(entry)),
        lastUserAt: entry.at,
        idleMs: view.lastRequestAt ? entry.at - view.lastRequestAt : 0,
      };
    case "assistant":
      return applyReply(view, entry);
    case "result":
      return applyResult(view, entry);
    case "notice":
      return applyNotice(view, entry);
    case "edit":
      return applyContextEdit(view, entry, lookUp);
    case "request":
      return {
        usage: addUsage(view.usage, entry.usage),
        savings: recordSummaryCost(view.savings, entry),
        lastRequestAt: entry.purpose === "cache" && entry.usage.cacheRead > 0 ? entry.at : view.lastRequestAt,
        ...clearPendingSummary(view, entry.overviewOf),
      };
    case "density":
      return { ...replaceItems(applyDensities(view.items, entry.items), view.setupSize), reported: view.reported };
    case "limit":
      return {
        limits: [...view.limits.filter(({ model }) => model !== entry.model), entry],
        ...calibrateScale(view, entry.tokens ?? 0),
      };
    case "note": {
      const earlier = entry.append ? (view.notes.find(({ path }) => path === entry.path)?.text ?? "") : "";
      const text = earlier + entry.text;
      const others = view.notes.filter(({ path }) => path !== entry.path);
      return { notes: text ? [...others, { path: entry.path, text }] : others };
    }
    case "pin":
      return { pins: [...view.pins.filter((id) => id !== entry.item), ...(entry.pinned ? [entry.item] : [])] };
    case "mark":
      return { marks: { ...view.marks, [entry.key]: entry.value } };
    case "child":
      return applyChildEntry(view, entry);
  }
}

/** A subagent's entry adds no item. Only its usage counts towards this view. */
function applyChildEntry(view: View, { id, entry }: EntryOf<"child">): Partial<View> {
  const hasUsage = entry.type === "assistant" || entry.type === "request";
  return {
    foreignRanges: skipForeignEntries(view, id).foreignRanges,
    usage: hasUsage ? addUsage(view.usage, entry.usage) : view.usage,
    requests: view.requests + (entry.type === "assistant" ? 1 : 0),
  };
}

function addItem(view: View, item: Item): Partial<View> {
  return { items: insertBySlot(view.items, item), size: view.size + item.size };
}

function replaceItems(items: readonly Item[], setupSize: number): Partial<View> {
  return { items, setupSize, size: setupSize + sum(items.map(({ size }) => size)), reported: undefined };
}

function calibrateScale(view: View, tokens: number): Partial<View> {
  const scale = tokens / view.size;
  if (!(scale >= PLAUSIBLE_SCALE.min && scale <= PLAUSIBLE_SCALE.max)) return {};
  // If the provider counts dense text lower than the local tokenizer did, that must not lower the scale of other text.
  const minScale = scale < view.scale ? Math.min(view.scale, tokens / (view.size - sumDensityExcess(view.items))) : 0;
  return { scale: Math.max(MIN_SCALE, minScale, scale), reported: { tokens, size: view.size } };
}

function clearPendingSummary(view: View, window: number | undefined): Partial<View> {
  return window === undefined
    ? {}
    : { pendingWindowSummaries: view.pendingWindowSummaries.filter((pending) => pending.window !== window) };
}

function applySetup(view: View, setup: EntryOf<"setup">): Partial<View> {
  const tools = JSON.stringify(setup.tools);
  const sameModel = view.setup?.model === setup.model;
  if (sameModel && view.setup?.system === setup.system && JSON.stringify(view.setup.tools) === tools) return { setup };
  const setupSize = estimateText(setup.system) + estimateText(tools);
  const { scale, baselineScale, reasoningBilling } = sameModel ? view : EMPTY_VIEW;
  return { setup, scale, baselineScale, reasoningBilling, ...replaceItems(removeThinking(view.items), setupSize) };
}

/** Returns `view` calibrated against `reportedTokens`, or unchanged if that count is implausible. */
function applyReportedTokens(view: View, reportedTokens: number): View {
  if (reportedTokens === 0) return view;
  const reconciledView = reconcileHiddenReasoning(view, reportedTokens);
  const calibration = calibrateScale(reconciledView, reportedTokens);
  return calibration.reported ? { ...reconciledView, ...calibration } : view;
}

function applyReply(previousView: View, entry: EntryOf<"assistant">): Partial<View> {
  const view = applyReportedTokens(previousView, countPromptTokens(entry.usage));
  const item = createItem(entry);
  const step = item.type === "step" ? addHiddenReasoning(view, item, entry) : item;
  return {
    ...view,
    ...(entry.parts.length ? addItem(view, step) : {}),
    answeredThrough: step.type === "step" && step.isAnswer ? entry.id : view.answeredThrough,
    window: { ...view.window, steps: view.window.steps + 1 },
    lastRequestAt: entry.at,
    usage: addUsage(view.usage, entry.usage),
    savings: recordReplySavings(view.savings, entry),
    requests: view.requests + 1,
  };
}

function applyResult(view: View, entry: EntryOf<"result">): Partial<View> {
  const index = view.items.findLastIndex(({ type }) => type === "step");
  const before = view.items[index];
  if (before?.type !== "step") return {};
  const step = addResult(before, entry);
  const result = step === before ? undefined : step.results.at(-1);
  if (!result) return {};
  const evictedReads = removeRereadRanges(view.evictedReads, result);
  const isReread =
    evictedReads.length < view.evictedReads.length ||
    (view.lastEditId > 0 && getToolCallKind(result.call) === "history");
  return {
    evictedReads,
    items: view.items.with(index, step),
    size: view.size + step.size - before.size,
    savings: recordResultSavings(view.savings, scaled(view, result.size), isReread),
    files: recordFilePaths(view.files, result),
    fileVersions: recordFileVersion(view.fileVersions, entry, getToolCallKind(result.call)),
  };
}

function recordFilePaths(files: View["files"], { call, isError }: Result): View["files"] {
  const firstPath = getFilePath(call);
  if (firstPath === undefined || isError) return files;
  const listName = changesFile(call) ? "changed" : "read";
  const { changedPaths, readPaths } = getCallMetadata(call);
  const paths = (listName === "changed" ? changedPaths : readPaths) ?? [];
  const hasListedPath = paths.some((path) => files[listName].includes(path));
  const earlierPaths = hasListedPath ? files[listName].filter((path) => !paths.includes(path)) : files[listName];
  return { ...files, [listName]: earlierPaths.concat(paths).slice(-MAX_LISTED_FILES) };
}

const listResults = (items: readonly Item[]): Result[] =>
  items.flatMap((item) => (item.type === "step" ? item.results : []));

function applyContextEdit(view: View, edit: EntryOf<"edit">, lookUp: (id: number) => Entry | undefined): Partial<View> {
  const items = applyEditToItems(view.items, edit, lookUp);
  const firstOutput = items.findIndex((item) => item.type === "step" && item.results.length > 0);
  const stablePrefixEndId = (firstOutput < 0 ? items.at(-1) : items[firstOutput - 1])?.id;
  const prompt = edit.closes?.overviewPrompt;
  return {
    ...replaceItems(items, view.setupSize),
    evictedReads: addEvictedReads(view.evictedReads, listResults(view.items), listResults(items)),
    savings: recordEditSavings(view.savings, edit),
    lastEditId: edit.id,
    lastRestoreId: edit.show.length ? edit.id : view.lastRestoreId,
    pins: view.pins.filter((id) => items.some((item) => idsOf(item).includes(id))),
    stablePrefixEndIds:
      stablePrefixEndId === undefined
        ? []
        : [...view.stablePrefixEndIds.filter((id) => id < stablePrefixEndId), stablePrefixEndId].slice(-2),
    ...(edit.closes && { window: { number: edit.window + 1, firstId: edit.id + 1, openedAt: edit.at, steps: 0 } }),
    ...(prompt && {
      pendingWindowSummaries: [...view.pendingWindowSummaries, { window: edit.window, editId: edit.id, prompt }].slice(
        -MAX_PENDING_SUMMARIES,
      ),
    }),
  };
}

const isCacheBreakpoint = (item: Item): boolean => item.type === "notice" && item.details?.isCacheBreakpoint === true;

/** Marks the last request as unanswered, because a plugin has rejected its answer. */
function reopenRequest({ items }: View): Partial<View> {
  const request = items.findLast((item) => item.type === "user" && !item.steer);
  return request ? { answeredThrough: request.id - 1 } : {};
}

/** A strategy sets `details.isCacheBreakpoint` on a placeholder after which its next edit is likely to start. */
function applyNotice(view: View, entry: EntryOf<"notice">): Partial<View> {
  const item = createItem(entry);
  const changes = {
    ...addItem(view, item),
    ...clearPendingSummary(view, entry.overviewOf),
    ...(entry.kind === "feedback" && reopenRequest(view)),
  };
  if (!isCacheBreakpoint(item)) return changes;
  const breakpointIds = (changes.items ?? []).filter(isCacheBreakpoint).map(({ id }) => id);
  return { ...changes, stablePrefixEndIds: breakpointIds.slice(-2) };
}
