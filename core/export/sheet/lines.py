"""A review's row as a line of the sheet."""

from typing import NamedTuple

from ...model.flags import FLAGS_BY_NAME, MEANINGS, flag_names
from ...review.rows import Row
from ...settings import TagSettings
from .ticket import ticket_for
from .values import live_text, value_text


class Line(NamedTuple):
    """The fields are the sheet's header."""

    id: str
    table: str
    column: str
    kind: str
    current: str
    suggested: str
    flags: str
    decision: str
    value: str
    reason: str
    status: str


def line_for(row: Row, tags: TagSettings, *, guarded: bool) -> Line:
    """`decision` is always empty: it is the owner's, and `status` shows anybody else's."""
    flags = [f"{name}: {MEANINGS[FLAGS_BY_NAME[name]]}" for name in flag_names(row.flags)]
    return Line(
        id=str(ticket_for(row, guarded=guarded)),
        table=row.table,
        column=row.column or "",
        kind=row.kind,
        current=live_text(row.kind, row.live, tags),
        suggested=value_text(row.kind, row.suggested, tags),
        flags="; ".join([*flags, *filter(None, [row.note])]),
        decision="",
        value=value_text(row.kind, row.value, tags),
        reason="",
        status=row.status.label,
    )
