"""Tables as they will be once their accepted comments and keys are applied."""

from collections.abc import Sequence

from ..kinds import writes_for
from ..kinds.statements import put
from ..model.flags import BLOCKING, Flag
from ..model.live import Live, ObjectState
from ..model.target import Target
from .approved import approved_by_object
from .file import Review
from .query import parse_query
from .snapshots import known_state


def with_accepted(review: Review, states: Sequence[ObjectState]) -> list[ObjectState]:
    """In the same order. Those that change are copies."""
    tables = {state.target: state for state in states}

    def lookup(target: Target) -> Live:
        return tables.get(target.whole) or known_state(review, target)

    for _, rows in approved_by_object(review, parse_query("kind:comment,pk,fk"), []):
        if (whole := rows[0].target.whole) in tables:
            state = tables[whole] = tables[whole].copy()
            for row in rows:
                if not row.flags & (BLOCKING | Flag.AWAITING) and _fits(
                    state, row.target, row.value
                ):
                    put(state, writes_for(row, lookup))
    return list(tables.values())


def _fits(state: ObjectState, target: Target, value: object) -> bool:
    """A column may have gone since the row was last compared with the catalog."""
    columns = value["columns"] if isinstance(value, dict) else ()
    return state.find(target) is not None and all(map(state.column, columns))
