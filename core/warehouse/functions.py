"""The signatures of functions, from `information_schema`."""

from collections.abc import Callable, Collection

from ..model.masks import Function
from ..sql.text import literal
from .base import Result

_NAME = ("specific_catalog", "specific_schema", "specific_name")


def read_functions(query: Callable[[str], Result], names: Collection[str]) -> dict[str, Function]:
    """Those that exist and can be seen, in one query."""
    if not names:
        return {}
    parts = zip(_NAME, zip(*(name.split(".") for name in names), strict=True), strict=True)
    among = " AND ".join(f"{c} IN ({', '.join(map(literal, sorted(set(v))))})" for c, v in parts)
    name = ", ".join(_NAME)
    rows = query(
        f"SELECT {name}, -1 AS place, "
        "CASE WHEN data_type LIKE 'TABLE%' THEN 'table' ELSE full_data_type END AS type "
        f"FROM system.information_schema.routines WHERE {among} UNION ALL "
        f"SELECT {name}, ordinal_position, full_data_type "
        f"FROM system.information_schema.parameters WHERE {among}"
    ).rows
    found: dict[str, Function] = {}
    for *named, place, type_ in sorted(rows, key=lambda row: int(row[3])):
        full = ".".join(named).lower()
        if int(place) < 0 and full in names:
            found[full] = Function(full, [], type_.lower())
        elif full in found:
            found[full].parameters.append(type_.lower())
    return found


def no_such_function(name: str) -> str:
    return f"The function {name} is not in the catalog, or is hidden from you."
