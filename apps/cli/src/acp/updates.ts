// Converts log entries to ACP session updates.

import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type * as acp from "@agentclientprotocol/sdk";
import {
  decodeText,
  describeCall,
  type Entry,
  fileDetails,
  getBuiltInKind,
  getCallMetadata,
  getFilePath,
  getReplacements,
  getToolCallKind,
  getToolCalls,
  getWrittenText,
  stripControlSequences,
  type ToolCall,
  type ToolKind,
} from "@pilcrow/core";
import type { TodoItem } from "@pilcrow/plugins/todo";
import { type ApprovalRequest, resolveFilePath } from "@pilcrow/tools";

const MAX_DIFF_BYTES = 1024 * 1024;
const ACP_KINDS: Partial<Record<ToolKind, acp.ToolKind>> = {
  read: "read",
  write: "edit",
  edit: "edit",
  command: "execute",
  search: "search",
  list: "search",
  history: "search",
};

export function createTextChunk(
  kind: "user_message" | "agent_message" | "agent_thought",
  text: string,
): acp.SessionUpdate {
  return { sessionUpdate: `${kind}_chunk`, content: { type: "text", text } };
}

export function createToolUpdates(entry: Entry, cwd: string): acp.SessionUpdate[] {
  if (entry.type === "assistant") return getToolCalls(entry.parts).map((call) => createToolCallUpdate(call, cwd));
  if (entry.type !== "result") return [];
  const status = entry.isError ? "failed" : "completed";
  const update = { sessionUpdate: "tool_call_update", toolCallId: entry.callId, status } as const;
  const overwriteDiffs = getBuiltInKind(entry.tool) === "write" ? createOverwriteDiffs(entry) : [];
  if (overwriteDiffs.length) return [{ ...update, content: overwriteDiffs }];
  // A successful edit has no result content, which would replace the diff sent with the call.
  if (ACP_KINDS[getBuiltInKind(entry.tool)] === "edit" && !entry.isError) return [update];
  return [
    {
      ...update,
      content: [
        { type: "content", content: { type: "text", text: wrapInCodeFence(stripControlSequences(entry.text)) } },
      ],
    },
  ];
}

/** Returns the updates for `entry` of a loaded session, including the text that a running session streams as deltas. */
export function createReplayUpdates(entry: Entry, cwd: string): acp.SessionUpdate[] {
  if (entry.type === "user") {
    const images = (entry.images ?? []).map(
      (image): acp.SessionUpdate => ({ sessionUpdate: "user_message_chunk", content: { type: "image", ...image } }),
    );
    return [createTextChunk("user_message", entry.text), ...images];
  }
  const textChunks = (entry.type === "assistant" ? entry.parts : []).flatMap((part) =>
    part.type === "call" || !part.text
      ? []
      : createTextChunk(part.type === "text" ? "agent_message" : "agent_thought", part.text),
  );
  return [...textChunks, ...createToolUpdates(entry, cwd)];
}

function createToolCallUpdate(call: ToolCall, cwd: string): acp.SessionUpdate {
  const kind = ACP_KINDS[getToolCallKind(call)] ?? "other";
  const namedPath = getFilePath(call) ?? getCallMetadata(call).readPaths?.[0];
  const path = kind !== "other" && typeof namedPath === "string" ? resolve(cwd, namedPath) : undefined;
  return {
    sessionUpdate: "tool_call",
    toolCallId: call.id,
    title: stripControlSequences(describeCall(call)),
    kind,
    status: "pending",
    rawInput: call.args,
    ...(path && { locations: [{ path }], content: kind === "edit" ? createDiffs(call, path) : [] }),
  };
}

/** Returns the diff that an approval of a write or edit shows, and no field for any other call. */
export function describeFileChange(
  { callId, tool, kind, args }: ApprovalRequest,
  cwd: string,
): Pick<acp.ToolCallUpdate, "kind" | "content"> {
  const { path: name } = Object(args);
  if (ACP_KINDS[kind] !== "edit" || typeof name !== "string") return {};
  const path = resolveFilePath(cwd, name);
  const diffs = createDiffs({ type: "call", id: callId, name: tool, args: Object(args) }, path);
  const oldText = kind === "write" ? readExistingText(path) : undefined;
  return { kind: "edit", content: oldText === undefined ? diffs : diffs.map((diff) => ({ ...diff, oldText })) };
}

/** Returns undefined if `path` does not exist, and a description if its content cannot be shown. */
function readExistingText(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    if (stats.size > MAX_DIFF_BYTES) return `[${stats.size} bytes, not shown]`;
    return decodeText(readFileSync(path), path).replaceAll("\r\n", "\n");
  } catch {
    return "[The existing content cannot be read as text.]";
  }
}

function createDiffs(call: ToolCall, path: string): acp.ToolCallContent[] {
  const changes: unknown[] =
    getToolCallKind(call) === "edit" ? getReplacements(call) : [{ newText: getWrittenText(call) }];
  return changes.flatMap((change) => {
    const { oldText, newText } = Object(change);
    if (typeof newText !== "string") return [];
    return { type: "diff", path, oldText: typeof oldText === "string" ? oldText : null, newText };
  });
}

/** Returns a diff for each hunk of a write that replaced existing text. The call alone does not have that text. */
function createOverwriteDiffs(result: Entry & { type: "result" }): acp.ToolCallContent[] {
  const { path, diff = "" } = fileDetails.read(result) ?? {};
  const hunks = diff.split(/^@@ .*\n/m).slice(1);
  const getSide = (hunk: string, otherSidePattern: RegExp): string =>
    hunk.replace(otherSidePattern, "").replace(/(?<=^|\n)[ +-]/g, "");
  const changes = hunks.map((hunk) => ({
    oldText: getSide(hunk, /(?<=^|\n)[+\\][^\n]*\n/g),
    newText: getSide(hunk, /(?<=^|\n)[-\\][^\n]*\n/g),
  }));
  return path && changes.some(({ oldText }) => oldText)
    ? changes.map((change) => ({ type: "diff", path, ...change }))
    : [];
}

/** Wraps `text` in a code fence, so that the editor does not render it as Markdown. */
function wrapInCodeFence(text: string): string {
  const maxBacktickCount = (text.match(/`+/g) ?? []).reduce((maxLength, run) => Math.max(maxLength, run.length), 2);
  const fence = "`".repeat(maxBacktickCount + 1);
  return `${fence}\n${text}\n${fence}`;
}

export const createPlanUpdate = (items: readonly TodoItem[]): acp.SessionUpdate => ({
  sessionUpdate: "plan",
  entries: items.map(({ text, status }) => ({
    content: text,
    priority: "medium",
    status: status === "done" ? "completed" : status,
  })),
});
