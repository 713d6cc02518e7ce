"""What is known of a table's sensitivity. No tag can mean clean, or that nobody has looked."""

from collections.abc import Sequence
from typing import Literal

from ..kinds import KINDS
from ..model import sensitivity
from ..model.flags import APPROVED, Status
from ..model.live import ObjectState
from ..model.row import Row
from ..personal import Scan
from ..personal.marks import column_of, ever_marked, marks_of, renamed_keys
from ..settings import TagSettings

Standing = Literal["sensitive", "suspected", "clean", "inconclusive", "never_scanned"]
"""`sensitive` is tagged so in the catalog; `suspected` is suggested, and not tagged yet."""


def _is_label(row: Row) -> bool:
    return bool(KINDS[row.kind].sensitivity_keys(row.value))


def standings(
    state: ObjectState, rows: Sequence[Row], scan: Scan | None, tags: TagSettings
) -> tuple[Standing, list[Standing]]:
    """The table's, and each column's."""
    marks, renamed = marks_of(state, rows, tags), renamed_keys(rows)
    suspected = set(marks)
    looked_at: set[str | None] = set()
    for row in rows:
        marked = ever_marked(row, tags)
        if marked or _is_label(row):
            looked_at.add(column_of(row, state))
            if row.status is Status.REJECTED and not marked:  # somebody refused "not sensitive"
                suspected.add(column_of(row, state))
    hidden: set[str | None] = set()
    if scan:
        # Where there is a row, it has the last word: a person may have turned the finding down.
        suspected |= {name for name, classes in scan.columns.items() if classes} - looked_at
        looked_at.update(scan.columns)
        # Whatever generated a row may have seen as little, so only a person's decision counts.
        decided = (*APPROVED, Status.REJECTED)
        labels = (row for row in rows if _is_label(row) and row.status in decided)
        hidden.update({*scan.inconclusive} - {column_of(row, state) for row in labels})

    def standing(column: str | None, held: dict[str, str]) -> Standing:
        if marks.get(column) == "tagged":
            return "sensitive"
        if column in suspected:
            return "suspected"
        denied = any(key in renamed or sensitivity.is_sensitivity_key(key, tags) for key in held)
        if column in hidden and not denied:
            return "inconclusive"
        return "clean" if denied or column in looked_at else "never_scanned"

    own = standing(None, state.tags)
    columns: list[Standing] = [standing(name, each.tags) for name, each in state.columns.items()]
    for worst in ("sensitive", "suspected", "inconclusive"):
        if worst == own or worst in columns:
            return worst, columns
    return "clean" if set(columns) == {"clean"} else own, columns
