"""Following views down to their tables, by the definitions that the warehouse gives."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ..model.lineage import Column, Edge, How
from ..model.live import DERIVED_TYPES, ObjectState
from ..parallel import in_parallel
from ..progress import Progress, silent
from ..sql.lineage import Sources, ViewQuery, column_sources, parse_view
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.describe import describe_table
from .read import ALL_TAGS, read_tables

"""These show other tables' columns, and inherit none of their tags."""
JOBS = 8
_TEXT_TYPE = re.compile(r"\b(?:var)?char\(\d+\)")


@dataclass
class Lineage:
    states: dict[str, ObjectState] = field(default_factory=dict)
    """Those asked about, and all beneath them that could be read."""
    queries: dict[str, ViewQuery] = field(default_factory=dict)
    """By view, where its definition could be read."""
    sources: dict[Column, Sources] = field(default_factory=dict)
    """For each column of a view, one level down."""

    def edges(self) -> list[Edge]:
        return [
            Edge(source, target, how if self._same_type(source, target) else how.then(How.COMPUTED))
            for target, sources in self.sources.items()
            for source, how in (sources or {}).items()
        ]

    def _same_type(self, *columns: Column) -> bool:
        """A union casts its branches to one type without saying so."""
        types = (self.states[table].columns[column].type for table, column in columns)
        return len({_TEXT_TYPE.sub("string", each) for each in types}) == 1

    def follow(self, views: Sequence[str], progress: Progress) -> None:
        """Work out the sources of these views' columns, from `states` and `queries`."""
        columns_of = {name: list(state.columns) for name, state in self.states.items()}
        for done, view in enumerate(views):
            progress("Following columns", done, len(views))
            names, query = columns_of[view], self.queries.get(view)
            sources = column_sources(query, names, columns_of) if query else {}
            self.sources |= {Column(view, name): sources.get(name) for name in names}

    def upstream(self, table: str, column: str) -> frozenset[Column] | None:
        """At every level. A table's own column has none."""
        found, waiting = set(), [Column(table, column.lower())]
        while waiting:
            sources = self.sources.get(waiting.pop(), {})
            if sources is None:
                return None
            waiting += sources.keys() - found
            found.update(sources)
        return frozenset(found)

    def tables_under(self, table: str) -> set[str]:
        """The tables and views that it is known to read, at every level."""
        found, waiting = set(), [table]
        while waiting:
            if query := self.queries.get(waiting.pop()):
                waiting += query.tables - found
                found |= query.tables
        return found


def trace(
    warehouse: Warehouse, states: Iterable[ObjectState], progress: Progress = silent
) -> Lineage:
    """One query a view, and one read of the catalog for each level of views."""
    lineage = Lineage({state.name: state for state in states})
    level, asked = list(lineage.states.values()), set(lineage.states)

    def definition(view: ObjectState) -> ViewQuery | None:
        try:
            described = describe_table(warehouse, view.name)
        except (Refused, Uncertain):
            return None
        return parse_view(described.view_text or "", described.view_catalog_and_namespace)

    while views := [state for state in level if state.type in DERIVED_TYPES]:
        found = in_parallel(definition, views, JOBS, "Following views", progress, warehouse.cancel)
        queries = {view.name: query for view, query in zip(views, found, strict=True) if query}
        beneath = {table for query in queries.values() for table in query.tables} - asked
        asked |= beneath
        read = read_tables(warehouse, sorted(beneath), ALL_TAGS, progress)
        level = [live for live in read if isinstance(live, ObjectState)]
        lineage.queries |= queries
        lineage.states |= {state.name: state for state in level}
        lineage.follow([view.name for view in views], progress)
    return lineage
