import { COLORS, type Html, renderChart } from "../html/page.ts";
import type { Timeline } from "./timeline.ts";

const [BLUE, ORANGE, GREEN, PINK, , GREY] = COLORS;
const ROW_PX = 22;
/** Above this height, rows are narrowed and only some are labelled, because browsers limit the size of a canvas. */
const MAX_GRAPH_PX = 1600;

type Named = { name: string; from: number };
type Point = { x: number; y: number | string | null };

/** Returns one dataset that draws each pair of points as a separate segment. A null separates the segments. */
function createSegmentDataset(label: string, color: string, pairs: [Point, Point][], style: object = {}) {
  const data = pairs.flatMap(([from, to]) => [from, to, { x: to.x, y: null }]);
  const line = { showLine: true, pointRadius: 0, borderWidth: 1.5, borderColor: color, backgroundColor: color };
  return pairs.length ? [{ label, data, ...line, ...style }] : [];
}

const createAxis = (text: string) => ({ title: { display: true, text }, ticks: { precision: 0 } });

export function renderPressureChart({ tokens, changes, budgets }: Timeline): Html {
  const limits = budgets.map(({ from, to, tokens: y }): [Point, Point] => [
    { x: from - 0.5, y },
    { x: to + 0.5, y },
  ]);
  const top = tokens.reduce((maxValue, each) => Math.max(maxValue, each), 0);
  const createVerticalLines = (closing: boolean) =>
    changes
      .filter(({ closesWindow }) => closesWindow === closing)
      .map(({ request }): [Point, Point] => [
        { x: request - 0.5, y: 0 },
        { x: request - 0.5, y: top },
      ]);
  const data = tokens.map((y, index) => ({ x: index + 1, y }));
  const line = { showLine: true, borderColor: BLUE, backgroundColor: BLUE, borderWidth: 2, pointHitRadius: 6 };
  const datasets = [
    { label: "tokens in the request", data, pointRadius: data.length > 60 ? 0 : 2, pointHoverRadius: 6, ...line },
    ...createSegmentDataset("budget", PINK, limits, { borderDash: [6, 4] }),
    ...createSegmentDataset("new window", ORANGE, createVerticalLines(true)),
    ...createSegmentDataset("other change", GREY, createVerticalLines(false), { borderDash: [2, 3] }),
  ];
  const scales = {
    x: { ...createAxis("request"), min: 1, max: Math.max(2, data.length) },
    y: { ...createAxis("tokens"), min: 0 },
  };
  return renderChart("Tokens in each request", { type: "scatter", data: { datasets }, options: { scales } });
}

/** Renders a bar for each chunk over its item range, with a line from each exploration to its actions. */
export function renderChunkChart({ chunks, lastId }: Timeline): Html {
  // Chunk names can repeat, but row labels must be unique.
  const getRowLabel = ({ name, from }: Named) => `${name} (${from})`;
  const ends = new Map(chunks.map(({ from, through = lastId }) => [from, through]));
  const getStartPoint = (chunk: Named) => ({ x: chunk.from, y: getRowLabel(chunk) });
  const getEndPoint = (chunk: Named) => ({ x: ends.get(chunk.from) ?? chunk.from, y: getRowLabel(chunk) });
  const createBarDataset = (type: string) =>
    chunks
      .filter((chunk) => chunk.type === type)
      .map((chunk): [Point, Point] => [getStartPoint(chunk), getEndPoint(chunk)]);
  const links = chunks.flatMap((chunk) =>
    chunk.dependencies.map((needed): [Point, Point] => [getEndPoint(needed), getStartPoint(chunk)]),
  );
  const height = Math.min(MAX_GRAPH_PX, chunks.length * ROW_PX);
  const thick = { borderWidth: Math.max(1, (height / chunks.length) * 0.55) };
  const datasets = [
    ...createSegmentDataset("exploration", BLUE, createBarDataset("expl"), thick),
    ...createSegmentDataset("action", GREEN, createBarDataset("act"), thick),
    ...createSegmentDataset("dependency", GREY, links, { pointRadius: 2 }),
  ];
  const y = { type: "category" as const, labels: chunks.map(getRowLabel), offset: true };
  const options = {
    scales: { x: createAxis("item"), y },
    plugins: { legend: { labels: { boxHeight: 1, padding: 24 } } },
  };
  return renderChart("Chunks and their dependencies", { type: "scatter", data: { datasets }, options }, height + 100);
}
