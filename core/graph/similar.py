"""Tables that have mostly the same columns, found in time that grows in step with the tables."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..model.live import ObjectState
from ..prose.words import shared_prefix, singular, words_of

LEAST_SHARE = 0.5
FEWEST_SHARED = 3
MOST_NEIGHBOURS = 5
_RAREST = 6
_WINDOW = 6


class Pair(NamedTuple):
    one: str
    other: str
    shared: int
    together: int

    @property
    def share(self) -> float:
        return self.shared / self.together


def similar_tables(states: Iterable[ObjectState]) -> Iterator[Pair]:
    """Each table chooses its closest few, among the next few that have one of its rarest columns.

    Tables are lined up by their columns, so the next ones are the likeliest. A thousand copies of
    one table make a chain, and not half a million pairs.
    """
    columns = {state.name: _column_names(state) for state in states}
    counts = Counter(column for each in columns.values() for column in each)
    rarest = {
        table: sorted((c for c in each if counts[c] > 1), key=lambda c: (counts[c], c))
        for table, each in columns.items()
    }
    having = defaultdict(list)
    for table in sorted(columns, key=lambda table: (rarest[table], table)):
        for column in rarest[table][:_RAREST]:
            having[column].append(table)
    candidates = {
        (min(one, other), max(one, other))
        for tables in having.values()
        for place, one in enumerate(tables, 1)
        for other in tables[place : place + _WINDOW]
    }
    close = defaultdict(list)
    for one, other in candidates:
        shared = len(columns[one] & columns[other])
        pair = Pair(one, other, shared, len(columns[one]) + len(columns[other]) - shared)
        if shared >= FEWEST_SHARED and pair.share >= LEAST_SHARE:
            close[one].append(pair)
            close[other].append(pair)
    chosen = (
        sorted(pairs, key=lambda p: (-p.share, p))[:MOST_NEIGHBOURS] for pairs in close.values()
    )
    return iter(sorted({pair for pairs in chosen for pair in pairs}))


def _column_names(state: ObjectState) -> frozenset[str]:
    """Without their style: `OrderID`, `order_id` and `o_order_id` are one."""
    names = [column.name for column in state.columns.values()]
    prefix = shared_prefix(names)

    def plain(name: str) -> str:
        words = words_of(name)
        words = words[1:] if words[1:] and words[0] == prefix and not words[1].isdigit() else words
        return "".join(map(singular, words)) or name

    return frozenset(map(plain, names))
