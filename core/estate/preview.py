"""A look at a table's rows. Masked values are not fetched, and nothing is stored."""

from typing import Any, NamedTuple

from ..errors import LakevetError
from ..model.live import DERIVED_TYPES, ObjectState
from ..personal.classify import classify
from ..personal.marks import marks_of
from ..personal.rulebook import load_rulebook
from ..review.rows import rows_on
from ..sql.text import identifiers, qualified
from ..targets.lineage import Lineage, trace
from ..targets.read import ALL_TAGS
from ..warehouse.base import Refused
from ..warehouse.reasons import reason_for
from ..workbench import Workbench
from . import browse

MAX_ROWS = 1_000
MAX_CELLS, FEWEST_ROWS = 200_000, 20
"""A wide table gives fewer rows, so that it takes no longer to look at."""
MASK = "•••"


class PreviewColumn(NamedTuple):
    name: str
    type: str
    sensitive: str | None
    """`tagged` or `suggested`; in a view also `likely`, or `untraced` if its source is unknown."""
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
    from ..sql.read_only import condition

    if not 0 < limit <= MAX_ROWS:
        raise LakevetError(f"A preview has 1 to {MAX_ROWS:,} rows.")
    only = f" WHERE {condition(where)}" if where.strip() else ""
    warehouse = bench.warehouse()
    state = browse.require(browse.table(warehouse, table, ALL_TAGS))
    if state.type == "METRIC_VIEW":
        raise LakevetError(f"{state.name} is a metric view, which has no rows to preview.")
    marked = sensitive_columns(bench, state, trace(warehouse, [state]))
    columns = [
        PreviewColumn(column.name, column.type, marked.get(key), key in marked and not reveal)
        for key, column in state.columns.items()
    ]
    limit = min(limit, max(FEWEST_ROWS, MAX_CELLS // (len(columns) or 1)))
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


def sensitive_columns(bench: Workbench, state: ObjectState, lineage: Lineage) -> dict[str, str]:
    """Lowercase name to why it is masked. A rejected suggestion does not count."""
    own = _marked(bench, state)
    if state.type not in DERIVED_TYPES:
        return own
    guarded = {
        name: {*_marked(bench, each), *_named_personal(bench, each)}
        for name, each in lineage.states.items()
    }
    inherited = {}
    for key in state.columns:
        sources = lineage.upstream(state.name, key)
        if sources is None:
            inherited[key] = "untraced"
        elif any(column in guarded[table] for table, column in [(state.name, key), *sources]):
            inherited[key] = "likely"
    return inherited | own


def _marked(bench: Workbench, state: ObjectState) -> dict[str, str]:
    rows = rows_on(bench.review, state.target) if bench.has_review else []
    marks = marks_of(state, rows, bench.settings.tags)
    if list(marks) == [None]:  # the table is sensitive, and nothing says in which columns
        return dict.fromkeys(state.columns, marks[None])
    return {key: why for key, why in marks.items() if key}


def _named_personal(bench: Workbench, state: ObjectState) -> set[str]:
    classes = classify(load_rulebook(bench.settings), state, None)
    return {key for key, matches in classes.items() if any(m.is_personal for m in matches)}
