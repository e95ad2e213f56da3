import { formatLocalTime, oneLine, stripControlSequences, UsageError } from "@pilcrow/core";
import { type Attribution, blameLine } from "@pilcrow/plugins/checkpoints";
import type { Command } from "commander";
import { printJson, printOutput, runInWorkspace } from "./sessions/shared.ts";

export function registerBlameCommand(command: Command): void {
  command
    .argument("<file:line>", "a file and a line number, like src/cart.ts:42")
    .option("--json", "print JSON")
    .action((position: string, flags: { json?: boolean }) =>
      runInWorkspace(async (workspace) => {
        const [, file, lineNumber] = /^(.+):(\d+)$/s.exec(position) ?? [];
        if (!file) throw new UsageError(`Give FILE:LINE, like src/cart.ts:42, instead of "${position}".`);
        const { text, attribution } = await blameLine(workspace, file, Number(lineNumber));
        if (!attribution) process.exitCode = 1;
        if (flags.json) return printJson({ file, line: Number(lineNumber), text, ...attribution });
        const details = attribution ? formatAttribution(attribution) : "No recorded session wrote this line.";
        return printOutput(stripControlSequences(`${position}  ${oneLine(text, 400)}\n\n${details}\n`));
      }),
    );
}

function formatAttribution({ session, at, promptId, prompt, step }: Attribution): string {
  const lines = [`Session  ${session}, ${formatLocalTime(at)}`, `Prompt   #${promptId} ${prompt}`];
  if (!step) return [...lines, "Step     unknown: the file changed outside the prompt's tool calls"].join("\n");
  const owner = step.isSubagent ? " of a sub-agent" : "";
  return [
    ...lines,
    `Step     ${step.number}${owner} (item ${step.id}): ${step.call}${step.isInferred ? " (the most likely of several commands)" : ""}`,
    `Reason   ${oneLine(step.reason, 1000) || "none stated"}`,
    `Context  pilcrow context ${session} --request ${step.request}`,
    ...(step.isSubagent ? [`Reply    pilcrow sessions show ${session} --item ${step.id}`] : []),
  ].join("\n");
}
