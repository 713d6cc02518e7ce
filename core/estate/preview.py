"""A look at a table's rows. Masked values are not fetched, and nothing is stored."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import LakevetError
from ..model import sensitivity
from ..model.live import TableState
from ..review.rivals import STANDING
from ..review.rows import rows_where
from ..settings import TagSettings
from ..sql.text import identifiers, qualified
from ..warehouse.base import Refused
from ..warehouse.live import TAGS
from ..warehouse.reasons import reason_for
from ..workbench import Workbench
from . import browse

MAX_ROWS = 1_000
MASK = "•••"

# Sites that set their own tags by hand mostly use these. Masking too much costs one key press.
_CUSTOMARY_KEYS = ("pii", "phi", "pci", "sensitive", "sensitivity", "confidential")
_DENIALS = ("false", "no", "none", "0", "public")


class PreviewColumn(NamedTuple):
    name: str
    type: str
    sensitive: str | None
    """`tagged` or `suggested`."""
    masked: bool


class Preview(NamedTuple):
    table: str
    columns: list[PreviewColumn]
    rows: list[tuple[Any, ...]]
    """A masked column holds `MASK` in every row."""
    more: bool
    """Whether further rows match."""


def preview(
    bench: Workbench, table: str, where: str = "", *, reveal: bool = False, limit: int = MAX_ROWS
) -> Preview:
    """To reveal, call again: the rows are read anew, and need not be the same ones."""
    from .read_only import condition

    if not 0 < limit <= MAX_ROWS:
        raise LakevetError(f"A preview has 1 to {MAX_ROWS:,} rows.")
    only = f" WHERE {condition(where)}" if where.strip() else ""
    warehouse = bench.warehouse()
    state = browse.require(browse.table(warehouse, table, TAGS))
    if state.type == "METRIC_VIEW":
        raise LakevetError(f"{state.name} is a metric view, which has no rows to preview.")
    marked = sensitive_columns(bench, state)
    columns = [
        PreviewColumn(column.name, column.type, marked.get(key), key in marked and not reveal)
        for key, column in state.columns.items()
    ]
    fetched = identifiers([column.name for column in columns if not column.masked]) or "1"
    sql = f"SELECT {fetched} FROM {qualified(state.name)}{only} LIMIT {limit + 1}"
    try:
        found = warehouse.query(sql)
    except Refused as error:
        # A condition that fails on a value has that value quoted back, masked or not.
        raise Refused(str(error) if reveal else reason_for(error), error.error_class) from None
    rows = [
        tuple(MASK if column.masked else next(values) for column in columns)
        for values in map(iter, found.rows[:limit])
    ]
    return Preview(state.name, columns, rows, len(found.rows) > limit)


def sensitive_columns(bench: Workbench, state: TableState) -> dict[str, str]:
    """Lowercase name to `tagged` or `suggested`. A rejected suggestion does not count."""
    tags, marked = bench.settings.tags, {}
    for row in rows_where(bench.review, "t.name = ?", [state.name]) if bench.has_review else ():
        if row.column is None or row.status not in STANDING or row.kind not in ("pii", "tag"):
            continue
        # A `pii` value can be under keys that the settings do not name.
        labelled = row.kind == "pii" and not all(map(sensitivity.is_clean, row.value.values()))
        if labelled or _marks(row.value, tags):
            # A struct's field is fetched with its column.
            name = row.column if state.column(row.column) else row.column.partition(".")[0]
            marked[name.lower()] = "suggested"
    tagged = (key for key, column in state.columns.items() if _marks(column.tags, tags))
    return marked | dict.fromkeys(tagged, "tagged")


def _marks(held: Mapping[str, str | None], tags: TagSettings) -> bool:
    return sensitivity.is_sensitive(held, tags) or any(
        key.lower() in _CUSTOMARY_KEYS and value is not None and value.lower() not in _DENIALS
        for key, value in held.items()
    )
