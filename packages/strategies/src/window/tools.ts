import { defineTool, estimateText, scaled, type Tool, tokensOf } from "@pilcrow/core";
import * as z from "zod";
import { ADVICE } from "./prompts.ts";
import { planRequestedReset } from "./reset.ts";
import { formatDuration, getUsagePercent, type Reminders } from "./status.ts";

const parameters = z.object({ reason: z.string(), notes: z.string(), next_steps: z.string().optional() });

export const newContextTool: Tool<z.infer<typeof parameters>> = defineTool({
  name: "new_context",
  kind: "reset",
  description: "Close this context window after the current calls. The next one opens with your notes and the request.",
  parameters,
  effect: "control",
  run({ notes, next_steps = "" }, { view, budget }) {
    const maxNoteTokens = Math.floor(budget.limit / 4);
    if (!notes.trim()) throw new Error("Nothing was cut: notes is empty. Write what the next window must know.");
    if (scaled(view, estimateText(notes + next_steps)) > maxNoteTokens) {
      throw new Error(`Nothing was cut: the notes pass ${maxNoteTokens} tokens. Put the details in notes files.`);
    }
    if (planRequestedReset(view, budget)) throw new Error("Not needed: this window already closes after these calls.");
    if (view.window.number > 1 && view.window.steps <= 1) {
      throw new Error("Nothing was cut: this window has only just opened. Carry on with the work.");
    }
    return { text: "The window closes after this batch of calls." };
  },
});

export function createRemainingContextTool({ soft, hard }: Reminders): Tool {
  return defineTool({
    name: "get_context_remaining",
    description: "How much of the context window is left, and whether to reset.",
    parameters: z.object({}),
    effect: "control",
    run(_, { view, budget, now }) {
      const tokens = tokensOf(view);
      const { number, openedAt, steps } = view.window;
      const urgentAdvice = tokens >= budget.limit * hard ? ADVICE.hard : ADVICE.soft;
      return {
        text:
          `${Math.max(0, budget.limit - tokens)} of ${budget.limit} tokens left (${getUsagePercent(view, budget)}% used). ` +
          `Window ${number} is ${formatDuration(now - openedAt)} and ${steps} turns old. ` +
          `The user last wrote ${formatDuration(now - view.lastUserAt)} ago.\n` +
          (tokens < budget.limit * soft ? ADVICE.fresh : urgentAdvice),
      };
    },
  });
}
