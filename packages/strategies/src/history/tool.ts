import { defineTool, loadViewAt, type Tool, type ToolContext, type ToolOutput } from "@pilcrow/core";
import * as z from "zod";
import { formatPage } from "../paging.ts";
import {
  type EarlierSessions,
  formatEarlierMatchLines,
  formatSessionLines,
  openEarlierSession,
  requireEarlierSessions,
} from "./earlier.ts";
import { formatItemLines, formatWindowLines, readWindowSummary } from "./listing.ts";
import { formatMatchLines, readItem } from "./lookup.ts";

const PAGE_BYTES = 8000;
const HEADING_BYTES = 100;

const parameters = z.object({
  action: z.enum(["list_windows", "list_items", "read_item", "search_contents"]),
  window: z.int().optional(),
  item: z.int().optional(),
  query: z.string().optional(),
  regex: z.boolean().optional(),
  offset: z.int().optional(),
  limit: z.int().optional(),
  session: z.string().optional(),
});

type Args = z.infer<typeof parameters>;

/** Without `getEarlierSessions`, the tool reads only the current session. Its specification is the same either way. */
export const createHistoryTool = (getEarlierSessions?: () => EarlierSessions): Tool<Args> =>
  defineTool({
    name: "history",
    kind: "history",
    description:
      "The whole session, including what left your context and the unshown parts of long outputs. list_windows; " +
      "list_items {window}; read_item {item, offset?, limit?} (in characters); search_contents {query, window?, regex?}. " +
      'For this project\'s earlier sessions add session: "all", or an id.',
    parameters,
    effect: "read",
    run(args, context) {
      if (args.limit !== undefined && args.limit < 1) throw new Error("limit must be at least 1.");
      const session = args.session?.trim().toLowerCase();
      // Some models fill in every optional field.
      if (!session || session === "current") return querySession(args, context);
      const earlier = requireEarlierSessions(getEarlierSessions?.());
      if (session === "all") return queryEarlierSessions(args, earlier, context.maxBytes);
      const { id, log } = openEarlierSession(earlier, session);
      const output = querySession(args, { log, view: loadViewAt(log), maxBytes: context.maxBytes - HEADING_BYTES });
      return {
        ...output,
        text: `[From the earlier session ${id}. Its item ids need session: "${id}".]\n${output.text}`,
      };
    },
  });

function queryEarlierSessions(
  { action, query, regex, offset, limit }: Args,
  earlier: EarlierSessions,
  maxBytes: number,
): ToolOutput {
  const bytes = Math.min(PAGE_BYTES, maxBytes);
  if (action === "read_item") throw new Error("read_item needs the id of one session. search_contents gives it.");
  if (action !== "search_contents") {
    return {
      text: formatPage(formatSessionLines(earlier, offset), bytes, limit) || "This project has no earlier session.",
    };
  }
  if (!query) throw new Error("search_contents needs query.");
  const lines = formatEarlierMatchLines(earlier, { query, regex }, offset);
  return { text: formatPage(lines, bytes, limit) || "No line in an earlier session matches." };
}

function querySession(
  { action, window, item, query, regex, offset, limit }: Args,
  { log, view, maxBytes }: Pick<ToolContext, "log" | "view" | "maxBytes">,
): ToolOutput {
  const bytes = Math.min(PAGE_BYTES, maxBytes);
  if (window !== undefined && (window < 1 || window > view.window.number)) {
    throw new Error(`There is no window ${window}. The windows are 1 to ${view.window.number}.`);
  }
  switch (action) {
    case "list_windows":
      return { text: formatPage(formatWindowLines(log, view, offset), bytes, limit) };
    case "list_items": {
      const number = window ?? view.window.number;
      const windowSummary = offset ? "" : readWindowSummary(log, number, bytes / 2);
      return {
        text:
          windowSummary + formatPage(formatItemLines(log, number, offset), windowSummary ? bytes / 2 : bytes, limit),
      };
    }
    case "read_item":
      if (item === undefined) throw new Error("read_item needs item, the id to read.");
      return readItem(log, item, { offset, limit, maxBytes });
    case "search_contents": {
      if (!query) throw new Error("search_contents needs query.");
      const matches = log.search({ query, regex, window, before: offset ? offset + 1 : undefined });
      return { text: formatPage(formatMatchLines(matches), bytes, limit) || "No line matches." };
    }
  }
}
