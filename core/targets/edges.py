"""The known edges around some tables, from views and the system table, in few queries."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from ..display import some
from ..model.lineage import Column, Edge, Graph
from ..model.live import DERIVED_TYPES, Live, ObjectState, Unread
from ..model.names import catalog_of, is_hive, schema_of, short_name
from ..parallel import in_parallel
from ..progress import Progress, silent
from ..sql.lineage import ViewQuery, parse_view
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.describe import Described, describe_table
from ..warehouse.lineage import (
    COLUMN_LINEAGE,
    list_views,
    recorded_edges,
    recorded_pairs,
    view_definitions,
)
from ..warehouse.reasons import reason_for
from .lineage import JOBS, Lineage
from .read import read_tables

MAX_DESCRIBED = 40
"""Views that take a query each, because the list of views hides or does not complete them."""
_WORD = re.compile(r"\w+")
_HIDDEN = "Its definition is hidden from you."
_UNPARSABLE = "Its definition could not be parsed."
_TOO_MANY = (
    f"Its definition takes a query of its own, and {MAX_DESCRIBED} such views were read. "
    "--all-views reads them all."
)


@dataclass
class KnownEdges:
    edges: list[Edge]
    """All that lead into the tables of `live`."""
    live: dict[str, Live]
    """The tables asked about, those downstream, and all that feed either."""
    above: set[str]
    """The tables asked about, and those that feed them."""
    below: set[str]
    """The tables asked about, and those that they feed."""
    followed: set[Column]
    """The columns of views whose sources are certain."""
    gaps: dict[str, str]
    """A view, a table or the system table, and why edges may be missing there."""
    is_kept: bool
    """False where the warehouse has no system table at all, which is a gap but no failure."""

    @cached_property
    def graph(self) -> Graph:
        return Graph(self.edges)

    @property
    def failures(self) -> dict[str, str]:
        return {n: why for n, why in self.gaps.items() if self.is_kept or n != COLUMN_LINEAGE}

    def is_whole(self, column: Column) -> bool:
        """Whether all that can be known to feed the column was read."""
        is_hidden = column.table in self.gaps or (self.is_kept and COLUMN_LINEAGE in self.gaps)
        return not is_hidden or column in self.followed

    def complaints(self) -> list[str]:
        by_reason = defaultdict(list)
        for name, why in self.gaps.items():
            by_reason[why].append(name)
        said = [f"Not followed: {some(names, 5)}. {why}" for why, names in by_reason.items()]
        return said and [*said, "No edge does not mean no copy."]


def known_edges(
    warehouse: Warehouse,
    tables: Collection[str],
    progress: Progress = silent,
    *,
    all_views: bool = False,
) -> KnownEdges:
    """Tables are followed first, so that only the views and columns that matter are read."""
    search = _Search(warehouse, progress, all_views)
    above = search.reach(tables, search.feeding)
    below = search.reach(tables, search.fed_by)
    search.open_hidden(near=tables)
    below = search.reach(below, search.fed_by)
    scope = search.reach(below, search.feeding)
    named = sorted(name for name in scope if name.count(".") == 2)
    live = {each.name: each for each in read_tables(warehouse, named, progress=progress)}
    states = {name: each for name, each in live.items() if isinstance(each, ObjectState)}
    lineage = Lineage(states, search.queries)
    lineage.follow([name for name in states if name in search.queries], progress)
    followed, lost = set(), defaultdict(list)
    for column, sources in lineage.sources.items():
        if sources is None:
            lost[column.table].append(column.column)
        else:
            followed.add(column)
    recorded = [edge for edge in search.recorded(scope) if edge.target not in followed]
    gaps = search.gaps
    gaps |= {view: f"No source can be told for {some(names, 5)}." for view, names in lost.items()}
    gaps |= {name: each.error or "" for name, each in live.items() if isinstance(each, Unread)}
    if any(map(is_hive, tables)):
        gaps["hive_metastore"] = "Its views are not listed, so those downstream are missed."
    edges = lineage.edges() + recorded
    return KnownEdges(edges, live, above, below, followed, gaps, search.is_kept)


class _Search:
    """Which table feeds which. A view is parsed only once it names a table that was reached."""

    def __init__(self, warehouse: Warehouse, progress: Progress, all_views: bool) -> None:
        self._warehouse, self._progress = warehouse, progress
        self.queries: dict[str, ViewQuery] = {}
        self.gaps: dict[str, str] = {}
        self.is_kept = True
        self._sources: dict[str, set[str]] = defaultdict(set)
        self._targets: dict[str, set[str]] = defaultdict(set)
        self._opened: set[str] = set()
        self._room = None if all_views else MAX_DESCRIBED
        progress("Listing views", 0, None)
        self._texts = dict.fromkeys(list_views(warehouse, DERIVED_TYPES), "")
        with suppress(Refused, Uncertain):  # each is then described, or named as a gap
            self._texts |= view_definitions(warehouse)
        self._naming: dict[str, list[str]] = defaultdict(list)
        for view, text in self._texts.items():
            for word in {"", *_WORD.findall(text.lower())} if text else ():
                self._naming[word].append(view)
        progress("Reading lineage", 0, None)
        try:
            for source, target in recorded_pairs(warehouse):
                self._link(source, target)
        except (Refused, Uncertain) as error:
            self._note_unreadable(error)

    def _note_unreadable(self, error: Refused | Uncertain) -> None:
        self.is_kept = getattr(error, "error_class", None) != "TABLE_OR_VIEW_NOT_FOUND"
        why = f" {reason_for(error)}" if self.is_kept else ""
        self.gaps[COLUMN_LINEAGE] = f"It is not readable, so copies into tables are unknown.{why}"

    def recorded(self, tables: Collection[str]) -> list[Edge]:
        if COLUMN_LINEAGE not in self.gaps:
            self._progress("Reading lineage", 0, None)
            try:
                return recorded_edges(self._warehouse, tables)
            except (Refused, Uncertain) as error:
                self._note_unreadable(error)
        return []

    def _link(self, source: str, target: str) -> None:
        self._sources[target].add(source)
        self._targets[source].add(target)

    def reach(self, tables: Iterable[str], step: Callable[[set[str]], set[str]]) -> set[str]:
        found, level = set(tables), set(tables)
        while level := step(level) - found:
            found |= level
        return found

    def feeding(self, tables: set[str]) -> set[str]:
        self._open(sorted(name for name in tables if name in self._texts or is_hive(name)))
        return {source for name in tables for source in self._sources.get(name, ())}

    def fed_by(self, tables: set[str]) -> set[str]:
        words = (max(_WORD.findall(short_name(name)), key=len, default="") for name in tables)
        self._open(sorted({view for word in words for view in self._naming.pop(word, ())}))
        return {target for name in tables for target in self._targets.get(name, ())}

    def open_hidden(self, near: Collection[str]) -> None:
        """Any of them may read the tables. Those in the same schema or catalog go first."""
        schemas, catalogs = set(map(schema_of, near)), set(map(catalog_of, near))
        hidden = [view for view, text in self._texts.items() if not text]
        hidden.sort(key=lambda v: (schema_of(v) not in schemas, catalog_of(v) not in catalogs))
        self._open(hidden)

    def _open(self, views: list[str]) -> None:
        views, waiting = [view for view in views if view not in self._opened], []
        self._opened.update(views)
        for done, view in enumerate(views):
            self._progress("Following views", done, len(views))
            text = self._texts.get(view)
            query = parse_view(text, None) if text else None
            if not text or (query and query.has_short_names):
                waiting.append(view)
            else:
                self._take(view, query)
        asked = waiting[: self._room]
        self.gaps |= dict.fromkeys(waiting[len(asked) :], _TOO_MANY)
        if asked:
            self._room = self._room and self._room - len(asked)
            self._describe(asked)

    def _describe(self, views: list[str]) -> None:
        def describe(view: str) -> Described | None:
            try:
                return describe_table(self._warehouse, view)
            except (Refused, Uncertain):
                return None

        cancel = self._warehouse.cancel
        found = in_parallel(describe, views, JOBS, "Following views", self._progress, cancel)
        for view, each in zip(views, found, strict=True):
            if each and each.view_text:
                self._take(view, parse_view(each.view_text, each.view_catalog_and_namespace))
            elif not each or each.type in DERIVED_TYPES:
                self.gaps[view] = _HIDDEN

    def _take(self, view: str, query: ViewQuery | None) -> None:
        if query is None:
            self.gaps[view] = _UNPARSABLE
            return
        self.queries[view] = query
        for table in query.tables:
            self._link(table, view)
