"""A review's row as a line of the sheet."""

from typing import NamedTuple

from ..model.flags import FLAGS_BY_NAME, MEANINGS, flag_names
from ..model.row import Row
from ..settings import Settings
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


def line_for(row: Row, settings: Settings, *, guarded: bool) -> Line:
    """`decision` is always empty: it is the owner's, and `status` shows anybody else's."""
    flags = [f"{name}: {MEANINGS[FLAGS_BY_NAME[name]]}" for name in flag_names(row.flags)]
    return Line(
        id=str(ticket_for(row, guarded=guarded)),
        table=row.target.name,
        column=".".join(row.target.path),
        kind=row.kind,
        current=live_text(row.kind, row.live, settings),
        suggested=value_text(row.kind, row.suggested, settings),
        flags="; ".join([*flags, *filter(None, [row.note])]),
        decision="",
        value=value_text(row.kind, row.value, settings),
        reason="",
        status=row.status.label,
    )
