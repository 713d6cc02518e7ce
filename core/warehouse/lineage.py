"""What the warehouse knows of lineage, each in a query or two for the whole metastore."""

from collections.abc import Collection

from ..model.lineage import Column, Edge, How
from ..sql.text import literal
from .base import Refused, Warehouse
from .information_schema import TABLE_NAME

COLUMN_LINEAGE = "system.access.column_lineage"
TABLE_LINEAGE = "system.access.table_lineage"
_NAMES_IN_FILTER = 1_000
_SOURCE, _TARGET = "lower(source_table_full_name)", "lower(target_table_full_name)"
_WRITTEN = f"FROM {COLUMN_LINEAGE} WHERE {_SOURCE} IS NOT NULL AND {_TARGET} IS NOT NULL"


def list_views(warehouse: Warehouse, types: Collection[str]) -> list[str]:
    return sorted(
        ".".join(row)
        for row in warehouse.query(
            f"{_select('tables')} AND table_type IN ({', '.join(map(literal, sorted(types)))})"
        ).rows
    )


def view_definitions(warehouse: Warehouse) -> dict[str, str]:
    """Databricks shows a definition here only to the view's owner."""
    rows = warehouse.query(_select("views", "view_definition")).rows
    return {".".join(name): text for *name, text in rows if text}


def _select(view: str, *columns: str) -> str:
    return (
        f"SELECT {', '.join((*TABLE_NAME, *columns))} FROM system.information_schema.{view} "
        "WHERE table_schema <> 'information_schema' "
        "AND table_catalog NOT IN ('system', '__databricks_internal')"
    )


def recorded_pairs(warehouse: Warehouse) -> list[tuple[str, str]]:
    """Each table, with one that was written from it."""
    return warehouse.query(f"SELECT DISTINCT {_SOURCE}, {_TARGET} {_WRITTEN}").rows


def recorded_edges(warehouse: Warehouse, tables: Collection[str]) -> list[Edge]:
    """The edges into these tables."""
    named = f" AND {_TARGET} IN ({', '.join(map(literal, sorted(tables)))})"
    rows = warehouse.query(
        f"SELECT DISTINCT {_SOURCE}, source_column_name, {_TARGET}, target_column_name "
        f"{_WRITTEN}{named if len(tables) <= _NAMES_IN_FILTER else ''}"
    ).rows
    edges = {
        Edge(Column(source, read.lower()), Column(target, written.lower()), How.RECORDED)
        for source, read, target, written in rows
        if read and written and target in tables
    }
    return [edge for edge in edges if edge.source != edge.target]


def read_counts(warehouse: Warehouse) -> dict[str, int]:
    """How often each table was read, over the year that the system tables keep."""

    def count(table: str, reads: str) -> dict[str, int]:
        sql = f"SELECT {_SOURCE}, {reads} FROM {table} WHERE {_SOURCE} IS NOT NULL GROUP BY 1"
        return {name: int(number) for name, number in warehouse.query(sql).rows}

    try:
        return count(TABLE_LINEAGE, "count(*)")
    except Refused:  # access is granted table by table; here one read has a row for each column
        return count(COLUMN_LINEAGE, "count(DISTINCT event_time)")
