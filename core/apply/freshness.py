"""Reading again, just before a statement is sent, the values that it replaces."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ..kinds.statements import Statement
from ..model.live import Live, ObjectState
from ..model.target import Target
from ..targets.base import Part
from ..warehouse.base import Refused, Uncertain, Warehouse

OBJECTS_PER_READ = 500


class Read(NamedTuple):
    ended_at: float
    live: Live
    """Only the part that was read is of this age."""


def _part(statement: Statement) -> Part | None:
    """Where to read what it replaces; None if it can replace nothing."""
    facet, write = statement.facet, statement.writes[0]
    return facet.part(statement.target, write) if facet.can_overwrite(write) else None


class Freshness:
    """The newest read of each object that has statements to send. Safe from many threads."""

    def __init__(self, warehouse: Warehouse, clock: Callable[[], float], seconds: float) -> None:
        self._warehouse, self._clock, self._seconds = warehouse, clock, seconds
        self._first: dict[Target, ObjectState] = {}
        self._reads: dict[Target, dict[Part | None, Read]] = {}
        self._turns: dict[Part, threading.Lock] = defaultdict(threading.Lock)
        self._can_read_one = True

    def expect(self, state: ObjectState, statements: Iterable[Statement], read_at: float) -> None:
        self._first[state.target] = state
        self._reads[state.target] = {_part(each): Read(read_at, state) for each in statements}

    def forget(self, target: Target) -> None:
        del self._reads[target], self._first[target]

    def is_fresh(self, statement: Statement) -> bool:
        part = _part(statement)
        age = self._clock() - self._reads[statement.target][part].ended_at
        return part is None or 0 <= age < self._seconds

    def live(self, statement: Statement) -> Live:
        """A state in which what the statement replaces is fresh."""
        target, part = statement.target, _part(statement)
        if part and not (self.is_fresh(statement) or self._read_one(target, part)):
            # The metastore throttles its views, so one query serves every object that waits.
            with self._turns[part]:
                if not self.is_fresh(statement):
                    self._read_many(target, part)
        return self._reads[target][part].live

    def _read_one(self, target: Target, part: Part) -> bool:
        if not (part.read_one and self._can_read_one):
            return False
        state = self._first[target].copy()
        try:
            if not part.read_one(self._warehouse, state):
                return False
        except (Refused, Uncertain) as error:
            self._can_read_one = "PARSE_SYNTAX_ERROR" not in str(error)
            return False
        read, reads = Read(self._clock(), state), self._reads[target]
        reads |= {each: read for each in reads if each and each.read_one is part.read_one}
        return True

    def _read_many(self, target: Target, part: Part) -> None:
        first, everyone = self._first.copy(), self._reads.copy()
        alike = [t for t, reads in everyone.items() if part in reads and t.object == target.object]
        # A part that has a quick way is read like this only for an object where that failed.
        others = [] if part.read_one and self._can_read_one else alike[:OBJECTS_PER_READ]
        states = {t.name: first[t].copy() for t in (*others, target) if t in first}
        lost = {each.name: each for each in part.read(self._warehouse, states) or ()}
        ended_at = self._clock()
        for name, state in states.items():
            everyone[state.target][part] = Read(ended_at, lost.get(name, state))
