export const GUIDANCE: string = `You decide when your context window ends. new_context empties it and opens the next one with your notes; files and processes are untouched.
Reset when a phase is done, the topic changes, the user returns after a long gap with something new, or space is short. Do not reset in the middle of an unverified edit, right after a reset, to escape a problem, or early for no reason.
Write full notes: goal, the user's rules, what is done, what you learned, what is next. [context-status] lines show how full the window is.
Everything earlier stays in history: look there, and never ask the user to repeat it.`;

export const formatSoftReminder = (percent: number): string =>
  `[context-reminder] The window is ${percent}% full. Finish the step you are on, then call new_context with full notes.`;

export const formatHardReminder = (percent: number): string =>
  `[context-reminder] The window is ${percent}% full. Call new_context now, with full notes. At 100% it is reset without them.`;

export const IDLE_HINT: string = "If this request has nothing to do with the earlier work, call new_context first.";

export const ADVICE = {
  fresh: "There is plenty of room: carry on.",
  soft: "Reset at the next natural break.",
  hard: "Reset now.",
} as const;

export const MEMORY_PROMPT: string = `[Pilcrow] The window above has closed. Write its working memory, for yourself in the next window. Call no tool; answer with the memory alone, in at most 600 words, under these headings:

# (a title of a few words)
## Current state
## Task and goals
With every rule that the user stated and that still holds. Say which requests have been answered.
## Key facts and decisions
Include exact values that appeared only in tool output.
## Files and context
## Errors and corrections
## Open issues

If an earlier working memory stands above, carry on all of it that still matters.`;
