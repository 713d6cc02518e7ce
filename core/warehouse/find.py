"""Which catalogs, schemas, tables and volumes there are."""

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import Any

from ..errors import LakevetError
from ..model.names import is_hive, table_name
from ..model.target import Target
from ..sql.text import literal, qualified
from .base import Refused, Warehouse
from .information_schema import TABLE_NAME, VOLUME_NAME
from .type_text import tree_paths

_INTERNAL_TABLE = re.compile(r"__materialization_mat_.*|event_log_[0-9a-f]{8}([_-][0-9a-f]+){4}")
_INTERNAL_CATALOG = "__databricks_internal"
NO_CONTAINER = ("SCHEMA_NOT_FOUND", "CATALOG_NOT_FOUND", "NO_SUCH_CATALOG_EXCEPTION")


def find_tables(warehouse: Warehouse, pattern: str) -> list[str]:
    """The tables and views that match `catalog.schema.table`, where `*` is any text; sorted.

    `hive_metastore` takes a statement for each schema, so it is searched only when it is named.
    """
    try:
        parts = table_name(pattern).split(".")
    except LakevetError as error:
        raise LakevetError(
            f"{pattern[:300]!r} is not a pattern of the form catalog.schema.table, "
            "such as shop.*.order*."
        ) from error
    if is_hive(parts[0]):
        return _find_in_hive(warehouse, *parts)
    conditions = [_matching(column, part) for column, part in zip(TABLE_NAME, parts, strict=True)]
    rows = warehouse.query(
        f"SELECT {', '.join(TABLE_NAME)} FROM system.information_schema.tables "
        f"WHERE {' AND '.join(conditions)} AND table_schema <> 'information_schema'"
    ).rows
    return sorted(
        f"{catalog}.{schema}.{table}"
        for catalog, schema, table in rows
        if catalog != _INTERNAL_CATALOG and not _INTERNAL_TABLE.fullmatch(table)
    )


def _find_in_hive(warehouse: Warehouse, catalog: str, schemas: str, tables: str) -> list[str]:
    return sorted(
        f"{catalog}.{schema}.{table.lower()}"
        for schema in list_schemas(warehouse, catalog)
        if _fits(schema, schemas)
        for _, table, is_temporary in _show(warehouse, "TABLES", f"{catalog}.{schema}")
        if not is_temporary and _fits(table.lower(), tables)
    )


def hive_columns(warehouse: Warehouse, schema: str) -> Iterator[Target]:
    """The columns and nested fields of all its tables, in one statement."""
    rows = warehouse.query(f"SHOW TABLE EXTENDED IN {qualified(schema)} LIKE '*'").rows
    for _, table, is_temporary, information in rows:
        if not is_temporary:
            for column, *field in tree_paths(information):
                yield Target(f"{schema}.{table.lower()}", column, tuple(field))


def _fits(name: str, glob: str) -> bool:
    return fnmatchcase(name, re.sub(r"[?\[]", r"[\g<0>]", glob))


def _show(warehouse: Warehouse, what: str, holder: str) -> list[tuple[Any, ...]]:
    """No rows if the holder is not there, as `information_schema` would answer."""
    try:
        return warehouse.query(f"SHOW {what} IN {qualified(holder)}").rows
    except Refused as error:
        if error.error_class in NO_CONTAINER:
            return []
        raise


def _matching(column: str, glob: str) -> str:
    if "*" not in glob:
        return f"{column} = {literal(glob)}"
    like = re.sub(r"[%_!]", r"!\g<0>", glob).replace("*", "%")
    return f"{column} LIKE {literal(like)} ESCAPE '!'"


def list_catalogs(warehouse: Warehouse) -> list[str]:
    rows = warehouse.query("SELECT catalog_name FROM system.information_schema.catalogs").rows
    hive = [name for (name,) in warehouse.query("SHOW CATALOGS").rows if is_hive(name)]
    return sorted({name for (name,) in rows if name != _INTERNAL_CATALOG}.union(hive))


def list_schemas(warehouse: Warehouse, catalog: str) -> list[str]:
    """Their own names, without the catalog's."""
    if is_hive(catalog.lower()):
        return sorted(name.lower() for (name,) in _show(warehouse, "SCHEMAS", catalog))
    rows = warehouse.query(
        "SELECT schema_name FROM system.information_schema.schemata "
        f"WHERE catalog_name = {literal(catalog.lower())}"
    ).rows
    return sorted(name for (name,) in rows if name != "information_schema")


def list_volumes(warehouse: Warehouse, schema: str) -> list[str]:
    """The full names of those in `catalog.schema`."""
    catalog, _, own_name = schema.lower().partition(".")
    if is_hive(catalog):
        return []
    rows = warehouse.query(
        f"SELECT {', '.join(VOLUME_NAME)} FROM system.information_schema.volumes "
        f"WHERE volume_catalog = {literal(catalog)} AND volume_schema = {literal(own_name)}"
    ).rows
    return sorted(map(".".join, rows))
