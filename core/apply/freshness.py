"""Reading again, just before a statement is sent, the values that it replaces."""

import threading
from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable
from typing import NamedTuple

from ..model.live import TableState
from ..plan.statements import Statement
from ..plan.writes import Held, Write
from ..warehouse.base import Refused, Uncertain, Warehouse
from ..warehouse.describe import describe_table
from ..warehouse.information_schema import TABLE_NAME, TAGGED_NAME, select
from ..warehouse.live_keys import read_keys

TABLES_PER_READ = 500

Values = dict[Hashable, Held]
"""What a table holds, by the slot of a write."""


class Read(NamedTuple):
    ended_at: float
    values: Values | None = None
    """None for the read that the statements were made from."""


def _view(write: Write) -> str | None:
    """Where its value is read. A new key replaces nothing: the catalog refuses a second."""
    if write.what == "key":
        return "keys" if write.before else None
    if write.what == "tag":
        return "table_tags" if write.column is None else "column_tags"
    return "tables" if write.column is None else "columns"


class Freshness:
    """The newest read of each table that has statements to send. Safe from many threads."""

    def __init__(self, warehouse: Warehouse, clock: Callable[[], float], seconds: float) -> None:
        self._warehouse, self._clock, self._seconds = warehouse, clock, seconds
        self._reads: dict[str, dict[str | None, Read]] = {}
        self._turns: dict[str, threading.Lock] = defaultdict(threading.Lock)
        self._can_describe = True

    def expect(self, table: str, statements: Iterable[Statement], read_at: float) -> None:
        self._reads[table] = {_view(each.writes[0]): Read(read_at) for each in statements}

    def forget(self, table: str) -> None:
        del self._reads[table]

    def is_fresh(self, statement: Statement) -> bool:
        view = _view(statement.writes[0])
        age = self._clock() - self._reads[statement.table][view].ended_at
        return view is None or 0 <= age < self._seconds

    def values(self, statement: Statement) -> Values | None:
        """From a fresh read; None if that is still the one that the statement was made from."""
        table, view = statement.table, _view(statement.writes[0])
        if view and not (self.is_fresh(statement) or self._describe(table, view)):
            # The metastore throttles its views, so one query serves every table that waits.
            with self._turns[view]:
                if not self.is_fresh(statement):
                    self._select(table, view)
        return self._reads[table][view].values

    def _describe(self, table: str, view: str) -> bool:
        if view not in ("tables", "columns") or not self._can_describe:
            return False
        try:
            described = describe_table(self._warehouse, table)
        except (Refused, Uncertain) as error:
            self._can_describe = "PARSE_SYNTAX_ERROR" not in str(error)
            return False
        values: Values = {("comment", None, None): described.comment or None}
        for column in described.columns:
            values["comment", column.name.lower(), None] = column.comment or None
            values["nullable", column.name.lower(), None] = column.nullable
        self._reads[table] |= dict.fromkeys(("tables", "columns"), Read(self._clock(), values))
        return True

    def _select(self, table: str, view: str) -> None:
        waiting = [(name, reads) for name, reads in self._reads.copy().items() if view in reads]
        chosen = dict(waiting[:TABLES_PER_READ]) | {table: self._reads[table]}
        found = _read_view(self._warehouse, view, chosen)
        ended_at = self._clock()
        for name, reads in chosen.items():
            reads[view] = Read(ended_at, found[name])


def _read_view(warehouse: Warehouse, view: str, names: Collection[str]) -> dict[str, Values]:
    found: dict[str, Values] = {name: {} for name in names}
    if view == "tables":
        for name, comment in select(warehouse, view, TABLE_NAME, names, "comment"):
            found[name]["comment", None, None] = comment or None
    elif view == "columns":
        wanted = ("column_name", "comment", "is_nullable")
        for name, column, comment, nullable in select(warehouse, view, TABLE_NAME, names, *wanted):
            found[name]["comment", column.lower(), None] = comment or None
            found[name]["nullable", column.lower(), None] = nullable != "NO"
    elif view == "keys":
        tables = {name: TableState(name) for name in names}
        read_keys(warehouse, tables)
        for name, table in tables.items():
            keys = filter(None, [table.primary_key, *table.foreign_keys])
            found[name] = {("key", None, key.name): key for key in keys}
    else:
        wanted = ("tag_name", "tag_value", *(["column_name"] if view == "column_tags" else []))
        for name, key, value, *column in select(warehouse, view, TAGGED_NAME, names, *wanted):
            found[name]["tag", column[0].lower() if column else None, key] = value or ""
    return found
