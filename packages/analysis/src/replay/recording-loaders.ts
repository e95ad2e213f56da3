// Turns session ids, transcript files and directories into recordings.
import { readdirSync, statSync } from "node:fs";
import path from "node:path";
import { getErrorMessage, PilcrowError, UsageError } from "@pilcrow/core";
import type { Workspace } from "@pilcrow/session";
import { openMemoryStore } from "@pilcrow/store";
import { importTranscript } from "@pilcrow/store/import";
import { createRecording, type Recording } from "./recording.ts";

const TRANSCRIPT = /\.jsonl(\.gz)?$/i;

export interface RecordingLoader {
  name: string;
  /** Undefined for a file in a directory that is not a transcript. */
  load(): Promise<Recording | undefined>;
}

export function findRecordingLoaders(workspace: Workspace, names: readonly string[]): RecordingLoader[] {
  const { warn } = workspace;
  return names.flatMap((name): RecordingLoader[] => {
    const stats = statSync(name, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      const skip = (error: unknown) => {
        if (!(error instanceof PilcrowError)) throw error;
        return void warn(`Skipped: ${getErrorMessage(error)}`);
      };
      return listTranscriptFiles(name).map((file) => ({
        name: file,
        load: () => readRecording(file, warn).catch(skip),
      }));
    }
    if (stats) return [{ name, load: () => readRecording(name, warn) }];
    if (name.includes(path.sep) || TRANSCRIPT.test(name)) throw new UsageError(`${name}: no such file or directory.`);
    const { id } = workspace.store().find(name, workspace.cwd);
    return [{ name, load: async () => createRecording(name, workspace.store().read(id)) }];
  });
}

export function listTranscriptFiles(directory: string): string[] {
  const files = readdirSync(directory, { recursive: true, encoding: "utf8" }).filter((name) => TRANSCRIPT.test(name));
  if (files.length === 0) throw new UsageError(`${directory} holds no .jsonl or .jsonl.gz file.`);
  return files.sort().map((name) => path.join(directory, name));
}

export async function readRecording(file: string, warn: (message: string) => void): Promise<Recording> {
  const store = openMemoryStore();
  try {
    const onProblem = (line: number, message: string) => warn(`${file}:${line}: ${message}`);
    const { info } = await importTranscript(store, file, { onProblem });
    return createRecording(path.basename(file).replace(TRANSCRIPT, ""), store.read(info.id));
  } finally {
    store.close();
  }
}
