// Tracks which closed windows have not been copied to a mirror server.
import type { Store } from "./store.ts";

export interface ClosedWindow {
  session: string;
  window: number;
  /** The id of the edit that closed it. */
  closedBy: number;
}

/** Returns the name of the lock that prevents two processes from uploading `session` concurrently. */
export const getMirrorLockName = (session: string): string => `${session}.mirror`;

/** Registers `session` for mirroring to `server`. Windows inherited from a parent registered there count as synced. */
export function registerMirror({ db }: Store, session: string, server: string): void {
  db.run(
    `INSERT OR IGNORE INTO mirrors
     SELECT id, @server, iif(EXISTS (SELECT 1 FROM mirrors WHERE session = parent AND server = @server), inherited, 0)
     FROM sessions WHERE id = @session`,
    { session, server },
  );
}

/** Returns the unsynced windows of `session`, or of all registered sessions, oldest first within each. */
export function listUnsyncedWindows({ db }: Store, server: string, session?: string): ClosedWindow[] {
  return db.all(
    `SELECT mirrors.session, edit.window, edit.id AS closedBy
     FROM mirrors JOIN sessions ON sessions.id = mirrors.session AND NOT partial
     CROSS JOIN entries AS edit INDEXED BY closing_edits ON edit.session = key AND edit.type = 'edit' AND edit.id > through
     WHERE server = @server AND edit.body -> '$.closes' IS NOT NULL ${session ? "AND mirrors.session = @session" : ""}
     ORDER BY key DESC, edit.id`,
    { server, session },
  );
}

export function markMirrored({ db }: Store, server: string, { session, closedBy }: ClosedWindow): void {
  db.run("UPDATE mirrors SET through = max(through, ?) WHERE session = ? AND server = ?", closedBy, session, server);
}
