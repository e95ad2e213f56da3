import { type Strategy, tokensOf } from "@pilcrow/core";
import { notesTool } from "../notes/tool.ts";
import { GUIDANCE } from "./prompts.ts";
import { planForcedReset, planRequestedReset } from "./reset.ts";
import { getPendingUsageNotices, type Reminders } from "./status.ts";
import { createRemainingContextTool, newContextTool } from "./tools.ts";

export const DEFAULT_REMINDERS: Reminders = { soft: 0.7, hard: 0.85 };

export function createWindowStrategy(reminders: Reminders = DEFAULT_REMINDERS): Strategy {
  return {
    name: "window",
    guidance: GUIDANCE,
    tools: [newContextTool, notesTool, createRemainingContextTool(reminders)],
    plan(view, budget) {
      const requested = planRequestedReset(view, budget);
      if (requested) return { edit: requested };
      if (tokensOf(view) > budget.limit) return { edit: planForcedReset(view, budget) };
      return { notices: getPendingUsageNotices(view, budget, reminders) };
    },
  };
}
