/** Migration n upgrades a store from version n to n + 1. Never change a released migration; append a new one. */
export const MIGRATIONS: readonly string[] = [
  `
  CREATE TABLE sessions (
    key        INTEGER PRIMARY KEY AUTOINCREMENT,
    id         TEXT NOT NULL UNIQUE,
    cwd        TEXT NOT NULL,
    name       TEXT,
    title      TEXT,                       -- NULL until the first user message
    created_at REAL NOT NULL,
    updated_at REAL NOT NULL,
    entries    INTEGER NOT NULL DEFAULT 0,
    model      TEXT,
    mode       TEXT,
    cost       REAL NOT NULL DEFAULT 0,
    parent     TEXT,
    inherited  INTEGER NOT NULL DEFAULT 0, -- entries that came from the parent or a file
    source     TEXT,                       -- the hash of the file it was imported from
    partial    INTEGER NOT NULL DEFAULT 0  -- 1 while it is being imported or removed
  ) STRICT;
  CREATE INDEX sessions_by_cwd ON sessions (cwd);

  CREATE TABLE blobs (
    key    INTEGER PRIMARY KEY,
    hash   BLOB NOT NULL UNIQUE,
    packed INTEGER NOT NULL,
    data   BLOB NOT NULL
  ) STRICT;

  CREATE TABLE entries (
    session INTEGER NOT NULL REFERENCES sessions,
    id      INTEGER NOT NULL,
    at      REAL NOT NULL,
    window  INTEGER NOT NULL,
    type    TEXT NOT NULL,
    bulk    INTEGER REFERENCES blobs,      -- the large fields, as JSON
    whole   INTEGER REFERENCES blobs,      -- the uncut text
    body    TEXT NOT NULL                  -- the other fields, as JSON
  ) STRICT;
  CREATE UNIQUE INDEX entries_by_id ON entries (session, id);
  CREATE INDEX entries_by_type ON entries (session, type, id);
  CREATE INDEX entries_by_window ON entries (session, window, id);
  CREATE INDEX entries_by_bulk ON entries (bulk) WHERE bulk IS NOT NULL;
  CREATE INDEX entries_by_whole ON entries (whole) WHERE whole IS NOT NULL;
  CREATE INDEX limits_by_time ON entries (at) WHERE type = 'limit';
  CREATE INDEX closing_edits ON entries (session, id) WHERE type = 'edit' AND body -> '$.closes' IS NOT NULL;

  CREATE TABLE snapshots (
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    through INTEGER NOT NULL,
    packed  INTEGER NOT NULL,
    data    BLOB NOT NULL,
    UNIQUE (session, through)
  ) STRICT;

  CREATE TABLE sieves (
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    after   INTEGER NOT NULL,
    through INTEGER NOT NULL,
    bits    BLOB NOT NULL,
    UNIQUE (session, through)
  ) STRICT;

  CREATE TABLE spool (
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    call    TEXT NOT NULL,
    text    TEXT NOT NULL
  ) STRICT;
  CREATE INDEX spool_by_call ON spool (session, call);

  CREATE TABLE memories (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    project    TEXT,                       -- NULL for a global one
    text       TEXT NOT NULL,
    session    TEXT REFERENCES sessions (id) ON DELETE CASCADE, -- NULL for one that the user added
    item       INTEGER,
    created_at REAL NOT NULL,              -- when it was added, or when its source item was written
    kind       TEXT NOT NULL DEFAULT 'fact',
    quote      TEXT                        -- the words of the item that it rests on
  ) STRICT;
  CREATE INDEX memories_by_project ON memories (project);
  CREATE INDEX memories_by_session ON memories (session);

  CREATE TABLE mirrors (
    session TEXT NOT NULL REFERENCES sessions (id) ON DELETE CASCADE,
    server  TEXT NOT NULL,
    through INTEGER NOT NULL,              -- windows that closed up to this entry need no more sending
    PRIMARY KEY (session, server)
  ) STRICT;
  `,
  `
  CREATE TABLE word_filters (                -- for the range of the row in sieves with the same session and through
    session INTEGER NOT NULL REFERENCES sessions ON DELETE CASCADE,
    through INTEGER NOT NULL,
    bits    BLOB NOT NULL,
    UNIQUE (session, through)
  ) STRICT;
  `,
];
