// Attributes a line of a file to the session, prompt and step that wrote it.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { describeCall, formatCount, type LogReader, UsageError } from "@pilcrow/core";
import { listAncestors, type Workspace } from "@pilcrow/session";
import { encodePath } from "./byte-paths.ts";
import { CheckpointStore } from "./checkpoint-store.ts";
import { getDatabasePath } from "./database.ts";
import { MAX_TEXT_BYTES, MB } from "./limits.ts";
import { findLineAuthor } from "./line-author.ts";
import { findLineOrigin, type LinePosition, splitLines } from "./line-origin.ts";
import { listCurrentDeltas } from "./open-prompts.ts";
import { decodeContent, isText } from "./text-content.ts";
import { formatPromptLabel } from "./timeline.ts";

export interface Attribution {
  session: string;
  promptId: number;
  prompt: string;
  at: number;
  /** Undefined if no call of the prompt can have written the line, as when a hook did. */
  step?: {
    id: number;
    number: number;
    isSubagent: boolean;
    isInferred: boolean;
    call: string;
    reason: string;
    /** The argument of `pilcrow context --request`. For a sub-agent, the request that started it. */
    request: number;
  };
}

function countRequests(log: LogReader, through: number): number {
  const entries = Iterator.from(log.entries({ types: ["assistant", "request"], through }));
  return entries.reduce((count, entry) => count + Number(entry.type === "assistant" || entry.purpose === "turn"), 0);
}

async function blameInProject(
  workspace: Workspace,
  cwd: string,
  position: LinePosition,
): Promise<Attribution | undefined> {
  const sessions = new Map(
    workspace
      .store()
      .list()
      .map((info) => [info.id, info]),
  );
  const store = new CheckpointStore(getDatabasePath(workspace.home, cwd));
  try {
    const deltas = (await listCurrentDeltas(store, { ...workspace, cwd }))
      .filter(({ session, id }) => {
        const info = sessions.get(session);
        // A fork's copy of a delta is used only once its parent is gone. A rewind writes no new line.
        const isCopy = info?.parent && sessions.has(info.parent) && id <= info.inherited;
        return info && !isCopy && workspace.store().read(session).get(id)?.type === "user";
      })
      .sort((a, b) => a.at - b.at);
    const origin = findLineOrigin(store, encodePath(cwd), deltas, position);
    if (!origin) return undefined;
    const { session, id, through, at } = origin.delta;
    const log = workspace.store().read(session);
    const previous = deltas.findLast(
      (delta) => delta.session === session && delta.id === id && delta.through < through,
    );
    const author = findLineAuthor(log, cwd, origin, previous?.through ?? 0);
    const step = author && {
      id: author.stepId,
      number: author.stepNumber,
      isSubagent: author.thread !== undefined,
      isInferred: author.isInferred,
      call: describeCall(author.call, 200),
      reason: author.reason,
      request: countRequests(log, author.stepId),
    };
    return { session, promptId: id, prompt: formatPromptLabel(log.getFullText(id) ?? ""), at: author?.at ?? at, step };
  } finally {
    store.close();
  }
}

/** `lineNumber` counts from 1. `attribution` is undefined if no recorded prompt wrote the line. */
export async function blameLine(
  workspace: Workspace,
  file: string,
  lineNumber: number,
): Promise<{ text: string; attribution?: Attribution }> {
  const path = resolve(workspace.cwd, file);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new UsageError(`There is no file ${file}.`);
  const content = stats.size <= MAX_TEXT_BYTES ? readFileSync(path) : undefined;
  if (!content || !isText(content)) throw new UsageError(`${file} is binary or larger than ${MAX_TEXT_BYTES / MB} MB.`);
  const lines = splitLines(decodeContent(content));
  const text = lines[lineNumber - 1];
  if (text === undefined)
    throw new UsageError(`There is no line ${lineNumber}: ${file} has ${formatCount(lines.length, "line")}.`);
  const realPath = realpathSync.native(path);
  // Sessions in any ancestor directory may have written the file.
  const projects = listAncestors(realPath).filter((cwd) => existsSync(getDatabasePath(workspace.home, cwd)));
  const attributions: Attribution[] = [];
  for (const cwd of projects) {
    const attribution = await blameInProject(workspace, cwd, {
      path: encodePath(relative(cwd, realPath)),
      lines,
      index: lineNumber - 1,
    });
    if (attribution) attributions.push(attribution);
  }
  return { text, attribution: attributions.sort((a, b) => b.at - a.at)[0] };
}
