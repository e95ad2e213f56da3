// Validates proposed context edits and converts them to entries.

import { previewEntries } from "../log/journal.ts";
import type { LogReader } from "../log/log.ts";
import type { Draft, EntryOf } from "../log/schema.ts";
import { getItemContents, type Item, idsOf, type PublicView, protectedIds, tokensOf, type View } from "../view/view.ts";
import { createPlaceholder } from "./placeholders.ts";
import type { ContextEdit } from "./strategy.ts";
import { canEvictUserMessages, isUserAuthoredItem } from "./user-messages.ts";

/** Returns the ids that evict `items`, excluding protected ids, user messages and project instructions. */
export function hideableIds(view: PublicView, items: readonly Item[]): number[] {
  const retainedIds = protectedIds(view);
  return items
    .filter((item) => !isUserAuthoredItem(item))
    .flatMap((item) => (retainedIds.has(item.id) ? idsOf(item).filter((id) => !retainedIds.has(id)) : [item.id]));
}

/** Returns `edit` without the changes that the guarantees forbid, and with an item id in each replacement text. */
export function sanitizeEdit(view: View, edit: ContextEdit): ContextEdit {
  const retainedIds = protectedIds(view);
  const presentIds = new Set(view.items.flatMap(idsOf));
  const isEditable = (id: number) => presentIds.has(id) && !retainedIds.has(id);
  const userItems = edit.reason === "manual" ? [] : view.items.filter(isUserAuthoredItem);
  const userItemTypes = new Map(userItems.map(({ id, type }) => [id, type]));
  const canHideUserMessages = canEvictUserMessages(view, edit);
  const canHide = (id: number) => !userItemTypes.has(id) || (userItemTypes.get(id) === "user" && canHideUserMessages);
  const hide = (edit.hide ?? []).filter((id) => isEditable(id) && canHide(id));
  const shorten = (edit.shorten ?? [])
    .filter(({ id }) => isEditable(id) && !userItemTypes.has(id))
    .map(({ id, text }) => ({
      id,
      text: new RegExp(`\\b${id}\\b`).test(text) ? text : `${text} [item ${id} in history]`,
    }));
  const traces = edit.traces?.length || hide.length === 0 ? edit.traces : [createPlaceholder(view.items, hide)];
  return { ...edit, hide, shorten, traces };
}

/** Returns the drafts of `edit` and of its placeholders, to be committed in one transaction. */
export function createEditEntries(
  view: View,
  edit: ContextEdit,
  log: Pick<LogReader, "get">,
  facts?: EntryOf<"edit">["facts"],
): [Draft<"edit">, ...Draft<"notice">[]] {
  const { reason, description, hide = [], show = [], shorten = [], closes } = edit;
  const slots = new Map(view.items.flatMap((item) => idsOf(item).map((id) => [id, item.slot])));
  const notices = (edit.traces ?? []).map(
    ({ after, text, kind = "trace", details }): Draft<"notice"> => ({
      type: "notice",
      kind,
      text: text.toWellFormed(),
      slot: slots.get(after),
      overviewOf: closes && kind === "summary" ? view.window.number : undefined,
      details,
    }),
  );
  const tokensBefore = tokensOf(view);
  const draft: Draft<"edit"> = {
    type: "edit",
    reason,
    description,
    hide,
    show,
    shorten,
    closes,
    tokensBefore,
    tokensAfter: 0,
    facts,
  };
  const tokensAfter = tokensOf(previewEntries(view, [draft, ...notices], log, 0).view);
  return [{ ...draft, tokensAfter }, ...notices];
}

/** Returns the edit that makes `view` contain exactly the items of `targetView`. */
export function createRestoreEdit(view: View, targetView: Pick<View, "items">, description: string): ContextEdit {
  const show = targetView.items.flatMap(idsOf);
  const targetIds = new Set(show);
  const contents = targetView.items.flatMap(getItemContents);
  return {
    reason: "manual",
    description,
    hide: view.items.map(({ id }) => id).filter((id) => !targetIds.has(id)),
    show,
    shorten: contents.filter(({ shortened }) => shortened).map(({ id, text }) => ({ id, text })),
  };
}
