"""What `pipeline` rows are on: a dataflowspec table, or the pipeline of one group of its flows."""

import time
from collections import defaultdict
from collections.abc import Collection, Iterator
from weakref import WeakKeyDictionary

from ..dataflow import group, rows
from ..model.live import UNKNOWN_TYPE, ObjectState, Unread
from ..model.names import schema_of
from ..model.target import Target
from ..sql.text import identifiers, qualified
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.information_schema import TABLE_NAME, select
from ..warehouse.pipelines import Pipelines
from .base import States
from .defined import DEFINED, Defined, DefinedType

PIPELINE = "pipeline"
HAS_SCHEMA, IS_READY = "has schema", "is ready"
"""Keys of `ObjectState.more`. Ready means that the table, or the pipeline's notebook, is there."""
FLOWS, WRITERS, CELLS = "flows", "writers", "cells"
"""A table's rows by id; the id that writes each target table; and which columns it has."""
NOTEBOOK = "notebook"
"""Where a new pipeline's notebook goes; empty on a local catalog."""
REMEMBERED_SECONDS = 300
_RUNS: WeakKeyDictionary[Warehouse, dict[str, tuple[float, set[str]]]] = WeakKeyDictionary()
"""By id, when each pipeline was read and what it runs. A listing does not say, and a run would
otherwise read every pipeline of the workspace in every round."""


class PipelineType(DefinedType):
    def __init__(self) -> None:
        super().__init__(PIPELINE)

    def noun_for(self, name: str) -> str:
        return self.name if name.endswith(group.SUFFIX) else "dataflowspec table"

    def find(self, warehouse: Warehouse, names: Collection[str]) -> dict[str, Defined | Unread]:
        return _find_pipelines(warehouse, names)

    def read_headings(self, warehouse: Warehouse, states: States) -> list[Unread]:
        return _read_states(warehouse, states)


def _read_states(warehouse: Warehouse, states: States) -> list[Unread]:
    named = [name for name in states if name.count(".") == 2]
    homes = set(map(schema_of, named))
    schemas = {
        name for (name,) in select(warehouse, "schemata", ("catalog_name", "schema_name"), homes)
    }
    tables = [name for name in named if not name.endswith(group.SUFFIX)]
    types = dict(select(warehouse, "tables", TABLE_NAME, tables, "table_type"))
    lost = []
    for name, state in states.items():
        state.type = types.get(name, UNKNOWN_TYPE)
        state.more = {HAS_SCHEMA: schema_of(name) in schemas, IS_READY: name in types}
        if name in types:
            try:
                _read_flows(warehouse, state)
            except (Refused, Uncertain) as error:
                lost.append(Unread(state.target, str(error)))
    groups = [state for state in states.values() if state.name.endswith(group.SUFFIX)]
    try:
        lost += _read_groups(warehouse, groups) if groups and warehouse.id else ()
    except (Refused, Uncertain) as error:
        lost += (Unread(state.target, str(error)) for state in groups)
    return lost


def _read_flows(warehouse: Warehouse, state: ObjectState) -> None:
    table = qualified(state.name)
    columns = warehouse.query(f"SELECT * FROM {table} LIMIT 0").columns
    layer = "silver" if "selectExp" in columns else "bronze"
    flows: dict[str, Defined] = {}
    # The connector takes longer to parse the two timestamps than we do the rest.
    wanted = [name for name in rows.COLUMNS[layer] if name in columns]
    query = f"SELECT {identifiers(wanted)} FROM {table}"
    # No row is read from a table that is something else.
    for row in warehouse.query(query).rows if rows.ID in columns else ():
        cells = rows.read_cells(layer, dict(zip(wanted, row, strict=True)))
        if (id_ := cells[rows.ID]) in flows:
            flows[id_] = Defined(definition={"layer": layer, rows.ID: id_}, handle={"twins": True})
        elif id_:
            flows[id_] = Defined(definition=rows.flow_of(layer, cells), handle={CELLS: cells})
    flows = dict(sorted(flows.items()))
    state.more |= {
        FLOWS: flows,
        WRITERS: {
            t: id_ for id_, each in flows.items() for t in rows.written_by(each["definition"])
        },
        CELLS: wanted,
    }


def _read_groups(warehouse: Warehouse, states: list[ObjectState]) -> Iterator[Unread]:
    found = _find_pipelines(warehouse, [state.name for state in states])
    [(user,)], api = warehouse.query("SELECT current_user()").rows, Pipelines(warehouse.call)
    for state in states:
        if isinstance(defined := found.get(state.name), Unread):
            yield defined
            continue
        notebook = f"/Users/{user}/lakevet_{group.default_name(state.name)}"
        state.type = PIPELINE.upper()
        state.more |= {DEFINED: defined, NOTEBOOK: notebook, IS_READY: api.has_notebook(notebook)}


def _find_pipelines(warehouse: Warehouse, names: Collection[str]) -> dict[str, Defined | Unread]:
    api, known, now = Pipelines(warehouse.call), _RUNS.setdefault(warehouse, {}), time.monotonic()

    def is_due(id_: str) -> bool:
        at, runs = known.get(id_, (None, set()))
        return at is None or now - at > REMEMBERED_SECONDS or not runs.isdisjoint(names)

    matches = defaultdict(list)
    for reply in filter(None, api.get_each(list(filter(is_due, api.listing())))):
        runs = {group.name_for(g, table) for table, g in group.groups_in(reply["spec"]).values()}
        known[reply["pipeline_id"]] = now, runs
        for name in runs.intersection(names):
            matches[name].append(reply)
    found: dict[str, Defined | Unread] = {}
    for name, (reply, *others) in matches.items():
        handle = {"id": reply["pipeline_id"], "at": reply.get("last_modified")}
        spec = reply["spec"]
        found[name] = Defined(definition=group.definition_of(spec), handle=handle | {"spec": spec})
        if others:
            twins = ", ".join(each["spec"].get("name", "") for each in (reply, *others)[:5])
            why = f"Several pipelines run that group already: {twins}. Reject this row."
            found[name] = Unread(Target(name, object=PIPELINE), why)
    return found
