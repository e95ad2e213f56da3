export const GUIDANCE: string =
  "When the context fills, its older part is replaced by a summary. Nothing is lost: use history to find exact " +
  "details from earlier, rather than guessing or asking the user again.";

export function buildSummaryPrompt(words: number, instructions?: string): string {
  return `[Pilcrow] Pause the work. The conversation above is about to leave your context, and what you write now takes its place. Call no tool; answer with the summary alone, in at most ${words} words, under these headings:

## Goal
## Constraints
Every rule and preference that the user stated and that still holds, in their own words.
## Progress
Done, in progress, blocked. Say which requests have been answered.
## Decisions
Each with its reason.
## Next steps
## Critical context
Exact names, paths, values and error messages that the work depends on.

If an earlier summary stands above, carry on all of it that still matters. Leave out lists of files read or changed: they are added for you.${instructions ? `\n\nThe user asks of this summary: ${instructions}` : ""}`;
}
