"""New rows that ask nothing new: a decided text over again, or anything on a pinned target.

They are kept as superseded, so that nothing is lost and one can still be accepted by its id.
"""

from collections import Counter

from ..kinds import KINDS
from ..model.flags import DECIDED, Status
from ..model.row import Row
from .alike import wording
from .earlier import by_place, place_of
from .object_rows import ObjectRows
from .rivals import Stated, supersede_reworded


def weigh_new(rows: ObjectRows, first_new: int, stated: Stated | None) -> Counter[str]:
    """Count the rows from `first_new` on that were `folded`, or set aside as `pinned`."""
    pins = set() if stated and stated.by_a_person else rows.pins
    new = [row for row in rows.rows if row.id >= first_new and place_of(row) in pins]
    others = [row for row in rows.rows if place_of(row) not in pins]
    return Counter(pinned=set_aside(rows, new), folded=_fold(rows, others, first_new, stated))


def set_aside(rows: ObjectRows, candidates: list[Row]) -> int:
    """A status to be restored with no successor marks a row as waiting for `ask_again`."""
    untouched = list(filter(_is_untouched, candidates))
    for row in untouched:
        rows.move(row, Status.SUPERSEDED)
        row.status_if_restored = Status.PENDING.value
    return len(untouched)


def ask_again(rows: ObjectRows, group: list[Row]) -> None:
    """Bring back what a pin set aside, as if it had just been imported."""
    aside = [r for r in group if r.status_if_restored == Status.PENDING and r.successor is None]
    for row in aside:
        rows.move(row, Status.PENDING)
    if aside:
        _fold(rows, group, min(row.id for row in aside), None)


def _is_untouched(row: Row) -> bool:
    return row.status is Status.PENDING and row.decision is None


def _fold(rows: ObjectRows, among: list[Row], first_new: int, stated: Stated | None) -> int:
    supersede_reworded(rows, among, first_new, stated)
    folded = 0
    for group in by_place(row for row in among if KINDS[row.kind].is_text).values():
        decided = [row for row in group if row.status in DECIDED]
        if not decided or group[-1].id < first_new:
            continue
        known = {wording(text) for row in decided for text in {row.value, row.suggested}}
        for row in group:
            is_fresh = row.id >= first_new or rows.before[row.id].status is Status.SUPERSEDED
            if is_fresh and _is_untouched(row) and wording(row.value) in known:
                rows.move(row, Status.SUPERSEDED)
                folded += row.id >= first_new
    return folded
