// Helpers for the subcommands that read the store.
import { formatCost, formatLocalTime, oneLine } from "@pilcrow/core";
import { openWorkspace, type Workspace } from "@pilcrow/session";
import type { SessionInfo } from "@pilcrow/store";
import { printWarning } from "../../exit.ts";
import { formatTable } from "../../output/table.ts";

export const SESSION_ARGUMENT = "an id, the start of one, or a name (default: this project's latest)";

export async function runInWorkspace(operation: (workspace: Workspace) => unknown): Promise<void> {
  const workspace = openWorkspace({ warn: printWarning });
  try {
    await operation(workspace);
  } finally {
    workspace.close();
  }
}

/** Writes `pieces` to stdout with backpressure, and stops if the pipe is closed. */
export async function printOutput(chunks: Iterable<string>): Promise<void> {
  for (const chunk of typeof chunks === "string" ? [chunks] : chunks) {
    const error = await new Promise<NodeJS.ErrnoException | null | undefined>((resolve) =>
      process.stdout.write(chunk, resolve),
    );
    if (error?.code === "EPIPE" || error?.code === "ERR_STREAM_DESTROYED") return;
    if (error) throw error;
  }
}

/** Serializes `value` as JSON, also escaping DEL and the C1 controls, which a terminal would interpret. */
export const formatJson = (value: unknown, indent = 2): string =>
  JSON.stringify(value, null, indent).replace(/[\x7f-\x9f]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`);

export const printJson = (value: unknown): Promise<void> => printOutput(`${formatJson(value)}\n`);

/** Lazily yields a JSON array with one value per line. */
export function* streamJsonArray(values: Iterable<unknown>): IterableIterator<string> {
  let separator = "[\n";
  for (const value of values) {
    yield separator + formatJson(value, 0);
    separator = ",\n";
  }
  yield separator === "[\n" ? "[]\n" : "\n]\n";
}

export const formatSessionLabel = ({ name, title }: SessionInfo): string =>
  oneLine(name ? `${name}: ${title}` : title, 60);

export function formatSessionTable(sessions: readonly SessionInfo[], includesProject?: boolean): string {
  const rows = sessions.map((info) => {
    const { id, updatedAt, entries, cost, cwd } = info;
    return [
      id,
      formatLocalTime(updatedAt),
      entries,
      formatCost(cost),
      ...(includesProject ? [cwd] : []),
      formatSessionLabel(info),
    ];
  });
  return formatTable(["id", "last used", "items", "cost", ...(includesProject ? ["project"] : []), "title"], rows);
}
