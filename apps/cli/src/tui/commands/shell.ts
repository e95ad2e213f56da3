import { randomUUID } from "node:crypto";
import { oneLine, type ToolCall, UsageError } from "@pilcrow/core";
import { appendAttachmentText, runUserCommand } from "@pilcrow/session";
import { truncateForPrinting } from "../lines.ts";
import type { CommandHost } from "./host.ts";

/** Runs `!command` and appends its output to the context. The output of `!!command` is only printed. */
export async function runShellCommand(host: CommandHost, line: string): Promise<void> {
  const { session, transcript, display } = host;
  const command = line.replace(/^!!?/, "").trim();
  if (!command) throw new UsageError("Give a command, like !git status. With !! the model does not see it.");
  const call: ToolCall = { type: "call", id: randomUUID(), name: "$", args: { command } };
  await host.runWithSpinner("Running your command", async (signal) => {
    transcript.startCall(call);
    const output = await runUserCommand(session, command, signal, (text) => {
      transcript.appendCallOutput(call.id, text);
      display.scheduleRender();
    }).catch((error: Error) => ({ text: error.message, isError: true }));
    transcript.finishCall(call, { ...output, text: truncateForPrinting(output.text) }, true);
    if (line.startsWith("!!")) return;
    const text = `The user ran: ${command}\n${output.text}`;
    appendAttachmentText(session, `$ ${oneLine(command, 100)}`, text).catch((error) => host.printError(error));
  });
}
