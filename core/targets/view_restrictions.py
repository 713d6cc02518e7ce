"""Row filters and masks as a reader meets them: a view has those of the tables beneath it."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from ..model.live import DERIVED_TYPES, Lookup, ObjectState
from ..model.target import Target
from ..progress import Progress, silent
from ..warehouse.base import Warehouse
from ..warehouse.restrictions import MOST_LISTINGS, Restriction, read_restrictions

if TYPE_CHECKING:
    from .lineage import Lineage


def restrictions_on(
    warehouse: Warehouse,
    states: Sequence[ObjectState],
    progress: Progress = silent,
    most_listings: int | None = MOST_LISTINGS,
    lineage: "Lineage | None" = None,
) -> dict[str, Restriction]:
    """One for each table. A view that asks who is reading counts as a row filter."""
    from .lineage import trace  # which loads sqlglot

    lineage = lineage or trace(warehouse, states, progress)
    beneath = {table for query in lineage.queries.values() for table in query.tables}
    own = read_restrictions(
        warehouse, sorted(beneath | lineage.states.keys()), progress, most_listings
    )
    dynamic = {view for view, query in lineage.queries.items() if query.depends_on_reader}

    def inherited(state: ObjectState) -> Restriction:
        tables = {state.name, *lineage.tables_under(state.name)}
        masked = set(own[state.name].masked)
        if any(own[table].masked for table in tables):
            for name in state.columns:
                sources = lineage.upstream(state.name, name)
                if sources is None or any(column in own[t].masked for t, column in sources):
                    masked.add(name)
        filtered = any(own[table].filtered or table in dynamic for table in tables)
        unlisted = next(filter(None, (own[table].unlisted for table in sorted(tables))), None)
        may_hide = any(own[table].may_hide_policies for table in tables)
        return Restriction(filtered, frozenset(masked), own[state.name].unknown, unlisted, may_hide)

    return {state.name: inherited(state) for state in states}


def restrictions_of(
    warehouse: Warehouse, tables: Collection[str], lookup: Lookup
) -> dict[str, Restriction]:
    """By name. Only those that `lookup` knows to be views are followed down."""
    states = (lookup(Target(name)) for name in sorted(tables))
    views = [s for s in states if isinstance(s, ObjectState) and s.type in DERIVED_TYPES]
    found = read_restrictions(warehouse, set(tables) - {view.name for view in views})
    return found | (restrictions_on(warehouse, views) if views else {})
