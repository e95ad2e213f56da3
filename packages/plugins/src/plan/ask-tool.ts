import { defineTool, raceAbort, type Tool } from "@pilcrow/core";
import type { UserInterface } from "@pilcrow/session";
import * as z from "zod";
import { ASK_DESCRIPTION } from "./prompts.ts";

const MAX_OPTION_COUNT = 12;

export function createAskTool(ui: UserInterface): Tool {
  async function askUser(title: string, labels: readonly string[]): Promise<string | undefined> {
    const options = [...labels, "Something else…"].map((label, value) => ({ value, label }));
    const index = await ui.choose({ title, options, isUnprompted: true });
    return index === undefined ? undefined : (labels[index] ?? ui.askText({ title }));
  }
  return defineTool({
    name: "ask",
    description: ASK_DESCRIPTION,
    parameters: z.object({ question: z.string(), options: z.array(z.string()).min(2).max(MAX_OPTION_COUNT) }),
    effect: "control",
    async run({ question, options }, { signal }) {
      const answer = await raceAbort(askUser(question, options), signal);
      return { text: answer ? `The user answered: ${answer}` : "The user dismissed the question." };
    },
  });
}
