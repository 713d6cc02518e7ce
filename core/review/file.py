"""An open review file: SQLite in WAL mode, one connection per thread."""

import os
import sqlite3
import stat
import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext, suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from ..errors import LakevetError
from ..model.approval import Identity
from ..model.live import ObjectState
from ..model.target import Target
from ..progress import Progress, silent
from ..settings import Settings
from ..settings.owners import owner_finder
from .backup import back_up
from .checkpoints import Checkpoints
from .fingerprints import fingerprints
from .formats import create_schema, known_format
from .locks import upgrade_lock
from .migrations import FORMAT_VERSION, format_of, migrate
from .patterns import regexp
from .read_only import readable, scratch_folder, why_read_only
from .sharing import share_side_files

if TYPE_CHECKING:
    from filelock import BaseFileLock

BUSY_SECONDS = 120
WAL_BYTES = 96 * 1024 * 1024
_UNTOLD_BACKUP = "untold backup"
_ALL_CHANGED = "all tables"


def _connect(uri: str) -> sqlite3.Connection:
    db = sqlite3.connect(uri, BUSY_SECONDS, isolation_level=None, uri=True)
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA wal_autocheckpoint = 0")  # it would run inside a commit: see `Checkpoints`
    db.execute(f"PRAGMA journal_size_limit = {WAL_BYTES}")
    db.create_function("regexp", 2, regexp, deterministic=True)
    db.create_function("fold", 1, lambda text: text and text.lower(), deterministic=True)
    return db


class Review:
    def __init__(
        self,
        path: Path,
        settings: Settings | None = None,
        *,
        create: bool = False,
        progress: Progress = silent,
    ) -> None:
        self.path = path.resolve()
        self.settings = settings or Settings()
        self.fingerprints = fingerprints(self.settings)
        self.snapshot = lru_cache(maxsize=256)(self._snapshot)
        self.guard: Callable[[], AbstractContextManager[None]] = nullcontext
        """Surrounds the work of each transaction: see `policy`."""
        self.identify: Callable[[], Identity | None] = lambda: None
        """Asks the workspace who is signed in."""
        self._named_owner = owner_finder(self.settings.owners)
        self._local = threading.local()
        self._opener = threading.current_thread()
        self._uri = f"{self.path.as_uri()}?mode=rw"
        self._is_copy_writable = False
        self._unsaved: dict[str, str] = {}
        self.checkpoints = Checkpoints(self.path, partial(_connect, self._uri))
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
            self.read_only = why_read_only(self.path)
            """Why nothing can be written, if so."""
            if self.read_only:
                self._scratch = scratch_folder()
                self._uri = f"{readable(self.path, Path(self._scratch.name)).as_uri()}?mode=ro"
            self._prepare(progress)
        except BaseException as error:
            self.close()
            if isinstance(error, OSError | sqlite3.DatabaseError):
                raise LakevetError(f"Cannot open {path} as a review: {_why(error)}.") from error
            raise

    @property
    def db(self) -> sqlite3.Connection:
        """This thread's connection, in autocommit mode outside `transaction`."""
        try:
            return self._local.db
        except AttributeError:
            db = self._local.db = self._connection(self._uri)
            share_side_files(self.path)
            return db

    def _connection(self, uri: str) -> sqlite3.Connection:
        db, owners = _connect(uri), self.settings.owners
        db.create_function("has_named_owners", 0, lambda: bool(owners), deterministic=True)
        db.create_function("named_owner", 1, self._named_owner, deterministic=True)
        return db

    def _prepare(self, progress: Progress) -> None:
        if not self.scalar("SELECT count(*) FROM sqlite_schema"):
            create_schema(self.db, self.fingerprints)
        if (version := known_format(self.db, self.path)) < FORMAT_VERSION:
            try:
                self._migrate(progress)
            except (OSError, sqlite3.DatabaseError) as error:
                where = "".join(f", {note}" for note in getattr(error, "__notes__", ()))
                raise LakevetError(
                    f"Cannot upgrade {self.path} from format {version} to {FORMAT_VERSION}{where}: "
                    f"{_why(error)}. It is as it was."
                ) from error

    def _migrate(self, progress: Progress) -> None:
        """Holding both locks, so that no worker or import of the older lakevet is under way."""

        def keep_backup() -> None:
            name = to_json(back_up(self.path, format_of(self.db), progress).name)
            self.db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (_UNTOLD_BACKUP, name))

        if self.read_only:
            with self.writable():
                migrate(self.db, progress, None)
            return
        with self.import_lock(progress):
            if format_of(self.db) < FORMAT_VERSION:  # else it was migrated during the wait
                with upgrade_lock(self.path):
                    migrate(self.db, progress, keep_backup)
        self.checkpoints.soon()

    def untold_backup(self) -> Path | None:
        """The backup from before a migration, for the first caller who asks, in any process."""
        if self.read_only or not (name := self.recall(_UNTOLD_BACKUP)):
            return None
        with self.transaction() as db:
            is_first = db.execute("DELETE FROM meta WHERE key = ?", (_UNTOLD_BACKUP,)).rowcount
        return self.path.with_name(name) if is_first else None

    @contextmanager
    def writable(self) -> Iterator[None]:
        """For bringing a review up to date. A read-only one goes on as a private copy."""
        if not self.read_only:
            yield
            return
        if not self._uri.endswith("own.db?mode=rw"):
            own = Path(self._scratch.name, "own.db")
            self.copy_to(own)
            self.close()
            self._uri = f"{own.as_uri()}?mode=rw"
        self._is_copy_writable = True
        try:
            yield
        finally:
            self._is_copy_writable = False

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Hold the write lock, and commit durably at the end. Inner ones join the outer."""
        self.require_writable()
        db = self.db
        if db.in_transaction:
            yield db
            return
        db.execute("BEGIN IMMEDIATE")
        try:
            db.execute("UPDATE meta SET value = value + 1 WHERE key = 'clock'")
            # Any flag that this process stores follows its own rules and settings.
            for kind, stored in db.execute("SELECT kind, fingerprint FROM flagged").fetchall():
                if self.fingerprints.get(kind, stored) != stored:
                    db.execute("DELETE FROM flagged WHERE kind = ?", (kind,))
            with self.guard():
                yield db
            if self.read_only:  # it is the private copy
                db.commit()
            else:
                self.checkpoints.commit(db)
        except BaseException:
            db.rollback()
            self.snapshot.cache_clear()  # their ids will be used again
            raise

    @contextmanager
    def unsynced(self) -> Iterator[None]:
        """Commits do not wait for the disk. A power cut may undo them, until the next that does."""
        if self.db.in_transaction:
            yield
            return
        usual = self.scalar("PRAGMA synchronous")
        self.db.execute(f"PRAGMA synchronous = {min(usual, 1)}")
        try:
            yield
        finally:
            self.db.execute(f"PRAGMA synchronous = {usual}")

    def require_writable(self) -> None:
        if self.read_only and not self._is_copy_writable:
            raise LakevetError(
                f"The review cannot be changed, because {self.read_only}. "
                "Make it writable, or work on a copy."
            )

    @contextmanager
    def consistent(self) -> Iterator[None]:
        """Let several reads see one moment of the file. Nothing may write inside.

        They read a temporary copy. While anybody reads an earlier moment of the file itself,
        SQLite keeps every later decision out of it.
        """
        if self.db.in_transaction:
            yield
            return
        db = self.db
        with closing(self._connection("")) as copy:
            db.backup(copy)
            copy.executescript("PRAGMA query_only = ON; BEGIN")
            self._local.db = copy
            try:
                yield
            finally:
                self._local.db = db

    def scalar(self, sql: str, *parameters: Any) -> Any:
        row = self.db.execute(sql, parameters).fetchone()
        return row and row[0]

    def insert(self, sql: str, *parameters: Any) -> int:
        return self.db.execute(sql, parameters).lastrowid or 0

    def load(
        self, shape: Any, source: str, parameters: Sequence[Any], as_json: Collection[str]
    ) -> list[Any]:
        """Records as structs whose required fields are named after the columns."""
        names = [field.name for field in msgspec.structs.fields(shape) if field.required]
        found = []
        for values in self.db.execute(f"SELECT {', '.join(names)} FROM {source}", parameters):
            fields = dict(zip(names, values, strict=True))
            fields |= {name: fields[name] and msgspec.json.decode(fields[name]) for name in as_json}
            found.append(msgspec.convert(fields, shape))
        return found

    def clock(self) -> int:
        """Goes up with every transaction, anybody's."""
        return self.scalar("SELECT value FROM meta WHERE key = 'clock'")

    def stamp_all(self) -> None:
        """Have every object count as changed by this transaction, without writing to each."""
        self.remember(_ALL_CHANGED, self.clock())

    def all_changed_at(self) -> int:
        return self.recall(_ALL_CHANGED) or 0

    def recall(self, key: str, shape: Any = Any) -> Any:
        """What `remember` stored under the key, or None."""
        stored = self._unsaved.get(key) or self.scalar("SELECT value FROM meta WHERE key = ?", key)
        return None if stored is None else msgspec.json.decode(stored, type=shape)

    def remember(self, key: str, value: object) -> None:
        """A read-only review remembers only while it is open."""
        if self.read_only:
            self._unsaved[key] = to_json(value)
            return
        with self.transaction() as db:
            db.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, to_json(value)))

    def object_id(self, target: Target) -> int:
        """Adds the object if the review does not know it, so call it inside a transaction."""
        key = (target.name, target.object)
        known = self.scalar("SELECT id FROM objects WHERE name = ? AND object = ?", *key)
        return known or self.insert("INSERT INTO objects (name, object) VALUES (?, ?)", *key)

    def object_at(self, id_: int) -> Target:
        sql = "SELECT name, object FROM objects WHERE id = ?"
        name, object_ = self.db.execute(sql, (id_,)).fetchone()
        return Target(name, object=object_)

    def _snapshot(self, snapshot: int) -> ObjectState | None:
        state = self.scalar("SELECT state FROM snapshots WHERE id = ?", snapshot)
        return state and msgspec.json.decode(state, type=ObjectState)

    def lock(self, name: str) -> "BaseFileLock":
        """A lock on this review between processes, which dies with its holder."""
        from filelock import FileLock

        if self.read_only:  # it changes nothing, so nobody has to be kept out
            return FileLock(Path(self._scratch.name, f"{name}.lock"))
        mode = stat.S_IMODE(self.path.stat().st_mode) | 0o600
        return FileLock(f"{self.path}-{name}.lock", mode=mode)

    @contextmanager
    def import_lock(self, progress: Progress) -> Iterator[None]:
        """Held while rows are added or weighed, and while the file is brought up to date."""
        from filelock import Timeout

        lock = self.lock("import")
        while not lock.is_locked:
            try:
                lock.acquire(timeout=0.2)
            except Timeout:
                progress("Waiting for an import to finish", 0, None)
        try:
            share_side_files(self.path)
            yield
        finally:
            lock.release()

    def copy_to(self, path: Path) -> None:
        with closing(sqlite3.connect(path)) as copy:
            self.db.backup(copy)

    def interrupter(self) -> Callable[[], None]:
        """A function with which any thread can stop what this thread is asking of the file."""
        db = self.db

        def interrupt() -> None:
            with suppress(sqlite3.ProgrammingError):  # it has been closed
                db.interrupt()

        return interrupt

    def remove(self) -> bool:
        """Delete the file, unless somebody else has it open."""
        self.checkpoints.now()
        try:
            self.db.execute("PRAGMA busy_timeout = 0")
            self.db.execute("PRAGMA journal_mode = DELETE")
        except sqlite3.OperationalError:  # only the last connection may leave WAL mode
            return False
        self.close()
        for suffix in ("", "-wal", "-shm", "-import.lock"):
            with suppress(OSError):
                os.remove(f"{self.path}{suffix}")
        return True

    def close(self) -> None:
        """Close this thread's connection; other threads' go with their threads.

        The thread that opened the review first waits until the file alone holds everything.
        """
        if threading.current_thread() is self._opener:
            self.checkpoints.now()
            share_side_files(self.path)
        if db := self._local.__dict__.pop("db", None):
            db.close()


def _why(error: OSError | sqlite3.DatabaseError) -> str | None:
    return error.strerror if isinstance(error, OSError) else cause_of(error)


def cause_of(error: sqlite3.DatabaseError) -> str:
    if "readonly" in str(error):
        return (
            "it is read-only. The file, its folder, and any -wal and -shm files beside it "
            "must be writable"
        )
    name = getattr(error, "sqlite_errorname", None)
    if name == "SQLITE_FULL":
        return "the disk is full. Free some space for the review and for temporary files"
    if name in ("SQLITE_IOERR_SHMSIZE", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_FSYNC"):
        return "the disk is full, over its quota or failing"
    return str(error)


def among(numbers: Iterable[int]) -> str:
    """What follows IN."""
    return f"({', '.join(str(int(number)) for number in numbers)})"


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()
