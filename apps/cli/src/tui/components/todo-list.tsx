// biome-ignore-all lint/suspicious/noArrayIndexKey: rows are stateless and identified by position
import { formatTodoItem, type TodoItem } from "@pilcrow/plugins/todo";
import type { Section } from "../frame.ts";
import { toSanitizedLine } from "../lines.ts";
import { Line } from "./line.tsx";
import { memoByValue } from "./memo-by-value.ts";

const MAX_VISIBLE_ITEMS = 5;

const TodoList = memoByValue(({ heading, items }: { heading: string; items: TodoItem[] }) => (
  <>
    <Line dimColor>{heading}</Line>
    {items.map((item, index) => (
      <Line key={index} dimColor={item.status !== "in_progress"}>
        {toSanitizedLine(formatTodoItem(item))}
      </Line>
    ))}
  </>
));

/** Shows the first open items, or nothing if every item is done. */
export function createTodoSection(allItems: readonly TodoItem[]): Section | undefined {
  const openItems = allItems.filter(({ status }) => status !== "done");
  if (!openItems.length) return undefined;
  const items = openItems.slice(0, MAX_VISIBLE_ITEMS);
  const heading = `Tasks: ${allItems.length - openItems.length} of ${allItems.length} done · /todo lists all`;
  return { key: "todo", height: items.length + 1, element: <TodoList heading={heading} items={items} /> };
}
