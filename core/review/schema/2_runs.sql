-- An apply, a rollback, or the statements of `sql --write`.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    who TEXT NOT NULL,
    query TEXT NOT NULL,
    digest TEXT,
    reverts INTEGER,            -- the apply that a rollback takes back
    address TEXT NOT NULL,
    identity TEXT,              -- whom the warehouse ran it as
    started_at TEXT NOT NULL,
    ended_at TEXT,
    state TEXT NOT NULL DEFAULT 'running',
    activity TEXT,
    error TEXT,
    stopped_by TEXT,
    rows INTEGER NOT NULL,
    planned INTEGER NOT NULL,   -- statements
    sent INTEGER NOT NULL DEFAULT 0,
    counts TEXT NOT NULL DEFAULT '{}'  -- rows by outcome
);

-- The frozen plan, and what became of each row.
CREATE TABLE run_rows (
    run INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    decision INTEGER,  -- the row is written only while this is still its decision
    reverts TEXT,      -- in a rollback, the ids of the writes to take back
    outcome TEXT,      -- null until it is known
    note TEXT,
    action INTEGER,    -- the entry in the log that concluded it
    PRIMARY KEY (run, table_id, id)
) WITHOUT ROWID;

-- The journal. A statement is here, with its inverse, before it is sent.
CREATE TABLE statements (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL,
    number INTEGER NOT NULL,  -- within its run, from 1
    target TEXT NOT NULL,
    sql TEXT NOT NULL,
    inverse TEXT,
    sent_at TEXT NOT NULL,
    stamp INTEGER NOT NULL,   -- the clock when its state last changed
    state TEXT NOT NULL,
    query_id TEXT,
    error TEXT
);
CREATE UNIQUE INDEX statements_in_order ON statements (run, number);
CREATE INDEX statements_changed ON statements (run, stamp);

-- Each single value that a statement changes.
CREATE TABLE writes (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL,
    statement INTEGER NOT NULL,
    table_id INTEGER NOT NULL,
    row INTEGER NOT NULL,
    write TEXT NOT NULL,
    fate INTEGER NOT NULL DEFAULT 0,
    action INTEGER            -- the entry in the log that settled it
);
CREATE INDEX writes_by_table ON writes (table_id, row);
CREATE INDEX writes_by_fate ON writes (fate, run);

CREATE TRIGGER statements_kept BEFORE DELETE ON statements
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
CREATE TRIGGER statements_fixed BEFORE UPDATE OF run, sql, inverse, sent_at ON statements
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
CREATE TRIGGER writes_kept BEFORE DELETE ON writes
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
CREATE TRIGGER writes_fixed BEFORE UPDATE OF run, statement, row, write ON writes
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
