// Formats what the parent receives from a sub-agent: its report, and the excerpts that the report cites.
import { describeCall, excerpt, fileDetails, getToolCalls, type LogReader, takeLastPhrases } from "@pilcrow/core";
import type { ChildResult } from "@pilcrow/session";

const CITATION = /\[item #?(\d+)(?:(?::|,? lines?) ?(\d+)(?: ?[-–] ?(\d+))?)?\]/gi;
const MAX_CITATION_COUNT = 20;
const FILE_LIST_BYTES = 1000;

function describeSource(log: LogReader, resultId: number, callId: string): string {
  const [reply] = log.entries({ types: ["assistant"], through: resultId, newestFirst: true });
  const call = reply && getToolCalls(reply.parts).find(({ id }) => id === callId);
  return call ? describeCall(call) : "a result";
}

/** In a read, lines are numbered as in the file. In any other result, they are numbered from its first line. */
function formatCitation(
  log: LogReader,
  [, idText, firstText, lastText = firstText]: string[],
  maxBytes: number,
): string {
  const id = Number(idText);
  const entry = log.get(id);
  if (entry?.type !== "result") return `[The report cites item ${id}, which is not a result.]`;
  const lines = (log.getFullText(id) ?? "").split("\n");
  const { firstLine = 1 } = fileDetails.read(entry) ?? {};
  const first = Math.max(firstLine, Number(firstText ?? firstLine));
  const last = Math.min(firstLine + lines.length - 1, Number(lastText ?? Infinity));
  if (first > last) return `[The report cites lines that item ${id} does not have.]`;
  const text = lines.slice(first - firstLine, last - firstLine + 1).join("\n");
  return `[item ${id}, ${describeSource(log, id, entry.callId)}, lines ${first}-${last}]\n${excerpt(id, text, maxBytes)}`;
}

export function formatReport({ outcome, threadId, view, log }: ChildResult, maxBytes: number): string {
  const citationsByText = new Map(outcome.answer.matchAll(CITATION).map((match) => [match[0], [...match]]));
  const citations = [...citationsByText.values()].slice(0, MAX_CITATION_COUNT);
  const changedFiles = takeLastPhrases(view.files.changed, FILE_LIST_BYTES);
  const footer = [
    outcome.status === "done" ? "Sub-agent finished." : `Sub-agent did not finish: ${outcome.error}`,
    changedFiles.length ? `It changed ${changedFiles.join(", ")}.` : "",
    `Its work is in history, among items ${threadId}-${view.lastId}.`,
  ];
  const excerpts = citations.map((citation) => formatCitation(log, citation, (maxBytes * 0.7) / citations.length));
  return [outcome.answer, ...excerpts, `[${footer.filter(Boolean).join(" ")}]`].filter(Boolean).join("\n\n");
}
