-- What `suggest` has measured: counts only, never a row value.
CREATE TABLE profiles (name TEXT PRIMARY KEY, taken_at TEXT NOT NULL, profile TEXT NOT NULL);

-- The tables that a PII scan has read, which tells clean from never scanned.
CREATE TABLE pii_scans (name TEXT PRIMARY KEY, scan TEXT NOT NULL);

-- Uniqueness and containment. The digest covers the queries and their tables' fingerprints.
CREATE TABLE key_counts (
    name TEXT NOT NULL,
    topic TEXT NOT NULL,
    digest TEXT NOT NULL,
    counts TEXT NOT NULL,
    PRIMARY KEY (name, topic)
);
