"""The assignments, notes and pins of another review, as part of its merge."""

from collections.abc import Callable, Hashable, Iterator

from ...model.flags import Status
from ...model.row import Row
from ...model.suggestion import Proposal
from ...review.carry import Pair, carry
from ...review.file import Review
from ...review.log import Action
from ...review.rows import rows_on
from .report import Merge


def merge_team(
    source: Review,
    target: Review,
    who: str,
    merge: Merge,
    mapped: Callable[[Row], Proposal],
    key: Callable[[Proposal], Hashable],
) -> None:
    """`mapped` gives a row's suggestion as it is here, and `key` tells suggestions apart."""

    def paired(rows: list[Row]) -> Iterator[Pair]:
        here = rows_on(target, mapped(rows[0]).target) if rows else []
        ours = {key(row.with_value(row.suggested)): row for row in here}
        for row in rows:
            if row.status is not Status.SUPERSEDED and (same := ours.get(key(mapped(row)))):
                yield row, same

    carried = carry(source, Action(target, who, "copy", detail={"source": merge.source}), paired)
    merge.notes, merge.assignments, merge.pins, disputed = carried
    for name in disputed:
        merge.leave(f"{merge.source}, {name}", "It is assigned to somebody else here.")
