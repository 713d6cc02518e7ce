"""What applying and reverting have in common: deciding, row by row, what an object still needs."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from ..kinds import FACETS
from ..model.live import Live, ObjectState
from ..model.run import Conclusion
from ..model.target import Target
from ..model.write import Task, Write
from ..review.file import Review
from ..review.journal import JournalEntry
from ..review.object_rows import ObjectRows
from ..review.run_rows import OpenRow
from ..review.snapshots import full_read, known_state, lookup
from ..targets.base import Part
from ..targets.read import read_objects
from ..warehouse.base import Warehouse

DataTest = Callable[[Warehouse, float], Conclusion | None]
"""Tests a row against the data within so many seconds. A conclusion keeps it from being written."""
Needs = dict[Target, set[Part]]
"""The live state to read, by object."""


@dataclass
class Visit:
    """One object in one round."""

    object_id: int
    target: Target
    rows: list[OpenRow]
    unconfirmed: list[JournalEntry]
    """Its open, missed and provisional writes."""
    conclusions: dict[int, Conclusion] = field(default_factory=dict)
    writes: list[Write] = field(default_factory=list)
    tests: dict[int, DataTest] = field(default_factory=dict)
    deferred: bool = False
    """A row waits for another row's turn."""


class Direction(ABC):
    def __init__(self, review: Review, run: int, failures: dict[Task, Conclusion]) -> None:
        self.review, self.run, self.failures = review, run, failures
        self.states: dict[Target, Live] = {}
        """What was read for this round."""

    def lookup(self, target: Target) -> Live:
        return self.states.get(target.whole) or known_state(self.review, target)

    @abstractmethod
    def look_further(self, warehouse: Warehouse, visits: list[Visit]) -> None:
        """Read whatever `compare` needs besides live state."""

    @abstractmethod
    def compare(self, visit: Visit, rows: ObjectRows) -> None:
        """Give each open row a conclusion or writes, or defer it; move those that are concluded."""


def parts_showing(target: Target, journal: Iterable[JournalEntry]) -> set[Part]:
    return {FACETS[entry.write.facet].part(target, entry.write) for entry in journal}


def read_live(review: Review, warehouse: Warehouse, needs: Needs) -> dict[Target, Live]:
    """Whole states: what is not needed is carried over from the review's last read."""
    unknown = [each for each in needs if not isinstance(known_state(review, each), ObjectState)]
    wanted = {**needs, **full_read(review, unknown)}
    return {live.target: live for live in read_objects(warehouse, wanted, known=lookup(review))}
