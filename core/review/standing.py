"""A table as it stands: what the catalog holds, under what people have accepted since."""

from ..kinds import KINDS, writes_for
from ..kinds.comment import COMMENT
from ..kinds.key import KEY
from ..kinds.statements import put
from ..kinds.tag import TAG
from ..model.flags import BLOCKING, WRITABLE, Flag
from ..model.live import Live, ObjectState
from ..model.target import Target
from .file import Review
from .rows import table_rows
from .snapshots import known_state

_FACETS = frozenset({COMMENT, TAG, KEY})


def as_accepted(review: Review | None, state: ObjectState) -> ObjectState:
    """With its accepted comments, tags and keys. Those that await approval do not count yet."""
    rows = [
        row
        for row in (table_rows(review, state.name) if review else ())
        if row.status in WRITABLE
        and not row.flags & (BLOCKING | Flag.AWAITING)
        and not _FACETS.isdisjoint(KINDS[row.kind].facets)
    ]
    if not (review and rows):
        return state
    after = state.copy()

    def lookup(target: Target) -> Live:
        return after if target.whole == after.target else known_state(review, target)

    for row in rows:
        put(after, writes_for(row, lookup))
    return after
