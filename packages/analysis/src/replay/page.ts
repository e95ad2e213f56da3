import { formatTokens } from "@pilcrow/core";
import { type ChartConfiguration, COLORS, html, renderChart, renderPage, renderTable } from "../html/page.ts";
import type { Comparison, Score } from "./compare.ts";
import { formatScoreRow, listCaveats, SCORE_HEADER } from "./report.ts";

const MAX_CHARTS = 40;
const MAX_POINTS = 1000;

const axis = (text: string) => ({ type: "linear", beginAtZero: true, title: { display: true, text } }) as const;

export function renderReplayPage(comparison: Comparison): Iterable<string> {
  const { totals, sessions } = comparison;
  const modes = [...new Set(totals.map(({ mode }) => mode))];
  const colorOf = (mode: string) => COLORS[modes.indexOf(mode) % COLORS.length];
  const longest = sessions.toSorted((a, b) => (b.results[0]?.requests ?? 0) - (a.results[0]?.requests ?? 0));
  const charted = new Set(longest.slice(0, MAX_CHARTS));
  return renderPage("Pilcrow replay", [
    renderTable(SCORE_HEADER, totals.map(formatScoreRow)),
    html`<ul>${listCaveats(comparison).map((line) => html`<li>${line}</li>`)}</ul>`,
    html`<h2>Cost against recoveries</h2><p>Lower and further left is better. The line joins the choices that no other beats on both.</p>`,
    renderChart("Cost against recoveries for each mode and budget", frontierChart(totals, modes, colorOf), 380),
    html`<h2>Context size over time</h2>`,
    sessions.length > MAX_CHARTS && html`<p>The ${MAX_CHARTS} longest sessions.</p>`,
    ...sessions
      .filter((session) => charted.has(session))
      .map(({ name, results }) => [
        html`<h3>${name}</h3>`,
        renderChart(`Context size in ${name}`, sizeChart(results, colorOf)),
      ]),
  ]);
}

/** The scores that no other beats on both cost and recoveries, fewest recoveries first. */
function frontier(scores: readonly Score[]): Score[] {
  const sorted = scores.toSorted((a, b) => a.recoveries - b.recoveries || a.cost - b.cost);
  return sorted.filter(({ cost }, index) => sorted.slice(0, index).every((earlier) => earlier.cost > cost));
}

type ColorOf = (mode: string) => string | undefined;

function frontierChart(totals: readonly Score[], modes: readonly string[], colorOf: ColorOf): ChartConfiguration {
  const points = (scores: readonly Score[]) =>
    scores.map(({ recoveries, steps, cost }) => ({
      x: Number(((100 * recoveries) / (steps || 1)).toFixed(2)),
      y: Number(cost.toFixed(4)),
    }));
  const datasets = modes.map((mode, index) => ({
    label: mode,
    data: points(totals.filter((score) => score.mode === mode)),
    backgroundColor: colorOf(mode),
    pointStyle: index < COLORS.length ? "circle" : "rectRot",
    pointRadius: 7,
    clip: false as const,
  }));
  const line = {
    label: "frontier",
    data: points(frontier(totals)),
    showLine: true,
    pointStyle: "line",
    borderColor: COLORS[5],
    borderDash: [6, 4],
    pointRadius: 0,
  };
  return {
    type: "scatter",
    data: { datasets: [...datasets, line] },
    options: {
      scales: { x: { ...axis("recoveries per 100 steps"), suggestedMax: 1 }, y: axis("cost, $") },
      plugins: { legend: { labels: { usePointStyle: true } } },
    },
  };
}

function sizeChart(results: Comparison["sessions"][number]["results"], colorOf: ColorOf): ChartConfiguration {
  const datasets = results.map(({ mode, budget, contextSizes }, index) => {
    const stride = Math.ceil(contextSizes.length / MAX_POINTS);
    return {
      label: budget ? `${mode} (${formatTokens(budget)})` : mode,
      data: contextSizes.flatMap((y, x) => (x % stride ? [] : { x: x + 1, y })),
      borderColor: colorOf(mode),
      backgroundColor: colorOf(mode),
      borderDash: results[index - 1]?.mode === mode ? [4, 2 * (index % 3) + 2] : [],
      borderWidth: 1.5,
      pointRadius: 0,
    };
  });
  return {
    type: "line",
    data: { datasets },
    options: { scales: { x: { ...axis("request"), bounds: "data" }, y: axis("tokens") } },
  };
}
