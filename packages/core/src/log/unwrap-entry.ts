import type { Entry, EntryOf } from "./schema.ts";

/** Returns the sub-agent's entry inside a `child` entry, and any other entry unchanged. */
export const unwrapEntry = (entry: Entry): EntryOf<"child">["entry"] => (entry.type === "child" ? entry.entry : entry);
