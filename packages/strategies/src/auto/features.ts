// The inputs of the reuse model, for each identifier and for each block of lines in the context.
import { countEntriesSince, type View } from "@pilcrow/core";
import type { Inventory } from "./inventory.ts";
import type { Block } from "./lines.ts";
import { isAssistantText, listSourceLines } from "./sources.ts";
import { getFileKey, isFileKey, type TermUsage, UNUSED } from "./usage.ts";

/** A step is usually two entries: a reply and a result. */
const ENTRIES_PER_STEP = 2;
/** The idle steps at which a recency reaches 0. */
export const MAX_IDLE_STEPS = 400;
/** Bounds `sessionLength` to about the range that the model is fitted on. */
const MAX_SESSION_ENTRIES = 1500;
/** The number of edits at distance 0 that `editDistance` starts from. */
const PRIOR_EDIT_COUNT = 3;

/** Counts and sizes are logarithms. A recency falls with the logarithm of the idle steps, and is 0 for never. */
export type IdentifierFeatures = {
  bias: number;
  seenRecency: number;
  /** When a user message or assistant text last named it. */
  mentionRecency: number;
  promptsSinceSeen: number;
  entryCount: number;
  lineCount: number;
  writeCount: number;
  isWritten: number;
  isDeclared: number;
  isInFile: number;
  isInChangedFile: number;
  /** When the model last wrote an identifier that shares a block with it. */
  neighborRecency: number;
  sessionLength: number;
};

export type BlockFeatures = {
  bias: number;
  isPartialRead: number;
  isOutput: number;
  recency: number;
  promptsSince: number;
  fileRecency: number;
  fileChangeRecency: number;
  sourceSize: number;
  lineCount: number;
  /** The squared share of its lines that a later source of the file shows again. */
  repeatedShare: number;
  outdatedShare: number;
  /** When the model last wrote, and when anyone last mentioned, one of its identifiers. */
  identifierRecency: number;
  mentionRecency: number;
  sessionLength: number;
  /** How many steps after reading a file the model of this session typically still edits it. */
  editDistance: number;
};

export const countStepsSince = (view: View, id: number): number => countEntriesSince(view, id) / ENTRIES_PER_STEP;

const getRecency = (view: View, id: number): number =>
  id ? Math.max(0, Math.log(MAX_IDLE_STEPS / (2 + countStepsSince(view, id)))) : 0;

const getSessionLength = (view: View): number => Math.log(Math.min(MAX_SESSION_ENTRIES, countEntriesSince(view, 0)));

/** Returns a function that gives the logarithm of the number of user messages after entry `afterId`. */
function createPromptCounter(view: View): (afterId: number) => number {
  const promptIds = view.items.flatMap(({ type, id }) => (type === "user" ? id : []));
  return (afterId) => Math.log1p(promptIds.length - 1 - promptIds.findLastIndex((id) => id <= afterId));
}

function memoizeById(compute: (id: number) => number): (id: number) => number {
  const values = new Map<number, number>();
  return (id) => values.getOrInsertComputed(id, compute);
}

const getFileUsage = ({ usage }: Inventory, file?: string): TermUsage =>
  (file && usage.get(getFileKey(file))) || UNUSED;

/** Returns the last entry after `sourceId` that wrote an identifier of `block`, and the last that mentioned one. */
function getBlockUsage({ usage }: Inventory, block: Block, sourceId: number): { writtenId: number; mentionId: number } {
  let writtenId = 0;
  let mentionId = 0;
  for (const { identifiers } of block.lines) {
    for (const identifier of identifiers) {
      const { lastWrittenId, lastMentionId } = usage.get(identifier) ?? UNUSED;
      if (lastWrittenId > sourceId) writtenId = Math.max(writtenId, lastWrittenId);
      mentionId = Math.max(mentionId, lastMentionId);
    }
  }
  return { writtenId, mentionId };
}

function getEditDistance({ usage }: Inventory): number {
  let total = 0;
  let editCount = PRIOR_EDIT_COUNT;
  for (const [term, { writeCount, lastWrittenId, lastReadId }] of usage) {
    if (!lastReadId || !isFileKey(term)) continue;
    total += writeCount * Math.log1p(Math.max(0, lastWrittenId - lastReadId) / ENTRIES_PER_STEP);
    editCount += writeCount;
  }
  return total / editCount;
}

/** Where the context shows an identifier. It has no fractional fields, which V8 would allocate one by one. */
export interface IdentifierSighting {
  isDeclared: boolean;
  isInFile: boolean;
  isInChangedFile: boolean;
  /** The last entry that wrote an identifier which shares a block with it. */
  neighborWrittenId: number;
}

export function findIdentifierSightings(inventory: Inventory): Map<string, IdentifierSighting> {
  const sightings = new Map<string, IdentifierSighting>();
  for (const { source, file } of inventory.sources) {
    const isChanged = getFileUsage(inventory, file).writeCount > 0;
    for (const block of source.blocks) {
      const { writtenId } = getBlockUsage(inventory, block, source.id);
      for (const { identifiers, isDeclaration } of block.lines) {
        for (const identifier of identifiers) {
          const sighting = sightings.getOrInsertComputed(identifier, createSighting);
          sighting.isDeclared ||= isDeclaration;
          sighting.isInFile ||= Boolean(file);
          sighting.isInChangedFile ||= isChanged;
          sighting.neighborWrittenId = Math.max(sighting.neighborWrittenId, writtenId);
        }
      }
    }
  }
  return sightings;
}

const createSighting = (): IdentifierSighting => ({
  isDeclared: false,
  isInFile: false,
  isInChangedFile: false,
  neighborWrittenId: 0,
});

export function createIdentifierFeaturizer(
  inventory: Inventory,
): (identifier: string, sighting: IdentifierSighting) => IdentifierFeatures {
  const { view } = inventory;
  const countPrompts = memoizeById(createPromptCounter(view));
  const getEntryRecency = memoizeById((id) => getRecency(view, id));
  const sessionLength = getSessionLength(view);
  return (identifier, sighting) => {
    const usage = inventory.usage.get(identifier) ?? UNUSED;
    return {
      bias: 1,
      seenRecency: getEntryRecency(usage.lastSeenId),
      mentionRecency: getEntryRecency(usage.lastMentionId),
      promptsSinceSeen: countPrompts(usage.lastSeenId),
      entryCount: Math.log1p(usage.entryCount),
      lineCount: Math.log1p(usage.lineCount),
      writeCount: Math.log1p(usage.writeCount),
      isWritten: Math.sign(usage.writeCount),
      isDeclared: Number(sighting.isDeclared),
      isInFile: Number(sighting.isInFile),
      isInChangedFile: Number(sighting.isInChangedFile),
      neighborRecency: getEntryRecency(sighting.neighborWrittenId),
      sessionLength,
    };
  };
}

/** Returns the features of each complete block of file text or output, newest source first. */
export function computeBlockFeatures(inventory: Inventory): Map<Block, BlockFeatures> {
  const { view, outdatedLines } = inventory;
  const countPrompts = createPromptCounter(view);
  const sessionLength = getSessionLength(view);
  const editDistance = getEditDistance(inventory);
  const laterKeysByFile = new Map<string | undefined, Set<string>>();
  const featuresByBlock = new Map<Block, BlockFeatures>();
  const newestFirst = inventory.sources.filter(({ source }) => !isAssistantText(source)).reverse();
  const oldestSources = new Map(newestFirst.map(({ source, file }) => [file, source]));
  for (const { source, file } of newestFirst) {
    const fileUsage = getFileUsage(inventory, file);
    const laterKeys = laterKeysByFile.getOrInsertComputed(file, () => new Set());
    for (const block of source.blocks.filter(({ isComplete }) => isComplete)) {
      let [lineCount, repeatedCount, outdatedCount] = [0, 0, 0];
      for (const line of block.lines) {
        if (!line.key) continue;
        lineCount++;
        if (laterKeys.has(line.key)) repeatedCount++;
        if (outdatedLines.has(line)) outdatedCount++;
      }
      const getShare = (count: number): number => (lineCount ? count / lineCount : 1);
      const { writtenId, mentionId } = getBlockUsage(inventory, block, source.id);
      featuresByBlock.set(block, {
        bias: 1,
        isPartialRead: Number(source.range !== undefined),
        isOutput: Number(source.kind === "output"),
        recency: getRecency(view, source.restoredAt ?? source.id),
        promptsSince: countPrompts(source.restoredAt ?? source.id),
        fileRecency: getRecency(view, fileUsage.lastSeenId),
        fileChangeRecency: getRecency(view, fileUsage.lastWrittenId),
        sourceSize: Math.log(100 + source.size),
        lineCount: Math.log1p(lineCount),
        repeatedShare: getShare(repeatedCount) ** 2,
        outdatedShare: getShare(outdatedCount),
        identifierRecency: getRecency(view, writtenId),
        mentionRecency: getRecency(view, mentionId),
        sessionLength,
        editDistance,
      });
    }
    if (source !== oldestSources.get(file)) for (const { key } of listSourceLines(source)) laterKeys.add(key);
  }
  return featuresByBlock;
}
