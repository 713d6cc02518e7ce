"""Local catalogs that have lineage."""

from lakevet.core.sql.text import literal
from lakevet.core.warehouse.local import LocalWarehouse
from support.build import local_catalog

PII = "'data_classification' = 'protected', 'data_subclassification' = 'pii'"
PHI = PII.replace("'pii'", "'phi'")


def recorded(*edges):
    """Statements that supply the system table. An edge is `table.column>table.column`."""
    ends = ([end.split(".") for end in edge.split(">")] for edge in edges)
    rows = ", ".join(f"('yard.core.{a}', '{b}', 'yard.core.{c}', '{d}')" for (a, b), (c, d) in ends)
    return f"""CREATE SCHEMA IF NOT EXISTS _lakevet;
        CREATE OR REPLACE TABLE _lakevet.column_lineage AS SELECT *, now()::TIMESTAMP AS event_time
        FROM (VALUES {rows}) AS t (source_table_full_name, source_column_name,
            target_table_full_name, target_column_name)"""


def yard(folder, *statements, tags=None, comments=None):
    """`tags` and `comments` are by `table.column`."""
    path = local_catalog(folder / "yard.duckdb", *statements)
    with LocalWarehouse(path) as warehouse:
        for place, pairs in (tags or {}).items():
            table, column = place.split(".")
            warehouse.execute(
                f"ALTER TABLE yard.core.{table} ALTER COLUMN {column} SET TAGS ({pairs})"
            )
        for place, text in (comments or {}).items():
            warehouse.execute(f"COMMENT ON COLUMN yard.core.{place} IS {literal(text)}")
    return path
