"""Row filters and masks as a reader meets them: a view has those of the tables beneath it."""

from collections.abc import Sequence

from ..model.live import ObjectState
from ..progress import Progress, silent
from ..warehouse.base import Warehouse
from ..warehouse.restrictions import Restriction, read_restrictions
from .lineage import trace


def restrictions_on(
    warehouse: Warehouse, states: Sequence[ObjectState], progress: Progress = silent
) -> dict[str, Restriction]:
    """One for each table. A view that asks who is reading counts as a row filter."""
    lineage = trace(warehouse, states, progress)
    beneath = {table for query in lineage.queries.values() for table in query.tables}
    own = read_restrictions(warehouse, beneath | lineage.states.keys())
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
        return own[state.name]._replace(filtered=filtered, masked=frozenset(masked))

    return {state.name: inherited(state) for state in states}
