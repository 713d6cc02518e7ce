"""One table's metadata in the file: reading it, and writing it with no questions asked."""

from collections.abc import Mapping
from typing import Any

import duckdb

from ...model.live import Key, ObjectState
from ...model.names import schema_of
from .quoting import quoted, text
from .session import Session

MAX_COLUMNS_COPIED = 100_000
"""DuckDB copies a table's every column for each comment, and keeps the copies until it commits."""


class StoredTable:
    def __init__(self, session: Session, name: str) -> None:
        self._session, self._mirror = session, session.mirror
        self._table = table = self._mirror.table(name)
        self._path = session.path(table)
        type_ = self._mirror.value("table_types", name) or ("VIEW" if table.view_sql else "MANAGED")
        self.state = ObjectState(name, type_, columns=table.folded)
        """Its columns, which are the mirror's own; its keys once they are loaded."""

    def tags(self, column: str | None) -> dict[str, str]:
        rows = self._mirror.rows("tags", self.state.name)
        return {key: value for at, key, value in rows if at == column}

    def count_column_tags(self) -> int:
        rows = self._mirror.rows("tags", self.state.name)
        return sum(column in self._table.columns for column, _, _ in rows)

    def load_keys(self) -> None:
        for kind, key, _ in self._mirror.keys(self.state.name):
            if kind == "PRIMARY KEY":
                self.state.primary_key = key
            else:
                (self.state.foreign_keys if key.ref_table else self.state.unique_keys).append(key)

    def is_native_key(self, name: str) -> bool:
        keys = self._mirror.keys(self.state.name)
        return any(each.is_native and each.key.name == name for each in keys)

    def schema_has_key(self, name: str) -> bool:
        return self._mirror.has_key(schema_of(self.state.name), name)

    def child_keys(self) -> list[Key]:
        """The foreign keys that point here."""
        return self._mirror.keys_to(self.state.name)

    def _count_nulls(self, column: str) -> int:
        sql = f"SELECT count(*) FROM {self._path} WHERE {quoted(column)} IS NULL"
        return self._session.run(sql)[0][0]

    def write_comment(self, comment: str) -> None:
        table, stored = self._table, self._stored(None, comment)
        kind = "VIEW" if table.view_sql else "TABLE"
        self._session.run(f"COMMENT ON {kind} {self._path} IS {stored}")
        table.comment, table.commented = comment or None, stored != "NULL"
        self._mirror.changed(self.state.name)

    def write_column_comments(self, comments: Mapping[str, str]) -> None:
        """All or none, although a wide table takes them in several transactions."""
        columns = self._table.columns
        names, size = list(comments), max(1, MAX_COLUMNS_COPIED // len(columns))
        before = {name: columns[name].comment or "" for name in names}
        done: list[list[str]] = []
        try:
            for start in range(0, len(names), size):
                self._commit_comments(batch := names[start : start + size], comments)
                done.append(batch)
        except duckdb.Error:
            for batch in done:
                self._commit_comments(batch, before)
            raise

    def _commit_comments(self, names: list[str], comments: Mapping[str, str]) -> None:
        stored = {name: self._stored(name, comments[name]) for name in names}
        statements = (
            f"COMMENT ON COLUMN {self._path}.{quoted(name)} IS {stored[name]}" for name in names
        )
        with self._session.transaction():
            self._session.run(";".join(statements))
        for name in names:
            column = self._table.columns[name]
            column.comment, column.commented = comments[name] or None, stored[name] != "NULL"
            self._mirror.changed(self.state.name, name)

    def field_type(self, column: str) -> dict[str, Any]:
        """The column's type, nested as `DESCRIBE … AS JSON` has it."""
        return self._session.described_type(self._table.columns[column].native_type)

    def write_field_comment(self, place: str, comment: str) -> None:
        rows = [(place, comment)] if comment else []
        self._session.replace_side_rows("field_comments", self.state.name, {"place": place}, rows)

    def write_tags(self, column: str | None, tags: Mapping[str, str]) -> None:
        rows = [(column, key, value) for key, value in tags.items()]
        self._session.replace_side_rows("tags", self.state.name, {"column_name": column}, rows)

    def write_nullable(self, column: str, nullable: bool) -> int:
        """Returns how many nulls kept it from being written."""
        session, name, rows = self._session, self.state.name, []
        action = "DROP" if nullable else "SET"
        try:
            session.run(f"ALTER TABLE {self._path} ALTER {quoted(column)} {action} NOT NULL")
        except (duckdb.ConstraintException, duckdb.DependencyException) as error:
            if not nullable and (nulls := self._count_nulls(column)):
                return nulls
            if isinstance(error, duckdb.ConstraintException):
                raise
            # DuckDB alters no table that has an index, or that a key of its own points at.
            rows = [(column, nullable)]
        session.replace_side_rows("nullability", name, {"column_name": column}, rows)
        self._table.columns[column].nullable = nullable
        self._mirror.changed(name, column)
        return 0

    def write_key(self, key: Key) -> None:
        kind = "FOREIGN KEY" if key.ref_table else "PRIMARY KEY"
        row = (key.name, kind, key.columns, key.ref_table, key.ref_columns)
        self._session.replace_side_rows("keys", self.state.name, {"name": key.name}, [row])

    def drop_key(self, name: str) -> None:
        self._session.replace_side_rows("keys", self.state.name, {"name": name}, [])

    def _stored(self, column: str | None, comment: str) -> str:
        keeps_mark = (column, None) in self._mirror.rows("marks", self.state.name)
        return text(comment) if comment or keeps_mark else "NULL"
