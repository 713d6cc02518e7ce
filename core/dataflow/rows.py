"""A dataflowspec row as a reviewer sees it, and as its table holds it."""

import json
import re
from collections.abc import Collection
from typing import Any

from ..sql.text import identifier, identifiers, literal, qualified

Document = dict[str, Any]
ID = "dataFlowId"
MAP, ARRAY, STRING = "MAP<STRING, STRING>", "ARRAY<STRING>", "STRING"
_ALL = {
    **dict.fromkeys((ID, "dataFlowGroup", "sourceFormat"), STRING),
    "sourceDetails": MAP,
    "readerConfigOptions": MAP,
    "targetFormat": STRING,
    "targetDetails": MAP,
    "tableProperties": MAP,
    "schema": STRING,
    **dict.fromkeys(("selectExp", "whereClause", "partitionColumns", "clusterBy"), ARRAY),
    "clusterByAuto": "BOOLEAN",
    **dict.fromkeys(("cdcApplyChanges", "applyChangesFromSnapshot"), STRING),
    "cdcApplyChangesFlows": STRING,
    "cdcApplyChangesFlowsSchemas": MAP,
    "dataQualityExpectations": STRING,
    "quarantineTargetDetails": MAP,
    "quarantineTableProperties": MAP,
    "rowFilter": STRING,
    "quarantineRowFilter": STRING,
    "appendFlows": STRING,
    "appendFlowsSchemas": MAP,
    "sinks": STRING,
}
_LACKS = {
    "bronze": ("selectExp", "whereClause"),
    "silver": ("schema", "cdcApplyChangesFlowsSchemas"),
}
COLUMNS = {
    layer: {name: type_ for name, type_ in _ALL.items() if name not in lacks}
    for layer, lacks in _LACKS.items()
}
"""Those that a reviewer decides on."""
_NOW, _USER = ("TIMESTAMP", "current_timestamp()"), (STRING, "current_user()")
_CREATED = {"version": (STRING, "'v1'"), "createDate": _NOW, "createdBy": _USER}
_UPDATED = {"updateDate": _NOW, "updatedBy": _USER}
_JSON = (
    *("schema", "cdcApplyChanges", "applyChangesFromSnapshot", "cdcApplyChangesFlows"),
    *("dataQualityExpectations", "appendFlows", "sinks"),
)
_SWITCHES = ("clusterByAuto", "once", "create_streaming_table", "ignore_null_updates")
_BLANKS = (None, "", [], [""], {})


def slug(text: str) -> str:
    """An id or a group as part of a name in the review."""
    return re.sub(r"[^\w-]", "_", text.lower())


def is_flow(value: Document) -> bool:
    return ID in value


def table_in(details: Any) -> str:
    parts = map(details.get, ("catalog", "database", "table")) if isinstance(details, dict) else ()
    return ".".join(str(part) for part in parts if part).lower()


def written_by(flow: Document) -> list[str]:
    tables = (table_in(flow.get(key)) for key in ("targetDetails", "quarantineTargetDetails"))
    return list(filter(None, tables))


def as_text(value: Any, key: str = "") -> Any:
    """Every scalar as text, as a row's maps hold them, but for SDP-META's own switches."""
    if isinstance(value, dict) and value.get("type") == "struct" and "fields" in value:
        return value  # Spark's own JSON
    if isinstance(value, dict):
        return {str(k): as_text(each, k) for k, each in value.items() if each is not None}
    if isinstance(value, list):
        return [as_text(each) for each in value]
    if key in _SWITCHES and str(value).lower() in ("true", "false"):
        return str(value).lower() == "true"
    return json.dumps(value) if isinstance(value, bool | int | float) else value


def tidied(layer: str, flow: Document) -> Document:
    """In the table's order, with nothing blank."""
    kept = {name: as_text(flow.get(name), name) for name in COLUMNS[layer]}
    for name, value in kept.items():
        if name.endswith("Details") and isinstance(value, dict):
            kept[name] = {key: each for key, each in value.items() if each not in _BLANKS}
    return {"layer": layer} | {k: v for k, v in kept.items() if v not in (*_BLANKS, False)}


def _loaded(text: Any) -> Any:
    """Text that is no JSON stays as it is, for the reviewer to see."""
    try:
        return json.loads(text) if isinstance(text, str) else text
    except (ValueError, RecursionError):
        return text


def read_cells(layer: str, row: Document) -> Document:
    """From a query's row, in which maps and arrays are JSON text."""
    cells = {name: row[name] for name in COLUMNS[layer] if name in row}
    return {name: cell if _ALL[name] == STRING else _loaded(cell) for name, cell in cells.items()}


def flow_of(layer: str, cells: Document) -> Document:
    from .schema import columns_of

    flow = {name: _loaded(cell) if name in _JSON else cell for name, cell in cells.items()}
    flow["schema"] = columns_of(flow.get("schema"))
    for name in ("appendFlowsSchemas", "cdcApplyChangesFlowsSchemas"):
        if isinstance(held := flow.get(name), dict):
            flow[name] = {key: columns_of(_loaded(each)) for key, each in held.items()}
    if isinstance(source := flow.get("sourceDetails"), dict):
        flow["sourceDetails"] = source | {"source_metadata": _loaded(source.get("source_metadata"))}
    return tidied(layer, flow)


def cells_of(flow: Document) -> Document:
    from .schema import struct_of

    def text(name: str, value: Any) -> Any:
        if name.lower().endswith(("schema", "schemas")) and isinstance(value, list):
            value = struct_of(list(map(str, value)))
        return value if value is None or isinstance(value, str) else json.dumps(value)

    cells: Document = {}
    for name, type_ in COLUMNS[flow["layer"]].items():
        value = flow.get(name)
        if type_ == MAP:
            cells[name] = {key: text(name, each) for key, each in (value or {}).items()}
        else:
            cells[name] = text(name, value) if type_ == STRING else value
    blanks = {"partitionColumns": [""], "clusterByAuto": False}
    return cells | {name: blank for name, blank in blanks.items() if cells[name] is None}


def create(table: str, layer: str) -> str:
    types = COLUMNS[layer] | {name: type_ for name, (type_, _) in (_CREATED | _UPDATED).items()}
    columns = ", ".join(f"{identifier(name)} {type_}" for name, type_ in types.items())
    return f"CREATE TABLE IF NOT EXISTS {qualified(table)} ({columns})"


def _sql(cell: Any, type_: str) -> str:
    if cell is None or cell in ([], {}):
        empty = "NULL" if cell is None else "map()" if type_ == MAP else "array()"
        return f"CAST({empty} AS {type_})"
    if isinstance(cell, dict):
        return f"map({', '.join(_sql(each, STRING) for pair in cell.items() for each in pair)})"
    if isinstance(cell, list):
        return f"array({', '.join(_sql(each, STRING) for each in cell)})"
    return json.dumps(cell) if isinstance(cell, bool) else literal(str(cell))


def merge(table: str, rows: list[Document]) -> str:
    """A MERGE, so that sending it again after a lost reply makes no second row.

    A row keeps its creator, date and version, since SDP-META would rank `v9` above `v10`.
    """
    names = list(rows[0])
    selects = (
        f"SELECT {', '.join(f'{_sql(row[name], _ALL[name])} AS `{name}`' for name in names)}"
        for row in rows
    )
    updated = {name: f"s.`{name}`" for name in names}
    updated |= {name: sql for name, (_, sql) in _UPDATED.items()}
    inserted = updated | {name: sql for name, (_, sql) in _CREATED.items()}
    sets = ", ".join(f"`{name}` = {sql}" for name, sql in updated.items() if name != ID)
    return (
        f"MERGE INTO {qualified(table)} AS t USING ({' UNION ALL '.join(selects)}) AS s "
        f"ON t.`{ID}` = s.`{ID}` WHEN MATCHED THEN UPDATE SET {sets} WHEN NOT MATCHED THEN "
        f"INSERT ({identifiers(list(inserted))}) VALUES ({', '.join(inserted.values())})"
    )


def delete(table: str, ids: Collection[str]) -> str:
    return f"DELETE FROM {qualified(table)} WHERE `{ID}` IN ({', '.join(map(literal, ids))})"
