// The `todo` tool. Its latest call is pinned while an item is open, so the list survives every context edit in every mode.
import { decodeJsonString, defineTool, estimateText, PilcrowError, type ToolCall } from "@pilcrow/core";
import type { Plugin } from "@pilcrow/session";
import * as z from "zod";
import { createTodoEntries, listTodoItems, type TodoItem, todoItemsSchema } from "./todo-list.ts";

const MAX_BUDGET_SHARE = 0.15;
const STATUS_SYMBOLS: Record<TodoItem["status"], string> = { pending: "[ ]", in_progress: "[~]", done: "[x]" };

/** Accepts Claude Code's `todos` with `content` and `completed`, and plain strings. */
function normalizeTodoArguments({ todos, items = todos, ...otherArgs }: ToolCall["args"]): ToolCall["args"] {
  const list = decodeJsonString(items);
  if (!Array.isArray(list)) return { ...otherArgs, items };
  const normalizedItems = list.map((item) => {
    const {
      content,
      text = content,
      status = "pending",
      activeForm: _,
      id: _id,
      ...otherFields
    } = typeof item === "string" ? { text: item } : Object(item);
    return { ...otherFields, text, status: status === "completed" ? "done" : status };
  });
  return { ...otherArgs, items: normalizedItems };
}

const todoTool = defineTool({
  name: "todo",
  description: "Replace your task list, which stays in context. Use it for long work.",
  parameters: z.object({ items: todoItemsSchema }),
  normalizeArguments: normalizeTodoArguments,
  effect: "control",
  run({ items }, { view, budget }) {
    const maxTokens = Math.floor(budget.limit * MAX_BUDGET_SHARE);
    if (estimateText(JSON.stringify(items)) > maxTokens)
      throw new PilcrowError(`The list exceeds ${maxTokens} tokens. Shorten it.`);
    const openCount = items.filter(({ status }) => status !== "done").length;
    return {
      text: `${items.length - openCount} of ${items.length} done.`,
      onCommit: (resultId) => ({ entries: createTodoEntries(view, { items, resultId }) }),
    };
  },
});

export const formatTodoItem = ({ status, text }: TodoItem): string => `${STATUS_SYMBOLS[status]} ${text}`;

export const todoPlugin: Plugin = {
  isParentOnly: true,
  hasBuiltInTools: true,
  tools: [todoTool],
  commands: [
    {
      name: "todo",
      description: "show the agent's task list",
      group: "Session",
      run: (_args, { host }) => ({
        message: listTodoItems(host.view).map(formatTodoItem).join("\n") || "The task list is empty.",
      }),
    },
  ],
};
