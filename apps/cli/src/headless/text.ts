// Prints answers on stdout and progress on stderr.
import {
  countPromptTokens,
  describeCall,
  formatCost,
  formatCount,
  formatTokens,
  getAssistantText,
  getCacheHitRate,
  oneLine,
  stripControlSequences,
} from "@pilcrow/core";
import { printWarning } from "../exit.ts";
import { describeEdit } from "../output/format.ts";
import type { Reporter } from "./reporter.ts";

export function createTextReporter(quiet = false): Reporter {
  const printProgress = (line: string): void => {
    if (!quiet) process.stderr.write(`${stripControlSequences(line)}\n`);
  };
  let isSubscription = false;
  return {
    reportSession({ model }) {
      isSubscription = model.isSubscription ?? false;
    },
    reportEvent(event) {
      if (event.type === "warning") printWarning(event.message);
      if (event.type === "tool_start") printProgress(`→ ${describeCall(event.call, 160)}`);
      if (event.type === "retry") printProgress(`↻ ${oneLine(event.error, 200)} (retry ${event.attempt})`);
      if (event.type !== "entry") return;
      const { entry } = event;
      if (entry.type === "edit") printProgress(`¶ ${describeEdit(entry)}`);
      if (entry.type === "notice" && entry.kind === "feedback" && entry.details?.summary)
        printProgress(`✗ ${entry.details.summary}`);
      if (entry.type === "result" && entry.isError) printProgress(`✗ ${oneLine(getLastLine(entry.text), 160)}`);
      const intermediateText = entry.type === "assistant" && entry.stop !== "stop" && getAssistantText(entry.parts);
      if (intermediateText) printProgress(intermediateText);
    },
    reportAnswer: (text) => text && process.stdout.write(`${stripControlSequences(text)}\n`),
    reportResult({ error, turns, usage, session }) {
      if (error) printWarning(error);
      if (turns === 0) return;
      const summaryParts = [
        formatCount(turns, "turn"),
        `${formatTokens(countPromptTokens(usage))} in (${Math.round(getCacheHitRate(usage) * 100)}% cached)`,
        `${formatTokens(usage.output)} out`,
        (usage.cost > 0 || !isSubscription) && formatCost(usage.cost),
        session && `session ${session}`,
      ];
      printProgress(summaryParts.filter(Boolean).join(" · "));
    },
  };
}

const getLastLine = (text: string): string => text.slice(text.trimEnd().lastIndexOf("\n") + 1);
