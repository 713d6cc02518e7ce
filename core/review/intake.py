"""Streaming a source into the review, in chunks so that decisions can be made meanwhile."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec

from ..changes import CHANGES
from ..checks import comment_flags
from ..errors import LakevetError
from ..model.flags import Flag
from ..model.source import Problem, Remark, Skipped, Source
from ..model.suggestion import Suggestion
from ..progress import Progress, silent
from .file import Review, to_json
from .log import Action, consequence
from .revise import revise
from .rivals import supersede_reworded
from .rows import KIND_CODES, decode_value, encode_value

FIRST_CHUNK = 200
LARGEST_CHUNK = 6_400
CHUNK_SECONDS = 0.5
TABLES_PER_SETTLE = 100
MAX_PROBLEMS_KEPT = 1_000
_UNREAD = Flag.UNREAD.value


class Intake(msgspec.Struct):
    """What one source brought."""

    source: str
    added: int = 0
    known: int = 0
    unreadable: int = 0
    problems: list[Problem] = []
    """The first of the unreadable rows."""
    skipped: dict[str, int] = {}
    remarks: list[str] = []
    tables: set[str] = set()
    """Those it names, parents of foreign keys too."""


def add_source(review: Review, source: Source, who: str, progress: Progress = silent) -> Intake:
    """Add what is new. A source that turns out unreadable is taken out again."""
    with _import_lock(review, progress):
        intake = Intake(source.name)
        writer = _Writer(review, source, intake)
        try:
            for chunk in _chunks(source, intake):
                writer.write(chunk)
                fraction = source.fraction()
                seen = intake.added + intake.known
                progress(
                    f"Reading {source.name}", seen, round(seen / fraction) if fraction else None
                )
        except LakevetError:
            writer.withdraw()
            raise
        writer.finish(who, source.sha256())
        _settle(review, progress)
    return intake


def await_imports(review: Review, progress: Progress = silent) -> None:
    """Wait for a running import, and finish weighing the rows of one that was killed."""
    with _import_lock(review, progress):
        _settle(review, progress)


@contextmanager
def _import_lock(review: Review, progress: Progress) -> Iterator[None]:
    from filelock import Timeout

    lock = review.lock("import")
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            progress("Waiting for an import to finish", 0, None)
    try:
        yield
    finally:
        lock.release()


def _chunks(source: Source, intake: Intake) -> Iterator[list[Suggestion]]:
    chunk: list[Suggestion] = []
    size, due = FIRST_CHUNK, time.monotonic() + CHUNK_SECONDS
    skipped: Counter[str] = Counter()
    for item in source.items:
        if type(item) is Suggestion:
            chunk.append(item)
        elif isinstance(item, Problem):
            intake.unreadable += 1
            if len(intake.problems) < MAX_PROBLEMS_KEPT:
                intake.problems.append(item)
        elif isinstance(item, Skipped):
            skipped[item.reason] += 1
        elif isinstance(item, Remark):
            intake.remarks.append(item.text)
        if len(chunk) >= size or time.monotonic() > due:
            yield chunk
            chunk, size, due = [], min(size * 2, LARGEST_CHUNK), time.monotonic() + CHUNK_SECONDS
    intake.skipped = dict(skipped)
    yield chunk


def _settle(review: Review, progress: Progress) -> None:
    sql = "SELECT id, unsettled FROM tables WHERE unsettled IS NOT NULL"
    waiting = review.db.execute(sql).fetchall()
    for start in range(0, len(waiting), TABLES_PER_SETTLE):
        progress("Comparing suggestions", start, len(waiting))
        with revise(consequence(review)) as revision:
            for table_id, first_new in waiting[start : start + TABLES_PER_SETTLE]:
                with revision.table(table_id) as table:
                    supersede_reworded(table, first_new)
                review.db.execute("UPDATE tables SET unsettled = NULL WHERE id = ?", (table_id,))


class _Writer:
    def __init__(self, review: Review, source: Source, intake: Intake) -> None:
        self.review, self.source, self.intake = review, source, intake
        self.source_id: int | None = None
        self.first_id = self._next_id()
        self.last_old_table = review.scalar("SELECT max(id) FROM tables") or 0

    def _next_id(self) -> int:
        return (self.review.scalar("SELECT max(id) FROM suggestions") or 0) + 1

    def _register(self) -> int:
        """The source's row; that of a killed import is taken up again."""
        if self.source_id is None:
            names = (self.source.name, self.source.generator)
            sql = "SELECT id FROM sources WHERE name = ? AND generator = ? AND action IS NULL"
            self.source_id = self.review.scalar(sql, *names) or self.review.insert(
                "INSERT INTO sources (name, generator) VALUES (?, ?)", *names
            )
        return self.source_id or 0

    def write(self, chunk: list[Suggestion]) -> None:
        # Flags are worked out before taking the write lock, which decisions are waiting for.
        by_table: dict[str, list[tuple[Suggestion, int]]] = defaultdict(list)
        for each in chunk:
            own = (
                comment_flags(each.table, each.column, each.value) if each.kind == "comment" else 0
            )
            by_table[each.table].append((each, own | _UNREAD))
            if each.kind == "fk":
                self.intake.tables.add(each.value["ref_table"])
        self.intake.tables.update(by_table)
        if not chunk:
            return
        with self.review.transaction() as db:
            wide: list[tuple[Any, ...]] = []
            narrow: list[tuple[Any, ...]] = []
            next_id, stamp = self._next_id(), self.review.clock()
            for table, suggestions in by_table.items():
                self._place(table, suggestions, next_id + len(wide), stamp, wide, narrow)
            _insert_many(db, "suggestions", wide)
            _insert_many(db, "states (id, table_id, position, kind, flags, stamp)", narrow)
        self.intake.added += len(wide)
        self.intake.known += len(chunk) - len(wide)

    def _place(
        self,
        table: str,
        suggestions: list[tuple[Suggestion, int]],
        first_id: int,
        stamp: int,
        wide: list[tuple[Any, ...]],
        narrow: list[tuple[Any, ...]],
    ) -> None:
        """Append the records for those of a table's suggestions that the review lacks."""
        db, source_id = self.review.db, self._register()
        sql = "SELECT id, columns, snapshot FROM tables WHERE name = ?"
        known = db.execute(sql, (table,)).fetchone()
        table_id, stored, snapshot = known or (self.review.table_id(table), "[]", None)
        positions = {name: n for n, name in enumerate(msgspec.json.decode(stored), 1)}
        last_stored = len(positions) if known else -1
        values: dict[tuple[int, int], list[Any]] = {}
        # A lone comment on an unread table already has its final flags.
        unsettled = snapshot is not None
        id_ = first_id
        for each, flags in suggestions:
            kind, column, value = each.kind, each.column, each.value
            position = (
                0 if column is None else positions.setdefault(column.lower(), len(positions) + 1)
            )
            code = KIND_CODES[kind]
            others = values.get((position, code))
            if others is None:
                stored_here = position <= last_stored
                others = self._stored(each, table_id, position) if stored_here else []
                values[position, code] = others
            if others:
                slots = CHANGES[kind].slots
                if slots(value) in map(slots, others):
                    continue
                unsettled = True
            others.append(value)
            ddl_value = None
            if kind != "comment" or each.ddl_value is not None or "${" in (column or ""):
                unsettled, value = True, encode_value(kind, value)
                ddl_value = None if each.ddl_value is None else encode_value(kind, each.ddl_value)
            wide.append(
                (
                    id_,
                    column,
                    value,
                    each.confidence,
                    source_id,
                    each.created_at,
                    each.evidence,
                    ddl_value,
                )
            )
            narrow.append((id_, table_id, position, code, flags, stamp))
            id_ += 1
        if id_ > first_id:
            db.execute(
                "UPDATE tables SET columns = ?, stamp = ?, unsettled = coalesce(unsettled, ?)"
                " WHERE id = ?",
                (to_json(list(positions)), stamp, first_id if unsettled else None, table_id),
            )

    def _stored(self, like: Suggestion, table_id: int, position: int) -> list[Any]:
        sql = """SELECT s.value FROM states st JOIN suggestions s ON s.id = st.id
            WHERE st.table_id = ? AND st.position = ? AND st.kind = ?"""
        found = self.review.db.execute(sql, (table_id, position, KIND_CODES[like.kind]))
        return [decode_value(like.kind, value) for (value,) in found]

    def finish(self, who: str, sha256: str | None) -> None:
        intake = self.intake
        counts = {"added": intake.added, "known": intake.known, "unreadable": intake.unreadable}
        with self.review.transaction() as db:
            detail = {"source": intake.source, "sha256": sha256, **counts}
            action = Action(self.review, who, "import", detail=detail).id
            db.execute("UPDATE sources SET action = ? WHERE id = ?", (action, self.source_id))

    def withdraw(self) -> None:
        """Remove what this import added, but for rows that a decision has already touched."""
        if not self.intake.added:
            return
        ours = """SELECT id FROM suggestions WHERE id >= ? AND source = ?
            AND id NOT IN (SELECT id FROM transitions)"""
        bounds = (self.first_id, self.source_id)
        with self.review.transaction() as db:
            db.execute(
                "UPDATE tables SET stamp = ?"
                f" WHERE id IN (SELECT table_id FROM states WHERE id IN ({ours}))",
                (self.review.clock(), *bounds),
            )
            for table in ("findings", "states", "suggestions"):
                db.execute(f"DELETE FROM {table} WHERE id IN ({ours})", bounds)
            db.execute(
                "DELETE FROM tables WHERE id > ? AND snapshot IS NULL"
                " AND NOT EXISTS (SELECT 1 FROM states WHERE table_id = tables.id)",
                (self.last_old_table,),
            )


def _insert_many(db: Any, into: str, records: list[tuple[Any, ...]]) -> None:
    if records:
        db.executemany(f"INSERT INTO {into} VALUES ({', '.join('?' * len(records[0]))})", records)
