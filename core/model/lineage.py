"""Which column feeds which, and how."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple


class Column(NamedTuple):
    table: str
    column: str
    """In lowercase."""

    @property
    def label(self) -> str:
        return f"{self.table}.{self.column}"


class How(StrEnum):
    """From the one that keeps most of the source to the one that keeps least."""

    COPY = "copy"
    RECORDED = "recorded"
    """The system table saw it written, and does not say whether it was copied or computed."""
    COMPUTED = "computed"
    COUNT = "count"

    def then(self, other: "How") -> "How":
        """What two steps amount to."""
        return self if _RANKS[self] >= _RANKS[other] else other


_RANKS = {how: rank for rank, how in enumerate(How)}


class Edge(NamedTuple):
    source: Column
    target: Column
    how: How


class Step(NamedTuple):
    """An edge as a walk meets it."""

    edge: Edge
    depth: int
    is_repeat: bool
    """Whether the column that it leads to was met before, and so is not followed again."""


class Graph:
    def __init__(self, edges: Iterable[Edge]) -> None:
        self.into: dict[Column, list[Edge]] = defaultdict(list)
        self.out_of: dict[Column, list[Edge]] = defaultdict(list)
        for edge in sorted(edges):
            self.into[edge.target].append(edge)
            self.out_of[edge.source].append(edge)

    def upstream(self, *columns: Column) -> Iterator[Step]:
        return _walk(columns, self.into, far_end=0)

    def downstream(self, *columns: Column) -> Iterator[Step]:
        return _walk(columns, self.out_of, far_end=1)

    def holders(self, *columns: Column) -> set[Column]:
        """The columns downstream that may hold these columns' values: all but counts."""
        found, waiting = set(), list(columns)
        while waiting:
            for _, target, how in self.out_of.get(waiting.pop(), ()):
                if how is not How.COUNT and target not in found:
                    found.add(target)
                    waiting.append(target)
        return found


def _walk(
    columns: Iterable[Column], edges: dict[Column, list[Edge]], far_end: int
) -> Iterator[Step]:
    """Depth first, and each edge once, so that cycles and diamonds cost nothing more."""
    seen = set()
    for column in columns:
        if column in seen:
            continue
        seen.add(column)
        waiting = [(edge, 1) for edge in reversed(edges.get(column, ()))]
        while waiting:
            edge, depth = waiting.pop()
            far = edge.target if far_end else edge.source
            yield Step(edge, depth, far in seen)
            if far not in seen:
                seen.add(far)
                waiting += [(each, depth + 1) for each in reversed(edges.get(far, ()))]
