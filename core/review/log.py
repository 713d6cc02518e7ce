"""Writing to the append-only log. Call these inside a transaction."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..clock import now
from .file import Review, to_json

_MANY_ROWS = 20_000
SYSTEM = "lakevet"
"""Who is named for what follows by rule, such as a newer comment replacing an older."""


@dataclass
class Action:
    """One entry. It is written when `id` is first read, so one that does nothing leaves none.

    An action changes each row at most once.
    """

    review: Review
    who: str
    kind: str
    reason: str | None = None
    detail: dict[str, Any] = field(default_factory=dict)
    reverts: int | None = None

    @cached_property
    def id(self) -> int:
        return self.review.insert(
            "INSERT INTO actions (at, who, kind, reason, detail, reverts)"
            " VALUES (?, ?, ?, ?, ?, ?)",
            now(),
            self.who,
            self.kind,
            self.reason,
            to_json(self.detail),
            self.reverts,
        )


def record(review: Review, who: str, kind: str, **detail: Any) -> int:
    """Log something that changes no row."""
    with review.transaction():
        return Action(review, who, kind, detail=detail).id


def consequence(review: Review) -> Action:
    return Action(review, SYSTEM, "settle")


def stamp_tables(review: Review, action: int, rows: int) -> None:
    """Note which tables an action changed in SQL alone, so that their progress is counted again."""
    if rows > _MANY_ROWS:
        review.remember("all tables", review.clock())
        return
    sql = """UPDATE tables SET stamp = ? WHERE id IN (
        SELECT st.table_id FROM transitions t JOIN states st ON st.id = t.id WHERE t.action = ?)"""
    review.db.execute(sql, (review.clock(), action))
