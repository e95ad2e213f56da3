// Labels the features of an unmanaged session with what its model went on to use, for fitting the reuse model.
import { getReplacements, getWrittenText, type Step, stepsOf, type View } from "@pilcrow/core";
import {
  type BlockFeatures,
  computeBlockFeatures,
  createIdentifierFeaturizer,
  findIdentifierSightings,
  type IdentifierFeatures,
} from "./features.ts";
import { buildInventory, type Inventory } from "./inventory.ts";
import { type Block, listLineKeys } from "./lines.ts";
import { HORIZON_STEPS } from "./reuse-model.ts";
import { getResultSource, isAssistantText } from "./sources.ts";
import { isFileKey, listItemUsage } from "./usage.ts";

/** Nearer to the end of a session, too little is known of what would have been used. */
const MIN_FOLLOWING_STEPS = 10;
/** A block of output that shows a line counts for less than a block of the edited file. */
const OUTPUT_MATCH_WEIGHT = 0.5;

export interface Sample<Features> {
  features: Features;
  isReused: boolean;
}

export interface TrainingSamples {
  identifier: Sample<IdentifierFeatures>[];
  block: Sample<BlockFeatures>[];
}

/**
 * Yields the samples at every `stepInterval` steps of `view`, from which nothing has been evicted.
 * A model needs no context for `knownIdentifiers`, such as the names of a standard library.
 */
export function* generateTrainingSamples(
  view: View,
  stepInterval: number,
  knownIdentifiers: ReadonlySet<string>,
): Generator<TrainingSamples> {
  const steps = stepsOf(view);
  for (let index = stepInterval; index < steps.length - MIN_FOLLOWING_STEPS; index += stepInterval) {
    const nextSteps = steps.slice(index, index + HORIZON_STEPS);
    const lastId = (nextSteps[0]?.id ?? 0) - 1;
    const inventory = buildInventory({ ...view, lastId, items: view.items.filter(({ id }) => id <= lastId) });
    const usedIdentifiers = findUsedIdentifiers(nextSteps).difference(knownIdentifiers);
    const editedBlocks = findEditedBlocks(inventory, nextSteps);
    const computeFeatures = createIdentifierFeaturizer(inventory);
    yield {
      identifier: [...findIdentifierSightings(inventory)].map(([identifier, sighting]) => ({
        features: computeFeatures(identifier, sighting),
        isReused: usedIdentifiers.has(identifier),
      })),
      block: [...computeBlockFeatures(inventory)].map(([block, features]) => ({
        features,
        isReused: editedBlocks.has(block),
      })),
    };
  }
}

/** Returns the identifiers that the model writes in `steps` before any of those steps shows them. */
function findUsedIdentifiers(steps: readonly Step[]): Set<string> {
  const usedIdentifiers = new Set<string>();
  const shownIdentifiers = new Set<string>();
  for (const step of steps) {
    const entries = listItemUsage(step).flatMap((index) => [...index]);
    for (const [term, { writeCount }] of entries)
      if (writeCount && !shownIdentifiers.has(term)) usedIdentifiers.add(term);
    for (const [term] of entries) shownIdentifiers.add(term);
  }
  return usedIdentifiers;
}

/** Returns the fewest and newest blocks that show the old text of the edits in `steps`, unless those steps show it. */
function findEditedBlocks({ sources }: Inventory, steps: readonly Step[]): Set<Block> {
  const candidates = sources
    .filter(({ source }) => !isAssistantText(source))
    .flatMap(({ source, file }) =>
      source.blocks.map((block) => ({ block, file, text: block.lines.map(({ text }) => text).join("\n") })),
    )
    .reverse();
  const editedBlocks = new Set<Block>();
  let laterText = "";
  for (const result of steps.flatMap(({ results }) => results)) {
    const { path } = getResultSource(result);
    for (const { oldText } of result.isError ? [] : getReplacements(result.call)) {
      const fileCandidates = candidates.filter(({ file }) => file === undefined || file === path);
      let keys = listLineKeys(oldText).filter((key) => !laterText.includes(key));
      while (keys.length) {
        const scores = fileCandidates.map(
          ({ text, file }) => keys.filter((key) => text.includes(key)).length * (file ? 1 : OUTPUT_MATCH_WEIGHT),
        );
        const best = fileCandidates[scores.indexOf(Math.max(Number.MIN_VALUE, ...scores))];
        if (!best) break;
        editedBlocks.add(best.block);
        keys = keys.filter((key) => !best.text.includes(key));
      }
    }
    laterText += getWrittenText(result.call) ?? result.text;
  }
  return editedBlocks;
}

export const listViewIdentifiers = (view: View): string[] =>
  [...buildInventory(view).usage.keys()].filter((term) => !isFileKey(term));
