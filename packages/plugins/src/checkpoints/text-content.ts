import { isUtf8 } from "node:buffer";
import type { CheckpointStore } from "./checkpoint-store.ts";
import { DIRECTORY_HASH, type FileState, NOT_COVERED } from "./file-state.ts";
import { MAX_TEXT_BYTES } from "./limits.ts";

export const isText = (content: Buffer): boolean => content.length <= MAX_TEXT_BYTES && !content.includes(0);

/** Returns the text of `state`: empty for a missing file or a directory, undefined if it is binary, too large or not saved. */
export function readText(store: CheckpointStore, state: FileState | undefined): string | undefined {
  if (!state || state.hash === DIRECTORY_HASH) return "";
  if (state.hash === NOT_COVERED) return undefined;
  const content = store.readObject(state.hash);
  return isText(content) ? decodeContent(content) : undefined;
}

export const decodeContent = (content: Buffer): string => content.toString(isUtf8(content) ? "utf8" : "latin1");
