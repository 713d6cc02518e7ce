"""The live state that the review last read."""

from functools import partial

from ..changes.base import Lookup
from ..model.live import Absent, Live, Unread
from .file import Review


def known_state(review: Review, table: str) -> Live:
    """Shared with other callers: `copy()` a `TableState` before changing it."""
    sql = "SELECT snapshot, read_error FROM tables WHERE name = ?"
    snapshot, error = review.db.execute(sql, (table,)).fetchone() or (None, None)
    if snapshot is None:
        return Unread(table, error)
    return review.snapshot(snapshot) or Absent(table)


def lookup(review: Review) -> Lookup:
    return partial(known_state, review)


def known_tables(review: Review) -> list[str]:
    """Every table that a row names, parents of foreign keys too."""
    return [name for (name,) in review.db.execute("SELECT name FROM tables ORDER BY id")]


def oldest_read(review: Review) -> str | None:
    return review.scalar("SELECT min(read_at) FROM tables")
