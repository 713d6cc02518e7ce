"""What is known of a table's sensitivity. No tag can mean clean, or that nobody has looked."""

from collections.abc import Iterable
from typing import Literal

from ..model import sensitivity
from ..model.flags import Status
from ..model.live import TableState
from ..review.rivals import STANDING
from ..review.rows import Row
from ..settings import TagSettings
from ..suggest.pii import Scan

Standing = Literal["sensitive", "suspected", "clean", "never_scanned"]
"""`sensitive` is tagged so in the catalog; `suspected` is suggested, and not tagged yet."""


def standings(
    state: TableState, rows: Iterable[Row], scan: Scan | None, tags: TagSettings
) -> tuple[Standing, list[Standing]]:
    """The table's, and each column's."""
    keys = {tags.classification, tags.type}
    suspected: set[str | None] = set()
    looked_at: set[str | None] = set()
    for row in rows:
        if row.kind == "pii":
            keys.update(row.value)  # a site may have renamed them
        elif row.kind != "tag" or not sensitivity.is_sensitive(row.value, tags):
            continue
        column = row.column and row.column.lower()
        says_clean = all(map(sensitivity.is_clean, row.value.values()))
        looked_at.add(column)
        if row.status in ((Status.REJECTED,) if says_clean else STANDING):
            suspected.add(column)
    if scan:
        # Where there is a row, it has the last word: a person may have turned the finding down.
        suspected |= {name for name, classes in scan.columns.items() if classes} - looked_at
        looked_at.update(scan.columns)

    def standing(column: str | None, held: dict[str, str]) -> Standing:
        labels = [
            v for k, v in held.items() if k in keys or sensitivity.is_sensitivity_key(k, tags)
        ]
        if not all(map(sensitivity.is_clean, labels)):
            return "sensitive"
        if column in suspected:
            return "suspected"
        return "clean" if labels or column in looked_at else "never_scanned"

    own = standing(None, state.tags)
    columns: list[Standing] = [standing(name, each.tags) for name, each in state.columns.items()]
    for worst in ("sensitive", "suspected"):
        if worst == own or worst in columns:
            return worst, columns
    return "clean" if set(columns) == {"clean"} else own, columns
