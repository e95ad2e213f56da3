import { type Change, computeStats, type Stats } from "@pilcrow/analysis/stats";
import {
  countPromptTokens,
  describeSavings,
  formatCost,
  formatCount,
  formatTokens,
  NO_USAGE,
  stripControlSequences,
  type Usage,
} from "@pilcrow/core";
import { listSessions, readSession } from "@pilcrow/session";
import { type Command, Option } from "commander";
import { stringify } from "csv-stringify/sync";
import { formatTable } from "../output/table.ts";
import { printJson, printOutput, runInWorkspace } from "./sessions/shared.ts";

const listUsageColumns = (prefix: string): string[] => Object.keys(NO_USAGE).map((key) => `${prefix}.${key}`);
const CSV_COLUMNS = [
  ..."session item time provider model mode window maxOutput reserve keep budget reason retried".split(" "),
  ..."tokensBefore tokensAfter splitTurn stop".split(" "),
  ...listUsageColumns("usage"),
  "summary.stop",
  "summary.accepted",
  ...listUsageColumns("summary.usage"),
  "description",
];

export function registerStatsCommand(command: Command): void {
  command
    .argument("[session]", "an id, the start of one, or a name (default: all of this project's)")
    .option("--all", "the sessions of every project")
    .option("--json", "print JSON")
    .addOption(new Option("--csv", "print a row for each context change").conflicts("json"))
    .action((name: string | undefined, flags: { all?: boolean; json?: boolean; csv?: boolean }) =>
      runInWorkspace((workspace) => {
        const names = name === undefined ? listSessions(workspace, flags).map(({ id }) => id) : [name];
        const stats = computeStats(names.map((sessionName) => readSession(workspace, sessionName)));
        if (flags.json) return printJson(stats);
        if (flags.csv) return printOutput(formatCsv(stats.changes));
        const details = stats.sessions.length > 1 ? [formatSessionStats(stats)] : formatChangeTables(stats.changes);
        return printOutput([...details, formatTotals(stats)].join("\n"));
      }),
    );
}

function formatCsv(changes: Change[]): string {
  return stripControlSequences(
    stringify(changes, { header: true, columns: CSV_COLUMNS, escape_formulas: true, cast: { boolean: String } }),
  );
}

const formatOptionalTokens = (tokens?: number): string => (tokens === undefined ? "-" : formatTokens(tokens));
const formatBoolean = (flag?: boolean): string => (flag === undefined ? "-" : flag ? "yes" : "no");
const formatPercent = (ratio: number): string => `${Math.round(ratio * 100)}%`;

function formatChangeConfig({ provider, model, mode, window, maxOutput, reserve, keep, budget }: Change): string {
  const sizes = Object.entries({ window, "output limit": maxOutput, reserve, keep, budget });
  const definedSizes = sizes.flatMap(([name, tokens]) =>
    tokens === undefined ? [] : `${name} ${formatTokens(tokens)}`,
  );
  return stripControlSequences(
    [model && `${provider}/${model}`, mode ?? "imported", ...definedSizes].filter(Boolean).join(" · "),
  );
}

/** Returns one table, with a heading, per combination of model, mode and sizes. */
function formatChangeTables(changes: readonly Change[]): string[] {
  const header = "item,reason,retried,before,after,split,stop,input,output,reasoning,cache read,cache write,summary";
  const formatRow = ({
    item,
    reason,
    retried,
    tokensBefore,
    tokensAfter,
    splitTurn,
    stop,
    usage,
    summary,
  }: Change): (string | number)[] => [
    ...[
      item,
      reason,
      formatBoolean(retried),
      formatOptionalTokens(tokensBefore),
      formatOptionalTokens(tokensAfter),
      formatBoolean(splitTurn),
      stop ?? "-",
    ],
    ...[usage?.input, usage?.output, usage?.reasoning, usage?.cacheRead, usage?.cacheWrite].map(formatOptionalTokens),
    summary
      ? `${formatOptionalTokens(summary.usage.output)}${summary.accepted ? "" : `, rejected (${summary.stop})`}`
      : "-",
  ];
  const groups = Map.groupBy(changes, formatChangeConfig);
  return Array.from(
    groups,
    ([heading, group]) => `${heading}\n${formatTable(header.split(","), group.map(formatRow))}`,
  );
}

function formatSessionStats({ sessions }: Stats): string {
  const rows = sessions.map(({ id, requests, usage, cacheHitRate, changes, overflows, rereads }) => {
    return [
      id,
      requests,
      formatOptionalTokens(countPromptTokens(usage)),
      formatPercent(cacheHitRate),
      formatCost(usage.cost),
      changes,
      overflows,
      rereads,
    ];
  });
  return formatTable(
    ["session", "requests", "prompt tokens", "cached", "cost", "changes", "overflows", "re-reads"],
    rows,
  );
}

const formatUsage = ({ input, cacheRead, cacheWrite, output, reasoning }: Usage): string =>
  `${formatOptionalTokens(input)} input, ${formatOptionalTokens(cacheRead)} cache read, ${formatOptionalTokens(cacheWrite)} cache write, ${formatOptionalTokens(output)} output (${formatOptionalTokens(reasoning)} reasoning)`;

function formatTotals({ total, sessions }: Stats): string {
  const { requests, usage, cacheHitRate, changes, splitTurns, overflows, lengthStops, rereads } = total;
  return [
    `${formatCount(sessions.length, "session")}, ${formatCount(requests, "request")}, ${formatCost(usage.cost)}`,
    `Tokens: ${formatUsage(usage)}`,
    `Cache hit rate: ${formatPercent(cacheHitRate)}`,
    `Context changes: ${changes}, with ${formatCount(splitTurns, "split turn")}`,
    `Overflows: ${overflows}`,
    `Length stops: ${lengthStops}`,
    `Re-reads of evicted files: ${rereads}`,
    `Saved: ${describeSavings(total.saved, rereads)}\n`,
  ].join("\n");
}
