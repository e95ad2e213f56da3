import { channel } from "node:diagnostics_channel";
import type { ExportFormat } from "@pilcrow/analysis/export";
import { formatCount, stripControlSequences, UsageError } from "@pilcrow/core";
import type { Workspace } from "@pilcrow/session";
import { importSession, readSession } from "@pilcrow/session";
import { type Command, Option } from "commander";
import { EXIT_CODES, printWarning } from "../../exit.ts";
import { BULK_JOB_CHANNEL } from "../../loader/channels.ts";
import { formatSessionLabel, printJson, printOutput, runInWorkspace, SESSION_ARGUMENT } from "./shared.ts";

const FORMATS: ExportFormat[] = ["jsonl", "md", "html"];
const MAX_REPORTED_PROBLEMS = 100;
const PROGRESS_INTERVAL_MS = { terminal: 200, log: 5000 };

export function registerImportCommand(command: Command): void {
  command
    .description("import Pi sessions, Claude Code transcripts, Codex rollouts or Pilcrow exports")
    .argument("<files...>", ".jsonl or .jsonl.gz, like ~/.claude/projects/*/*.jsonl")
    .option("--here", "into this project, whichever the transcript names")
    .option("--json", "print an array")
    .action((files: string[], flags: { here?: boolean; json?: boolean }) =>
      runInWorkspace(async (workspace) => {
        channel(BULK_JOB_CHANNEL).publish({});
        const outcomes: object[] = [];
        for (const file of files) {
          try {
            const { info, isNew, badLines } = await importFile(workspace, file, flags.here);
            outcomes.push({ file, ...info, isNew, badLines });
            const locationNote = info.cwd === workspace.cwd ? "" : `, in ${info.cwd}`;
            const statusLabel = isNew ? `imported, ${formatCount(info.entries, "item")}` : "already here";
            if (!flags.json)
              await printOutput(
                stripControlSequences(
                  `${info.id}  ${formatSessionLabel(info)}  (${file}: ${statusLabel}${locationNote})\n`,
                ),
              );
          } catch (error) {
            // An invalid file does not abort the import of the remaining files.
            if (!(error instanceof UsageError)) throw error;
            const message = error.message.includes(file) ? error.message : `${file}: ${error.message}`;
            outcomes.push({ file, error: message });
            printWarning(message);
            process.exitCode = EXIT_CODES.usage;
          }
        }
        if (flags.json) await printJson(outcomes);
      }),
    );
}

async function importFile(
  workspace: Workspace,
  file: string,
  here?: boolean,
): Promise<Awaited<ReturnType<typeof importSession>> & { badLines: number }> {
  const { isTTY } = process.stderr;
  const clearProgress = (): void => {
    if (isTTY) process.stderr.write("\r\x1b[K");
  };
  let badLines = 0;
  let lastProgressMs = performance.now();
  try {
    const imported = await importSession(workspace, file, {
      cwd: here ? workspace.cwd : undefined,
      onProblem(line, message) {
        clearProgress();
        if (badLines++ < MAX_REPORTED_PROBLEMS) printWarning(`${file}:${line}: ${message}`);
      },
      onProgress(ratio) {
        if (performance.now() - lastProgressMs < PROGRESS_INTERVAL_MS[isTTY ? "terminal" : "log"]) return;
        lastProgressMs = performance.now();
        clearProgress();
        process.stderr.write(`${Math.floor(ratio * 100)}% of ${stripControlSequences(file)}${isTTY ? "" : "\n"}`);
      },
    });
    return { ...imported, badLines };
  } finally {
    clearProgress();
    if (badLines > MAX_REPORTED_PROBLEMS)
      printWarning(`${file}: and ${formatCount(badLines - MAX_REPORTED_PROBLEMS, "more bad line")}`);
  }
}

export function registerExportCommand(command: Command): void {
  command
    .description("write a session as JSONL that can be imported again, Markdown or one HTML page")
    .argument("[session]", SESSION_ARGUMENT)
    .option("-o, --output <file>", "the file, gzipped if its name ends in .gz (default: stdout)")
    .addOption(new Option("--format <format>", "default: by the file's name, or jsonl").choices(FORMATS))
    .action((name: string | undefined, { output, format }: { output?: string; format?: ExportFormat }) =>
      runInWorkspace(async (workspace) => {
        const { createRedactedSession, exportSession, exportToFile } = await import("@pilcrow/analysis/export");
        const log = await createRedactedSession(workspace, readSession(workspace, name));
        if (output === undefined || output === "-") await printOutput(exportSession(log, format ?? "jsonl"));
        else await exportToFile(log, output, format);
      }),
    );
}
