"""Profiles in the review file."""

import msgspec

from ...clock import now
from ...review.file import Review, to_json
from .counts import TableProfile


def cached_profile(review: Review, table: str) -> TableProfile | None:
    """The last one taken, which the table may have moved on from."""
    stored = review.scalar("SELECT profile FROM profiles WHERE name = ?", table)
    return stored and msgspec.json.decode(stored, type=TableProfile)


def store_profile(review: Review, table: str, profile: TableProfile) -> None:
    sql = "INSERT OR REPLACE INTO profiles VALUES (?, ?, ?)"
    review.db.execute(sql, (table, now(), to_json(profile)))
