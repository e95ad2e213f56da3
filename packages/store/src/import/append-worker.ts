// Appends the rows of a large import in a worker thread, while the main thread parses. This module is also its entry point.
import { type MessagePort, parentPort, Worker, workerData } from "node:worker_threads";
import { PilcrowError, type Row } from "@pilcrow/core";
import { Database } from "../database.ts";
import { SessionLog } from "../session-log.ts";

const WORKER_TYPE = "pilcrow-import";
/** Bounds the memory of the rows that are sent but not committed. */
const MAX_PENDING_BATCHES = 3;
/** Above SQLite's default of 1,000, since each checkpoint waits for the disk twice. */
const CHECKPOINT_INTERVAL_PAGES = 3000;
/** Holds a few batches. By default, the young generation grows to about 100 MB. */
const YOUNG_GENERATION_MB = 24;

/** The session to append to. The main thread holds its lock. */
export interface AppendTarget {
  path: string;
  key: number;
}

/** A batch of rows, or null to close the log. */
type AppendRequest = readonly Row[] | null;
/** The message of a `PilcrowError`, or null on success. */
type AppendResponse = string | null;

export class AppendWorker {
  /** The batches that may not be committed yet, oldest first. */
  readonly pendingBatches: AppendRequest[] = [];
  readonly #worker: Worker;
  #error?: unknown;
  #onProgress?: () => void;

  constructor(target: AppendTarget) {
    this.#worker = new Worker(new URL(import.meta.url), {
      workerData: { type: WORKER_TYPE, target },
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
    });
    const recordError = (error: unknown): void => {
      this.#error ??= error;
      this.#onProgress?.();
    };
    this.#worker.on("message", (errorMessage: AppendResponse) => {
      if (errorMessage !== null) return recordError(new PilcrowError(errorMessage));
      this.pendingBatches.shift();
      this.#onProgress?.();
    });
    this.#worker.on("error", recordError);
  }

  append(rows: AppendRequest): void {
    this.pendingBatches.push(rows);
    this.#worker.postMessage(rows);
  }

  /** Resolves once at most `maxPendingCount` batches are pending. Rejects if an append has failed. */
  async waitForCapacity(maxPendingCount: number = MAX_PENDING_BATCHES): Promise<void> {
    while (!this.#error && this.pendingBatches.length > maxPendingCount) {
      await new Promise<void>((resolve) => {
        this.#onProgress = resolve;
      });
    }
    if (this.#error) throw this.#error;
  }

  /** Resolves once every row is committed and indexed. */
  finishAppending(): Promise<void> {
    this.append(null);
    return this.waitForCapacity(0);
  }

  async terminate(): Promise<void> {
    await this.#worker.terminate();
  }
}

function serveAppendRequests(port: MessagePort, { path, key }: AppendTarget): void {
  let log: SessionLog | undefined;
  const openLog = (db: Database): SessionLog => {
    db.exec(`PRAGMA wal_autocheckpoint = ${CHECKPOINT_INTERVAL_PAGES}`);
    return new SessionLog(db, key, () => db.close());
  };
  port.on("message", (rows: AppendRequest) => {
    try {
      log ??= openLog(new Database(path));
      if (rows) log.append(rows);
      else log.close();
      port.postMessage(null);
    } catch (error) {
      if (!(error instanceof PilcrowError)) throw error;
      port.postMessage(error.message);
      // The batches that are already queued would fail too, with a misleading error.
      port.removeAllListeners("message");
    }
  });
}

if (parentPort && workerData?.type === WORKER_TYPE) serveAppendRequests(parentPort, workerData.target);
