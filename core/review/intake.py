"""Streaming a source into the review, in chunks so that decisions can be made meanwhile."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

import msgspec

from ..errors import LakevetError
from ..model.source import Problem, Remark, Skipped, Source
from ..model.suggestion import Suggestion
from ..progress import Progress, silent
from .file import Review
from .log import Action, consequence
from .revise import revise
from .rivals import supersede_reworded
from .writer import Writer

FIRST_CHUNK = 200
LARGEST_CHUNK = 6_400
CHUNK_SECONDS = 0.5
TABLES_PER_SETTLE = 100
MAX_PROBLEMS_KEPT = 1_000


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
        writer = Writer(review, source)
        try:
            for chunk in _chunks(source, intake):
                added = writer.write(chunk)
                intake.added, intake.known = intake.added + added, intake.known + len(chunk) - added
                fraction = source.fraction()
                seen = intake.added + intake.known
                progress(
                    f"Reading {source.name}", seen, round(seen / fraction) if fraction else None
                )
        except LakevetError:
            writer.withdraw()
            raise
        intake.tables = writer.tables
        counts = {"added": intake.added, "known": intake.known, "unreadable": intake.unreadable}
        detail = {"source": source.name, "sha256": source.sha256(), **counts}
        writer.finish(Action(review, who, "import", detail=detail))
        _settle(review, progress)
    if intake.added > LARGEST_CHUNK:  # or the next decision would pay for emptying the WAL
        review.db.execute("PRAGMA wal_checkpoint(PASSIVE)")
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
