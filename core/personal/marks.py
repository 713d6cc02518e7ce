"""Whether somebody has called a column sensitive, so that its values are not shown."""

from collections.abc import Iterable
from typing import Literal

from ..kinds import KINDS
from ..model import sensitivity
from ..model.flags import APPROVED, UNDECIDED
from ..model.live import ObjectState
from ..model.row import Row
from ..settings import TagSettings

Marks = dict[str | None, Literal["tagged", "suggested"]]
"""By lowercase column name; None is the table itself."""


def marks_of(state: ObjectState, rows: Iterable[Row], tags: TagSettings) -> Marks:
    """What the catalog's tags, or the table's rows in the review, call sensitive."""
    rows = list(rows)
    renamed = renamed_keys(rows)
    found: Marks = {column_of(row, state): "suggested" for row in rows if row_marks(row, tags)}
    for key, target in {None: state, **state.columns}.items():
        if sensitivity.is_sensitive(target.tags, tags, renamed):
            found[key] = "tagged"
    return found


def renamed_keys(rows: Iterable[Row]) -> set[str]:
    return {key for row in rows for key in KINDS[row.kind].sensitivity_keys(row.suggested)}


def row_marks(row: Row, tags: TagSettings) -> bool:
    """A suggestion stands until it is rejected, or an edit of it is accepted."""
    if row.status in UNDECIDED:
        return ever_marked(row, tags)
    return row.status in APPROVED and KINDS[row.kind].says_sensitive(row.value, tags)


def ever_marked(row: Row, tags: TagSettings) -> bool:
    values = (row.value, row.suggested)
    return any(KINDS[row.kind].says_sensitive(value, tags) for value in values)


def column_of(row: Row, state: ObjectState) -> str | None:
    """In lowercase. A struct's field is read with its column."""
    if row.target.column is None:
        return None
    return (
        row.target.column
        if state.column(row.target.column)
        else row.target.column.partition(".")[0]
    ).lower()
