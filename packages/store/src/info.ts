export interface SessionInfo {
  id: string;
  cwd: string;
  name?: string;
  /** The first prompt, on one line. */
  title: string;
  createdAt: number;
  updatedAt: number;
  entries: number;
  model?: string;
  mode?: string;
  /** In US dollars. */
  cost: number;
  /** The session that this one was forked from, which may have been deleted. */
  parent?: string;
  /** How many of the first entries came from the parent or from an imported file. */
  inherited: number;
}

/** Selects a `SessionInfo` as JSON. `json_patch` omits the NULL fields. */
export const SELECT_INFO = `
  SELECT key, json_patch('{}', json_object(
    'id', id, 'cwd', cwd, 'name', name, 'title', coalesce(title, ''), 'createdAt', created_at, 'updatedAt', updated_at,
    'entries', entries, 'model', model, 'mode', mode, 'cost', cost, 'parent', parent, 'inherited', inherited
  )) AS info FROM sessions`;

export interface InfoRecord {
  key: number;
  info: string;
}

export const toSessionInfo = ({ info }: InfoRecord): SessionInfo => JSON.parse(info);
