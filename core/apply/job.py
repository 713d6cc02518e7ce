"""What an apply and a rollback have in common: deciding, row by row, what a table still needs."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from ..model.live import Live
from ..plan.writes import Task, Write
from ..review.file import Review
from ..review.snapshots import known_state
from ..review.table import TableRows
from ..warehouse.base import Warehouse
from .journal import Entry
from .outcomes import Conclusion
from .sender import DataTest


class Item(NamedTuple):
    """A row of the frozen plan that has no outcome yet."""

    id: int
    decision: int | None
    reverts: list[int]
    note: str | None


def open_items(review: Review, run: int, table_id: int) -> list[Item]:
    sql = """SELECT id, decision, reverts, note FROM run_rows
        WHERE run = ? AND table_id = ? AND outcome IS NULL"""
    return [
        Item(id_, decision, msgspec.json.decode(reverts) if reverts else [], note)
        for id_, decision, reverts, note in review.db.execute(sql, (run, table_id))
    ]


@dataclass
class Visit:
    """One table in one round."""

    table_id: int
    name: str
    items: list[Item]
    unconfirmed: list[Entry]
    """Its open and missed writes, and its loose NOT NULLs."""
    conclusions: dict[int, Conclusion] = field(default_factory=dict)
    writes: list[Write] = field(default_factory=list)
    tests: dict[int, DataTest] = field(default_factory=dict)
    deferred: bool = False
    """A row waits for another table's turn."""


class Job(ABC):
    def __init__(self, review: Review, run: int, failures: dict[Task, Conclusion]) -> None:
        self.review, self.run, self.failures = review, run, failures
        self.states: dict[str, Live] = {}
        """What was read for this round."""

    def lookup(self, table: str) -> Live:
        return self.states.get(table) or known_state(self.review, table)

    def is_outstanding(self, table_id: int, row: int) -> bool:
        sql = "SELECT outcome IS NULL FROM run_rows WHERE run = ? AND table_id = ? AND id = ?"
        return bool(self.review.scalar(sql, self.run, table_id, row))

    def related_tables(self, visits: list[Visit]) -> set[str]:
        """Those to read besides the visited ones."""
        return set()

    def look_further(self, warehouse: Warehouse, visits: list[Visit]) -> None:  # noqa: B027
        """Read whatever else `weigh` needs."""

    @abstractmethod
    def weigh(self, visit: Visit, table: TableRows) -> None:
        """Give each item a conclusion or writes, or defer it; move the rows that are concluded."""
