// Runs a check when the model says that it is done, and returns a failure to the model until the check passes.
import { oneLine } from "@pilcrow/core";
import type { Plugin, SessionOptions } from "@pilcrow/session";
import { formatCheckFailure, formatCheckNotice } from "./prompts.ts";

const DEFAULT_MAX_ATTEMPTS = 5;

/** `/until` updates `options.until`, so that a reload of the session keeps the check. */
export function createUntilPlugin(options: SessionOptions): Plugin {
  const { untilAttempts: maxAttempts = DEFAULT_MAX_ATTEMPTS } = options;
  let failureCount = 0;
  return {
    isParentOnly: true,
    beforePrompt(_text, { input }) {
      failureCount = 0;
      const command = input.until ?? options.until;
      return command ? [{ type: "notice", kind: "check", text: formatCheckNotice(command) }] : [];
    },
    async afterTurn({ status, answer }, { host, input, signal }) {
      const command = input.until ?? options.until;
      if (status !== "done" || !command) return undefined;
      const { text, isError } = await host.runCheckCommand(command, signal);
      if (signal.aborted) return { outcome: { status: "aborted", answer, error: "Interrupted." } };
      if (!isError) return undefined;
      if (++failureCount < maxAttempts)
        return {
          feedback: formatCheckFailure(command, failureCount, maxAttempts, text),
          summary: `The check failed (attempt ${failureCount} of ${maxAttempts}): ${oneLine(command, 200)}`,
        };
      const error = `The check still fails after ${failureCount} attempts: ${command}\n${oneLine(text.slice(-400), 400)}`;
      return { outcome: { status: "limit", answer, error } };
    },
    commands: [
      {
        name: "until",
        argumentHint: "[command | off]",
        description: "end turns only when a check passes",
        group: "Session",
        run(args) {
          if (args) options.until = args.toLowerCase() === "off" ? undefined : args;
          if (!options.until) return { message: "There is no check. Set one like: /until npm test" };
          return {
            message: `From your next prompt on, a turn ends when this passes, or after ${maxAttempts} attempts: ${options.until}`,
          };
        },
      },
    ],
  };
}
