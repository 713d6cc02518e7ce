"""What the log says of the decision that a row stands on."""

from typing import NamedTuple

from ..model.flags import Flag
from ..review.file import Review
from ..review.rows import Row


class People(NamedTuple):
    """The two whom a merge is logged under. Either can undo it."""

    decider: str
    importer: str


class Credit(NamedTuple):
    who: str
    at: str
    reason: str | None
    flags: Flag
    """As they were when it was decided."""


def credit(review: Review, row: Row) -> Credit | None:
    sql = """SELECT coalesce(t.author, a.who), a.at, coalesce(t.reason, a.reason), t.flags
        FROM transitions t JOIN actions a ON a.id = t.action WHERE t.action = ? AND t.id = ?"""
    found = review.db.execute(sql, (row.decision, row.id)).fetchone()
    if found is None:
        return None
    who, at, reason, flags = found
    return Credit(who, at, reason, Flag(flags))
