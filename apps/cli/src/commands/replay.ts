import { writeFile } from "node:fs/promises";
import {
  type Comparison,
  compareVariants,
  createReplayVariants,
  findRecordingLoaders,
  formatScoreRow,
  listCaveats,
  removeReasoning,
  resolvePricedModel,
  SCORE_HEADER,
} from "@pilcrow/analysis/replay";
import { type Strategy, stripControlSequences, UsageError } from "@pilcrow/core";
import { hasStrategyFailed, loadExtensions } from "@pilcrow/plugins/extensions";
import type { Workspace } from "@pilcrow/session";
import type { Command } from "commander";
import { EXIT_CODES } from "../exit.ts";
import { collectValues, parseSeconds } from "../flags.ts";
import { formatTable } from "../output/table.ts";
import { printJson, printOutput, runInWorkspace } from "./sessions/shared.ts";

interface Flags {
  model?: string;
  contextMode?: string;
  contextBudget?: string;
  cacheTtl?: number;
  extension?: string[];
  reasoning: boolean;
  json?: boolean;
  html?: string;
}

/** Splits `text` at commas, except thousands separators as in 80,000. */
const parseList = (text?: string): string[] | undefined => text?.split(/,(?!\d{3}(?:,|$))/).map((item) => item.trim());

export function registerReplayCommand(command: Command): void {
  command
    .argument("<sessions...>", "session ids, Pi, Claude Code or Codex transcripts, or directories of them")
    .option("--context-mode <modes>", "the modes to compare, like auto,compact (default: all)")
    .option("--context-budget <budgets>", "try each mode at each of these, like 50k,80k")
    .option("-e, --extension <file>", "also take the modes of this extension (repeatable)", collectValues)
    .option("--model <provider/id>", "whose prices and window to use; it is not called")
    .option("--cache-ttl <time>", "how long an idle cache lasts: 5m, 1h or never", (text) =>
      text === "never" ? Infinity : parseSeconds(text) * 1000,
    )
    .option("--no-reasoning", "leave out the recorded reasoning, as providers do that are not sent it back")
    .option("--json", "print the figures as JSON, in total and for each session")
    .option("--html <file>", "also write a page with charts")
    .action((names: string[], flags: Flags) => runInWorkspace((workspace) => runReplay(workspace, names, flags)));
}

export async function runReplay(workspace: Workspace, names: string[], flags: Flags): Promise<void> {
  const plugins = await loadExtensions(workspace, flags.extension ?? []);
  const extensionStrategies = plugins.flatMap(({ strategies }) => strategies ?? []);
  await scoreSessions(workspace, names, flags, extensionStrategies).finally(() =>
    Promise.all(plugins.map((plugin) => plugin.close?.())),
  );
  // The scores of a strategy that threw are invalid, since a fallback produced them.
  if (extensionStrategies.some(hasStrategyFailed)) process.exitCode = EXIT_CODES.failed;
}

async function scoreSessions(
  workspace: Workspace,
  names: string[],
  flags: Flags,
  extensionStrategies: Strategy[],
): Promise<void> {
  const model = await resolvePricedModel(workspace, flags.model, flags.cacheTtl);
  const variants = createReplayVariants(workspace, model, {
    modes: parseList(flags.contextMode),
    budgets: parseList(flags.contextBudget),
    added: extensionStrategies,
  });
  const loaders = findRecordingLoaders(workspace, names).map(({ name, load }) => ({
    name,
    load: () => load().then((recording) => (flags.reasoning || !recording ? recording : removeReasoning(recording))),
  }));
  const { isTTY } = process.stderr;
  const comparison = await compareVariants(loaders, variants, model, (done, total, name) => {
    const line = `Replaying ${done + 1} of ${total}: ${stripControlSequences(name)}`;
    process.stderr.write(isTTY ? `\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}` : `${line}\n`);
  });
  if (isTTY) process.stderr.write("\r\x1b[K");
  if (comparison.sessions.length === 0)
    throw new UsageError("There is nothing to replay: no request was ever answered.");
  if (flags.json) await printJson(toComparisonJson(comparison));
  else
    await printOutput(
      `${formatTable(SCORE_HEADER, comparison.totals.map(formatScoreRow))}\n${stripControlSequences(listCaveats(comparison).join("\n"))}\n`,
    );
  if (!flags.html) return;
  const { renderReplayPage } = await import("@pilcrow/analysis/replay");
  await writeFile(flags.html, renderReplayPage(comparison));
}

function toComparisonJson(comparison: Comparison): object {
  const { model, totals, sessions } = comparison;
  const { ref, window, prices, cacheTtlMs } = model;
  return { model: { ref, window, prices, cacheTtlMs }, totals, sessions, notes: listCaveats(comparison) };
}
