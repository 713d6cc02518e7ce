"""Telling a table from a later one of the same name, which must not inherit its side rows.

DuckDB keeps no id or date for a table. So one that has side rows carries a mark that goes when it
is dropped: a column default that gives NULL, as no default does. A view, or a table whose every
column has a default, gets an empty comment where it had none.
"""

import secrets
from typing import Any, Protocol

from .quoting import quoted, text
from .schema import MEMORY


class Session(Protocol):
    databases: dict[str, str]

    def run(self, sql: str, *values: Any) -> list[tuple[Any, ...]]: ...


Mark = tuple[str | None, str | None]
"""The column whose comment is the mark (None for the table's own), or the token in a default."""

REMADE = f"""
SELECT full_name FROM {MEMORY}.marks m JOIN {MEMORY}.native_tables t USING (full_name)
WHERE NOT (m.token IS NULL AND m.column_name IS NULL AND t.commented) AND full_name NOT IN (
    SELECT full_name FROM {MEMORY}.marks m JOIN {MEMORY}.native_columns c USING (full_name)
    WHERE contains(c.column_default, m.token) OR (c.column_name = m.column_name AND c.commented))
"""


def put_mark(session: Session, table: str) -> Mark:
    """Call it in the transaction that stores the mark."""
    path, is_view, commented = _find(session, table)
    columns = session.run(
        f"SELECT column_name, column_default, commented FROM {MEMORY}.native_columns "
        f"WHERE full_name = {text(table)} ORDER BY position"
    )
    free = [name for name, default, _ in columns if default is None or is_mark(default)]
    if free and not is_view:
        token = f"lakevet mark {secrets.token_hex(4)}"
        # Two, so that dropping or changing one column does not pass for a new table.
        for column in {free[0], free[-1]}:
            default = f"CASE {text(token)} WHEN '' THEN NULL END"
            session.run(f"ALTER TABLE {path} ALTER {quoted(column)} SET DEFAULT {default}")
        return None, token
    if bare := [name for name, _, has_comment in columns if not has_comment]:
        session.run(f"COMMENT ON COLUMN {path}.{quoted(bare[0])} IS ''")
        return bare[0], None
    if commented:
        return columns[0][0], None
    session.run(f"COMMENT ON {'VIEW' if is_view else 'TABLE'} {path} IS ''")
    return None, None


def is_mark(default: str) -> bool:
    return "'lakevet mark " in default


def _find(session: Session, table: str) -> tuple[str, bool, bool]:
    [(catalog, schema, name, is_view, commented)] = session.run(
        f"SELECT catalog, schema_name, table_name, is_view, commented FROM {MEMORY}.native_tables "
        f"WHERE full_name = {text(table)}"
    )
    return quoted(session.databases[catalog], schema, name), is_view, commented
