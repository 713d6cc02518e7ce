"""Opening the review file: SQLite in WAL mode, one connection per thread."""

import os
import sqlite3
import stat
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from ..errors import LakevetError
from ..model.live import TableState
from ..settings import Settings
from .patterns import regexp

if TYPE_CHECKING:
    from filelock import BaseFileLock

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"lvet")
BUSY_SECONDS = 120
PAGE_BYTES = 16 * 1024
WAL_BYTES = 96 * 1024 * 1024


def is_review_file(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite format 3") and int.from_bytes(header[68:]) == APPLICATION_ID


class Review:
    def __init__(
        self, path: Path, settings: Settings | None = None, *, create: bool = False
    ) -> None:
        self.path = path.resolve()
        self.settings = settings or Settings()
        self.snapshot = lru_cache(maxsize=256)(self._snapshot)
        self._local = threading.local()
        if not create and not path.exists():
            raise LakevetError(
                f"There is no review at {path}. Start one with `lakevet import FILE`, "
                "or name one with --review."
            )
        try:
            if not path.exists():
                # Imported comments can quote row values, so only the owner may read the file.
                os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            elif path.is_file() and not path.stat().st_size:
                path.chmod(0o600)
            self._prepare()
        except (OSError, sqlite3.DatabaseError) as error:
            cause = error.strerror if isinstance(error, OSError) else cause_of(error)
            raise LakevetError(f"Cannot open {path} as a review: {cause}.") from error

    @property
    def db(self) -> sqlite3.Connection:
        """This thread's connection, in autocommit mode outside `transaction`."""
        try:
            return self._local.db
        except AttributeError:
            db = self._local.db = sqlite3.connect(self.path, BUSY_SECONDS, isolation_level=None)
            db.execute("PRAGMA synchronous = FULL")
            # The WAL holds a decision on a million rows without copying it back at once.
            db.execute(f"PRAGMA wal_autocheckpoint = {WAL_BYTES // PAGE_BYTES}")
            db.execute(f"PRAGMA journal_size_limit = {WAL_BYTES}")
            db.create_function("regexp", 2, regexp, deterministic=True)
            db.create_function("fold", 1, lambda text: text and text.lower(), deterministic=True)
            return db

    def _prepare(self) -> None:
        if not self.scalar("SELECT count(*) FROM sqlite_schema"):
            self._create()
        if self.scalar("PRAGMA application_id") != APPLICATION_ID:
            raise LakevetError(f"{self.path} is not a lakevet review. Name another with --review.")
        if (version := self.scalar("PRAGMA user_version")) > FORMAT_VERSION:
            raise LakevetError(
                f"{self.path} has format {version}, from a newer lakevet. Upgrade to open it."
            )

    def _create(self) -> None:
        files = sorted((Path(__file__).parent / "schema").glob("*.sql"))
        script = "\n".join(file.read_text(encoding="utf-8") for file in files)
        try:
            self.db.executescript(
                f"PRAGMA page_size = {PAGE_BYTES}; BEGIN IMMEDIATE; {script};"
                f"PRAGMA application_id = {APPLICATION_ID};"
                f"PRAGMA user_version = {FORMAT_VERSION}; COMMIT; PRAGMA journal_mode = WAL"
            )
        except sqlite3.OperationalError:
            self.db.rollback()
            if self.scalar("PRAGMA application_id") != APPLICATION_ID:  # else another process won
                raise

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Hold the write lock, and commit durably at the end. Inner ones join the outer."""
        db = self.db
        if db.in_transaction:
            yield db
            return
        db.execute("BEGIN IMMEDIATE")
        try:
            db.execute("UPDATE meta SET value = value + 1 WHERE key = 'clock'")
            yield db
            db.commit()
        except BaseException:
            db.rollback()
            self.snapshot.cache_clear()  # their ids will be used again
            raise

    @contextmanager
    def consistent(self) -> Iterator[None]:
        """Let several reads see one moment of the file. Nothing may write inside."""
        if self.db.in_transaction:
            yield
            return
        self.db.execute("BEGIN")
        try:
            yield
        finally:
            self.db.rollback()

    def scalar(self, sql: str, *parameters: Any) -> Any:
        row = self.db.execute(sql, parameters).fetchone()
        return row and row[0]

    def insert(self, sql: str, *parameters: Any) -> int:
        return self.db.execute(sql, parameters).lastrowid or 0

    def clock(self) -> int:
        """Goes up with every transaction, anybody's."""
        return self.scalar("SELECT value FROM meta WHERE key = 'clock'")

    def recall(self, key: str, shape: Any = Any) -> Any:
        """What `remember` stored under the key, or None."""
        stored = self.scalar("SELECT value FROM meta WHERE key = ?", key)
        return None if stored is None else msgspec.json.decode(stored, type=shape)

    def remember(self, key: str, value: object) -> None:
        with self.transaction() as db:
            db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, to_json(value)))

    def table_id(self, name: str) -> int:
        """Adds the table if the review does not know it, so call it inside a transaction."""
        known = self.scalar("SELECT id FROM tables WHERE name = ?", name)
        return known or self.insert("INSERT INTO tables (name) VALUES (?)", name)

    def _snapshot(self, snapshot: int) -> TableState | None:
        state = self.scalar("SELECT state FROM snapshots WHERE id = ?", snapshot)
        return state and msgspec.json.decode(state, type=TableState)

    def lock(self, name: str) -> "BaseFileLock":
        """A lock on this review between processes, which dies with its holder."""
        from filelock import FileLock

        mode = stat.S_IMODE(self.path.stat().st_mode) | 0o600
        return FileLock(f"{self.path}-{name}.lock", mode=mode)

    def close(self) -> None:
        """Close this thread's connection; other threads' go with their threads."""
        if db := self._local.__dict__.pop("db", None):
            db.close()


def cause_of(error: sqlite3.DatabaseError) -> str:
    if "readonly" in str(error):
        return (
            "it is read-only. The file, its folder, and any -wal and -shm files beside it "
            "must be writable"
        )
    return str(error)


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
