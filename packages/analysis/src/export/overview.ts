// The first sections of the HTML report: the outcome and the files changed.
import {
  countPromptTokens,
  describeCall,
  formatCost,
  formatCount,
  formatTokens,
  getAssistantText,
  getToolCalls,
} from "@pilcrow/core";
import { type Content, html, renderMarkdown } from "../html/page.ts";
import { computeHunks, renderHunk, renderLineCounts } from "./diff.ts";
import type { ReportIndex } from "./report-index.ts";
import { renderItemLink } from "./transcript.ts";

/** With more changed files than this, their diffs start collapsed. */
const MAX_EXPANDED_FILES = 5;

type Status = { label: string; severity: "success" | "warning" | "error"; reason?: string };

function getStatus({ lastTurnEntry: entry, rejectionReason }: ReportIndex): Status {
  if (rejectionReason) return { label: "Not accepted", severity: "error", reason: rejectionReason };
  if (!entry) return { label: "Empty", severity: "warning", reason: "The session has no prompt." };
  if (entry.type === "user")
    return { label: "Unfinished", severity: "warning", reason: "The last prompt has no reply." };
  if (entry.stop === "aborted") return { label: "Interrupted", severity: "warning" };
  if (entry.type === "request") return { label: "Failed", severity: "error", reason: entry.error };
  if (entry.stop === "length")
    return { label: "Failed", severity: "error", reason: "The last reply reached the model's output limit." };
  if (entry.stop === "error" || entry.stop === "overflow") return { label: "Failed", severity: "error" };
  if (entry.stop === "stop" && getToolCalls(entry.parts).length === 0)
    return { label: "Answered", severity: "success" };
  return { label: "Unfinished", severity: "warning", reason: "The session ends before the model's answer." };
}

export function renderOutcome(index: ReportIndex, requestCount: number): Content {
  const { lastTurnEntry, lastCommand, lastRewindId, usage, callCount, failedCallCount, threads } = index;
  const { label, severity, reason } = getStatus(index);
  const totals = [
    formatCount(requestCount, "request"),
    formatCount(callCount, "tool call") + (failedCallCount ? ` (${failedCallCount} failed)` : ""),
    threads.size > 0 && formatCount(threads.size, "sub-agent"),
    `${formatTokens(countPromptTokens(usage))} tokens in, ${formatTokens(usage.output)} out`,
    usage.cost > 0 && formatCost(usage.cost),
  ];
  const answer = lastTurnEntry?.type === "assistant" && getAssistantText(lastTurnEntry.parts);
  const command =
    lastCommand &&
    html`<p>Last command: <a href="#item-${lastCommand.resultId}"><code>${describeCall(lastCommand.call)}</code></a>
${lastCommand.isError ? html`<b class="error">failed</b>` : html`<b class="success">succeeded</b>`}</p>`;
  const rewindWarning =
    lastRewindId !== undefined &&
    html`<p class="warning">The session was rewound at item ${renderItemLink(lastRewindId)}. The report includes the replies and changes that were reverted.</p>`;
  return html`<section id="outcome"><h2>Outcome</h2>
<p><b class="status ${severity}">${label}</b> <span class="quiet">${totals.filter(Boolean).join(" · ")}</span></p>
${reason && html`<p class="${severity}">${reason}</p>`}${rewindWarning}${answer && renderMarkdown(answer)}${command}</section>`;
}

export function* renderChangedFiles({ changesByFile, lastCommand }: ReportIndex): IterableIterator<Content> {
  yield html`<section id="files"><h2>Files changed</h2>`;
  if (changesByFile.size === 0) yield html`<p>No file tool changed a file.</p>`;
  const isExpanded = changesByFile.size <= MAX_EXPANDED_FILES;
  for (const [path, calls] of [...changesByFile].sort(([a], [b]) => a.localeCompare(b, "en"))) {
    const changes = calls.map(({ call, resultId }) => ({ name: call.name, resultId, hunks: computeHunks(call) }));
    const lineCounts = renderLineCounts(changes.flatMap(({ hunks }) => hunks));
    yield html`<details class="card" ${isExpanded && "open"}><summary><code>${path}</code> ${lineCounts}</summary>`;
    for (const { name, resultId, hunks } of changes) {
      yield html`<p class="caption">${name}, item ${renderItemLink(resultId)}</p>${hunks.map(renderHunk)}`;
    }
    yield html`</details>`;
  }
  if (lastCommand) yield html`<p class="quiet">Changes made by commands are not listed.</p>`;
  yield html`</section>`;
}
