// Verifies a proposed memory against the text of the session, and selects the text to store.
import { getByteLength, getToolCallKind, type ToolKind, type View } from "@pilcrow/core";
import type { Memory } from "@pilcrow/store";
import { MAX_MEMORY_BYTES, toSanitizedLine } from "./manage.ts";
import type { Proposal } from "./proposals.ts";
import { extractStems } from "./words.ts";

const MIN_QUOTE_BYTES = 8;
/** Results of these kinds only repeat the model's own text or other entries. */
const ECHOING_KINDS: ReadonlySet<ToolKind> = new Set(["history", "reset", "control"]);
const ATTRIBUTION_TO_USER =
  /\bthe user\b(?! (?:table|model|id|record|service)\b)|\buser(?:'s| (?:want|like|ask|said|request))|\bprefer/i;
/** A credential's name followed by its value, or a URL with a password. */
const CREDENTIAL =
  /(?:pass(?:word|phrase|wd)|secret|token|(?:api|access|private)[ _-]?key)s?["'`]?(?:\s*[:=]|(?: \S+){0,3} (?:is|are|was)\b)\s*\S|:\/\/[^\s/:@]+:[^\s/@]+@/i;
const END_OF_FILE = "\n</file>";

export interface MemoryEvidence {
  id: number;
  at: number;
  text: string;
  byUser: boolean;
}

export type VerifiedProposal = Pick<Memory, "kind" | "text" | "item" | "quote" | "createdAt"> &
  Pick<MemoryEvidence, "byUser">;

/** Splits a user message into its leading attachments and the typed text. */
export function splitMessage(text: string): { attached: string; typed: string } {
  const end = text.startsWith("<file name=") ? text.lastIndexOf(END_OF_FILE) + END_OF_FILE.length : 0;
  return { attached: text.slice(0, end), typed: text.slice(end).trim() };
}

/** Returns the typed text, followed by tool output and attachments, each group newest first. */
export function listEvidence({ items }: View): MemoryEvidence[] {
  const sources = items.toReversed().flatMap((item): MemoryEvidence[] => {
    const { id, at } = item;
    if (item.type === "notice") return [];
    if (item.type === "user") {
      const { attached, typed } = splitMessage(item.text);
      return item.shortened
        ? []
        : [
            { id, at, text: typed, byUser: true },
            { id, at, text: attached, byUser: false },
          ];
    }
    return item.results
      .filter(({ call, shortened }) => !shortened && !ECHOING_KINDS.has(getToolCallKind(call)))
      .map(({ id, text }) => ({ id, at, text, byUser: false }));
  });
  return sources.sort((a, b) => Number(b.byUser) - Number(a.byUser));
}

export function verifyProposalQuote(
  proposal: Proposal,
  sources: readonly MemoryEvidence[],
): VerifiedProposal | undefined {
  const { kind } = proposal;
  const quote = toSanitizedLine(proposal.quote);
  if (getByteLength(quote) < MIN_QUOTE_BYTES || getByteLength(quote) > MAX_MEMORY_BYTES) return undefined;
  const pattern = new RegExp(quote.split(" ").map(RegExp.escape).join("\\s+"), "i");
  const source = sources.find(({ text }) => pattern.test(text));
  if (!source) return undefined;
  // Tool output can influence how the model words a preference, so only the user's own wording is stored.
  const isPreference = kind === "preference" || ATTRIBUTION_TO_USER.test(proposal.text);
  if (isPreference && !source.byUser) return undefined;
  const enclosingText = toSanitizedLine(extractEnclosingSentences(source.text, pattern));
  if (extractStems(proposal.text).isDisjointFrom(extractStems(enclosingText))) return undefined;
  const text = source.byUser ? enclosingText : toSanitizedLine(proposal.text);
  if (getByteLength(text) > MAX_MEMORY_BYTES || [text, quote].some(containsCredential)) return undefined;
  const { id: item, at: createdAt, byUser } = source;
  return { kind: isPreference ? "preference" : kind, text, item, quote: byUser ? null : quote, createdAt, byUser };
}

const containsCredential = (text: string): boolean => CREDENTIAL.test(text);

/** Returns the complete sentences that contain `pattern`, because a fragment can have the opposite meaning. */
function extractEnclosingSentences(text: string, pattern: RegExp): string {
  const { index = 0, 0: found = "" } = pattern.exec(text) ?? {};
  const from = Math.max(0, index - 2 * MAX_MEMORY_BYTES);
  // A line break within a paragraph does not end a sentence, unless a list item follows.
  const nearbyText = text
    .slice(from, index + found.length + 2 * MAX_MEMORY_BYTES)
    .replace(/\r?\n(?=[ \t]*\p{Ll})/gu, (gap) => " ".repeat(gap.length));
  const sentences = [...new Intl.Segmenter("en", { granularity: "sentence" }).segment(nearbyText)];
  const start = index - from;
  return sentences
    .filter((sentence) => sentence.index < start + found.length && sentence.index + sentence.segment.length > start)
    .map(({ segment }) => segment)
    .join("");
}
