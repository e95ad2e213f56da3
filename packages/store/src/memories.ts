import type { Store } from "./store.ts";

export interface Memory {
  id: number;
  /** Null for a global memory. */
  project: string | null;
  /** A `preference` is always a verbatim quote of the user. */
  kind: "preference" | "fact" | "lesson";
  text: string;
  /** The source session and item. Both are null for a memory that the user added. */
  session: string | null;
  item: number | null;
  /** The evidence for a model-written `text`. Null if the user wrote or accepted `text`. */
  quote: string | null;
  createdAt: number;
}

const COLUMNS = "id, project, kind, text, session, item, quote, created_at AS createdAt";

/** Returns the memories of `project` and the global ones, or all memories if `project` is omitted. Newest first. */
export function listMemories({ db }: Store, project?: string): Memory[] {
  const scope = project === undefined ? "" : "WHERE project = @project OR project IS NULL";
  return db.all(`SELECT ${COLUMNS} FROM memories ${scope} ORDER BY created_at DESC, id DESC`, { project });
}

export function insertMemory({ db }: Store, memory: Omit<Memory, "id">): Memory {
  const { lastInsertRowid } = db.run(
    `INSERT INTO memories (project, kind, text, session, item, quote, created_at)
     VALUES (@project, @kind, @text, @session, @item, @quote, @createdAt)`,
    memory,
  );
  return { id: Number(lastInsertRowid), ...memory };
}

export function deleteMemories({ db }: Store, ids: readonly number[]): void {
  db.run("DELETE FROM memories WHERE id IN (SELECT value FROM json_each(?))", JSON.stringify(ids));
}

export function markMemoryAccepted({ db }: Store, id: number): void {
  db.run("UPDATE memories SET quote = NULL WHERE id = ?", id);
}
