// /context: prints token usage by prompt part, by file and by request.
import {
  type ChunkState,
  countTokensByFile,
  listChunkStates,
  listLatestRequests,
  loadRequestSnapshot,
} from "@pilcrow/analysis/inspect";
import {
  estimateText,
  formatCount,
  formatTokens,
  type ItemExplanation,
  scaled,
  tokensOf,
  type View,
} from "@pilcrow/core";
import { createConfiguredStrategies } from "@pilcrow/session";
import { formatSparkline } from "../../output/format.ts";
import { formatGauge } from "../gauge.ts";
import {
  getMaxWidth,
  packIntoRows,
  padToWidth,
  prefixRows,
  prefixWithLogo,
  toSanitizedLine,
  truncateToWidth,
} from "../lines.ts";
import { SEPARATOR, style } from "../style.ts";
import type { CommandHost } from "./host.ts";

const MAX_WIDTH = 100;
const LIMITS = { files: 6, chunks: 24 };
const EXPLANATION_LIMITS: Record<ItemExplanation["state"], number> = {
  retained: 5,
  evictable: 3,
  excerpt: 3,
  evicted: 2,
};
/** The maximum number of columns per request in the sparkline. */
const MAX_CELLS_PER_REQUEST = 3;

type TokenShare = [name: string, tokens: number];

function renderShareBars(shares: readonly TokenShare[], total: number, nameWidth: number, width: number): string[] {
  const cells = Math.max(1, width - nameWidth - 16);
  return shares.map(([name, tokens]) => {
    const bar = "▆".repeat(Math.round(Math.min(1, tokens / total) * cells));
    const statistics = `${formatTokens(tokens).padStart(5)} ${style.dim(`${Math.round((100 * tokens) / total)}%`.padStart(4))}`;
    return `${padToWidth(truncateToWidth(toSanitizedLine(name), nameWidth), nameWidth)}  ${statistics} ${style.accent(bar)}`;
  });
}

/** Splits the tokens of the project instructions out of the system prompt's share, since the user can shorten them. */
function splitOutInstructions(shares: TokenShare[], view: View): TokenShare[] {
  const sections = view.setup?.system.match(/^<instructions file=.*?^<\/instructions>/gms) ?? [];
  const tokens = scaled(view, estimateText(sections.join("")));
  if (!sections.length) return shares;
  const adjustedShares = shares.map(
    ([name, size]): TokenShare => [name, name === "system prompt" ? Math.max(0, size - tokens) : size],
  );
  return [...adjustedShares, ["project instructions", tokens] as TokenShare].sort((a, b) => b[1] - a[1]);
}

function renderChunkRows(chunks: readonly ChunkState[], width: number): string[] {
  const visibleChunks = chunks.slice(-LIMITS.chunks);
  const nameWidth = Math.min(
    getMaxWidth(visibleChunks.map(({ name }) => toSanitizedLine(name))),
    Math.floor(width / 3),
  );
  const rows = visibleChunks.flatMap(({ name, type, tokens, state, dependencies }) => {
    const [symbol, applyStyle] =
      state === "evicted"
        ? ["○", style.dim]
        : state.startsWith("stripped")
          ? ["◐", style.warning]
          : ["●", style.success];
    const row = `${applyStyle(symbol)} ${padToWidth(truncateToWidth(toSanitizedLine(name), nameWidth), nameWidth)}  ${style.dim(type.padEnd(4))} ${formatTokens(tokens).padStart(5)}  ${applyStyle(state)}`;
    return [row, ...(dependencies.length ? [style.dim(`  └ needs ${toSanitizedLine(dependencies.join(", "))}`)] : [])];
  });
  return chunks.length > visibleChunks.length
    ? [style.dim(`… ${chunks.length - visibleChunks.length} earlier`), ...rows]
    : rows;
}

/** Renders the largest results in each state, and among equal ones the newest. */
function renderExplanationRows(explanations: readonly ItemExplanation[], width: number): string[] {
  const largestFirst = explanations.toSorted((first, second) => second.tokens - first.tokens || second.id - first.id);
  const shown = Object.entries(EXPLANATION_LIMITS).flatMap(([state, count]) =>
    largestFirst.filter((explanation) => explanation.state === state).slice(0, count),
  );
  const labels = shown.map(({ id, label }) => `${id} ${toSanitizedLine(label)}`);
  const labelWidth = Math.min(getMaxWidth(labels), Math.floor(width / 3));
  return shown.map(({ tokens, state, reason }, index) => {
    const label = padToWidth(truncateToWidth(labels[index] ?? "", labelWidth), labelWidth);
    return `${label}  ${formatTokens(tokens).padStart(5)}  ${state.padEnd(9)} ${style.dim(reason)}`;
  });
}

export function handleContextCommand({ session, display }: CommandHost): void {
  const { view, budget, log, mode } = session;
  const width = Math.min(display.width, MAX_WIDTH);
  const tokens = tokensOf(view);
  const printSection = (title: string, rows: string[], subtitle = ""): void => {
    if (!rows.length) return;
    display.printBlock(() =>
      [`  ${style.bold(title)} ${style.dim(subtitle)}`, ...prefixRows(rows, "  ")].map((row) =>
        truncateToWidth(row, width),
      ),
    );
  };

  const summaryParts = [
    `${style.bold("Context")} ${formatTokens(tokens)} of ${formatTokens(budget.limit)} tokens`,
    ...[
      toSanitizedLine(mode),
      `window ${view.window.number}`,
      ...(view.pins.length ? [`${view.pins.length} pinned`] : []),
    ].map((part) => style.dim(part)),
  ];
  display.printBlock(() =>
    prefixWithLogo([
      ...packIntoRows(summaryParts, SEPARATOR, width - 2),
      formatGauge(tokens / budget.limit, Math.max(1, width - 3)),
    ]),
  );

  const shares = loadRequestSnapshot(log).breakdown.map(
    ({ part, count, tokens }): TokenShare => [
      part.replace("calls and results", "tool") + (count > 1 ? ` ×${count}` : ""),
      tokens,
    ],
  );
  const parts = splitOutInstructions(shares, view);
  const files = countTokensByFile(view);
  const largestFiles = files.slice(0, LIMITS.files).map(({ path, tokens }): TokenShare => [path, tokens]);
  const nameWidth = Math.min(
    getMaxWidth([...parts, ...largestFiles].map(([name]) => toSanitizedLine(name))),
    width >> 1,
  );
  printSection("What fills it", renderShareBars(parts, tokens, nameWidth, width));
  printSection(
    "Files",
    renderShareBars(largestFiles, tokens, nameWidth, width),
    files.length > LIMITS.files ? `the largest of ${files.length}` : "",
  );

  const requests = listLatestRequests(log, Math.max(1, width - 3));
  const peakTokens = Math.max(...requests.map((request) => request.tokens));
  const cells = Math.max(1, Math.min(MAX_CELLS_PER_REQUEST, Math.floor((width - 3) / requests.length)));
  const editMarkers = requests
    .map(({ afterChange }) => (afterChange ? "¶" : "").padEnd(cells))
    .join("")
    .trimEnd();
  const line = style.code(
    formatSparkline(
      requests.flatMap((request) => Array(cells).fill(request.tokens)),
      peakTokens,
    ),
  );
  printSection(
    "Over time",
    requests.length > 1 ? [line, ...(editMarkers ? [style.accent(editMarkers)] : [])] : [],
    `the last ${formatCount(requests.length, "request")}, peak ${formatTokens(peakTokens)}`,
  );
  const strategy = createConfiguredStrategies(session.workspace.settings).find(({ name }) => name === mode);
  const explanations = strategy?.explain?.(view, budget) ?? [];
  printSection(
    "Why",
    renderExplanationRows(explanations, width - 2),
    `the largest of ${formatCount(explanations.length, "result")}`,
  );
  if (mode === "graph") printSection("Chunks", renderChunkRows(listChunkStates(view, budget), width - 2));
}
