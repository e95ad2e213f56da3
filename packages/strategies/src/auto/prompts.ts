import { idRange } from "@pilcrow/core";
import { isAssistantText, type Source } from "./sources.ts";

export const GUIDANCE: string =
  "Older parts of your context move to history once you are done with them, and leave their ids and partial " +
  "excerpts. State your conclusions as you reach them. Read a file again rather than edit lines that you cannot see, " +
  "and use history for anything else, rather than guess or ask the user again. You need not call notes or new_context.";

const VERBS: Record<Source["kind"], string> = {
  read: "read in",
  edit: "edited in",
  write: "written in",
  output: "item",
  remark: "you noted in",
  answer: "you answered in",
};
const EXCERPT_LEGEND = " Excerpts are partial; @@ gives the line number at that time.";

export const RESTORED_HEADER: string = `[Restored from history, because the message above names it.${EXCERPT_LEGEND}]`;

export function formatEvictionHeader(sources: readonly Source[], unlistedIds: readonly number[]): string {
  const hasExcerpts = sources.some((source) => source.blocks.length > 0 && !isAssistantText(source));
  const range = unlistedIds.length ? idRange(unlistedIds) : "";
  if (sources.every(({ isUnlisted }) => isUnlisted)) return `[Moved to history: work within ${range}]`;
  return `[Moved to history, by item id${range && `, with more work within ${range}`}.${hasExcerpts ? EXCERPT_LEGEND : ""}]`;
}

/** `sources` are those of one file or of one command, or a single piece of assistant text. */
export function formatSourceHeader(sources: readonly Source[]): string {
  const actions = [...Map.groupBy(sources, ({ kind }) => kind)].map(([kind, group]) => {
    const ids = new Set(group.map(({ id, replyId }) => replyId ?? id));
    return `${VERBS[kind]} ${[...ids].join(" ")}`;
  });
  const isPartial = sources.some(({ kind, blocks }) => kind !== "remark" && blocks.length > 0);
  const label = sources.at(-1)?.label;
  return `[${label ? `${label}: ` : ""}${actions.join(", ")}${isPartial ? "; partial" : ""}]`;
}
