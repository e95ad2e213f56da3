// Counts new text with a tokenizer when the byte estimate could hide that it exceeds the budget.
import { getByteLength } from "../text.ts";
import { sum } from "../usage.ts";
import { estimateText } from "../view/estimate.ts";
import { getItemContents, scaled, tokensOf } from "../view/view.ts";
import type { LoopContext } from "./loop-context.ts";

const LOWERCASE_OR_SPACE = /[a-z ]+/g;
/** Runs of lowercase letters and spaces have at least this many bytes per token. Any other byte can be a token by itself. */
const MIN_BYTES_PER_WORD_TOKEN = 2.5;
/** A smaller difference is within the variation between tokenizers. */
const MIN_DENSITY = 1.2;
/** An error up to this share of the limit fits in the reserve, and does not justify loading the tokenizer. */
const TOLERATED_ERROR_SHARE = 0.05;

/** Returns a cheap upper estimate of the tokens in `text`. */
export function estimateMaxTokens(text: string): number {
  const otherBytes = getByteLength(text.replace(LOWERCASE_OR_SPACE, ""));
  return Math.ceil(otherBytes + (getByteLength(text) - otherBytes) / MIN_BYTES_PER_WORD_TOKEN);
}

/** Appends a `density` entry for the texts that no provider has counted yet, if they could take the view past `limit`. */
export async function countUncountedText({ journal, countTokens }: LoopContext, limit: number): Promise<void> {
  const { view } = journal;
  const lastReplyId = view.items.findLast(({ type }) => type === "step")?.id ?? 0;
  const contents = view.items.flatMap((item) => (item.id < lastReplyId ? [] : getItemContents(item)));
  const uncounted = contents.filter(({ density }) => density === undefined);
  const remainingTokens = limit - tokensOf(view);
  if (!countTokens || sum(uncounted.map(({ text }) => getByteLength(text))) <= remainingTokens) return;
  const estimateTokens = (text: string): number => scaled(view, estimateText(text));
  const maxError = sum(uncounted.map(({ text }) => estimateMaxTokens(text) - estimateTokens(text)));
  if (maxError <= Math.max(remainingTokens, limit * TOLERATED_ERROR_SHARE)) return;
  const ratios = await Array.fromAsync(uncounted, async ({ id, text }) => ({
    id,
    ratio: (await countTokens(text)) / estimateTokens(text),
  }));
  const denseItems = ratios.filter(({ ratio }) => ratio >= MIN_DENSITY);
  if (denseItems.length) journal.append({ type: "density", items: denseItems });
}
