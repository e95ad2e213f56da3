// Appends evicted attachments and notes at the tail when a new prompt refers to them.
import {
  attachmentDetails,
  type Budget,
  BYTES_PER_TOKEN,
  type Draft,
  excerpt,
  getEntryText,
  getItemContents,
  type LogReader,
  readEvictionIndex,
  truncateMiddle,
  type View,
} from "@pilcrow/core";

/** The fraction of `budget.limit` that the texts restored for one prompt may take together. */
const RESTORED_SHARE = 0.15;
const MAX_RESTORED_COUNT = 3;
const MAX_TERM_COUNT = 20;
/** Quoted phrases, and words with an inner capital, digit, underscore or dot, such as identifiers and error codes. */
const DISTINCTIVE_TERM = /(?<=["`])[^"`\n]{6,80}(?=["`])|(?=[\w.-]{6})\w+(?:[A-Z\d_]|[.-]\w)[\w.-]*\w/g;
const MENTIONS_STDIN = /\b(?:stdin|piped?|piping)\b/i;
const MENTIONS_ATTACHMENT = /\battach(?:ed|ments?)\b/i;
const MENTIONS_NOTES = /\bnotes?\b/i;

function isNameMentioned(prompt: string, path: string): boolean {
  const fileName = path.slice(path.lastIndexOf("/") + 1);
  return new RegExp(`(?<!\\w)${RegExp.escape(fileName)}(?!\\w)`, "i").test(prompt);
}

/** Returns notices with the evicted attachments and notes that `prompt` names, or that alone contain one of its terms. */
export function restoreReferencedItems(view: View, log: LogReader, budget: Budget, prompt: string): Draft<"notice">[] {
  const { entries, notePaths } = readEvictionIndex(view);
  if (entries.length === 0 && notePaths.length === 0) return [];
  const visibleTexts = view.items.flatMap(getItemContents).map(({ text }) => text);
  const isVisible = (text: string): boolean => visibleTexts.some((visibleText) => visibleText.includes(text));
  const missingTerms = [...new Set(prompt.match(DISTINCTIVE_TERM))]
    .slice(0, MAX_TERM_COUNT)
    .filter((term) => !isVisible(term));
  const hasMissingTerm = (text: string): boolean => missingTerms.some((term) => text.includes(term));
  const restoredIds = new Set(
    view.items.map((item) => item.type === "notice" && attachmentDetails.read(item)?.sourceId),
  );

  const attachments = entries
    .filter(({ kind, id }) => kind === "attachment" && !restoredIds.has(id))
    .toReversed()
    .flatMap(({ id, label }) => {
      const entry = log.get(id);
      const text = entry ? getEntryText(entry) : "";
      const isNamed =
        isNameMentioned(prompt, label) || (label === "stdin" ? MENTIONS_STDIN : MENTIONS_ATTACHMENT).test(prompt);
      return isNamed || hasMissingTerm(text) ? [{ id, label }] : [];
    })
    .slice(0, MAX_RESTORED_COUNT);
  const notes = view.notes
    .filter(({ path, text }) => isNameMentioned(prompt, path) || MENTIONS_NOTES.test(prompt) || hasMissingTerm(text))
    .filter(({ text }) => !isVisible(text))
    .slice(-MAX_RESTORED_COUNT);

  const maxBytes = (budget.limit * RESTORED_SHARE * BYTES_PER_TOKEN) / (attachments.length + notes.length);
  return [
    ...attachments.map(({ id, label }): Draft<"notice"> => {
      const header = `[Restored from history because the next request refers to it: ${label}, as attached in item ${id}]`;
      const text = `${header}\n${excerpt(id, log.getFullText(id) ?? "", maxBytes)}`;
      return {
        type: "notice",
        kind: "attachment",
        text,
        details: attachmentDetails.create({ name: label, sourceId: id }),
      };
    }),
    ...notes.map(({ path, text }): Draft<"notice"> => {
      const content = truncateMiddle(text, maxBytes, () => "[… cut; the notes tool has the rest]");
      return { type: "notice", kind: "note", text: `[Restored notes file ${JSON.stringify(path)}]\n${content}` };
    }),
  ];
}
