import { countPromptTokens, describeCall, formatCost, formatTokens, getToolCallKind } from "@pilcrow/core";
import { DEMO_MODEL, runDemo, TASK } from "@pilcrow/sdk/demo";
import type { Command } from "commander";
import { EXIT_CODES } from "../exit.ts";
import { describeEdit, formatSparkline } from "../output/format.ts";
import { formatTable } from "../output/table.ts";

const MODE_DESCRIPTIONS: Record<string, string> = {
  auto: "evicts what is no longer worth its cost, with no help from the model",
  compact: "summarises the older part when the budget is passed",
  window: "lets the model close the window, with notes for the next",
  graph: "evicts the chunks that the model marked, and calls no model",
};

export function registerDemoCommand(command: Command): void {
  command
    .option("--context-mode <mode>", "show only this mode")
    .action(async ({ contextMode }: { contextMode?: string }) => {
      console.log(
        `The loop, tools and store are real. The model is scripted, with a window of ${formatTokens(DEMO_MODEL.window)} tokens:` +
          `\nthis shows what each mode does to the context, not how well a real model works in it.\n\n> ${TASK}`,
      );
      const rows: (string | number)[][] = [];
      for (const mode of contextMode ? [contextMode] : Object.keys(MODE_DESCRIPTIONS))
        rows.push(await runModeDemo(mode));
      console.log(`\n${formatTable(["mode", "requests", "peak", "prompt tokens", "cost"], rows)}`);
      console.log("Cost is simulated: $3 for a million input tokens, with a prefix cache. Nothing was sent anywhere.");
    });
}

async function runModeDemo(mode: string): Promise<(string | number)[]> {
  const requestTokens: number[] = [];
  const { status, answer, error, turns, usage } = await runDemo(mode, (session) => {
    console.log(`\n${mode}${MODE_DESCRIPTIONS[mode] ? ` ${MODE_DESCRIPTIONS[mode]}` : ""}`);
    session.subscribe((event) => {
      if (event.type === "request") requestTokens.push(event.tokens);
      if (event.type === "entry" && event.entry.type === "edit") console.log(`  ¶ ${describeEdit(event.entry)}`);
      if (event.type === "tool_start" && getToolCallKind(event.call) === "history")
        console.log(`  → ${describeCall(event.call)}`);
    });
  });
  if (status !== "done") process.exitCode = EXIT_CODES.failed;
  console.log(`  context ${formatSparkline(requestTokens, DEMO_MODEL.window)}\n  ${error ?? answer}`);
  return [
    mode,
    turns,
    formatTokens(Math.max(...requestTokens)),
    formatTokens(countPromptTokens(usage)),
    formatCost(usage.cost),
  ];
}
