export const TOOL_DESCRIPTION: string =
  "Run a sub-agent and get only its report. Use it for wide or parallel investigation only: it costs more than working " +
  "directly. fresh (default) needs a full briefing; fork sees this conversation. access defaults to read.";

const REPORT_INSTRUCTIONS =
  "Nobody can answer questions. Only your final reply reaches the caller, so make it a complete, concise report. Each " +
  "result starts with its item id: write [item 12], or [item 12:30-45] for those lines, and the caller receives that " +
  "text verbatim, so do not copy it out.";

export function buildChildPrompt(task: string, isFork: boolean, isReadOnly: boolean, agentPrompt?: string): string {
  const role = isFork
    ? "You are now a sub-agent forked from the conversation above. Do only the task below: the caller does the rest."
    : "You are a sub-agent. Do only the task below.";
  const access = isReadOnly ? " You cannot change files." : "";
  return [`[${role}${access} ${REPORT_INSTRUCTIONS}]`, agentPrompt, task].filter(Boolean).join("\n\n");
}

/** Returns `text` without the bracketed preamble that `buildChildPrompt` adds. */
export const stripChildPreamble = (text: string): string =>
  text.replace(/^\[You are (?:now )?a sub-agent\b.*\]\n\n/, "");

export function buildReviewPrompt(diff: string, focus: string): string {
  return `Review the change below. Read the surrounding code before you judge it. Look for bugs, unhandled cases, security problems, missing tests and departures from the project's conventions. Report each finding with its file and line, the most severe first, and say so if there is none.${focus && `\n\nThe user asks you to focus on: ${focus}`}

<diff>
${diff}
</diff>`;
}
