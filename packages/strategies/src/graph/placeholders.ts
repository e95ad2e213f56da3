// The placeholders of stripped and evicted chunks. They name single ids, because a range could include retained items.
import {
  changesFile,
  describeCall,
  getAssistantText,
  getByteLength,
  getFilePath,
  oneLine,
  type Placeholder,
  type Result,
  type Step,
} from "@pilcrow/core";
import { getCallKind } from "../call-kinds.ts";
import type { Chunk } from "./chunks.ts";
import { evictedChunkDetails, strippedChunkDetails } from "./details.ts";

const LIST_BYTES = 300;
const MAX_UNLABELLED_IDS = 20;

export function createStrippedPlaceholder(chunk: Chunk, levelName: string, results: readonly Result[]): Placeholder {
  return {
    after: Math.max(...results.map(({ id }) => id)),
    text: `[Part of ${formatChunkTitle(chunk)} moved to history: ${listResults(results)}]`,
    details: strippedChunkDetails.create({ of: chunk.from, level: levelName }),
  };
}

export function createEvictedPlaceholder(
  chunk: Chunk,
  results: readonly Result[],
  steps: readonly Step[],
): Placeholder {
  const ids = [...results, ...steps].map(({ id }) => id);
  const answer = steps.findLast(({ isAnswer }) => isAnswer);
  const contents = [
    listResults(results.filter(({ call }) => getCallKind(call) !== "control")),
    answer && `answered "${oneLine(getAssistantText(answer.parts), 200)}" (item ${answer.id})`,
  ].filter(Boolean);
  const parts = [chunk.description, ...(contents.length ? contents : [`item ${Math.max(...ids)}`])].filter(Boolean);
  const { name, type, from, through, dependencies } = chunk;
  return {
    after: Math.max(...ids),
    text: `[${formatChunkTitle(chunk)} moved to history: ${parts.join("; ")}]`,
    details: chunk.declared
      ? evictedChunkDetails.create({ evicted: { name, type, from, through, dependencies } })
      : undefined,
  };
}

/** Lists the newest id for each file or command, changes first. Past `LIST_BYTES`, only the ids are given. */
function listResults(results: readonly Result[]): string {
  const changesFirst = results.toSorted(
    (first, second) => Number(changesFile(second.call)) - Number(changesFile(first.call)),
  );
  const phrases: string[] = [];
  const unlabelledIds: number[] = [];
  let remainingBytes = LIST_BYTES;
  for (const [label, id] of new Map(changesFirst.map((result) => [formatResultLabel(result), result.id]))) {
    const phrase = `${label} (item ${id})`;
    remainingBytes -= getByteLength(phrase);
    if (remainingBytes >= 0) phrases.push(phrase);
    else unlabelledIds.push(id);
  }
  const ellipsis = unlabelledIds.length > MAX_UNLABELLED_IDS ? " …" : "";
  if (unlabelledIds.length) phrases.push(`items ${unlabelledIds.slice(0, MAX_UNLABELLED_IDS).join(" ")}${ellipsis}`);
  return phrases.join(", ");
}

function formatResultLabel({ call, isError }: Result): string {
  const path = isError ? undefined : getFilePath(call);
  if (path === undefined) return `${describeCall(call, 60)}${isError ? " (failed)" : ""}`;
  return `${changesFile(call) ? "changed" : "read"} ${oneLine(path, 200)}`;
}

function formatChunkTitle({ declared, type, name }: Chunk): string {
  if (!declared) return type === "act" ? "edits" : "unannotated steps";
  return `${type === "act" ? "action" : "exploration"} "${name}"`;
}
