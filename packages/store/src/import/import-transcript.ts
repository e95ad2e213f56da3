import { existsSync, realpathSync } from "node:fs";
import { UsageError } from "@pilcrow/core";
import { deletePartialSessions, deleteSessionIfIdle } from "../erase.ts";
import type { SessionInfo } from "../info.ts";
import type { SessionLog } from "../session-log.ts";
import type { Store } from "../store.ts";
import { AppendWorker } from "./append-worker.ts";
import { ClaudeParser } from "./claude.ts";
import { CodexParser } from "./codex.ts";
import { Conversation } from "./conversation.ts";
import { computeFingerprint, findImportedSessions } from "./fingerprint.ts";
import type { TranscriptParser } from "./format.ts";
import { InvalidLineError, parseLine, readChunks, splitLines } from "./lines.ts";
import { PiParser } from "./pi.ts";
import { PilcrowParser, parseExportHeader } from "./pilcrow.ts";
import { BatchWriter } from "./writer.ts";

/** A file with no recognized line among this many leading lines is not a transcript. */
const MAX_DETECTION_LINES = 1000;

/** Below this uncompressed size, starting a worker thread costs more than it saves. */
const MIN_WORKER_BYTES = 8_000_000;

export interface ImportOptions {
  /** The project that the session belongs to. By default, the one that the transcript names. */
  cwd?: string;
  /** The project to use if the transcript names none, or a directory that does not exist. */
  fallbackCwd?: string;
  /** Receives the completed fraction, from 0 to 1. */
  onProgress?: (fraction: number) => void;
  onProblem?: (line: number, message: string) => void;
}

export interface ImportResult {
  info: SessionInfo;
  /** False if the store had this session already. It may have been continued since. */
  isNew: boolean;
  /** How many of the session's first entries come from the file. */
  fileEntryCount: number;
}

/** Atomically imports a Pi session, a Claude Code transcript, a Codex rollout or a Pilcrow export, plain or gzipped. */
export async function importTranscript(store: Store, file: string, options: ImportOptions = {}): Promise<ImportResult> {
  const { cwd, fallbackCwd } = options;
  const { kind, header } = await detectFormat(file);
  const { fingerprint, prefixes, size } = await computeFingerprint(store, readChunks(file));
  const findEarlierImport = (): string | undefined => findImportedSessions(store, [fingerprint], cwd)[0];
  const earlierId = findEarlierImport();
  const existingId = earlierId ?? (header && findExportedSession(store, header, cwd));
  if (existingId) {
    const { info } = store.read(existingId);
    return { info, isNew: false, fileEntryCount: header && !earlierId ? header.entries : info.inherited };
  }

  deletePartialSessions(store);
  const log = store.createPartial(cwd ?? fallbackCwd ?? process.cwd(), header?.id);
  const { id } = log.info;
  let concurrentImportId: string | undefined;
  const worker =
    size < MIN_WORKER_BYTES || store.db.isInMemory
      ? undefined
      : new AppendWorker({ path: store.db.path, key: log.key });
  try {
    const { name, parent, createdAt, cwd: transcriptCwd } = await readTranscript(log, worker, file, kind, options);
    const [prompt] = log.entries({ types: ["user"] });
    if (!prompt) throw new UsageError(`${file} holds no message from the user.`);
    const project =
      transcriptCwd && existsSync(transcriptCwd) ? realpathSync.native(transcriptCwd) : (fallbackCwd ?? transcriptCwd);
    const sessionFields = {
      id,
      cwd: cwd ?? project,
      name,
      parent,
      createdAt: createdAt ?? log.get(1)?.at,
      fingerprint,
    };
    store.db.transaction(() => {
      // Another process may have imported the same file meanwhile.
      concurrentImportId = findEarlierImport();
      if (concurrentImportId) return;
      store.db.run(
        `UPDATE sessions SET partial = 0, inherited = entries, source = @fingerprint, cwd = coalesce(@cwd, cwd),
           name = nullif(trim(@name), ''), parent = @parent, created_at = @createdAt WHERE id = @id`,
        sessionFields,
      );
    });
  } finally {
    await worker?.terminate();
    log.close();
    deleteSessionIfIdle(store, id, "partial");
  }
  const { info } = store.read(concurrentImportId ?? id);
  // This import supersedes those of a prefix of the file, unless they were continued in Pilcrow.
  for (const prefixImportId of findImportedSessions(store, prefixes, info.cwd))
    deleteSessionIfIdle(store, prefixImportId, "entries = inherited");
  return { info, isNew: !concurrentImportId, fileEntryCount: info.inherited };
}

const FOREIGN_PARSERS = { pi: PiParser, claude: ClaudeParser, codex: CodexParser };

type FormatKind = "pilcrow" | keyof typeof FOREIGN_PARSERS;
type Header = ReturnType<typeof parseExportHeader>;

function detectLineFormat(line: Record<string, unknown> | undefined): FormatKind | undefined {
  if (line?.type === "pilcrow" || (typeof line?.id === "number" && "window" in line)) return "pilcrow";
  if (line?.type === "session" || (line?.type === "message" && "message" in line)) return "pi";
  if ((line?.type === "session_meta" || line?.type === "response_item") && "payload" in line) return "codex";
  return (line?.type === "user" || line?.type === "assistant") && "message" in line ? "claude" : undefined;
}

async function detectFormat(file: string): Promise<{ kind: FormatKind; header?: Header }> {
  let lineCount = 0;
  for await (const lines of splitLines(readChunks(file))) {
    for (const text of lines) {
      try {
        const line = parseLine(text);
        const kind = detectLineFormat(line);
        if (kind) return { kind, header: line?.type === "pilcrow" ? parseExportHeader(line) : undefined };
      } catch (error) {
        if (!(error instanceof InvalidLineError)) throw error;
      }
    }
    lineCount += lines.length;
    if (lineCount > MAX_DETECTION_LINES) break;
  }
  throw new UsageError(
    `${file} is not a Pi session, a Claude Code transcript, a Codex rollout or a Pilcrow export (JSON, one object a line).`,
  );
}

/** Returns the id of the exported session if it is in `store` and contains every entry of the export. */
function findExportedSession(store: Store, { id, entries, lastAt }: Header, cwd?: string): string | undefined {
  const sql = `SELECT sessions.id FROM sessions JOIN entries ON session = key
    WHERE sessions.id = ? AND cwd = coalesce(?, cwd) AND NOT partial AND entries.id = ? AND at = ?`;
  return store.db.get<{ id: string }>(sql, id, cwd, entries, lastAt)?.id;
}

async function readTranscript(
  log: SessionLog,
  worker: AppendWorker | undefined,
  file: string,
  kind: FormatKind,
  options: ImportOptions,
): Promise<TranscriptParser["metadata"]> {
  const writer = new BatchWriter(log, worker);
  const parser: TranscriptParser =
    kind === "pilcrow" ? new PilcrowParser(writer) : new FOREIGN_PARSERS[kind](new Conversation(writer));
  let lineNumber = 0;
  const reportInvalidLine = (action: () => void): void => {
    try {
      action();
    } catch (error) {
      if (!(error instanceof InvalidLineError)) throw error;
      options.onProblem?.(lineNumber, error.message);
    }
  };
  for await (const lines of splitLines(readChunks(file, options.onProgress))) {
    for (const text of lines) {
      lineNumber++;
      reportInvalidLine(() => {
        const line = parseLine(text);
        if (line) parser.readLine(line);
      });
    }
    await worker?.waitForCapacity();
  }
  reportInvalidLine(() => parser.finishImport());
  await writer.finishWriting();
  return parser.metadata;
}
