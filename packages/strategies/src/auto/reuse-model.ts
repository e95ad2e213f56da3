// Two logistic regressions: the probability that the model uses an identifier, or edits a block, within the horizon.
import {
  type BlockFeatures,
  computeBlockFeatures,
  createIdentifierFeaturizer,
  findIdentifierSightings,
  type IdentifierFeatures,
} from "./features.ts";
import type { Inventory } from "./inventory.ts";
import type { Block } from "./lines.ts";

/** The number of steps that a prediction covers. */
export const HORIZON_STEPS = 40;

export interface ReuseWeights {
  identifier: IdentifierFeatures;
  block: BlockFeatures;
}

/** Probabilities of a use that no later output would provide for. */
export interface ReusePrediction {
  getIdentifierProbability(identifier: string): number;
  blocks: Map<Block, number>;
}

/** Returns the regression with `weights`. Every argument of it must list its features in the same order. */
function createRegression<Name extends string>(
  weights: Record<Name, number>,
): (features: Record<Name, number>) => number {
  let orderedWeights: number[] | undefined;
  return (features) => {
    orderedWeights ??= Object.keys(features).map((name) => weights[name as Name]);
    let logOdds = 0;
    let index = 0;
    for (const name in features) logOdds += (orderedWeights[index++] ?? 0) * features[name];
    return 1 / (1 + Math.exp(-logOdds));
  };
}

export function predictReuse(inventory: Inventory, weights: ReuseWeights): ReusePrediction {
  const [predictIdentifier, predictBlock] = [createRegression(weights.identifier), createRegression(weights.block)];
  const computeFeatures = createIdentifierFeaturizer(inventory);
  const sightings = findIdentifierSightings(inventory);
  const probabilities = new Map<string, number>();
  const computeProbability = (identifier: string): number => {
    const sighting = sightings.get(identifier);
    return sighting ? predictIdentifier(computeFeatures(identifier, sighting)) : 0;
  };
  return {
    getIdentifierProbability: (identifier) => probabilities.getOrInsertComputed(identifier, computeProbability),
    blocks: new Map(
      computeBlockFeatures(inventory)
        .entries()
        .map(([block, features]) => [block, predictBlock(features)]),
    ),
  };
}
