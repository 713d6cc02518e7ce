"""A look at a table's rows. Masked values are not fetched, and nothing is stored."""

from typing import Any, NamedTuple

from ..errors import LakevetError
from ..model import sensitivity
from ..model.live import TableState
from ..review.file import to_json
from ..review.rows import KIND_CODES, Row, rows_where
from ..sql.text import identifiers, literal, qualified
from ..suggest.pii.classify import classify
from ..suggest.pii.marks import DERIVED_TYPES, marks_of, row_marks
from ..suggest.pii.rulebook import load_rulebook
from ..warehouse.base import Refused
from ..warehouse.live import TAGS
from ..warehouse.reasons import reason_for
from ..workbench import Workbench
from . import browse

MAX_ROWS = 1_000
MASK = "•••"


class PreviewColumn(NamedTuple):
    name: str
    type: str
    sensitive: str | None
    """`tagged`, `suggested`, or `likely` for a view's column that seems to show such a one."""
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
    """Lowercase name to why it is masked. A rejected suggestion does not count."""
    tags = bench.settings.tags
    likely = _likely_columns(bench, state) if state.type in DERIVED_TYPES else ()
    marks = marks_of(state, _tag_rows(bench, "t.name = ?", state.name), tags)
    return dict.fromkeys(likely, "likely") | {key: why for key, why in marks.items() if key}


def _likely_columns(bench: Workbench, view: TableState) -> set[str]:
    """Only its owner can read a view's definition, so its columns are traced by their names."""
    classes = classify(load_rulebook(bench.settings), view, None)
    likely = {key for key, matches in classes.items() if any(m.is_personal for m in matches)}
    namesakes = bench.warehouse().query(
        "SELECT DISTINCT lower(column_name), tag_name, tag_value "
        "FROM system.information_schema.column_tags "
        f"WHERE lower(column_name) IN ({', '.join(map(literal, view.columns)) or 'NULL'})"
    )
    tags = bench.settings.tags
    likely |= {
        name for name, key, value in namesakes.rows if sensitivity.marks(key, value or "", tags)
    }
    # SQLite folds only ASCII, so each name is looked for as the view spells it too.
    names = to_json([*view.columns, *(column.name for column in view.columns.values())])
    alike = "s.column COLLATE NOCASE IN (SELECT value FROM json_each(?))"
    rows = _tag_rows(bench, alike, names)
    return likely | {row.column.lower() for row in rows if row.column and row_marks(row, tags)}


def _tag_rows(bench: Workbench, condition: str, parameter: str) -> list[Row]:
    if not bench.has_review:
        return []
    kinds = f"st.kind IN ({KIND_CODES['pii']:d}, {KIND_CODES['tag']:d})"
    return rows_where(bench.review, f"{kinds} AND {condition}", [parameter])
