"""Types of table that DuckDB lacks, such as STREAMING_TABLE, with their rules."""

from functools import partial

from lakevet.core.warehouse.local.statements import Statement, set_property


def pose_as(warehouse, table, table_type):
    warehouse._run(Statement(True, partial(set_property, "table_types", table, table_type)), None)
