// Compares texts by their words.
import { sum } from "@pilcrow/core";
import { stemmer } from "stemmer";

/** Scripts without spaces are tokenised as bigrams. */
const UNSPACED = "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}";
const WORD = new RegExp(`(?=([${UNSPACED}]{2})).|[[\\p{L}\\p{M}\\p{N}]--[${UNSPACED}]]+`, "gv");
const STOP_WORDS = new Set(
  `a about after all also always am an and any are as at be been before but by can could d did do does don for from get
  had has have here how i if in into is it its just let ll m make me my need never no not now of on only or our please re
  s should so some t tell than that the their them then there these they this to up us use used user uses using ve want
  was we were what when where which who why will with would you your`.split(/\s+/),
);
const ARTICLES = /\b(?:a|an|the) /g;

/** Returns the stems of the words in `text`, excluding stop words. */
export function extractStems(text: string): Set<string> {
  const found = text.normalize("NFKC").toLowerCase().matchAll(WORD);
  const words = new Set(found.map(([word, pair]) => pair ?? word));
  return new Set(words.difference(STOP_WORDS).values().map(stemmer));
}

/** Returns `text` without differences in case, spacing, articles and sentence punctuation. */
export function normalizeText(text: string): string {
  const plain = text.normalize("NFKC").toLowerCase();
  return plain
    .replace(/[`"“”]|[.,;!。]+(?=\s|$)/g, "")
    .replace(/\s+/g, " ")
    .replace(ARTICLES, "")
    .trim();
}

/** Returns the `notes` that share a stem with `query`, ranked by inverse document frequency. */
export function rankByOverlap<Note extends { text: string }>(notes: readonly Note[], query: string): Note[] {
  const queryStems = extractStems(query);
  const shared = notes.map((note) => ({ note, words: [...extractStems(note.text).intersection(queryStems)] }));
  const occurrences = Map.groupBy(
    shared.flatMap(({ words }) => words),
    (word) => word,
  );
  const getStemWeight = (word: string) => Math.log(1 + notes.length / (occurrences.get(word)?.length ?? 1));
  return shared
    .filter(({ words }) => words.length)
    .map(({ note, words }) => ({ note, score: sum(words.map(getStemWeight)) }))
    .sort((a, b) => b.score - a.score)
    .map(({ note }) => note);
}
