"""Reading Unity Catalog's `information_schema`, many names a query."""

import math
from collections.abc import Collection, Iterator
from typing import Any

from ..sql.text import literal
from .base import Warehouse

TABLE_NAME = ("table_catalog", "table_schema", "table_name")
VOLUME_NAME = ("volume_catalog", "volume_schema", "volume_name")
TAGGED_NAME = ("catalog_name", "schema_name", "table_name")
CONSTRAINT_NAME = ("constraint_catalog", "constraint_schema", "constraint_name")
PARENT_CONSTRAINT_NAME = tuple(f"unique_{column}" for column in CONSTRAINT_NAME)
_MOST_SURPLUS = 4
"""The lists of parts may match this many times the names before the names are listed too."""


def select(
    warehouse: Warehouse,
    view: str,
    name_columns: tuple[str, ...],
    names: Collection[str],
    *columns: str,
) -> Iterator[tuple[Any, ...]]:
    """A view's rows for these full names: each row's dotted name, then `columns`."""
    if not names:
        return
    wanted = set(names)
    rows = warehouse.query(
        f"SELECT {', '.join([*name_columns, *columns])} FROM system.information_schema.{view} "
        f"WHERE {_among(name_columns, wanted)}"
    ).rows
    depth = len(name_columns)
    for row in rows:
        if (name := ".".join(row[:depth])) in wanted:
            yield name, *row[depth:]


def _among(name_columns: tuple[str, ...], names: set[str]) -> str:
    # Plain IN lists are what the metastore can push down; a statement takes too few parameters.
    parts = [set(part) for part in zip(*(name.split(".", 2) for name in names), strict=True)]
    conditions = [_in(column, part) for column, part in zip(name_columns, parts, strict=True)]
    if math.prod(map(len, parts)) > _MOST_SURPLUS * len(names):
        conditions.append(_in(f"concat_ws('.', {', '.join(name_columns)})", names))
    return " AND ".join(conditions)


def _in(expression: str, values: set[str]) -> str:
    return f"{expression} IN ({', '.join(map(literal, sorted(values)))})"
