// Selects the memories to append before a new prompt.
import {
  BYTES_PER_TOKEN,
  type Draft,
  getByteLength,
  idsOf,
  type Notice,
  recallDetails,
  sum,
  truncateMiddle,
} from "@pilcrow/core";
import type { PluginHost } from "@pilcrow/session";
import type { Memory } from "@pilcrow/store";
import { splitMessage } from "./evidence.ts";
import { isUserAuthored, takeFirstWithinBytes, toSanitizedLine } from "./manage.ts";
import { ORIGINS, RECALL_HEADING } from "./prompts.ts";
import { normalizeText, rankByOverlap } from "./words.ts";

const KIND = "recall";
/** The limit per prompt is the smaller of `tokens` and `share` of the budget. */
const LIMIT = { tokens: 400, share: 0.05 };
/** The limit on all recalled text in the context, as a multiple of the limit per prompt. */
const CONTEXT_LIMIT_FACTOR = 3;
const QUERY_BYTES = 4000;

export interface ArchiveMatch {
  uri: string;
  text: string;
}

interface Note {
  key: string;
  text: string;
  origin: string;
}

export async function recallMemories(
  session: PluginHost,
  message: string,
  memories: readonly Memory[],
  searchArchive?: (query: string) => Promise<ArchiveMatch[]>,
): Promise<Draft<"notice">[]> {
  const { view, budget } = session;
  const inView = view.items.filter((item): item is Notice => item.type === "notice" && item.kind === KIND);
  const maxBytes = Math.min(LIMIT.tokens, budget.limit * LIMIT.share) * BYTES_PER_TOKEN;
  const remainingBytes =
    Math.min(maxBytes, maxBytes * CONTEXT_LIMIT_FACTOR - sum(inView.map(({ text }) => getByteLength(text)))) -
    getByteLength(RECALL_HEADING);
  if (remainingBytes <= 0) return [];

  const query = truncateMiddle(splitMessage(message).typed || message, QUERY_BYTES, () => "");
  const seen = new Set(inView.flatMap(listRecalledKeys));
  const present = new Set(view.items.flatMap(idsOf));
  const local = memories
    .filter(isUserAuthored)
    .filter((memory) => memory.session !== session.id || !present.has(memory.item ?? 0));
  const matching = rankByOverlap(local, query).map(toNote);
  // A preference applies even to a prompt that shares no word with it.
  const preferences = local.filter(({ kind }) => kind === "preference").map(toNote);
  const remote = ((await searchArchive?.(query)) ?? []).map(({ uri, text }) => ({
    key: uri,
    text: toSanitizedLine(text),
    origin: ORIGINS.archive,
  }));
  const lists = [matching, preferences, remote].map((notes) => notes.filter(({ key }) => !seen.has(key)));
  const selectedNotes = takeFirstWithinBytes(removeDuplicates(interleaveLists(lists)), remainingBytes, formatNoteLine);
  if (!selectedNotes.length) return [];
  const text = [RECALL_HEADING, ...selectedNotes.map(formatNoteLine)].join("\n");
  return [
    {
      type: "notice",
      kind: KIND,
      text,
      details: recallDetails.create({ memories: selectedNotes.map(({ key }) => key) }),
    },
  ];
}

function toNote(memory: Memory): Note {
  const day = new Date(memory.createdAt).toISOString().slice(0, 10);
  return {
    key: String(memory.id),
    text: memory.text,
    origin: `${day}, ${ORIGINS.user}`,
  };
}

const formatNoteLine = ({ origin, text }: Note) => `- (${origin}) ${text}`;

const listRecalledKeys = (notice: Notice): string[] => recallDetails.read(notice)?.memories ?? [];

/** Interleaves `lists`, so that no list displaces the others. */
const interleaveLists = (lists: readonly Note[][]) =>
  lists
    .flatMap((notes) => notes.map((note, position) => ({ note, place: position })))
    .sort((a, b) => a.place - b.place)
    .map(({ note }) => note);

const removeDuplicates = (notes: readonly Note[]) =>
  [...Map.groupBy(notes, ({ text }) => normalizeText(text)).values()].flatMap(([first]) => first ?? []);
