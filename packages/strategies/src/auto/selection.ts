// Chooses what to retain of each source: all of it, an excerpt, its id, or nothing.
import { currentRequest, estimateText, sum } from "@pilcrow/core";
import type { Inventory, LocatedSource } from "./inventory.ts";
import { type Block, filterBlock, type Line } from "./lines.ts";
import type { Refetches } from "./refetches.ts";
import type { ReusePrediction } from "./reuse-model.ts";
import { isAssistantText, isFileChange, listSourceLines, type Source } from "./sources.ts";
import { getTextUsage } from "./usage.ts";

/** An edit without its old text costs a read of the file or a failed call. A missing identifier costs one search. */
const EDIT_MISS_WEIGHT = 3.5;
/** A result stays in full if its selected blocks hold more than this share of it. */
const MAX_EXCERPT_SHARE = 0.9;
/** Of two lines that show an identifier, its declaration is preferred unless it is this much longer. */
const DECLARATION_PREFERENCE = 1.5;
const OVERHEAD_TOKENS = { source: 6, block: 3 };
/** The newest conclusions and ids are retained up to these totals, and up to `maxShare` of the budget for each. */
const QUOTAS = { conclusionTokens: 800, tokensPerConclusion: 60, idTokens: 400, maxShare: 0.03 };
const MAX_UNLISTED_FETCHES = 200;

export interface SelectionInput {
  inventory: Inventory;
  prediction: ReusePrediction;
  refetchRates: Refetches["rates"];
  /** Text is retained if its reuse probability per token is above this. */
  minDensity: number;
  tokenLimit: number;
}

export interface Selection {
  /** For each evicted source, what its placeholder shows, or undefined if it is no longer listed. */
  excerpts: Map<Source, Source | undefined>;
  /** The identifiers that the context still shows afterwards. */
  shownIdentifiers: Set<string>;
}

export function estimateExcerpt(excerpt: Source | undefined): number {
  if (!excerpt || excerpt.isUnlisted) return 0;
  const blockTokens = sum(excerpt.blocks.map(({ tokens }) => tokens + OVERHEAD_TOKENS.block));
  return OVERHEAD_TOKENS.source + estimateText(excerpt.label) + blockTokens;
}

export function selectExcerpts(input: SelectionInput, isEvictable: (located: LocatedSource) => boolean): Selection {
  const selector = new Selector(input);
  const evictedSources = selector.selectBlocks(isEvictable);
  const newestFirst = evictedSources.toReversed();
  selector.selectConclusions(newestFirst);
  selector.selectIdentifierLines(evictedSources);
  return selector.createExcerpts(newestFirst);
}

class Selector {
  readonly #input: SelectionInput;
  readonly #blocks = new Set<Block>();
  readonly #lines = new Set<Line>();
  readonly #shownIdentifiers: Set<string>;
  /** The edits and writes that replaced a line which stays in the context. Their new text has to stay with it. */
  readonly #correctionIds = new Set<number | undefined>();

  constructor(input: SelectionInput) {
    this.#input = input;
    const userItems = input.inventory.view.items.filter(({ type }) => type === "user");
    this.#shownIdentifiers = new Set(userItems.flatMap((item) => [...getTextUsage(item).keys()]));
  }

  /** Selects the blocks that an edit is likely to need. Returns the sources that are evicted, oldest first. */
  selectBlocks(isEvictable: (located: LocatedSource) => boolean): Source[] {
    const { sources, outdatedLines } = this.#input.inventory;
    const evictedSources: Source[] = [];
    const retainedItemIds = new Set<number>();
    // The text of a step can be evicted only together with all of its results, so the results are decided first.
    const { text = [], results = [] } = Object.groupBy(sources, ({ source }) =>
      isAssistantText(source) ? "text" : "results",
    );
    for (const located of [...results, ...text]) {
      const { source, item } = located;
      const canEvict = isEvictable(located) && !retainedItemIds.has(source.id);
      const blocks = canEvict ? source.blocks.filter((block) => this.#isBlockSelected(source, block)) : [];
      const currentLines = blocks.flatMap(({ lines }) => lines).filter((line) => !outdatedLines.has(line));
      const isMostlySelected =
        item.type === "step" && sum(currentLines.map(({ tokens }) => tokens)) > source.size * MAX_EXCERPT_SHARE;
      if (canEvict && !isMostlySelected) {
        evictedSources.push(source);
        for (const block of blocks) this.#blocks.add(block);
        for (const line of currentLines) this.#retainLine(line);
        continue;
      }
      retainedItemIds.add(item.id);
      for (const line of listSourceLines(source)) {
        for (const identifier of line.identifiers) this.#shownIdentifiers.add(identifier);
        this.#correctionIds.add(outdatedLines.get(line));
      }
    }
    return evictedSources.sort((first, second) => first.id - second.id);
  }

  /** Selects the first lines of the newest remarks and answers. */
  selectConclusions(newestFirst: readonly Source[]): void {
    let remainingTokens = this.#getQuota(QUOTAS.conclusionTokens);
    for (const source of newestFirst.filter(isAssistantText)) {
      let tokens = 0;
      for (const line of listSourceLines(source)) {
        if (tokens >= QUOTAS.tokensPerConclusion || tokens + line.tokens > remainingTokens) break;
        tokens += line.tokens;
        this.#retainLine(line);
      }
      remainingTokens -= tokens + OVERHEAD_TOKENS.source;
    }
  }

  /** Selects one line for each identifier that is likely to be used and that nothing else shows. */
  selectIdentifierLines(sources: readonly Source[]): void {
    const { inventory, prediction, minDensity } = this.#input;
    const getDensity = (line: Line, weight: number): number => {
      let probability = 0;
      for (const identifier of line.identifiers) {
        if (!this.#shownIdentifiers.has(identifier)) probability += prediction.getIdentifierProbability(identifier);
      }
      return (probability * weight) / (line.tokens + OVERHEAD_TOKENS.block);
    };
    const candidates: { line: Line; weight: number; rank: number }[] = [];
    for (const source of sources) {
      const weight = this.#getKindWeight(source);
      for (const line of listSourceLines(source)) {
        const density = getDensity(line, weight);
        if (density <= minDensity || inventory.outdatedLines.has(line)) continue;
        candidates.push({ line, weight, rank: density * (line.isDeclaration ? DECLARATION_PREFERENCE : 1) });
      }
    }
    for (const { line, weight } of candidates.sort((first, second) => second.rank - first.rank)) {
      if (getDensity(line, weight) > minDensity) this.#retainLine(line);
    }
  }

  createExcerpts(newestFirst: readonly Source[]): Selection {
    const excerpts = new Map<Source, Source | undefined>();
    const requestId = currentRequest(this.#input.inventory.view)[0]?.id ?? Infinity;
    let unlistedCount = 0;
    let remainingIdTokens = this.#getQuota(QUOTAS.idTokens);
    for (const source of newestFirst) {
      const blocks = source.blocks.flatMap((block) =>
        filterBlock(block, (line) => this.#lines.has(line), this.#blocks.has(block)),
      );
      const isCorrection = isFileChange(source) && this.#correctionIds.has(source.id);
      const excerpt = { ...source, blocks, removedKeys: isCorrection ? source.removedKeys : undefined };
      const needsListing = blocks.length > 0 || isCorrection;
      const usesQuota = !needsListing && !isAssistantText(source);
      if (usesQuota) remainingIdTokens -= estimateExcerpt(excerpt);
      const isFetchOfRequest =
        (source.kind === "read" || source.isSearch) && (source.evictedAt ?? Infinity) >= requestId;
      if (needsListing || (usesQuota && remainingIdTokens >= 0 && !source.isUnlisted)) excerpts.set(source, excerpt);
      else if (isFetchOfRequest && unlistedCount++ < MAX_UNLISTED_FETCHES)
        excerpts.set(source, { ...excerpt, isUnlisted: true });
      else excerpts.set(source, undefined);
    }
    return { excerpts, shownIdentifiers: this.#shownIdentifiers };
  }

  #isBlockSelected(source: Source, block: Block): boolean {
    if (source.kind === "edit" && this.#correctionIds.has(source.id)) return true;
    const { prediction, minDensity } = this.#input;
    const probability = (prediction.blocks.get(block) ?? 0) * this.#getKindWeight(source);
    return probability * EDIT_MISS_WEIGHT > minDensity * (block.tokens + OVERHEAD_TOKENS.block);
  }

  /** Returns a factor from 1 to 2, which grows as the model fetches evicted sources of this kind again. */
  #getKindWeight({ kind }: Source): number {
    return 1 + (this.#input.refetchRates.get(kind) ?? 0);
  }

  #getQuota(maxTokens: number): number {
    return Math.min(maxTokens, this.#input.tokenLimit * QUOTAS.maxShare);
  }

  #retainLine(line: Line): void {
    this.#lines.add(line);
    for (const identifier of line.identifiers) this.#shownIdentifiers.add(identifier);
  }
}
