// A session as one HTML page.
import { formatCount, formatTokens } from "@pilcrow/core";
import type { ExportSource } from "@pilcrow/store";
import { type Content, html, renderPage, renderTable } from "../html/page.ts";
import { formatHeading, formatSubheading } from "./blocks.ts";
import { renderChunkChart, renderPressureChart } from "./charts.ts";
import { renderChangedFiles, renderOutcome } from "./overview.ts";
import { createReportIndexer, type ReportIndex } from "./report-index.ts";
import { buildTimeline, type Timeline } from "./timeline.ts";
import { renderItemLink, renderTranscript } from "./transcript.ts";

const INTERVALS_PER_ELEMENT = 1000;

export const renderHtmlReport = (log: ExportSource): IterableIterator<string> =>
  renderPage(formatHeading(log.info), renderSections(log));

function* renderSections(log: ExportSource): IterableIterator<Content> {
  const { index, recordEntry } = createReportIndexer(log.info.cwd);
  yield html`<p class="quiet">${formatSubheading(log.info)}</p>`;
  const lastId = yield* renderSummarySections(buildTimeline(log, recordEntry), index);
  yield* renderTranscript(log, index, lastId);
}

/** Returns the id of the last entry, so that the caller need not retain `timeline` while it renders the transcript. */
function* renderSummarySections(timeline: Timeline, index: ReportIndex): Generator<Content, number> {
  yield renderOutcome(index, timeline.tokens.length);
  yield* renderChangedFiles(index);
  yield html`<h2>Context</h2>${renderPressureChart(timeline)}`;
  if (timeline.tokens.length) yield* renderContextSlider(timeline);
  if (timeline.changes.length) {
    const summary = formatCount(timeline.changes.length, "context edit");
    yield html`<details><summary>${summary}</summary>${renderChangeTable(timeline)}</details>`;
  }
  if (timeline.chunks.length) yield html`<h2>Chunks</h2>${renderChunkChart(timeline)}${renderChunkTable(timeline)}`;
  return timeline.lastId;
}

/** Renders the elements that `context-slider.js` fills, and its data in parts, so that no string holds all of it. */
function* renderContextSlider({ intervals, tokens, replyIds }: Timeline): IterableIterator<Content> {
  for (let start = 0; start < intervals.length; start += INTERVALS_PER_ELEMENT) {
    const json = JSON.stringify(intervals.slice(start, start + INTERVALS_PER_ELEMENT));
    yield html`<template data-intervals="${json}"></template>`;
  }
  yield html`<div id="context-slider" data-context="${JSON.stringify({ tokens, replyIds })}"><output></output>
<input type="range" aria-label="Request" min="1" max="${tokens.length}" value="${tokens.length}">
<div class="segments"></div></div>
<div id="context-items">${renderTable(["item", "in this request", "estimated tokens"], [])}</div>`;
}

function renderChangeTable({ changes }: Timeline): Content {
  const rows = changes.map(({ id, request, reason, description, tokensBefore, tokensAfter }) => {
    return [renderItemLink(id), request, reason, description, formatTokens(tokensBefore), formatTokens(tokensAfter)];
  });
  return renderTable(["item", "request", "reason", "change", "before", "after"], rows);
}

function renderChunkTable({ chunks }: Timeline): Content {
  const rows = chunks.map(({ from, name, type, dependencies, description }) => {
    const needs = dependencies.map((each) => each.name).join(", ");
    return [renderItemLink(from), name, type === "act" ? "action" : "exploration", needs, description];
  });
  return renderTable(["item", "chunk", "type", "depends on", "what was learned"], rows);
}
