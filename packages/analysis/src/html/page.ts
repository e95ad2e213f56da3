// Renders a self-contained page: its style and charting library are inlined, and its CSP blocks all other loads.
import { hash } from "node:crypto";
import { stripControlSequences } from "@pilcrow/core";
import type { ChartConfiguration, ChartType } from "chart.js";
import MarkdownIt from "markdown-it";
import { SCRIPT, STYLE } from "./assets.inline.ts";

export type { ChartConfiguration };

/** Markup. Only `html` and `renderMarkdown` construct it, so every plain string is escaped as text. */
class Html {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

export type { Html };
export type Content = Html | string | number | false | undefined | readonly Content[];

/** Colours that are legible on both a light and a dark background. */
export const COLORS = ["#3b82f6", "#e08a1e", "#16a37b", "#d9487d", "#8b6ee8", "#8a929c"] as const;

function toMarkup(content: Content): string {
  if (content instanceof Html) return content.source;
  if (typeof content === "object") return content.map(toMarkup).join("");
  if (content === false || content === undefined) return "";
  if (typeof content === "number") return String(content);
  // One pass for each character is faster than a replacement function.
  return stripControlSequences(String(content))
    .replaceAll("&", "&#38;")
    .replaceAll("<", "&#60;")
    .replaceAll(">", "&#62;")
    .replaceAll('"', "&#34;")
    .replaceAll("'", "&#39;");
}

/** A template tag that escapes its values, for elements and quoted attributes. */
export function html(strings: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(strings.map((string, index) => string + toMarkup(values[index])).join(""));
}

let markdownParser: InstanceType<typeof MarkdownIt> | undefined;

/** Renders `text` as Markdown. HTML in it is escaped, and an image becomes a link, so that nothing is loaded. */
export function renderMarkdown(text: string): Html {
  markdownParser ??= new MarkdownIt({ html: false, breaks: true }).disable("image");
  // A character reference in `text` can decode to a bidirectional override.
  const markup = stripControlSequences(markdownParser.render(stripControlSequences(text)));
  return html`<div class="markdown">${new Html(markup)}</div>`;
}

/** Renders a Chart.js chart. `config` is serialised as JSON, so it cannot hold functions. `label` is for screen readers. */
export function renderChart(label: string, config: ChartConfiguration<ChartType, unknown[]>, heightPx = 320): Html {
  const canvas = html`<canvas role="img" aria-label="${label}" data-chart="${JSON.stringify(config)}"></canvas>`;
  return html`<div class="chart" style="height: ${heightPx}px">${canvas}</div>`;
}

export function renderTable(header: readonly Content[], rows: readonly (readonly Content[])[]): Html {
  const body = rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`);
  return html`<table><thead><tr>${header.map((cell) => html`<th>${cell}</th>`)}</tr></thead><tbody>${body}</tbody></table>`;
}

/** Yields the page in chunks, so that it can be streamed. `title` is also its heading. */
export function* renderPage(title: string, body: Iterable<Content>): IterableIterator<string> {
  const script = `sha256-${hash("sha256", SCRIPT, "base64")}`;
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src '${script}'`;
  yield html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta http-equiv="x-dns-prefetch-control" content="off"><meta name="referrer" content="no-referrer">
<title>${title}</title><style>${new Html(STYLE)}</style></head>
<body><h1>${title}</h1>
`.source;
  for (const content of body) yield `${toMarkup(content)}\n`;
  yield `<script>${SCRIPT}</script></body></html>\n`;
}
