"""DuckDB's types and values as Databricks gives them."""

import json
from datetime import time, timedelta
from typing import Any
from uuid import UUID

from duckdb.sqltypes import DuckDBPyType

_SPELLINGS = {
    "tinyint": ("tinyint",),
    "smallint": ("smallint", "utinyint"),
    "int": ("integer", "usmallint"),
    "bigint": ("bigint", "uinteger"),
    "decimal(20,0)": ("ubigint",),
    "decimal(38,0)": ("hugeint", "uhugeint", "bignum"),
    "float": ("float",),
    "double": ("double",),
    "boolean": ("boolean",),
    "date": ("date",),
    "binary": ("blob",),
    "variant": ("variant",),
    "interval day to second": ("interval",),
}
_SIMPLE = {native: spelling for spelling, natives in _SPELLINGS.items() for native in natives}
_FAMILIES = {"tinyint": "BYTE", "smallint": "SHORT", "bigint": "LONG"}


def full_data_type(native: DuckDBPyType) -> str:
    """`string`, `decimal(10,2)`, `array<int>`. What Databricks has no type for is a string."""
    if native.id.startswith("timestamp"):
        return "timestamp"
    if native.id not in ("decimal", "list", "array", "map", "struct"):
        return _SIMPLE.get(native.id, "string")
    children: dict[str, Any] = dict(native.children)
    if native.id == "decimal":
        return f"decimal({children['precision']},{children['scale']})"
    if native.id == "map":
        return f"map<{full_data_type(children['key'])},{full_data_type(children['value'])}>"
    if native.id == "struct":
        fields = (f"{name}:{full_data_type(child)}" for name, child in children.items())
        return f"struct<{','.join(fields)}>"
    return f"array<{full_data_type(children['child'])}>"


def described_type(native: DuckDBPyType) -> dict[str, Any]:
    """The same type as `DESCRIBE … AS JSON` nests it."""
    if native.id not in ("decimal", "list", "array", "map", "struct"):
        name = full_data_type(native)
        if name.startswith("decimal"):
            return {"name": "decimal", "precision": int(name[8:10]), "scale": 0}
        if name.startswith("interval"):
            return {"name": "interval", "start_unit": "day", "end_unit": "second"}
        return {"name": "timestamp_ltz" if name == "timestamp" else name}
    children: dict[str, Any] = dict(native.children)
    if native.id == "decimal":
        return {"name": "decimal", "precision": children["precision"], "scale": children["scale"]}
    if native.id == "map":
        key, value = described_type(children["key"]), described_type(children["value"])
        return {"name": "map", "key_type": key, "value_type": value, "value_nullable": True}
    if native.id == "struct":
        fields = [
            {"name": name, "type": described_type(child), "nullable": True}
            for name, child in children.items()
        ]
        return {"name": "struct", "fields": fields}
    element = described_type(children["child"])
    return {"name": "array", "element_type": element, "element_nullable": True}


def data_type(full: str) -> str:
    """The `data_type` beside that `full_data_type`: `STRING`, `DECIMAL`, `LONG`."""
    family = full.replace("<", " ").replace("(", " ").split()[0]
    return _FAMILIES.get(family, family.upper())


def arrives_as_text(native: DuckDBPyType) -> bool:
    spelled = data_type(full_data_type(native))
    return native.id != "varchar" and spelled in ("STRING", "INTERVAL", "ARRAY", "MAP", "STRUCT")


def as_text(value: Any) -> Any:
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, default=str, ensure_ascii=False, separators=(",", ":"))
    return str(value) if isinstance(value, UUID | time | timedelta) else value
