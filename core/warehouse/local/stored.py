"""One table's metadata in the file: reading it, and writing it with no questions asked."""

from collections.abc import Mapping
from typing import Any

import duckdb

from ...model.live import ColumnState, Key, ObjectState
from ...model.names import schema_of
from .quoting import quoted, text
from .refusals import no_such_table, refusal
from .schema import ALL_KEYS, MEMORY
from .session import Session


class StoredTable:
    def __init__(self, session: Session, name: str) -> None:
        session.load_metadata()
        self._session = session
        self._here = f"full_name = {text(name)}"
        found = session.run(
            "SELECT catalog, schema_name, table_name, is_view, table_type "
            f"FROM {MEMORY}.native_tables LEFT JOIN {MEMORY}.table_types USING (full_name) "
            f"WHERE {self._here}"
        )
        if not found:
            raise no_such_table(name)
        if len(found) > 1:
            raise refusal("AMBIGUOUS_REFERENCE", f"Several tables are {name} in lowercase.")
        [(catalog, schema, table, self._is_view, posed)] = found
        self._path = quoted(session.databases[catalog], schema, table)
        self._native_keys: set[str] = set()
        self.state = ObjectState(name, posed or ("VIEW" if self._is_view else "MANAGED"))
        """Its columns; tags and keys once they are loaded."""
        for column, type_, nullable, comment in session.run(
            "SELECT column_name, full_type, coalesce(nullable, is_nullable), comment "
            f"FROM {MEMORY}.native_columns JOIN {MEMORY}.types USING (native_type) "
            f"LEFT JOIN {MEMORY}.nullability USING (full_name, column_name) "
            f"WHERE {self._here} ORDER BY position"
        ):
            self.state.columns[column.lower()] = ColumnState(column, type_, nullable, comment)

    def load_tags(self) -> None:
        for column, key, value in self._session.run(
            f"SELECT column_name, tag_name, tag_value FROM {MEMORY}.tags WHERE {self._here}"
        ):
            if target := self.state.at(column):
                target.tags[key] = value

    def load_keys(self) -> None:
        for name, kind, columns, ref_table, ref_columns, native in self._session.run(
            "SELECT name, kind, columns, ref_table, ref_columns, native "
            f"FROM {ALL_KEYS} WHERE {self._here}"
        ):
            key = Key(name, columns, ref_table, ref_columns)
            if native:
                self._native_keys.add(name)
            if kind == "PRIMARY KEY":
                self.state.primary_key = key
            else:
                (self.state.foreign_keys if ref_table else self.state.unique_keys).append(key)

    def is_native_key(self, name: str) -> bool:
        return name in self._native_keys

    def schema_has_key(self, name: str) -> bool:
        sql = f"SELECT 1 FROM {ALL_KEYS} WHERE name = ? AND starts_with(full_name, ?)"
        return bool(self._session.run(sql, name, f"{schema_of(self.state.name)}."))

    def child_keys(self) -> list[tuple[str, list[str]]]:
        """The foreign keys that point here, each with the columns it references."""
        sql = f"SELECT name, ref_columns FROM {ALL_KEYS} WHERE ref_table = ?"
        return self._session.run(sql, self.state.name)

    def count_nulls(self, column: str) -> int:
        sql = f"SELECT count(*) FROM {self._path} WHERE {quoted(column)} IS NULL"
        return self._session.run(sql)[0][0]

    def write_comment(self, comment: str) -> None:
        kind = "VIEW" if self._is_view else "TABLE"
        self._session.run(f"COMMENT ON {kind} {self._path} IS {self._comment(None, comment)}")
        self._session.run(
            f"UPDATE {MEMORY}.native_tables SET comment = $1, commented = $1 IS NOT NULL "
            f"WHERE {self._here}",
            comment or None,
        )

    def write_column_comments(self, comments: Mapping[str, str]) -> None:
        with self._session.transaction():
            for column, comment in comments.items():
                path = f"{self._path}.{quoted(column)}"
                self._session.run(f"COMMENT ON COLUMN {path} IS {self._comment(column, comment)}")
        self._session.run(
            f"UPDATE {MEMORY}.native_columns "
            "SET comment = nullif($2[list_position($1, column_name)], ''), "
            "commented = $2[list_position($1, column_name)] <> '' "
            f"WHERE {self._here} AND list_contains($1, column_name)",
            list(comments),
            list(comments.values()),
        )

    def field_type(self, column: str) -> dict[str, Any]:
        """The column's type, nested as `DESCRIBE … AS JSON` has it."""
        sql = f"SELECT column_name, native_type FROM {MEMORY}.native_columns WHERE {self._here}"
        return self._session.described_type(dict(self._session.run(sql))[column])

    def write_field_comment(self, place: str, comment: str) -> None:
        rows = [(place, comment)] if comment else []
        self._session.replace_side_rows("field_comments", self.state.name, {"place": place}, rows)

    def write_tags(self, column: str | None, tags: Mapping[str, str]) -> None:
        rows = [(column, key, value) for key, value in tags.items()]
        self._session.replace_side_rows("tags", self.state.name, {"column_name": column}, rows)

    def write_nullable(self, column: str, nullable: bool) -> None:
        session, name, match = self._session, self.state.name, {"column_name": column}
        action = "DROP" if nullable else "SET"
        try:
            session.run(f"ALTER TABLE {self._path} ALTER {quoted(column)} {action} NOT NULL")
        except duckdb.DependencyException:
            # DuckDB alters no table that has an index, or that a key of its own points at.
            session.replace_side_rows("nullability", name, match, [(column, nullable)])
            return
        session.run(
            f"UPDATE {MEMORY}.native_columns SET is_nullable = ? "
            f"WHERE {self._here} AND column_name = ?",
            nullable,
            column,
        )
        if session.run(f"SELECT 1 FROM {MEMORY}.nullability WHERE {self._here}"):
            session.replace_side_rows("nullability", name, match, [])

    def write_key(self, key: Key) -> None:
        kind = "FOREIGN KEY" if key.ref_table else "PRIMARY KEY"
        row = (key.name, kind, key.columns, key.ref_table, key.ref_columns)
        self._session.replace_side_rows("keys", self.state.name, {"name": key.name}, [row])

    def drop_key(self, name: str) -> None:
        self._session.replace_side_rows("keys", self.state.name, {"name": name}, [])

    def _comment(self, column: str | None, comment: str) -> str:
        keeps_mark = self._session.is_marked_by_comment(self.state.name, column)
        return text(comment) if comment or keeps_mark else "NULL"
