"""How a metric view is kept: as a view with its columns, which holds its YAML and cannot be read.

One statement then makes or replaces it, and any DuckDB client can drop it.
"""

import re

from .quoting import quoted

MARK = "lakevet metric view "
NOT_ROWS = "A metric view has no rows. Ask it for MEASURE() through lakevet"
_YAML = re.compile(rf"'{MARK}([0-9a-f]*)'")
IS_METRIC = f"coalesce(contains(view_sql, '''{MARK}') AND contains(view_sql, '{NOT_ROWS}'), false)"


def stored_query(columns: list[tuple[str, str]], yaml: str) -> str:
    """Each column fails too, since DuckDB would see that no NULL passes a filter, and stop."""
    fail = f"error('{NOT_ROWS}')"
    listed = ", ".join(f"CAST({fail} AS {type_}) AS {quoted(name)}" for name, type_ in columns)
    kept = f"'{MARK}{yaml.encode().hex()}'"
    return f"SELECT {listed} WHERE CASE WHEN {kept} IS NOT NULL THEN {fail} END"


def yaml_in(view_sql: str | None) -> str | None:
    found = _YAML.findall(view_sql) if view_sql and NOT_ROWS in view_sql else None
    return bytes.fromhex(found[-1]).decode() if found else None
