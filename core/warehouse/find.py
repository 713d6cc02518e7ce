"""Which catalogs, schemas and tables there are."""

import re

from ..errors import LakevetError
from ..model.names import table_name
from ..sql.text import literal
from .base import Warehouse
from .information_schema import TABLE_NAME

_INTERNAL_TABLE = re.compile(r"__materialization_mat_.*|event_log_[0-9a-f]{8}([_-][0-9a-f]+){4}")
_INTERNAL_CATALOG = "__databricks_internal"


def find_tables(warehouse: Warehouse, pattern: str) -> list[str]:
    """The tables and views that match `catalog.schema.table`, where `*` is any text; sorted."""
    try:
        parts = table_name(pattern).split(".")
    except LakevetError as error:
        raise LakevetError(
            f"{pattern[:300]!r} is not a pattern of the form catalog.schema.table, "
            "such as shop.*.order*."
        ) from error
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


def _matching(column: str, glob: str) -> str:
    if "*" not in glob:
        return f"{column} = {literal(glob)}"
    like = re.sub(r"[%_!]", r"!\g<0>", glob).replace("*", "%")
    return f"{column} LIKE {literal(like)} ESCAPE '!'"


def list_catalogs(warehouse: Warehouse) -> list[str]:
    rows = warehouse.query("SELECT catalog_name FROM system.information_schema.catalogs").rows
    return sorted(name for (name,) in rows if name != _INTERNAL_CATALOG)


def list_schemas(warehouse: Warehouse, catalog: str) -> list[str]:
    """Their own names, without the catalog's."""
    rows = warehouse.query(
        "SELECT schema_name FROM system.information_schema.schemata "
        f"WHERE catalog_name = {literal(catalog.lower())}"
    ).rows
    return sorted(name for (name,) in rows if name != "information_schema")
