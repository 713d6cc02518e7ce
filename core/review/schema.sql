-- Format 2. `migrations.py` brings older files to just this.

CREATE TABLE meta (key TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
-- Counts transactions, so that a reader can tell what has changed since it looked.
INSERT INTO meta VALUES ('clock', 0);

CREATE TABLE sources (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    generator TEXT NOT NULL,
    action INTEGER  -- its import in the log; null until that has finished
);

-- The catalogs, schemas, tables and other things that rows are about.
CREATE TABLE objects (
    id INTEGER PRIMARY KEY,
    object TEXT NOT NULL,               -- its type
    name TEXT NOT NULL,
    places TEXT NOT NULL DEFAULT '[]',  -- columns and fields as first met; position n is the nth
    parts TEXT NOT NULL DEFAULT '[]',   -- the live state that its rows need beyond the usual
    snapshot INTEGER,                   -- null until read
    read_at TEXT,
    read_error TEXT,
    stamp INTEGER NOT NULL DEFAULT 0,   -- the clock when one of its rows last changed
    first_unweighed INTEGER,            -- the first row whose flags and rivals are out of date
    owner TEXT,                         -- in the catalog, as in its snapshot
    UNIQUE (name, object)
);
CREATE INDEX objects_changed ON objects (stamp);
CREATE INDEX objects_unweighed ON objects (id) WHERE first_unweighed IS NOT NULL;

-- Live state, never changed: a decision points at the one it was made against.
CREATE TABLE snapshots (id INTEGER PRIMARY KEY, state TEXT);  -- null: the object was not there

-- Wide, and written once.
CREATE TABLE suggestions (
    id INTEGER PRIMARY KEY,
    column TEXT,
    value TEXT NOT NULL,  -- text or JSON, as its kind encodes it
    confidence REAL,
    source INTEGER NOT NULL,
    created_at TEXT,
    evidence TEXT,
    ddl_value TEXT,
    field TEXT,           -- the steps below the column, joined by character 31
    own_flags INTEGER     -- those of the value alone, which change with the rules; null if unknown
);

CREATE TABLE edits (id INTEGER PRIMARY KEY, value TEXT NOT NULL);

-- Narrow, so that deciding a million rows rewrites little. One for each suggestion.
CREATE TABLE states (
    id INTEGER PRIMARY KEY,
    object_id INTEGER NOT NULL,
    position INTEGER NOT NULL,   -- 0 for the object itself
    kind INTEGER NOT NULL,
    flags INTEGER NOT NULL,
    stamp INTEGER NOT NULL,      -- the clock when anything shown for this row last changed
    status INTEGER NOT NULL DEFAULT 0,
    affects_other_rows INTEGER NOT NULL DEFAULT 0,  -- 2: unless it is accepted while pending
    rolled_back INTEGER NOT NULL DEFAULT 0,
    snapshot INTEGER,            -- its object's, here too so that a bulk decision needs no join
    decision INTEGER,            -- the action by which a person last decided it
    edit INTEGER,
    seen INTEGER,                -- the snapshot of that decision
    successor INTEGER,           -- the accepted rival that superseded it
    status_if_restored INTEGER,  -- its status should that rival be taken back
    note TEXT,                   -- why it is missing, invalid, reworded or retyped
    error TEXT                   -- why it failed
);
CREATE INDEX states_in_order ON states (object_id, position, kind);
CREATE INDEX states_affecting ON states (id) WHERE affects_other_rows;

-- The other objects that a row's value depends on, such as a foreign key's parent.
CREATE TABLE dependencies (
    object_id INTEGER NOT NULL,
    need TEXT NOT NULL,     -- the same for rows that need the same of the object; or empty
    id INTEGER NOT NULL,
    edit INTEGER NOT NULL,  -- it counts while the row has this edit; 0 for none
    -- In the columns' order, or SQLite 3.40's quick_check takes the table for damaged.
    PRIMARY KEY (object_id, need, id, edit)
) WITHOUT ROWID;

-- What was learned or said about a row after its import, one for each topic.
CREATE TABLE findings (
    id INTEGER NOT NULL,
    topic TEXT NOT NULL,
    text TEXT NOT NULL,
    flags INTEGER NOT NULL,
    value TEXT,   -- if set, the finding counts only while the row has this value
    detail TEXT,  -- JSON, such as the counts behind the text
    PRIMARY KEY (id, topic)
) WITHOUT ROWID;

-- What has been measured in the data, kept to save queries: counts only, never a row value.
CREATE TABLE measurements (
    topic TEXT NOT NULL,
    name TEXT NOT NULL,
    digest TEXT NOT NULL,  -- of what it was measured on; it counts only while that is the same
    value TEXT NOT NULL,
    PRIMARY KEY (topic, name)
);

-- The decisions that imported YAML files held on each object, as JSON.
CREATE TABLE filed (
    name TEXT NOT NULL,
    object TEXT NOT NULL,
    rejects INTEGER NOT NULL,  -- whether one of them is a rejection
    entries BLOB NOT NULL,
    PRIMARY KEY (name, object)
);

-- Column lineage as it was last read, so that a decision needs no warehouse.
CREATE TABLE edges (
    source_table TEXT NOT NULL,
    source_column TEXT NOT NULL,
    target_table TEXT NOT NULL,
    target_column TEXT NOT NULL,
    how TEXT NOT NULL,
    PRIMARY KEY (source_table, source_column, target_table, target_column)
) WITHOUT ROWID;
CREATE INDEX edges_into ON edges (target_table, target_column);

-- What each kind's stored flags were worked out under. A kind with no record is out of date.
CREATE TABLE flagged (
    kind TEXT PRIMARY KEY,
    fingerprint TEXT NOT NULL,  -- of lakevet's rules and the settings that the kind uses
    up_to INTEGER               -- the last object done, while that is under way
) WITHOUT ROWID;

-- Each pin and unpin of a target and kind. The one with the latest action holds.
CREATE TABLE pins (
    object_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    action INTEGER NOT NULL,
    pinned INTEGER NOT NULL,
    PRIMARY KEY (object_id, position, kind, action)
) WITHOUT ROWID;
CREATE INDEX pins_by_action ON pins (action);

-- Who was given each target and kind, and what each action changed of that.
CREATE TABLE assignments (
    object_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    kind INTEGER NOT NULL,  -- -1 for those of the target's kinds that have no record
    owner TEXT NOT NULL,    -- empty once it is cleared
    PRIMARY KEY (object_id, position, kind)
) WITHOUT ROWID;
CREATE TABLE reassignments (
    action INTEGER NOT NULL,
    object_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    was TEXT,
    owner TEXT,
    PRIMARY KEY (action, object_id, position, kind)
) WITHOUT ROWID;

CREATE TABLE notes (
    id INTEGER PRIMARY KEY,
    object_id INTEGER NOT NULL,
    row INTEGER NOT NULL,
    action INTEGER NOT NULL,
    who TEXT NOT NULL,
    at TEXT NOT NULL,
    text TEXT NOT NULL,
    is_question INTEGER NOT NULL,
    answer INTEGER,  -- the note that answered it
    undone INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX notes_by_object ON notes (object_id);
CREATE INDEX notes_asking ON notes (row) WHERE is_question;

-- Each object's rows in each group of the inbox, as of the clock under 'inbox' in meta.
CREATE TABLE inbox_counts (
    object_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    rows INTEGER NOT NULL,
    PRIMARY KEY (object_id, name)
) WITHOUT ROWID;

-- The log: actions, and what each did to each row.
CREATE TABLE actions (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    who TEXT NOT NULL,
    kind TEXT NOT NULL,
    reason TEXT,
    detail TEXT NOT NULL,
    reverts INTEGER,
    account TEXT,  -- the operating system's name for whoever ran it, which no option changes
    uid INTEGER,
    identity TEXT,  -- under a policy, whom the workspace said was signed in
    workspace TEXT
);
CREATE INDEX actions_identified ON actions (uid, identity) WHERE identity IS NOT NULL;
CREATE TABLE transitions (
    action INTEGER NOT NULL,
    id INTEGER NOT NULL,
    flags INTEGER NOT NULL,
    was_status INTEGER NOT NULL, was_decision INTEGER, was_edit INTEGER, was_seen INTEGER,
    was_successor INTEGER, was_status_if_restored INTEGER,
    status INTEGER NOT NULL, decision INTEGER, edit INTEGER, seen INTEGER,
    author TEXT,  -- these two where the row's differ from the action's
    reason TEXT,
    PRIMARY KEY (action, id)
) WITHOUT ROWID;

-- The approvals that stand. The log also has those that were undone.
CREATE TABLE approvals (
    id INTEGER NOT NULL,
    decision INTEGER NOT NULL,  -- it counts while this is the row's decision
    action INTEGER NOT NULL,
    PRIMARY KEY (id, decision, action)
) WITHOUT ROWID;

-- An apply, a rollback, or the statements of `sql --write`.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    kind TEXT NOT NULL,
    who TEXT NOT NULL,
    query TEXT NOT NULL,
    digest TEXT,
    reverts INTEGER,            -- the apply that a rollback takes back; of several, the newest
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
    object_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    decision INTEGER,  -- the row is written only while this is still its decision
    reverts TEXT,      -- in a rollback, the ids of the writes to take back
    outcome TEXT,      -- null until it is known
    note TEXT,
    action INTEGER,    -- the entry in the log that concluded it
    PRIMARY KEY (run, object_id, id)
) WITHOUT ROWID;

-- The journal. A statement is here, with its inverse, before it is sent.
CREATE TABLE statements (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL,
    number INTEGER NOT NULL,  -- within its run, from 1
    target TEXT NOT NULL,
    sql TEXT NOT NULL,        -- or a REST call: its method, path and body
    inverse TEXT,
    sent_at TEXT NOT NULL,
    state TEXT NOT NULL,
    query_id TEXT,
    error TEXT
);
CREATE UNIQUE INDEX statements_in_order ON statements (run, number);

-- Each single value that a statement changes.
CREATE TABLE writes (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL,
    statement INTEGER NOT NULL,
    object_id INTEGER NOT NULL,
    row INTEGER NOT NULL,
    write TEXT NOT NULL,
    fate INTEGER NOT NULL DEFAULT 0,
    action INTEGER            -- the entry in the log that compared it with the catalog
);
CREATE INDEX writes_by_object ON writes (object_id, row);
CREATE INDEX writes_by_fate ON writes (fate, run);

CREATE TRIGGER actions_kept BEFORE DELETE ON actions
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
CREATE TRIGGER actions_fixed BEFORE UPDATE ON actions
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
CREATE TRIGGER transitions_kept BEFORE DELETE ON transitions
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
CREATE TRIGGER transitions_fixed BEFORE UPDATE ON transitions
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
CREATE TRIGGER statements_kept BEFORE DELETE ON statements
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
CREATE TRIGGER statements_fixed BEFORE UPDATE OF run, sql, inverse, sent_at ON statements
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
CREATE TRIGGER writes_kept BEFORE DELETE ON writes
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
CREATE TRIGGER writes_fixed BEFORE UPDATE OF run, statement, row, write ON writes
BEGIN SELECT raise(ABORT, 'the log is append-only'); END;
