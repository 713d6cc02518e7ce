"""The rows that a plan is made from, loaded lightly: there can be a million."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from ..kinds import KINDS_BY_CODE
from ..model.flags import WRITABLE
from ..model.suggestion import Proposal
from ..model.target import Target
from .file import Review, among
from .query import Query
from .rows import IN_PLACE, VALUE, steps


class Approved(Proposal, gc=False):
    id: int
    flags: int
    decision: int
    note: str | None


def approved_by_object(
    review: Review, query: Query, also: list[int]
) -> Iterator[tuple[int, list[Approved]]]:
    """The matching rows that are accepted or failed, or have one of the ids in `also`."""
    writable = f"st.status IN {among(WRITABLE)} OR +st.id IN {among(also)}"
    source, parameters = query.where(writable).sql(joined=True)
    records = review.db.execute(
        f"""SELECT st.object_id, st.kind, s.column, s.field, {VALUE},
            st.id, st.flags, coalesce(st.decision, 0), st.note {source} ORDER BY {IN_PLACE}""",
        parameters,
    )
    for object_id, group in groupby(records, itemgetter(0)):
        whole, rows = review.object_at(object_id), []
        for _, code, column, field, value, *rest in group:
            kind, target = (
                KINDS_BY_CODE[code],
                Target(whole.name, column, steps(field), whole.object),
            )
            rows.append(Approved(kind.name, target, kind.decode(value), *rest))
        yield object_id, rows
