export { formatTodoItem, todoPlugin } from "./plugin.ts";
export { listTodoItems, TODO_MARK, type TodoItem } from "./todo-list.ts";
