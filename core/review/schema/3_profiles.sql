-- What `suggest` has measured: counts only, never a row value.
CREATE TABLE profiles (name TEXT PRIMARY KEY, taken_at TEXT NOT NULL, profile TEXT NOT NULL);

-- The tables that a PII scan has read, which tells clean from never scanned.
CREATE TABLE pii_scans (name TEXT PRIMARY KEY, scan TEXT NOT NULL);

-- Uniqueness and containment. `question` names the columns and their tables' fingerprints.
CREATE TABLE key_measures (
    name TEXT NOT NULL,
    question TEXT NOT NULL,
    counts TEXT NOT NULL,
    PRIMARY KEY (name, question)
) WITHOUT ROWID;
