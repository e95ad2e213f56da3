import { countPromptTokens, formatCount, formatTokens, oneLine, sum } from "@pilcrow/core";
import { formatMarkdownTable } from "../markdown.ts";
import { computeMedian } from "../measure.ts";
import type { Meter } from "./meter.ts";
import type { Run } from "./run.ts";

const METRIC_COLUMNS = [
  "requests",
  "prompt tokens",
  "cost",
  "peak context",
  "resets",
  "evictions",
  "after a reset",
  "wait per reset: median, most",
  "time waited",
];

const formatLabel = ({ mode, variant }: Run): string => (variant ? `${mode}, ${variant}` : mode);

const formatDuration = (ms: number): string =>
  ms < 1000 ? `${ms.toFixed(ms < 10 ? 1 : 0)} ms` : `${(ms / 1000).toFixed(1)} s`;
const roundToTenths = (value: number): number => Number(value.toFixed(1));

const formatScore = (checks: readonly boolean[]): string => `${checks.filter(Boolean).length}/${checks.length}`;

/** Returns a one-line result of `run`, printed immediately so that an interrupted evaluation has partial results. */
export function formatProgress(run: Run): string {
  const scores = Object.entries(run.checks ?? {}).map(([column, checks]) => `${column} ${formatScore(checks)}`);
  const { requests, usage } = run.meter;
  return `${formatLabel(run)}: ${[...scores, formatCount(requests, "request"), `$${usage.cost.toFixed(2)}`].join(", ")}`;
}

/** Returns a table with a row per mode. Over the repeats, checks are summed, the peak is the maximum, the rest are means. */
export function formatReport(runs: readonly Run[], window: number): string {
  const finished = runs.filter(({ checks }) => checks);
  const columns = Object.keys(finished[0]?.checks ?? {});
  const groups = [...Map.groupBy(finished, formatLabel)];
  const rows = groups.map(([label, group]) => {
    const scores = columns.map((column) => formatScore(group.flatMap((run) => run.checks?.[column] ?? [])));
    const meters = group.map(({ meter }) => meter);
    return [label, ...scores, ...formatMetrics(meters, window)];
  });
  const failures = groups.flatMap(([label, group]) => {
    const errors = group.flatMap((run) => run.errors);
    return errors[0]
      ? `${label}: ${formatCount(errors.length, "turn")} did not finish. The first: ${oneLine(errors[0], 200)}`
      : [];
  });
  const capped = runs
    .filter(({ checks }) => !checks)
    .map((run) => `The cost cap ended a run of ${formatLabel(run)}. It is left out, and no more were started.`);
  return [rows.length ? formatMarkdownTable(["mode", ...columns, ...METRIC_COLUMNS], rows) : [], failures, capped]
    .flat()
    .join("\n\n");
}

function formatMetrics(meters: readonly Meter[], window: number): (string | number)[] {
  const computeMean = (value: (meter: Meter) => number): number => sum(meters.map(value)) / meters.length;
  const peak = Math.max(...meters.map(({ peakTokens }) => peakTokens));
  const resets = meters.flatMap((meter) => meter.resets);
  const waits = resets.map(({ waitMs }) => waitMs);
  return [
    roundToTenths(computeMean(({ requests }) => requests)),
    formatTokens(computeMean(({ usage }) => countPromptTokens(usage))),
    `$${computeMean(({ usage }) => usage.cost).toFixed(2)}`,
    `${formatTokens(peak)} (${Math.round((100 * peak) / window)}%)`,
    roundToTenths(resets.length / meters.length),
    roundToTenths(computeMean(({ evictions }) => evictions)),
    resets.length ? formatTokens(computeMedian(resets.map(({ tokensAfter }) => tokensAfter))) : "-",
    resets.length ? `${formatDuration(computeMedian(waits))}, ${formatDuration(Math.max(...waits))}` : "-",
    formatDuration(computeMean(({ waitedMs }) => waitedMs)),
  ];
}
