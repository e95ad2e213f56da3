// Saves a session whose store file was deleted or replaced while the session was open.
import { createWriteStream, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { getErrorMessage, PilcrowError } from "@pilcrow/core";
import type { SessionLog } from "@pilcrow/store";
import { exportLines } from "@pilcrow/store";
import { importTranscript } from "@pilcrow/store/import";
import type { Workspace } from "./workspace.ts";

/** Copies `log` from its open connection into the store that is now at the same path. Closes both, and returns the error to report. */
export async function recoverSession(workspace: Workspace, log: SessionLog): Promise<PilcrowError> {
  const { db } = workspace.store();
  const problem = `The session store ${db.path} was deleted or replaced during this run.`;
  let savedFile: string | undefined;
  try {
    const directory = mkdtempSync(path.join(tmpdir(), "pilcrow-"));
    const file = path.join(directory, `${log.info.id}.jsonl`);
    await pipeline(exportLines(log), createWriteStream(file, { mode: 0o600 }));
    savedFile = file;
    // SQLite would apply a write-ahead log that is left at this path to the replacement file.
    db.exec("PRAGMA wal_checkpoint(TRUNCATE)");
    workspace.close();
    const { info } = await importTranscript(workspace.store(), file, { cwd: workspace.cwd });
    rmSync(directory, { recursive: true });
    return new PilcrowError(`${problem} Only this session was restored: pilcrow --session ${info.id}`);
  } catch (error) {
    const outcome = savedFile ? `This session was saved as ${savedFile}.` : "This session could not be saved.";
    return new PilcrowError(`${problem} ${outcome} ${getErrorMessage(error)}`, { cause: error });
  } finally {
    workspace.close();
  }
}
