// The transcript of the HTML report. An element with `data-item` is marked by the context slider.
import {
  describeCall,
  type EntryOf,
  formatCount,
  getEntryText,
  type Image,
  type Part,
  type ToolCall,
  unwrapEntry,
} from "@pilcrow/core";
import { REWIND_MARK } from "@pilcrow/plugins/checkpoints";
import type { ExportSource } from "@pilcrow/store";
import { type Content, html, renderMarkdown } from "../html/page.ts";
import { type Block, toBlocks } from "./blocks.ts";
import { computeHunks, renderHunk, renderLineCounts } from "./diff.ts";
import type { ReportIndex } from "./report-index.ts";

type OwnEntry = EntryOf<"child">["entry"];

interface RenderContext {
  log: ExportSource;
  index: ReportIndex;
  /** True inside a sub-agent, whose entries are in no request of the slider. */
  isChild: boolean;
}

export const renderItemLink = (id: number): Content => html`<a href="#item-${id}">${id}</a>`;

const renderImages = (images: readonly Image[] = []): Content =>
  images.map(({ mimeType, data }) => html`<img alt="An image" src="data:${mimeType};base64,${data}">`);

const renderItemAttribute = ({ isChild }: RenderContext, id: number): Content => !isChild && html`data-item="${id}"`;

export function* renderTranscript(log: ExportSource, index: ReportIndex, lastId: number): IterableIterator<Content> {
  const context: RenderContext = { log, index, isChild: false };
  let window = 0;
  for (let id = 1; id <= lastId; id++) {
    const entry = index.nestedIds.has(id) ? undefined : log.get(id);
    if (!entry || (entry.type === "child" && entry.id !== entry.thread)) continue;
    if (entry.window !== window) yield html`<h2>Window ${entry.window}</h2>`;
    window = entry.window;
    yield entry.type === "child" ? renderThread(context, entry.thread) : renderEntry(context, entry);
  }
}

function loadEntry({ log }: RenderContext, id: number | undefined): OwnEntry | undefined {
  const entry = id === undefined ? undefined : log.get(id);
  return entry && unwrapEntry(entry);
}

function renderThread(context: RenderContext, threadId: number): Content {
  const { threads, nestedIds, callsByReply } = context.index;
  const ids = threads.get(threadId) ?? [];
  const childContext = { ...context, isChild: true };
  const articles = ids.map((id) => {
    const entry = nestedIds.has(id) ? undefined : loadEntry(context, id);
    return entry && renderEntry(childContext, entry);
  });
  const stepCount = ids.filter((id) => callsByReply.has(id)).length;
  return html`<details class="subagent"><summary>Sub-agent ${threadId}: ${formatCount(stepCount, "step")}</summary>${articles}</details>`;
}

function renderEntry(context: RenderContext, entry: OwnEntry): Content {
  const body = renderEntryBody(context, entry);
  if (body.length === 0) return false;
  const isItem = ["user", "assistant", "notice", "setup"].includes(entry.type);
  return html`<article id="item-${entry.id}" class="${entry.type}" ${isItem && renderItemAttribute(context, entry.id)}>${renderItemLink(entry.id)}${body}</article>`;
}

function renderEntryBody(context: RenderContext, entry: OwnEntry): Content[] {
  if (entry.type === "assistant") return renderReply(context, entry);
  if (entry.type === "mark" && entry.key === REWIND_MARK && !entry.value) return [html`<p class="warning">Rewind</p>`];
  const blocks = toBlocks(entry, context.isChild);
  const shortenedTexts = entry.type === "edit" ? entry.shorten : [];
  return [
    ...blocks,
    ...shortenedTexts.map(({ id, text }): Block => ({ kind: "detail", label: `Item ${id}, shortened`, text })),
  ].map(renderBlock);
}

function renderBlock({ kind, label, text, images, failed }: Block): Content {
  if (kind === "event") return html`<p class="${failed && "error"}">${label}</p>`;
  if (kind === "speech") return html`<b>${label}</b><p>${text}</p>${renderImages(images)}`;
  return html`<details class="${failed && "failed"}"><summary>${label}</summary><pre>\n${text}</pre>${renderImages(images)}</details>`;
}

function renderReply(context: RenderContext, reply: EntryOf<"assistant">): Content[] {
  const records = (context.index.callsByReply.get(reply.id) ?? []).values();
  return reply.parts.flatMap((part: Part): Content[] => {
    if (part.type === "call") {
      const { resultId, threadId } = records.next().value ?? {};
      const result = loadEntry(context, resultId);
      const thread = threadId !== undefined && renderThread(context, threadId);
      return [renderCall(context, reply, part, result?.type === "result" ? result : undefined, thread)];
    }
    if (!part.text.trim()) return [];
    const { text } = part;
    return [part.type === "text" ? renderMarkdown(text) : renderBlock({ kind: "detail", label: "Thinking", text })];
  });
}

function renderCall(
  context: RenderContext,
  reply: EntryOf<"assistant">,
  call: ToolCall,
  result: EntryOf<"result"> | undefined,
  thread: Content,
): Content {
  const hunks = computeHunks(call);
  // The first line of the text of a call is its name.
  const argumentText = getEntryText({ ...reply, parts: [call] }).replace(/^.*\n?/, "");
  const input = hunks.length ? hunks.map(renderHunk) : html`<pre>\n${argumentText}</pre>`;
  const isError = result?.isError;
  const status = result
    ? (isError && html`<b class="error">failed</b>`) || renderLineCounts(hunks)
    : html`<b class="warning">no result</b>`;
  const output =
    result &&
    html`<div id="item-${result.id}" class="output"><p class="caption">Result, item ${renderItemLink(result.id)}</p>
<pre>\n${result.text}</pre>${renderImages(result.images)}</div>`;
  return html`<details class="card call ${isError && "failed"}" ${result && renderItemAttribute(context, result.id)} ${Boolean(isError || thread) && "open"}>
<summary><code>${describeCall(call)}</code> ${status}</summary>
<div class="columns"><div class="input"><p class="caption">Call</p>${input}</div>${output}</div>${thread}</details>`;
}
