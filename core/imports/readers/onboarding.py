"""SDP-META's onboarding file: a suggestion for each dataflowspec row, and one for each group."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator

from ...display import counted
from ...errors import LakevetError
from ...model.names import schema_of
from ...model.source import Item, Remark, Source
from ...model.suggestion import Suggestion, Value
from ...model.target import Target
from ...targets.pipelines import PIPELINE
from ...warehouse.address import Address
from .files import InputFile, Unreadable
from .options import ReadOptions, Remote

FAULTS_SHOWN = 20
_HEAD_BYTES = 1 << 16
_A_LIST = re.compile(rb"(?:\xef\xbb\xbf|\s|#.*+|---)*+[-\[]")


def is_onboarding(file: InputFile) -> bool:
    """Told from its start, since it need not parse until its placeholders are filled."""
    if file.path.suffix.lower() not in (".json", ".yml", ".yaml", ".template"):
        return False
    with file.open() as stream:
        head = stream.read(_HEAD_BYTES)
    return b"data_flow_" in head and _A_LIST.match(head) is not None


def onboarding_source(path: str, name: str, options: ReadOptions, remote: Remote | None) -> Source:
    """A file with any fault adds nothing: its flows stand or fall together."""
    from ...dataflow.onboarding import ONBOARDING, read_spec
    from ...dataflow.places import Place, stand_in
    from ...dataflow.values import normalised

    def address() -> Address:
        if remote is None:
            raise LakevetError("This needs a workspace.")
        return remote.require_address()

    place = Place(path, address, options.placeholders, options.encoding)
    spec = read_spec(place, options.env)
    if spec.type != ONBOARDING:
        raise Unreadable(f"{name} holds {spec.type}. Import the onboarding file that names it.")
    if spec.faults:
        verdict = f"{name} has {counted(len(spec.faults), 'fault')}, so nothing of it was imported."
        raise Unreadable("\n".join([*map(str, spec.faults[:FAULTS_SHOWN]), verdict]))
    flows = [normalised({"layer": layer} | row.plain()) for layer, row in spec.flows]
    if unfilled := sorted(each for each in place.unfilled if stand_in(each) in str(flows)):
        wanted = " ".join(f"--set {each}=VALUE" for each in unfilled)
        raise Unreadable(f"{name} has placeholders with no value. Import it with {wanted}.")
    items = list(_items(name, flows, options))
    return Source(
        name, "sdp-meta", items, hashlib.sha256(place.text(place.path).encode()).hexdigest
    )


def _items(name: str, flows: list[Value], options: ReadOptions) -> Iterator[Item]:
    from ...dataflow import group, rows
    from ...model.names import table_name

    def home(members: list[Value]) -> str | None:
        """The first schema that they write to, in bronze if they write there."""
        tables = sorted((each["layer"], rows.table_in(each["targetDetails"])) for each in members)
        return next((schema_of(table) for _, table in tables if table.count(".") == 2), None)

    def suggestion(target: str, value: Value) -> Suggestion:
        place = options.map_target(Target(target, object=PIPELINE))
        return Suggestion("pipeline", place, options.map_value("pipeline", value))

    if not (
        pattern := options.dataflowspec or (home(flows) and f"{home(flows)}.{{layer}}_dataflowspec")
    ):
        raise Unreadable(
            f"{name} names no catalog. Say where its rows go, with "
            "--dataflowspec 'CATALOG.SCHEMA.{layer}_dataflowspec'."
        )
    tables = {layer: table_name(pattern.replace("{layer}", layer)) for layer in rows.COLUMNS}
    if len(set(tables.values())) == 1 or len(set(map(schema_of, tables.values()))) > 1:
        raise LakevetError("--dataflowspec needs {layer} in the last part of the table's name.")
    groups = defaultdict(list)
    for flow in flows:
        groups[flow["dataFlowGroup"]].append(flow)
        yield suggestion(tables[flow["layer"]], flow)
    for label, members in groups.items():
        own = {layer: tables[layer] for layer in sorted({each["layer"] for each in members})}
        catalog, schema = (home(members) or schema_of(tables["bronze"])).split(".")
        value = {"group": label, "dataflowspecs": own, "catalog": catalog, "schema": schema}
        yield suggestion(group.name_for(label, tables["bronze"]), value)
    if not options.dataflowspec:
        where = options.map_target(Target(tables["bronze"])).name
        yield Remark(f"Its rows go in {schema_of(where)}; --dataflowspec names other tables.")
