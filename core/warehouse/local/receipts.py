"""A local catalog keeps its receipts in a table of its side schema."""

from ..base import Refused, Result, Warehouse
from .schema import SIDE_SCHEMA
from .session import Session
from .statements import Statement
from .warehouse import LocalWarehouse

_IS_THERE = f"""FROM duckdb_tables() WHERE database_name = current_database()
    AND schema_name = '{SIDE_SCHEMA}' AND table_name = 'receipts'"""
_TABLE = f"{SIDE_SCHEMA}.receipts"


class SideTable:
    place = _TABLE

    def __init__(self, warehouse: Warehouse) -> None:
        if not isinstance(warehouse, LocalWarehouse):
            raise Refused(f"{warehouse.name} has no place for it.")
        self._run = warehouse._run

    def read(self, name: str) -> bytes | None:
        def select(session: Session) -> Result:
            sql = f"SELECT content FROM {_TABLE} WHERE name = ?"
            return Result(["content"], session.run(_IS_THERE) and session.run(sql, name))

        rows = self._run(Statement(run=select, writes=False), None).rows
        return rows[0][0] if rows else None

    def write(self, name: str, content: bytes) -> None:
        def replace(session: Session) -> None:
            with session.transaction():
                session.run(f"CREATE SCHEMA IF NOT EXISTS {SIDE_SCHEMA}")
                session.run(f"CREATE TABLE IF NOT EXISTS {_TABLE} (name VARCHAR, content BLOB)")
                session.run(f"DELETE FROM {_TABLE} WHERE name = ?", name)
                session.run(f"INSERT INTO {_TABLE} VALUES (?, ?)", name, content)

        self._run(Statement(run=replace, writes=True), None)
