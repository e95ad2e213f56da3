// Finds the step of a prompt that made a recorded change.
import { basename, join } from "node:path";
import {
  changesFile,
  type EntryOf,
  fileDetails,
  getAssistantText,
  getCallMetadata,
  type LogReader,
  type ToolCall,
  unwrapEntry,
} from "@pilcrow/core";
import { resolvePath } from "@pilcrow/tools";
import { decodePath } from "./byte-paths.ts";
import type { LineOrigin } from "./line-origin.ts";

/** File timestamps may lag the clock by one scheduler tick. */
const CLOCK_TOLERANCE_MS = 4;

export interface RecordedCall {
  call: ToolCall;
  /** The id and time of the reply that made the call. */
  stepId: number;
  at: number;
  /** Counts the replies of the prompt, or of the sub-agent, from 1. */
  stepNumber: number;
  /** Identifies the sub-agent that made the call. */
  thread?: number;
  /** The reply's text, or else its reasoning, or else the latest earlier text. */
  reason: string;
  result?: EntryOf<"result">;
  resultId?: number;
}

/** Returns the calls of prompt `promptId` and of its sub-agents that can change files, through entry `through`. */
function listChangingCalls(log: LogReader, promptId: number, through: number): RecordedCall[] {
  const calls: RecordedCall[] = [];
  const threads = new Map<number | undefined, { stepNumber: number; text: string }>();
  for (const stored of log.entries({ after: promptId, through, types: ["user", "assistant", "result", "child"] })) {
    if (stored.type === "user" && !stored.steer) break;
    const entry = unwrapEntry(stored);
    const thread = stored.type === "child" ? stored.thread : undefined;
    if (entry.type === "result") {
      const recorded = calls.findLast((each) => each.thread === thread && each.call.id === entry.callId);
      if (recorded) Object.assign(recorded, { result: entry, resultId: stored.id });
    }
    if (entry.type !== "assistant") continue;
    const state = threads.getOrInsert(thread, { stepNumber: 0, text: "" });
    const text = getAssistantText(entry.parts).trim();
    const thinking = entry.parts
      .flatMap((part) => (part.type === "thinking" && !part.redacted ? [part.text] : []))
      .join("\n");
    const step = {
      stepId: stored.id,
      at: stored.at,
      stepNumber: ++state.stepNumber,
      thread,
      reason: text || thinking || state.text,
    };
    state.text = text || state.text;
    for (const call of entry.parts) {
      if (call.type === "call" && (changesFile(call) || ["command", "other"].includes(getCallMetadata(call).kind)))
        calls.push({ ...step, call });
    }
  }
  return calls;
}

const listStrings = (value: unknown): string[] =>
  typeof value === "string"
    ? [value]
    : typeof value === "object" && value
      ? Object.values(value).flatMap(listStrings)
      : [];

const mentionsText = ({ call }: RecordedCall, text: string): boolean =>
  listStrings(call.args).some((value) => value.includes(text));

/** Tests whether a file tool's call added a line with `text`, rather than keeping or moving it. */
function addsLine(recorded: RecordedCall, text: string): boolean {
  const diff = fileDetails.read(recorded.result)?.diff;
  // A stored diff is truncated if it is long, and its secrets are redacted.
  if (!diff?.includes(text)) return mentionsText(recorded, text);
  const countLines = (sign: string): number =>
    diff.split("\n").filter((line) => line.startsWith(sign) && line.slice(1).trim() === text).length;
  return countLines("+") > countLines("-");
}

/**
 * Returns the call that wrote the line of `origin`. `previousThrough` is the last entry before the delta's first checkpoint.
 * `isInferred` is true if several commands ran between the two checkpoints, and none is known to have written the line.
 */
export function findLineAuthor(
  log: LogReader,
  cwd: string,
  { delta, change, text }: LineOrigin,
  previousThrough: number,
): (RecordedCall & { isInferred: boolean }) | undefined {
  const absolutePath = join(cwd, decodePath(change.path));
  const line = text.trim();
  const writesFile = ({ call, result }: RecordedCall): boolean =>
    !result?.isError &&
    (fileDetails.read(result)?.path === absolutePath ||
      Boolean(getCallMetadata(call).changedPaths?.some((path) => resolvePath(cwd, path) === absolutePath)));
  const modifiedAt = (change.after?.ctimeMs ?? Number.POSITIVE_INFINITY) + CLOCK_TOLERANCE_MS;
  const calls = listChangingCalls(log, delta.id, delta.through).filter(
    ({ resultId = Number.POSITIVE_INFINITY }) => resultId > previousThrough,
  );
  const edit = calls.findLast((each) => writesFile(each) && addsLine(each, line));
  if (edit) return { ...edit, isInferred: false };
  const commands = calls.filter((each) => !changesFile(each.call) && each.at <= modifiedAt);
  const namingCommands = commands.filter((each) => mentionsText(each, basename(absolutePath)));
  const author =
    namingCommands.find((each) => mentionsText(each, line)) ??
    commands.find((each) => line && mentionsText(each, line)) ??
    commands.find(
      (each) => each.at <= modifiedAt - CLOCK_TOLERANCE_MS && modifiedAt - CLOCK_TOLERANCE_MS <= (each.result?.at ?? 0),
    ) ??
    namingCommands.at(-1) ??
    commands.at(-1) ??
    calls.findLast(writesFile);
  return author && { ...author, isInferred: commands.length > 1 };
}
