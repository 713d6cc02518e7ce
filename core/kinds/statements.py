"""Writes as the fewest statements, in an order that the catalog accepts.

The DDL pane, the plan, an apply and a rollback all make their statements here.
"""

from collections.abc import Collection, Hashable, Iterable
from typing import Any

import msgspec

from ..model.live import Live, Lookup, ObjectState, state_or_blank
from ..model.suggestion import Proposal
from ..model.target import Target
from ..model.write import Request, Write
from . import FACETS, writes_for
from .base import Facet


class Statement(msgspec.Struct, array_like=True, gc=False):
    """Writes of one facet on one object that go in one request."""

    target: Target
    type: str
    """The object's, which decides the form."""
    writes: list[Write]

    @property
    def facet(self) -> Facet:
        return FACETS[self.writes[0].facet]

    @property
    def rows(self) -> list[int]:
        """The ids of the rows that it serves."""
        return list(dict.fromkeys(write.row for write in self.writes))

    @property
    def request(self) -> Request:
        return self.facet.request(self.target, self.type, self.writes)

    @property
    def inverse(self) -> list[Request]:
        turned = (write.reversed() for write in self.writes if not self.facet.stays)
        return [each.request for each in _statements(self.target, self.type, turned)]

    def serving(self, rows: Collection[int]) -> "Statement":
        """Just the part for these rows, which may be nothing."""
        return Statement(self.target, self.type, [w for w in self.writes if w.row in rows])

    def halves(self) -> list["Statement"]:
        """Two statements that do the same; none if it is all one row's, or all one value."""
        rows = self.rows
        if len(rows) < 2 or len({write.slot for write in self.writes}) < 2:
            return []
        middle = len(rows) // 2
        return [self.serving(set(rows[:middle])), self.serving(set(rows[middle:]))]

    def as_json(self) -> dict[str, Any]:
        where = {key: value for key, value in self.target.as_json().items() if key != "column"}
        inverse = list(map(str, self.inverse))
        return where | {"sql": str(self.request), "inverse": inverse, "rows": self.rows}


def statements_for(state: ObjectState, writes: Iterable[Write]) -> list[Statement]:
    addressed = (FACETS[write.facet].addressed(write, state) for write in writes)
    return _statements(state.target, state.type, addressed)


def _statements(target: Target, type_: str, writes: Iterable[Write]) -> list[Statement]:
    groups: dict[tuple[tuple[int, Hashable], str], list[Write]] = {}
    for write in writes:
        step = FACETS[write.facet].step(write, type_)
        groups.setdefault((step, write.facet), []).append(write)
    return [
        Statement(target, type_, batch)
        for (_, facet), group in sorted(groups.items(), key=lambda item: item[0][0][0])
        for batch in FACETS[facet].batches(group)
    ]


def requests_for(proposal: Proposal, lookup: Lookup) -> list[Request]:
    """What one proposal would send by itself."""
    state = state_or_blank(lookup(proposal.target))
    return [each.request for each in statements_for(state, writes_for(proposal, lookup))]


def finds(write: Write, live: Live, value: Any) -> bool:
    """Whether the place of a write is there, and holds this value."""
    if not isinstance(live, ObjectState) or live.at(write.column, write.field) is None:
        return False
    facet = FACETS[write.facet]
    return facet.is_same(facet.held(live, write), value)


def put(state: ObjectState, writes: Iterable[Write]) -> None:
    """Change a state as these writes would change the catalog."""
    for write in writes:
        if state.at(write.column, write.field) is not None:
            FACETS[write.facet].put(state, write)
