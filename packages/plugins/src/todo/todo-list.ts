import { type Draft, defineDetails, type View } from "@pilcrow/core";
import * as z from "zod";

export const TODO_MARK = "todo";
const MAX_ITEM_COUNT = 50;
const MAX_TEXT_LENGTH = 300;

export const todoItemsSchema = z
  .array(z.object({ text: z.string().min(1).max(MAX_TEXT_LENGTH), status: z.enum(["pending", "in_progress", "done"]) }))
  .max(MAX_ITEM_COUNT);
export type TodoItem = z.infer<typeof todoItemsSchema>[number];

/** The value of the mark. `resultId` is the pinned result whose call shows the list to the model. */
const todoState = defineDetails(z.object({ items: todoItemsSchema, resultId: z.number() }));

export const readTodoState = (markValue: unknown): ReturnType<typeof todoState.read> =>
  todoState.read({ details: markValue });

export const listTodoItems = ({ marks }: Pick<View, "marks">): TodoItem[] =>
  readTodoState(marks[TODO_MARK])?.items ?? [];

/** Returns the entries that replace the list in `view` with `state`, whose result is pinned while an item is open. */
export function createTodoEntries(view: View, state: ReturnType<typeof readTodoState>): Draft<"pin" | "mark">[] {
  const previous = readTodoState(view.marks[TODO_MARK]);
  if (previous?.resultId === state?.resultId) return [];
  const hasOpenItem = state?.items.some(({ status }) => status !== "done");
  return [
    ...(previous ? [{ type: "pin" as const, item: previous.resultId, pinned: false }] : []),
    ...(state && hasOpenItem ? [{ type: "pin" as const, item: state.resultId, pinned: true }] : []),
    { type: "mark", key: TODO_MARK, value: state && todoState.create(state) },
  ];
}
