"""A table that could not be read or worked on. It is reported, and stops no other."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..display import some
from ..model.live import Absent, Unread
from .browse import why_unreadable


class Failure(NamedTuple):
    table: str
    error: str

    @classmethod
    def of(cls, live: Absent | Unread) -> "Failure":
        return cls(live.name, why_unreadable(live))


def complaints(failures: Iterable[Failure], lead: str) -> list[str]:
    """One line for each distinct error, such as `Not searched: a.b.c, a.b.d. Why.`"""
    by_error = defaultdict(list)
    for table, error in failures:
        by_error[error].append(table)
    return [f"{lead}: {some(tables)}. {error}" for error, tables in by_error.items()]
