CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
-- Counts transactions, so that a reader can tell what has changed since it looked.
INSERT INTO meta VALUES ('clock', 0);

CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    generator TEXT NOT NULL,
    action INTEGER  -- its import in the log; null until that has finished
);

CREATE TABLE tables (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    columns TEXT NOT NULL DEFAULT '[]',  -- lowercase names as first met; position n is the nth
    snapshot INTEGER,                    -- null until read
    read_at TEXT,
    read_error TEXT,
    stamp INTEGER NOT NULL DEFAULT 0,    -- the clock when one of its rows last changed
    unsettled INTEGER                    -- the first imported row not yet weighed against the rest
);
CREATE INDEX tables_changed ON tables (stamp);
CREATE INDEX tables_unsettled ON tables (id) WHERE unsettled IS NOT NULL;

-- Live state, never changed: a decision points at the one it was made against.
CREATE TABLE snapshots (id INTEGER PRIMARY KEY, state TEXT);  -- null: the table was not there

-- Wide, and written once.
CREATE TABLE suggestions (
    id INTEGER PRIMARY KEY,
    column TEXT,
    value TEXT NOT NULL,  -- a comment's text, else JSON
    confidence REAL,
    source INTEGER NOT NULL,
    created_at TEXT,
    evidence TEXT,
    ddl_value TEXT
);

CREATE INDEX suggestions_by_parent ON suggestions (json_extract(value, '$.ref_table'))
WHERE column IS NULL AND json_valid(value);

CREATE TABLE edits (id INTEGER PRIMARY KEY, value TEXT NOT NULL);

-- Narrow, so that deciding a million rows rewrites little. One for each suggestion.
CREATE TABLE states (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL,
    position INTEGER NOT NULL,  -- 0 for the table itself
    kind INTEGER NOT NULL,
    flags INTEGER NOT NULL,
    stamp INTEGER NOT NULL,     -- the clock when anything shown for this row last changed
    status INTEGER NOT NULL DEFAULT 0,
    entangled INTEGER NOT NULL DEFAULT 0,  -- deciding it can change other rows
    rolled_back INTEGER NOT NULL DEFAULT 0,
    snapshot INTEGER,           -- its table's, here too so that a bulk decision needs no join
    decision INTEGER,           -- the action by which a person last decided it
    edit INTEGER,
    seen INTEGER,               -- the snapshot of that decision
    successor INTEGER,          -- the accepted rival that superseded it
    resumes INTEGER,            -- its status should that rival be taken back
    note TEXT,                  -- why it is missing or invalid
    error TEXT                  -- why it failed
);
CREATE INDEX states_in_order ON states (table_id, position, kind);
CREATE INDEX states_entangled ON states (id) WHERE entangled;
CREATE INDEX states_foreign_keys ON states (edit) WHERE kind = 5;

-- What was learned about a row after its import: a key check, a second opinion.
CREATE TABLE findings (
    id INTEGER NOT NULL,
    topic TEXT NOT NULL,
    text TEXT NOT NULL,
    flags INTEGER NOT NULL,
    value TEXT,  -- if set, the finding counts only while the row has this value
    PRIMARY KEY (id, topic)
) WITHOUT ROWID;

-- The log: actions, and what each did to each row.
CREATE TABLE actions (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    who TEXT NOT NULL,
    kind TEXT NOT NULL,
    reason TEXT,
    detail TEXT NOT NULL,
    reverts INTEGER
);

CREATE TABLE transitions (
    action INTEGER NOT NULL,
    id INTEGER NOT NULL,
    flags INTEGER NOT NULL,
    was_status INTEGER NOT NULL, was_decision INTEGER, was_edit INTEGER, was_seen INTEGER,
    was_successor INTEGER, was_resumes INTEGER,
    status INTEGER NOT NULL, decision INTEGER, edit INTEGER, seen INTEGER,
    author TEXT,  -- these two where the row's differ from the action's
    reason TEXT,
    PRIMARY KEY (action, id)
) WITHOUT ROWID;

CREATE TRIGGER actions_kept BEFORE DELETE ON actions
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
CREATE TRIGGER actions_fixed BEFORE UPDATE ON actions
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
CREATE TRIGGER transitions_kept BEFORE DELETE ON transitions
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
CREATE TRIGGER transitions_fixed BEFORE UPDATE ON transitions
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
