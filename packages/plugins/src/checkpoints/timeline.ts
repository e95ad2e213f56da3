// The prompts and rewinds of a session, read from its log.
import { type LogReader, oneLine, splitUserMessage } from "@pilcrow/core";
import * as z from "zod";

/** A rewind sets this mark when it starts, and clears it when it completes. The first mark's id is the rewind's. */
export const REWIND_MARK = "rewind";

const rewindMarkSchema = z.object({ targetId: z.number(), scope: z.enum(["both", "files", "conversation"]) });

/** Restores `scope` to its state before entry `targetId`. */
export type RewindRequest = z.infer<typeof rewindMarkSchema>;
export type RewindScope = RewindRequest["scope"];

export interface TimelineEvent {
  id: number;
  at: number;
  /** The start of the prompt. For a rewind, that of the prompt at which the conversation then ended. */
  label: string;
  /** Undefined for a prompt. */
  rewind?: RewindRequest & { isComplete: boolean };
}

export const formatPromptLabel = (text: string): string => oneLine(splitUserMessage(text).typedText, 200);

/** Returns the prompts and rewinds in `log`, oldest first. */
export function readTimeline(log: LogReader): TimelineEvent[] {
  const events: TimelineEvent[] = [];
  for (const entry of log.entries({ types: ["user", "mark"] })) {
    const { id, at } = entry;
    if (entry.type === "user") {
      if (!entry.steer) events.push({ id, at, label: formatPromptLabel(entry.text) });
    } else if (entry.key === REWIND_MARK) {
      const request = rewindMarkSchema.safeParse(entry.value).data;
      const lastRewind = events.at(-1)?.rewind;
      if (request) {
        const label = listActivePrompts(events, "conversation").at(-1)?.label ?? "";
        events.push({ id, at, label, rewind: { ...request, isComplete: false } });
      } else if (lastRewind) lastRewind.isComplete = true;
    }
  }
  return events;
}

/** Returns the prompts that no rewind of `scope` has taken back, oldest first. */
export function listActivePrompts(events: readonly TimelineEvent[], scope: RewindScope): TimelineEvent[] {
  const prompts: TimelineEvent[] = [];
  let endId = Number.POSITIVE_INFINITY;
  for (const event of events.toReversed()) {
    const { id, rewind } = event;
    if (id >= endId) continue;
    if (!rewind) prompts.push(event);
    else if (rewind.isComplete && (rewind.scope === scope || rewind.scope === "both")) endId = rewind.targetId;
  }
  return prompts.reverse();
}

/** Returns the latest rewind that has not been taken back and that no prompt follows. */
export function findLastRewind(events: readonly TimelineEvent[]): TimelineEvent | undefined {
  let endId = Number.POSITIVE_INFINITY;
  for (const event of events.toReversed()) {
    const { id, rewind } = event;
    if (id >= endId) continue;
    if (!rewind) return undefined;
    const isRedo = events.some((other) => other.rewind && other.id === rewind.targetId);
    if (!isRedo) return findFirstAttempt(events, event);
    if (rewind.isComplete) endId = rewind.targetId;
  }
  return undefined;
}

/** Returns the earliest of the interrupted rewinds that `event` continued, or else `event`. */
export function findFirstAttempt(events: readonly TimelineEvent[], event: TimelineEvent): TimelineEvent {
  const previous = events[events.indexOf(event) - 1];
  const isContinued = previous?.rewind?.isComplete === false && previous.rewind.targetId === event.rewind?.targetId;
  return isContinued ? findFirstAttempt(events, previous) : event;
}
