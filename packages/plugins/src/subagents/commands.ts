import {
  describeCall,
  type EntryOf,
  getAssistantText,
  getMaxOutputBytes,
  getToolCalls,
  PilcrowError,
  truncateMiddle,
  UsageError,
} from "@pilcrow/core";
import { appendAttachments, type CommandContext, type CommandResult } from "@pilcrow/session";
import { readSessionDiff } from "../checkpoints/plugin.ts";
import { buildReviewPrompt, stripChildPreamble } from "./prompts.ts";
import { runSubagent } from "./run.ts";

const MAX_LISTED_COUNT = 50;
const RESULT_PREVIEW_BYTES = 600;
/** The diff may take this multiple of the size limit of one tool result. */
const DIFF_SIZE_FACTOR = 2;

function formatTranscriptEntry({ id, entry }: EntryOf<"child">): string[] {
  if (entry.type === "user") return [`❯ ${stripChildPreamble(entry.text)}`];
  if (entry.type === "edit") return [`¶ ${entry.description}`];
  if (entry.type === "request") return entry.error ? [`✗ ${entry.error}`] : [];
  if (entry.type === "result")
    return [truncateMiddle(entry.text, RESULT_PREVIEW_BYTES, () => `[… /history #${id} has the rest]`)];
  if (entry.type !== "assistant") return [];
  return [getAssistantText(entry.parts), ...getToolCalls(entry.parts).map((call) => `→ ${describeCall(call, 200)}`)];
}

export async function handleAgentsCommand(args: string, { host: { log }, ui }: CommandContext): Promise<CommandResult> {
  const options = Iterator.from(log.entries({ types: ["child"], newestFirst: true }))
    .flatMap(({ id, thread, entry }) =>
      id === thread && entry.type === "mark" ? [{ value: id, label: String(entry.value), detail: `#${id}` }] : [],
    )
    .take(MAX_LISTED_COUNT)
    .toArray();
  if (options.length === 0) throw new PilcrowError("This session has run no sub-agent.");
  if (!args && !ui) return { message: options.map(({ label, detail }) => `${detail} ${label}`).join("\n") };
  const threadId = args ? Number(args.replace("#", "")) : await ui?.choose({ title: "Which sub-agent?", options });
  if (threadId === undefined) return undefined;
  const entries = Iterator.from(log.entries({ types: ["child"], after: (threadId || 1) - 1 })).filter(
    ({ thread }) => thread === threadId,
  );
  const transcript = entries.flatMap(formatTranscriptEntry).filter(Boolean).toArray().join("\n\n");
  if (!transcript) throw new UsageError(`There is no sub-agent ${args}. /agents lists them.`);
  if (!ui) return { message: transcript };
  ui.showText(`Sub-agent #${threadId}`, transcript, "plain");
  return undefined;
}

/** Shows the report to the user, and appends it to the context so that the model can act on it. */
export async function handleReviewCommand(
  args: string,
  { host, ui, signal, reportProgress }: CommandContext,
): Promise<CommandResult> {
  const fullDiff = await readSessionDiff(host);
  if (!fullDiff.trim()) throw new PilcrowError("This session has changed no file, so there is nothing to review.");
  const maxBytes = getMaxOutputBytes(host.budget);
  const diff = truncateMiddle(
    fullDiff,
    maxBytes * DIFF_SIZE_FACTOR,
    () => "[… the diff is truncated here: read the changed files]",
  );
  const task = {
    title: `/review ${args}`,
    prompt: buildReviewPrompt(diff, args.trim()),
    isFork: false,
    isReadOnly: true,
  };
  const { text, isError } = await host.runAtStepBoundary(async (loop, sessionSignal) => {
    const output = await runSubagent(host, task, {
      signal: AbortSignal.any([signal, sessionSignal]),
      maxBytes,
      onOutput: (line) => reportProgress?.(line),
    });
    if (!output.isError) appendAttachments(loop, [{ name: "review", text: output.text }]);
    return output;
  });
  if (isError) throw new PilcrowError(signal.aborted ? "The review was interrupted." : text);
  if (!ui) return { message: text };
  ui.showText("Review", text, "markdown");
  return undefined;
}
