// Imports other agents' transcripts, and selects those to replay.
import { statSync } from "node:fs";
import { formatCount, UsageError } from "@pilcrow/core";
import { openStore } from "@pilcrow/store";
import { importTranscript } from "@pilcrow/store/import";
import { printWarning } from "../exit.ts";
import type { MigrationItem } from "./plan.ts";

const MB = 1024 * 1024;
/** The replay takes the `count` largest of the `recentCount` latest transcripts that have at most `maxBytes`. */
const REPLAY_SAMPLE = { count: 3, recentCount: 20, maxBytes: 10 * MB };

/** Returns the existing `files`, least recently modified first. */
function statFiles(files: readonly string[]): { file: string; size: number; mtimeMs: number }[] {
  return files
    .flatMap((file) => {
      const stats = statSync(file, { throwIfNoEntry: false });
      return stats ? { file, size: stats.size, mtimeMs: stats.mtimeMs } : [];
    })
    .sort((a, b) => a.mtimeMs - b.mtimeMs);
}

export function createSessionsItem(home: string, files: readonly string[]): MigrationItem {
  const transcripts = statFiles(files);
  const megabytes = transcripts.reduce((total, { size }) => total + size, 0) / MB;
  return {
    category: "sessions",
    label: `${formatCount(transcripts.length, "transcript")}, ${megabytes.toFixed(1)} MB`,
    apply: () =>
      importTranscripts(
        home,
        transcripts.map(({ file }) => file),
      ),
  };
}

async function importTranscripts(home: string, files: readonly string[]): Promise<void> {
  const printProgress = (text: string): unknown => process.stderr.isTTY && process.stderr.write(`\r\x1b[K${text}`);
  const store = openStore(home);
  try {
    for (const [index, file] of files.entries()) {
      printProgress(`Importing ${index + 1} of ${files.length}`);
      let invalidLineCount = 0;
      const errorMessage = await importTranscript(store, file, { onProblem: () => invalidLineCount++ }).then(
        () => invalidLineCount > 0 && `${file}: skipped ${formatCount(invalidLineCount, "invalid line")}.`,
        (error) => (error instanceof UsageError ? error.message : Promise.reject(error)),
      );
      printProgress("");
      if (errorMessage) printWarning(errorMessage);
    }
  } finally {
    store.close();
  }
}

export function selectReplayFiles(files: readonly string[]): string[] {
  return statFiles(files)
    .filter(({ size }) => size <= REPLAY_SAMPLE.maxBytes)
    .slice(-REPLAY_SAMPLE.recentCount)
    .sort((a, b) => b.size - a.size)
    .slice(0, REPLAY_SAMPLE.count)
    .map(({ file }) => file);
}
