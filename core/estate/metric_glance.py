"""A few rows of a metric view's answer, which are shown and never stored."""

from functools import partial
from typing import Any, NamedTuple

import sqlglot
from sqlglot import exp

from ..errors import LakevetError
from ..kinds.metric_trial import lowered
from ..metric.definition import Definition, Place, table_in
from ..metric.expression import parsed, query_in, significant
from ..metric.lowering import Lowered, guarded
from ..metric.scope import Column
from ..warehouse.base import Warehouse
from ..workbench import Workbench
from .glance import SECONDS, Glance, glance

ROWS, MEASURES = 5, 4
Reads = frozenset[tuple[str, str]]
"""Tables and their lowercase columns. `*` is all of a table's."""


class Answer(NamedTuple):
    columns: list[str]
    rows: list[tuple[Any, ...]]
    withheld: list[str]
    """The dimensions and measures that were not asked for, as they may be sensitive."""
    reads: Reads
    tables: dict[str, Glance]

    def shown(self, bench: Workbench) -> "Answer":
        """Nothing, if the review has since called a column sensitive that it was made from."""
        if _is_open(self.reads, {name: _open(bench, each) for name, each in self.tables.items()}):
            return self
        return self._replace(columns=[], rows=[], withheld=[*self.columns, *self.withheld])


def answer(bench: Workbench, warehouse: Warehouse, definition: Definition) -> Answer:
    """Its first measures by its first dimension, leaving out any that reads a sensitive column."""
    query = partial(warehouse.query_within, SECONDS)
    view = lowered(definition, query)
    if view.fans_out:
        raise LakevetError("Only Databricks can answer across a one-to-many join.")
    places = [*view.dimensions, *(each for each in view.measures if not view.is_windowed(each))]
    reads = {each.name: _reads(view, each) for each in places}
    names = sorted({table for found in reads.values() for table, _ in found or ()})
    tables = {name: glance(bench, warehouse, name) for name in names}
    open_ = {name: _open(bench, each) for name, each in tables.items()}
    safe = {name: found for name, found in reads.items() if _is_open(found, open_)}
    grouped = [each for each in view.dimensions if each.name in safe][:1]
    totals = [each for each in places if each.role == "measure" and each.name in safe][:MEASURES]
    asked, rows = [each.name for each in (*grouped, *totals)], []
    if asked:
        order = f"ORDER BY {len(grouped) + 1} DESC, 1" if totals else "ORDER BY 1"
        rows = query(guarded(f"{view.query(grouped, totals)} {order} LIMIT {ROWS}")).rows
    read = frozenset().union(*(safe[name] or () for name in asked))
    return Answer(asked, rows, [name for name in reads if name not in safe], read, tables)


def _open(bench: Workbench, table: Glance) -> dict[str, bool]:
    columns = {name: not figures.withheld for name, figures in table.shown(bench).items()}
    return columns | {"*": all(columns.values())}


def _is_open(reads: Reads | None, tables: dict[str, dict[str, bool]]) -> bool:
    """A name that is no column of the table is some other word of a query."""
    return reads is not None and all(tables[table].get(name, True) for table, name in reads)


def _reads(view: Lowered, place: Place) -> Reads | None:
    """None where that cannot be told."""
    used, found = view.uses(place), set()
    for each in (place, *used):
        if isinstance(each, Place):
            tree = parsed(each.text)
            below = frozenset() if tree and not (tree.has_query or tree.has_star) else None
        else:
            below = _column_reads(view, each)
        if below is None:
            return None
        found |= below
    return frozenset(found)


def _column_reads(view: Lowered, column: Column) -> Reads | None:
    source, name = view.joins[column.path]["source"], column.parts[0]
    if (base := view.base) and not column.path:
        meant = (each for each in (*base.dimensions, *base.measures) if each.name.lower() == name)
        return _reads(base, next(meant))
    if table := table_in(source):
        return frozenset({(table, name)})
    # Any column of a query may come from any that the query names.
    tree = sqlglot.parse_one(text := query_in(source), "databricks")
    names = {piece.name for piece in significant(text)} - {"*"}
    if any(not isinstance(star.parent, exp.Count) for star in tree.find_all(exp.Star)):
        names.add("*")
    own = {cte.alias.lower() for cte in tree.find_all(exp.CTE)}
    tables = {".".join(part.name for part in t.parts).lower() for t in tree.find_all(exp.Table)}
    is_renamed = any(alias.columns for alias in tree.find_all(exp.TableAlias))
    if is_renamed or any(table.count(".") != 2 for table in tables - own):
        return None
    return frozenset((table, each) for table in tables - own for each in names)
