/**
 * `read` returns lines of a file, `list` returns names and `search` matching lines. `edit` replaces text, `write` replaces a
 * whole file and `change` modifies files in another way. `reset` closes the window, and `control` changes only the session.
 */
export const TOOL_KINDS = [
  "read",
  "list",
  "search",
  "edit",
  "write",
  "change",
  "command",
  "history",
  "reset",
  "control",
  "other",
] as const;
