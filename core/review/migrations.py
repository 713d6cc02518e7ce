"""Bringing a review of an older format up to this one. A released migration never changes."""

import sqlite3
from collections.abc import Callable
from typing import NamedTuple

from ..progress import Progress

FORMAT_VERSION = 2


class Migration(NamedTuple):
    format: int
    """The format that it helps to make. They run in the order listed."""
    name: str
    sql: str


MIGRATIONS = (
    Migration(
        2,
        "objects of any type, and nested fields",
        """
        CREATE TABLE objects (
            id INTEGER PRIMARY KEY, object TEXT NOT NULL, name TEXT NOT NULL,
            places TEXT NOT NULL DEFAULT '[]', parts TEXT NOT NULL DEFAULT '[]', snapshot INTEGER,
            read_at TEXT, read_error TEXT, stamp INTEGER NOT NULL DEFAULT 0,
            first_unweighed INTEGER, UNIQUE (name, object));
        INSERT INTO objects SELECT
            id, 'table', name, columns, '[]', snapshot, read_at, read_error, stamp, unsettled
            FROM tables;
        DROP TABLE tables;
        CREATE INDEX objects_changed ON objects (stamp);
        CREATE INDEX objects_unweighed ON objects (id) WHERE first_unweighed IS NOT NULL;
        ALTER TABLE suggestions ADD COLUMN field TEXT;
        ALTER TABLE states RENAME COLUMN table_id TO object_id;
        ALTER TABLE run_rows RENAME COLUMN table_id TO object_id;
        ALTER TABLE writes RENAME COLUMN table_id TO object_id;
        DROP INDEX writes_by_table;
        CREATE INDEX writes_by_object ON writes (object_id, row)
        """,
    ),
    # The new table fills when flags are next worked out, which follows any change of rules.
    Migration(
        2,
        "dependencies of any kind",
        """
        DROP INDEX suggestions_by_parent;
        DROP INDEX states_foreign_keys;
        CREATE TABLE dependencies (
            object_id INTEGER NOT NULL, need TEXT NOT NULL, id INTEGER NOT NULL,
            edit INTEGER NOT NULL, PRIMARY KEY (object_id, need, id, edit)) WITHOUT ROWID
        """,
    ),
    Migration(
        2,
        "one table of measurements",
        """
        CREATE TABLE measurements (
            topic TEXT NOT NULL, name TEXT NOT NULL, digest TEXT NOT NULL, value TEXT NOT NULL,
            PRIMARY KEY (topic, name));
        INSERT INTO measurements SELECT 'profile', name, '', profile FROM profiles;
        INSERT INTO measurements SELECT 'pii scan', name, '', scan FROM pii_scans;
        INSERT INTO measurements SELECT topic, name, digest, counts FROM key_counts;
        DROP TABLE profiles;
        DROP TABLE pii_scans;
        DROP TABLE key_counts
        """,
    ),
    Migration(
        2,
        "details of findings, and accounts in the log",
        """
        ALTER TABLE findings ADD COLUMN detail TEXT;
        ALTER TABLE actions ADD COLUMN account TEXT
        """,
    ),
    Migration(
        2,
        "decisions from YAML files",
        """
        CREATE TABLE filed (
            name TEXT NOT NULL, object TEXT NOT NULL, rejects INTEGER NOT NULL,
            entries BLOB NOT NULL, PRIMARY KEY (name, object))
        """,
    ),
    Migration(
        2,
        "plain names",
        """
        DROP INDEX states_entangled;
        ALTER TABLE states RENAME COLUMN entangled TO affects_other_rows;
        CREATE INDEX states_affecting ON states (id) WHERE affects_other_rows;
        ALTER TABLE states RENAME COLUMN resumes TO status_if_restored;
        ALTER TABLE transitions RENAME COLUMN was_resumes TO was_status_if_restored;
        DROP INDEX statements_changed;
        ALTER TABLE statements DROP COLUMN stamp
        """,
    ),
    Migration(
        2,
        "lineage",
        """
        CREATE TABLE edges (
            source_table TEXT NOT NULL, source_column TEXT NOT NULL, target_table TEXT NOT NULL,
            target_column TEXT NOT NULL, how TEXT NOT NULL,
            PRIMARY KEY (source_table, source_column, target_table, target_column)) WITHOUT ROWID;
        CREATE INDEX edges_into ON edges (target_table, target_column)
        """,
    ),
    Migration(
        2,
        "what flags were worked out under",
        """
        CREATE TABLE flagged (
            kind TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, up_to INTEGER) WITHOUT ROWID
        """,
    ),
    Migration(
        2,
        "approvals, and who really gave them",
        """
        ALTER TABLE actions ADD COLUMN uid INTEGER;
        ALTER TABLE actions ADD COLUMN identity TEXT;
        ALTER TABLE actions ADD COLUMN workspace TEXT;
        CREATE INDEX actions_identified ON actions (uid, identity) WHERE identity IS NOT NULL;
        CREATE TABLE approvals (
            id INTEGER NOT NULL, decision INTEGER NOT NULL, action INTEGER NOT NULL,
            PRIMARY KEY (id, decision, action)) WITHOUT ROWID
        """,
    ),
    Migration(
        2,
        "pins, and the inbox's counts",
        """
        CREATE TABLE pins (
            object_id INTEGER NOT NULL, position INTEGER NOT NULL, kind INTEGER NOT NULL,
            action INTEGER NOT NULL, pinned INTEGER NOT NULL,
            PRIMARY KEY (object_id, position, kind, action)) WITHOUT ROWID;
        CREATE INDEX pins_by_action ON pins (action);
        CREATE TABLE inbox_counts (
            object_id INTEGER NOT NULL, name TEXT NOT NULL, rows INTEGER NOT NULL,
            PRIMARY KEY (object_id, name)) WITHOUT ROWID
        """,
    ),
    Migration(
        2,
        "owners and notes",
        """
        ALTER TABLE objects ADD COLUMN owner TEXT;
        UPDATE objects SET owner = (
            SELECT json_extract(state, '$.owner') FROM snapshots WHERE id = objects.snapshot);
        CREATE TABLE assignments (
            object_id INTEGER NOT NULL, position INTEGER NOT NULL, kind INTEGER NOT NULL,
            owner TEXT NOT NULL, PRIMARY KEY (object_id, position, kind)) WITHOUT ROWID;
        CREATE TABLE reassignments (
            action INTEGER NOT NULL, object_id INTEGER NOT NULL, position INTEGER NOT NULL,
            kind INTEGER NOT NULL, was TEXT, owner TEXT,
            PRIMARY KEY (action, object_id, position, kind)) WITHOUT ROWID;
        CREATE TABLE notes (
            id INTEGER PRIMARY KEY, object_id INTEGER NOT NULL, row INTEGER NOT NULL,
            action INTEGER NOT NULL, who TEXT NOT NULL, at TEXT NOT NULL, text TEXT NOT NULL,
            is_question INTEGER NOT NULL, answer INTEGER, undone INTEGER NOT NULL DEFAULT 0);
        CREATE INDEX notes_by_object ON notes (object_id);
        CREATE INDEX notes_asking ON notes (row) WHERE is_question
        """,
    ),
    Migration(2, "each value's own flags", "ALTER TABLE suggestions ADD COLUMN own_flags INTEGER"),
)


def format_of(db: sqlite3.Connection) -> int:
    return db.execute("PRAGMA user_version").fetchone()[0]


def migrate(db: sqlite3.Connection, progress: Progress, first: Callable[[], None] | None) -> None:
    """In one transaction, so a kill leaves the old format. `first` is called at its start.

    An error from a migration gets a note that names it.
    """
    db.execute("BEGIN IMMEDIATE")
    try:
        due = [each for each in MIGRATIONS if each.format > format_of(db)]
        if first:
            first()
        for done, migration in enumerate(due):
            progress("Upgrading the review", done, len(due))
            _run(db, migration)
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        db.commit()
    except BaseException:
        db.rollback()
        raise


def _run(db: sqlite3.Connection, migration: Migration) -> None:
    try:
        for statement in migration.sql.split(";"):  # `executescript` would commit
            db.execute(statement)
    except sqlite3.DatabaseError as error:
        error.add_note(f"in the migration {migration.name!r}")
        raise
