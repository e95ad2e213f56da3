// Maps Claude Code's tool names and parameters to Pilcrow's. Other tools are imported unchanged.
import type { ToolCall } from "@pilcrow/core";

type Args = Record<string, unknown>;

const toReplacement = (edit: Args | null) => ({ oldText: edit?.old_string, newText: edit?.new_string });

const TOOLS = new Map<string, [name: string, args: (input: Args) => Args]>([
  ["Read", ["read", ({ file_path, offset, limit }) => ({ path: file_path, offset, limit })]],
  ["Write", ["write", ({ file_path, content }) => ({ path: file_path, content })]],
  ["Edit", ["edit", (input) => ({ path: input.file_path, edits: [toReplacement(input)] })]],
  [
    "MultiEdit",
    [
      "edit",
      ({ file_path, edits }) => ({ path: file_path, edits: [edits].flat().map((edit) => toReplacement(edit as Args)) }),
    ],
  ],
  ["Bash", ["bash", ({ command, timeout }) => ({ command, timeout: Math.ceil(Number(timeout) / 1000) || undefined })]],
  ["Grep", ["grep", ({ pattern, path, glob, "-i": ignoreCase }) => ({ pattern, path, glob, ignoreCase })]],
  ["Glob", ["find", ({ pattern, path }) => ({ pattern, path })]],
  ["LS", ["ls", ({ path }) => ({ path })]],
]);

export function convertClaudeCall(id: string, claudeName: string, input: Args): ToolCall {
  const [name, convertArguments] = TOOLS.get(claudeName) ?? [claudeName];
  const args = Object.entries(convertArguments?.(input) ?? input).filter(([, value]) => value !== undefined);
  return { type: "call", id, name, args: Object.fromEntries(args) };
}

/** Returns the file text in a Read `output`, without line numbers and the reminders that Claude Code appends. */
export function extractFileText(output: string): string {
  const reminderIndex = output.search(/(?:^|\n\n?)<system-reminder>/);
  const numberedText = reminderIndex > 0 ? output.slice(0, reminderIndex) : output;
  return numberedText.replace(/(?<=^|\n) {0,6}\d+[→\t]/g, "");
}
