// The user's actions on the context. Each appends log entries at a step boundary, and so survives a resume.
import {
  applyEdit,
  type ContextEdit,
  commitEdit,
  createEditEntries,
  createRestoreEdit,
  describeCall,
  estimateMessage,
  getLoopBudget,
  hideableIds,
  type Item,
  type LogReader,
  type LoopContext,
  loadViewAt,
  oneLine,
  PilcrowError,
  protectedIds,
  scaled,
  stepsOf,
  sum,
  type View,
} from "@pilcrow/core";
import { createCompactionEdit, createManualResetEdit, createNoteDraft } from "@pilcrow/strategies";
import { appendAttachments } from "./input.ts";
import type { PluginHost } from "./plugin.ts";
import type { Session } from "./session.ts";

/** The maximum fraction of the budget that pinned items may take. */
const PINNED_SHARE = 0.5;

export class NothingToCompactError extends PilcrowError {
  constructor() {
    super("There is nothing to compact yet.");
  }
}

export function compactContext(session: Session, instructions?: string): Promise<void> {
  return session.runAtStepBoundary(async (loop, signal) => {
    const edit = createCompactionEdit(loop.journal.view, getLoopBudget(loop), "manual", {
      instructions: instructions && loop.redact(instructions),
    });
    if (!edit) throw new NothingToCompactError();
    await applyEdit(requireManagedMode(loop), edit, signal);
    loop.summaries.flushCompleted();
  });
}

export function startNewWindow(session: Session, notes?: string): Promise<void> {
  return session.runAtStepBoundary((loop, signal) => {
    const { view } = loop.journal;
    // An undo can restore steps into a window whose own step count is zero.
    if (view.window.steps === 0 && hideableIds(view, stepsOf(view)).length === 0)
      throw new PilcrowError("This window has only just opened.");
    return resetWindow(loop, notes, signal);
  });
}

/** Closes the current window. Call it only at a step boundary. */
export async function resetWindow(loop: LoopContext, notes: string | undefined, signal: AbortSignal): Promise<void> {
  const edit = createManualResetEdit(loop.journal.view, getLoopBudget(loop), notes && loop.redact(notes));
  await applyEdit(requireManagedMode(loop), edit, signal);
}

/** Retains item `id` in every request. */
export function pinItem(session: Session, id: number): Promise<void> {
  return session.runAtStepBoundary((loop) => {
    if (loop.journal.view.pins.includes(id)) return;
    checkPinnable(loop, getSizeInView(loop.journal.view, id));
    loop.journal.append({ type: "pin", item: id, pinned: true });
  });
}

/** Appends and pins a standing instruction, and returns its id. */
export function pinInstruction(session: Session, instruction: string): Promise<number> {
  return session.runAtStepBoundary((loop) => {
    const text = `[A standing instruction from the user]\n${loop.redact(instruction).toWellFormed()}`;
    checkPinnable(loop, estimateMessage(text));
    const [notice] = loop.journal.append((id) => [
      { type: "notice", kind: "instruction", text },
      { type: "pin", item: id, pinned: true },
    ]);
    return notice?.id ?? 0;
  });
}

/** Unpins item `id`. A standing instruction is also evicted, because the model would otherwise keep following it. */
export function unpinItem(session: Session, id: number): Promise<void> {
  return session.runAtStepBoundary((loop) => {
    const { pins, items } = loop.journal.view;
    if (!pins.includes(id)) throw new PilcrowError(`Item ${id} is not pinned.`);
    if (!items.some((item) => item.id === id && isInstruction(item))) {
      loop.journal.append({ type: "pin", item: id, pinned: false });
      return;
    }
    const traces = [{ after: id, text: `[The user withdrew the standing instruction in item ${id}.]` }];
    commitEdit(loop, { reason: "manual", description: `withdrew instruction ${id}`, hide: [id], traces });
  });
}

export function dropItem(session: Session, id: number): Promise<void> {
  return session.runAtStepBoundary(async (loop, signal) => {
    const { view } = loop.journal;
    getSizeInView(view, id);
    if (protectedIds(view).has(id))
      throw new PilcrowError(`Item ${id} is pinned, or is a request that has no answer yet.`);
    await applyEdit(loop, { reason: "manual", description: `dropped ${describeItem(view, id)}`, hide: [id] }, signal);
  });
}

/** Appends a copy of item `id` at the tail, which keeps the cached prefix valid. */
export function restoreItem(session: Session, id: number): Promise<void> {
  return session.runAtStepBoundary((loop) => {
    const text = loop.journal.log.getFullText(id);
    if (!text) throw new PilcrowError(`There is no item ${id} with any text.`);
    appendAttachments(loop, [{ name: `history item ${id}, brought back by the user`, text }]);
  });
}

/** Appends `text` without requesting a reply. An example is the output of a command that the user ran. */
export function appendAttachmentText(session: PluginHost, name: string, text: string): Promise<void> {
  return session.runAtStepBoundary((loop) => appendAttachments(loop, [{ name, text }]));
}

/** Reverts the last context edit, and retains the items appended since. */
export function undoContext(session: Session): Promise<void> {
  return session.runAtStepBoundary((loop) => {
    const { view, log } = loop.journal;
    const last = log.get(view.lastEditId);
    if (last?.type !== "edit") throw new PilcrowError("The context has not been changed yet.");
    const laterItems = view.items.filter((item) => item.id > last.id && item.slot === item.id);
    const targetView = { items: [...loadViewAt(log, last.id - 1).items, ...laterItems] };
    commitIfItFits(loop, createRestoreEdit(view, targetView, describeUndo(last.description)));
    const unpinnedInstructions = loop.journal.view.items.filter(
      (item) => isInstruction(item) && !view.pins.includes(item.id),
    );
    loop.journal.append(...unpinnedInstructions.map(({ id }) => ({ type: "pin" as const, item: id, pinned: true })));
  });
}

/** Returns the edit that restores the context to its state before entry `id`, with the current standing instructions. */
export function createRewindEdit(view: View, log: LogReader, id: number): ContextEdit {
  if (!log.get(id)) throw new PilcrowError(`There is no item ${id}.`);
  const earlier = loadViewAt(log, id - 1).items.filter((item) => !isInstruction(item));
  const items = [...earlier, ...view.items.filter(isInstruction)];
  return createRestoreEdit(view, { items }, `went back to before item ${id}`);
}

/** Restores the context to its state before entry `id`. Files are unchanged. */
export function rewindTo(session: Session, id: number): Promise<void> {
  return session.runAtStepBoundary((loop) => {
    commitEdit(loop, createRewindEdit(loop.journal.view, loop.journal.log, id));
  });
}

/** Replaces the summary or other notice `id` with `text`. */
export function rewriteNotice(session: Session, id: number, text: string): Promise<void> {
  return session.runAtStepBoundary((loop) => {
    const item = loop.journal.view.items.find((each) => each.id === id);
    if (item?.type !== "notice") throw new PilcrowError(`Item ${id} is not a summary in the context.`);
    if (!text.trim()) throw new PilcrowError("The text is empty. To take a summary out of the context, drop it.");
    const traces = [{ after: id, kind: item.kind, text: loop.redact(text) }];
    const wasPinned = loop.journal.view.pins.includes(id);
    commitIfItFits(loop, { reason: "manual", description: `rewrote ${item.kind} ${id}`, hide: [id], traces });
    const replacement = loop.journal.view.items.findLast(({ slot }) => slot === item.slot);
    if (wasPinned && replacement) loop.journal.append({ type: "pin", item: replacement.id, pinned: true });
  });
}

/** Empty text removes the note. */
export function writeNote(session: Session, path: string, text: string): Promise<void> {
  return session.runAtStepBoundary(({ journal, redact }) => {
    journal.append(createNoteDraft(journal.view, path, redact(text)));
  });
}

/** Returns a label like `item 7 (read src/cart.ts)`. */
export function describeItem(view: View, id: number): string {
  const item = view.items.find((each) => each.id === id);
  const result = stepsOf(view)
    .flatMap((step) => step.results)
    .find((each) => each.id === id);
  const kind = item?.type === "notice" ? item.kind : item?.type === "user" ? `"${oneLine(item.text, 60)}"` : "a reply";
  return `item ${id} (${result ? describeCall(result.call, 60) : kind})`;
}

/** Describes the undo of an undo as a redo, so that the description does not grow. */
function describeUndo(description: string): string {
  const [, verb, subject = `"${description}"`] = /^(undid|redid) (".*")$/s.exec(description) ?? [];
  return `${verb === "undid" ? "redid" : "undid"} ${subject}`;
}

function requireManagedMode(loop: LoopContext): LoopContext {
  if (!loop.strategy.unmanaged) return loop;
  throw new PilcrowError(
    `Context mode "${loop.strategy.name}" has no history to read back from. Change the mode first.`,
  );
}

const isInstruction = (item: Item): boolean => item.type === "notice" && item.kind === "instruction";

const listItemSizes = (item: Item): { id: number; size: number }[] =>
  item.type === "step" ? [item, ...item.results] : [item];

function getSizeInView(view: View, id: number): number {
  const found = view.items.flatMap(listItemSizes).find((each) => each.id === id);
  if (found) return found.size;
  throw new PilcrowError(`Item ${id} is not in the context.`);
}

function checkPinnable(loop: LoopContext, size: number): void {
  const { view } = loop.journal;
  const pinned = view.items.flatMap(listItemSizes).filter(({ id }) => view.pins.includes(id));
  const tokens = scaled(view, size + sum(pinned.map((each) => each.size)));
  const maxTokens = Math.floor(getLoopBudget(loop).limit * PINNED_SHARE);
  if (tokens > maxTokens)
    throw new PilcrowError(`Pins would take ${tokens} tokens, and may take ${maxTokens}: half of the budget.`);
}

function commitIfItFits(loop: LoopContext, edit: ContextEdit): void {
  const [{ tokensAfter }] = createEditEntries(loop.journal.view, edit, loop.journal.log);
  const { limit } = getLoopBudget(loop);
  if (tokensAfter > limit) {
    throw new PilcrowError(
      `That would make the context ${tokensAfter} tokens, and the budget is ${limit}. Raise it first.`,
    );
  }
  commitEdit(loop, edit);
}
