"""SDP-META's flows, each a row of a dataflowspec table, and the pipeline of each group of them."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

import msgspec

from ..dataflow import group, rows
from ..dataflow.rows import ID, is_flow
from ..model.flags import NO_FLAGS, Flag
from ..model.live import UNKNOWN_TYPE, Lookup, ObjectState
from ..model.names import schema_of
from ..model.suggestion import Proposal, Value
from ..model.target import Target
from ..model.write import Request, Write
from ..settings import Settings
from ..targets.base import Part
from ..targets.defined import Defined, defined_in
from ..targets.pipelines import CELLS, FLOWS, HAS_SCHEMA, IS_READY, NOTEBOOK, PIPELINE, WRITERS
from ..targets.read import HEADING
from ..warehouse import pipelines as api
from .base import Assessment, Facet, Wait, invalid
from .defined import DefinedFacet, DefinedKind

ROWS_PER_STATEMENT = 50
Needs = Iterator[tuple[str, Target]]


class GroundworkFacet(Facet):
    """The empty dataflowspec table, or the notebook. The value is its layer, or its path."""

    name, stays, shows_name = "groundwork", True, False

    def part(self, object_: Target, write: Write) -> Part:
        return HEADING

    def held(self, state: ObjectState, write: Write) -> Any:
        return write.after if state.more.get(IS_READY) else None

    def put(self, state: ObjectState, write: Write) -> None:
        state.more[IS_READY] = True

    def step(self, write: Write, type_: str) -> tuple[int, Hashable]:
        return -1, write.after

    def request(self, object_: Target, type_: str, writes: list[Write]) -> Request:
        if object_.name.endswith(group.SUFFIX):
            return api.uploading(writes[0].after, group.NOTEBOOK)
        return rows.create(object_.name, writes[0].after)

    def can_overwrite(self, write: Write) -> bool:
        return False

    def privileges(self, object_: Target, type_: str) -> tuple[str, ...]:
        return () if object_.name.endswith(group.SUFFIX) else ("CREATE TABLE",)

    def text(self, object_: Target, value: Any) -> str:
        is_notebook = object_.name.endswith(group.SUFFIX)
        what = f"the notebook {value}" if is_notebook else f"an empty {value} dataflowspec table"
        return f"{what}, which a rollback leaves"


class FlowFacet(Facet):
    """A write is named by the flow's id. Its values are `Defined`, or None for no row."""

    name = "flow"

    def part(self, object_: Target, write: Write) -> Part:
        return HEADING

    def held(self, state: ObjectState, write: Write) -> Any:
        return state.more.get(FLOWS, {}).get(write.name)

    def put(self, state: ObjectState, write: Write) -> None:
        state.more.setdefault(FLOWS, {})[write.name] = write.after

    def is_same(self, one: Any, other: Any) -> bool:
        return (one and one["definition"]) == (other and other["definition"])

    def step(self, write: Write, type_: str) -> tuple[int, Hashable]:
        return (0, None) if write.after is None else (1, frozenset(write.after["handle"][CELLS]))

    def batches(self, writes: list[Write]) -> Iterable[list[Write]]:
        starts = range(0, len(writes), ROWS_PER_STATEMENT)
        return (writes[start : start + ROWS_PER_STATEMENT] for start in starts)

    def request(self, object_: Target, type_: str, writes: list[Write]) -> Request:
        by_id = {write.name or "": write.after for write in writes}
        if writes[0].after is None:
            return rows.delete(object_.name, by_id)
        return rows.merge(object_.name, [each["handle"][CELLS] for each in by_id.values()])

    def privileges(self, object_: Target, type_: str) -> tuple[str, ...]:
        return ()

    def needs_elsewhere(self, object_: Target, type_: str, write: Write) -> Needs:
        """The pipeline runs as whoever makes it, so what its flows need is asked for too."""
        if type_ != UNKNOWN_TYPE:
            yield from ((privilege, Target(object_.name)) for privilege in ("SELECT", "MODIFY"))
        flow = write.after["definition"] if write.after else {}
        for table in (name for name in rows.written_by(flow) if name.count(".") == 2):
            yield "CREATE TABLE", Target(schema_of(table), object="schema")
        source = flow.get("sourceDetails", {})
        table = f"{source.get('source_database')}.{source.get('source_table')}".lower()
        if source.get("source_table") and table.count(".") == 2:
            yield "SELECT", Target(table)
        steps = str(source.get("path")).removeprefix("dbfs:").lower().split("/")
        if steps[:2] == ["", "volumes"] and len(steps) > 4:
            yield "READ VOLUME", Target(".".join(steps[2:5]), object="volume")

    def room(self, state: ObjectState) -> Callable[[list[Write]], str | None]:
        """Edits can send two flows to one table before either is live."""
        taken: dict[str, str | None] = {}

        def take(writes: list[Write]) -> str | None:
            for write in (each for each in writes if each.facet == self.name and each.after):
                for table in rows.written_by(write.after["definition"]):
                    if (other := taken.setdefault(table, write.name)) != write.name:
                        return f"The flow {other} writes {table} too. A table takes one flow."
            return None

        return take

    def text(self, object_: Target, value: Any) -> str:
        return PIPELINE_FACET.text(object_, value)


class PipelineFacet(DefinedFacet):
    name = "pipeline"

    def is_same(self, one: Any, other: Any) -> bool:
        """A definition need not give a name, a notebook or its compute."""
        if one is None or other is None:
            return one is other
        one, other = one["definition"], other["definition"]
        return all(one[key] == other[key] for key in one.keys() & other.keys())

    def addressed(self, write: Write, state: ObjectState) -> Write:
        """Only what it changes goes on record, so a rollback undoes nobody's later rename."""
        write = super().addressed(write, state)
        if not (write.before and write.after):
            return write
        old = {
            k: v for k, v in write.before["definition"].items() if k in write.after["definition"]
        }
        return msgspec.structs.replace(write, before=write.before | {"definition": old})

    def request(self, object_: Target, type_: str, writes: list[Write]) -> Request:
        if (write := writes[0]).before is not None:
            return super().request(object_, type_, writes)
        notebook = write.after["handle"].get(NOTEBOOK, "")
        return self.create(object_, {NOTEBOOK: notebook} | write.after["definition"])

    def create(self, object_: Target, definition: Any) -> Request:
        blank = group.new_spec(object_.name, definition[NOTEBOOK])
        return api.creating(group.changed(blank, definition))

    def replace(self, object_: Target, handle: dict[str, Any], definition: Any) -> Request:
        spec = group.changed(handle.get("spec", {}), definition)
        return api.updating(handle.get("id", "NEW_ID"), spec, handle.get("at"))

    def remove(self, object_: Target, handle: dict[str, Any]) -> Request:
        return api.deleting(handle.get("id", "NEW_ID"))

    def caution(self, write: Write) -> str | None:
        if not (write.before and write.after):
            return None
        old, new = write.before["definition"], write.after["definition"]
        lost = " and ".join(sorted(old["dataflowspecs"].keys() - new["dataflowspecs"].keys()))
        said = f"The pipeline of the group {old['group']} will no longer run its {lost} flows."
        return said if lost else None

    def privileges(self, object_: Target, type_: str) -> tuple[str, ...]:
        return ()

    def needs_elsewhere(self, object_: Target, type_: str, write: Write) -> Needs:
        if write.after and (held := write.after["definition"])["catalog"]:
            schema = f"{held['catalog']}.{held['schema']}".lower()
            yield "CREATE TABLE", Target(schema, object="schema")


GROUNDWORK, FLOW, PIPELINE_FACET = GroundworkFacet(), FlowFacet(), PipelineFacet()


class PipelineKind(DefinedKind):
    name, code, noun = "pipeline", 12, "pipeline"
    facets = (PIPELINE_FACET, FLOW, GROUNDWORK)
    objects = frozenset({PIPELINE})

    def normalise(self, value: object) -> Value:
        from ..dataflow.values import normalised

        return normalised(value)

    def parse(self, text: str) -> Value:
        from ..dataflow.values import from_text

        return super().parse(text) if text.lstrip().startswith('{"') else from_text(text)

    def slots(self, value: Value) -> dict[Hashable, Hashable]:
        return {value.get(ID, ""): msgspec.json.encode(value, order="sorted")}

    def renamed(self, value: Value, rename: Callable[[str], str]) -> Value:
        from ..dataflow.values import renamed

        return renamed(value, rename)

    def live(self, proposal: Proposal, state: ObjectState) -> Value:
        if is_flow(value := proposal.value):
            held = state.more.get(FLOWS, {}).get(value[ID])
            return held and held["definition"]
        held = defined_in(state)
        return held and {key: held["definition"][key] for key in value}

    def unchanged(self, seen: Value, live: Value) -> bool:
        return seen == live

    def refusal(self, proposal: Proposal) -> str | None:
        from ..dataflow.values import refusal

        return refusal(proposal.target.name, proposal.value)

    def check(
        self, proposal: Proposal, state: ObjectState, lookup: Lookup, settings: Settings
    ) -> Assessment:
        if not state.more.get(HAS_SCHEMA):
            why = (
                f"The schema {schema_of(state.name)} is not in the catalog, or is hidden from you."
            )
            return Assessment(Flag.MISSING, why)
        if is_flow(proposal.value) and (why := _misfit(proposal.value, state)):
            return invalid(why)
        return Assessment(NO_FLAGS if self.live(proposal, state) is None else Flag.OVERWRITES)

    def waits_for(self, proposal: Proposal, lookup: Lookup) -> Wait | None:
        state, never = lookup(proposal.target), (proposal.target, "comment")
        if not isinstance(state, ObjectState):
            why = getattr(state, "error", None) or "Run `lakevet refresh`."
            return Wait(*never, f"It is not known what exists already. {why}")
        if not (is_flow(proposal.value) or state.more.get(NOTEBOOK)):
            return Wait(*never, "A local catalog has no pipelines: only a workspace can take it.")
        return None

    def writes(
        self, row: int, proposal: Proposal, state: ObjectState, lookup: Lookup
    ) -> list[Write]:
        if is_flow(value := proposal.value):
            cells, groundwork = rows.cells_of(value), value["layer"]
            cells = {name: cells[name] for name in state.more.get(CELLS, cells) if name in cells}
            after = Defined(definition=value, handle={CELLS: cells})
            before = state.more.get(FLOWS, {}).get(value[ID])
            write = Write(row, FLOW.name, None, value[ID], before, after)
        else:
            [write] = super().writes(row, proposal, state, lookup)
            groundwork = None
            if write.before:  # so that the inverse on record names it
                held = write.before["handle"]
                write.after["handle"] = {
                    "id": held["id"],
                    "spec": group.changed(held["spec"], value),
                }
            elif NOTEBOOK not in value:
                groundwork = write.after["handle"][NOTEBOOK] = state.more.get(NOTEBOOK, "")
        if state.more.get(IS_READY) or not groundwork:
            return [write]
        return [write, Write(row, GROUNDWORK.name, None, None, None, groundwork)]

    def summary(self, value: Value) -> str:
        if not is_flow(value):
            return (
                f"Pipeline for the group {value['group']}: {' and '.join(value['dataflowspecs'])}"
            )
        target = rows.table_in(value.get("targetDetails")) or "several rows"
        return f"Flow {value[ID]}: {target}"


def _misfit(flow: Value, state: ObjectState) -> str | None:
    if (columns := state.more.get(CELLS)) is None:
        return None
    if ID not in columns or ("selectExp" in columns) != (flow["layer"] == "silver"):
        return f"{state.name} is not a {flow['layer']} dataflowspec table."
    if lacking := [name for name in flow if name != "layer" and name not in columns]:
        return f"{state.name} has no column {lacking[0]}. An older SDP-META made it."
    if "twins" in (state.more[FLOWS].get(flow[ID]) or {}).get("handle", ()):
        return f"{state.name} has several rows for the flow {flow[ID]}. Delete all but one."
    for table in rows.written_by(flow):
        if (other := state.more[WRITERS].get(table, flow[ID])) != flow[ID]:
            return f"The live flow {other} writes {table} already. A table takes one flow."
    return None
