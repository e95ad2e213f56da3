// Detects file text in the context that a command, a formatter or the user has since changed on disk.
import { readFileSync, statSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { type Draft, decodeText, type LoopContext, takeLastPhrases } from "@pilcrow/core";
import {
  FILE_CHANGED_KIND,
  type FileChangedDetails,
  listItemPassages,
  listStaleKeys,
  type ShownPassage,
} from "@pilcrow/strategies";

const MAX_COMPARED_BYTES = 8 * 1024 * 1024;
const PATH_LIST_BYTES = 600;
/** A shorter line, such as a closing brace, occurs in unrelated passages. */
const MIN_OVERLAP_LENGTH = 8;

const normalizeLineEnds = (text: string): string => text.replaceAll("\r\n", "\n").replace(/^\ufeff/, "");

/** Returns `passage.text` with the model's `laterPassages` applied, or undefined if they supersede it or overlap it in part. */
function getExpectedText(passage: ShownPassage, laterPassages: readonly ShownPassage[]): string | undefined {
  let { text } = passage;
  for (const later of laterPassages) {
    if (later.source === "write" || (passage.source === "read" && later.isWholeFile)) return undefined;
    if (later.oldText === undefined) continue;
    const oldLines = later.oldText.split("\n").map((line) => line.trim());
    const overlaps = oldLines.some((line) => line.length >= MIN_OVERLAP_LENGTH && text.includes(line));
    if (text.includes(later.oldText)) text = text.replaceAll(later.oldText, () => later.text);
    else if (overlaps || later.oldText.includes(text)) return undefined;
  }
  return text;
}

export class StaleFileDetector {
  readonly #cwd: string;
  /** The `stat` signature of each file when it was last compared with the context. */
  #signatures = new Map<string, string>();

  constructor(cwd: string) {
    this.#cwd = cwd;
  }

  /** Returns a notice for the files that no longer contain text that the context shows of them, if there are any. */
  detectChanges(loop: LoopContext): Draft<"notice">[] {
    const { view } = loop.journal;
    const reportedKeys = listStaleKeys(view);
    const passages = view.items
      .flatMap(listItemPassages)
      .filter(({ key }) => !reportedKeys.has(key))
      .sort((first, second) => first.sourceId - second.sourceId);
    const previousSignatures = this.#signatures;
    this.#signatures = new Map();
    const stalePassages = [
      ...Map.groupBy(passages, ({ path }) => (isAbsolute(path) ? path : resolve(this.#cwd, path))),
    ].flatMap(([path, shown]) => {
      const { ctimeMs = Infinity, size = 0, ino = 0 } = readFileStats(path) ?? {};
      // A new excerpt is compared too, because its text may be older than the last comparison.
      const excerptId = Math.max(0, ...new Set(shown.flatMap(({ source, id }) => (source === "excerpt" ? id : []))));
      const signature = `${ctimeMs} ${size} ${ino} ${excerptId}`;
      this.#signatures.set(path, signature);
      if (previousSignatures.get(path) === signature || size > MAX_COMPARED_BYTES) return [];
      return findStalePassages(loop, path, shown, ctimeMs);
    });
    if (stalePassages.length === 0) return [];
    const paths = new Set(stalePassages.map(({ path }) => path.replace(`${this.#cwd}/`, "")));
    const text = `[Changed on disk, so text shown above is outdated: ${takeLastPhrases([...paths], PATH_LIST_BYTES).join(", ")}]`;
    const details: FileChangedDetails = {
      staleKeys: stalePassages.map(({ key }) => key),
      missingLineIndexes: Object.fromEntries(
        stalePassages.map(({ key, missingLineIndexes }) => [key, missingLineIndexes]),
      ),
    };
    return [{ type: "notice", kind: FILE_CHANGED_KIND, text: loop.redact(text), details }];
  }
}

function readFileStats(path: string): { ctimeMs: number; size: number; ino: number } | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() ? stats : undefined;
  } catch {
    return undefined;
  }
}

function findStalePassages(
  loop: LoopContext,
  path: string,
  passages: ShownPassage[],
  changedAtMs: number,
): (ShownPassage & { missingLineIndexes: number[] })[] {
  // A read's result can differ from an unchanged file, as that of a notebook does.
  const candidates = passages.filter(
    ({ source, id }) => source !== "read" || (loop.journal.log.get(id)?.at ?? 0) + 1 < changedAtMs,
  );
  if (candidates.length === 0) return [];
  let content = "";
  try {
    if (Number.isFinite(changedAtMs)) content = loop.redact(normalizeLineEnds(decodeText(readFileSync(path), path)));
  } catch {
    return [];
  }
  const isMissing = (text = ""): boolean => !content.includes(normalizeLineEnds(text));
  const missing = candidates.filter(({ text }) => isMissing(text));
  const isChangedExternally = missing.some((passage) =>
    isMissing(getExpectedText(passage, passages.slice(passages.indexOf(passage) + 1))),
  );
  if (!isChangedExternally) return [];
  const fileLines = new Set(content.split("\n").map((line) => line.trim()));
  return missing.map((passage) => ({
    ...passage,
    missingLineIndexes: passage.text.split("\n").flatMap((line, index) => (fileLines.has(line.trim()) ? [] : index)),
  }));
}
