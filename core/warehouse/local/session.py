"""One stretch of holding the DuckDB files, in a sandbox that reaches nothing else."""

import getpass
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from itertools import groupby
from pathlib import Path
from typing import Any

import duckdb

from ...model.names import catalog_of
from ...model.target import Target
from .marks import (
    COLUMNS_OF,
    REMADE,
    REMADE_COLUMNS,
    columns_of,
    put_column_marks,
    put_mark,
    schema_mark,
    stale,
)
from .mirror import Mirror, Table
from .quoting import constant, quoted, text
from .schema import (
    CONTAINER_TABLES,
    INFORMATION_SCHEMA,
    IS_SMALL,
    MEMORY,
    SIDE_SCHEMA,
    SIDE_TABLES,
    SNAPSHOT,
    UNUSUAL_NAMES,
    VIEWS,
    catalog_column,
)
from .types import data_type, described_type, full_data_type

_ALL_TABLES = SIDE_TABLES | CONTAINER_TABLES
_RESERVED = ("main", "memory", "system", "temp", "information_schema", "pg_catalog")
_CONFIG: dict[str, Any] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
    # Nothing spills, so no rows are left in a temporary file.
    "temp_directory": "",
}
_MACROS = """
CREATE TEMP MACRO current_user() AS {user};
CREATE TEMP MACRO session_user() AS {user};
CREATE TEMP MACRO is_member(name) AS false;
CREATE TEMP MACRO is_account_group_member(name) AS false;
CREATE TEMP MACRO pmod(a, b) AS ((a % b) + b) % b;
"""


def _user() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return "local"


def _database_name(catalog: str, path: Path) -> str:
    """What DuckDB itself calls the file, since its views may use that name."""
    return f"{path.stem}_db" if catalog in _RESERVED else path.stem


def _full_name(catalog: str) -> str:
    """Of the table that a stored side row is about."""
    return f"current_name({text(catalog + '.')} || target)"


def _container_name(catalog: str) -> str:
    return f"concat_ws('.', {text(catalog)}, nullif(target, ''))"


class Session:
    def __init__(self, files: Mapping[str, Path], *, writable: bool) -> None:
        self.writable = writable
        self.user = _user()
        self.databases = {name: _database_name(name, path) for name, path in files.items()}
        self.connection = duckdb.connect(config=_CONFIG)
        self.forms: dict[tuple[str, bool], Any] = {}
        """The translations that `forms.py` keeps."""
        self._side_tables: set[tuple[str, str]] = set()
        self._described_types: dict[str, dict[str, Any]] = {}
        self._views: set[str] | None = None
        self._mirror = Mirror(self.run)
        self._former: dict[str, str] = {}
        self._remade: list[str] = []
        self._remade_columns: list[str] = []
        try:
            self._attach(files)
        except BaseException:
            self.connection.close()
            raise

    def _attach(self, files: Mapping[str, Path]) -> None:
        mode = "READ_WRITE" if self.writable else "READ_ONLY"
        for catalog, path in files.items():
            database = quoted(self.databases[catalog])
            self.run(f"ATTACH {text(str(path))} AS {database} (TYPE duckdb, {mode})")
        self.run(
            f"USE {quoted(next(iter(self.databases.values())), 'main')};"
            "SET TimeZone = 'UTC'; SET enable_progress_bar = false;"
            "SET enable_external_access = false; SET allowed_configs = ['threads'];"
            "SET lock_configuration = true;" + _MACROS.format(user=text(self.user))
        )

    def close(self) -> None:
        self.connection.close()

    def run(self, sql: str, *values: Any) -> list[tuple[Any, ...]]:
        """DuckDB's own SQL."""
        return self.connection.execute(sql, values or None).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        self.connection.begin()
        try:
            yield
            self.connection.commit()
        except BaseException:
            self.forget_metadata()
            with suppress(duckdb.Error):
                self.connection.rollback()
            raise

    @property
    def mirror(self) -> Mirror:
        self.load_metadata()
        return self._mirror

    def path(self, table: Table) -> str:
        return quoted(self.databases[table.catalog], table.schema, table.name)

    def load_metadata(self) -> None:
        """Make the in-memory tables and views of `schema.py` current."""
        if self._views is not None:
            return
        self.run(
            f"CREATE OR REPLACE TABLE {MEMORY}.catalogs AS "
            "SELECT unnest(?) AS catalog, unnest(?) AS database_name",
            list(self.databases),
            list(self.databases.values()),
        )
        unusual = self.run(UNUSUAL_NAMES)
        differing = {name: name.lower() for name, theirs in unusual if theirs != name.lower()}
        self._define_lookup("folded", differing, "lower(name)")
        self.run(f"CREATE SCHEMA IF NOT EXISTS {quoted(*INFORMATION_SCHEMA)}; {SNAPSHOT}")
        [(is_small,)] = self.run(IS_SMALL)
        self.run("SET threads = 1" if is_small else "RESET threads")
        self._former = self._former_names() if differing else {}
        self._define_lookup("current_name", self._former, "name")
        natives = self.run(f"SELECT DISTINCT native_type FROM {MEMORY}.native_columns")
        spelled = [self._spelled(native) for (native,) in natives]
        self.run(
            f"INSERT INTO {MEMORY}.types SELECT unnest(?), unnest(?), unnest(?)",
            [native for (native,) in natives],
            spelled,
            [data_type(full) for full in spelled],
        )
        found = self.run(
            f"SELECT catalog, table_name FROM duckdb_tables() JOIN {MEMORY}.catalogs "
            f"USING (database_name) WHERE schema_name = '{SIDE_SCHEMA}'"
        )
        self._side_tables = set(found)
        self._remade, self._remade_columns = [], []
        self._join_side_tables()
        if self._side_tables:
            self._remade = [name for (name,) in self.run(REMADE)]
            self._remade_columns = [place for (place,) in self.run(REMADE_COLUMNS)]
        if self._remade or self._remade_columns:
            self._join_side_tables()
        self._mirror = Mirror(self.run)
        if self.writable:
            self._tidy_side_rows()
        self._views = set()

    def _define_lookup(self, macro: str, pairs: Mapping[str, str], otherwise: str) -> None:
        entries = ", ".join(f"{text(key)}: {text(value)}" for key, value in pairs.items())
        body = f"coalesce(MAP {{{entries}}}[name], {otherwise})" if pairs else otherwise
        self.run(f"CREATE OR REPLACE TEMP MACRO {macro}(name) AS {body}")

    def _former_names(self) -> dict[str, str]:
        """Side rows can be stored under a name as DuckDB folds it."""
        return dict(
            self.run(
                "SELECT catalog || lower('.' || schema_name || '.' || table_name) AS former, "
                f"full_name FROM {MEMORY}.native_tables "
                f"WHERE former NOT IN (SELECT full_name FROM {MEMORY}.native_tables)"
            )
        )

    def _stale(self, side: str, full_name: str) -> str:
        return stale(side, full_name, self._remade, self._remade_columns)

    def _tidy_side_rows(self) -> None:
        """Delete the rows of tables and columns that were made again, and add missing marks."""
        if self._remade or self._remade_columns:
            for catalog in self.databases:
                with self.transaction():
                    for side in SIDE_TABLES:
                        if (catalog, side) in self._side_tables:
                            gone = self._stale(side, _full_name(catalog))
                            self.run(f"DELETE FROM {self._side_table(catalog, side)} WHERE {gone}")
            self._remade, self._remade_columns = [], []
            self._join_side_tables()
        holders = " UNION ".join(
            f"SELECT full_name, lower(unnest({COLUMNS_OF.get(side, '[NULL::VARCHAR]')})) AS name "
            f"FROM {MEMORY}.{side}"
            for side in SIDE_TABLES
        )
        unmarked = dict(
            self.run(
                f"""SELECT full_name, list(name) FROM ({holders})
                SEMI JOIN {MEMORY}.native_tables USING (full_name)
                WHERE full_name NOT IN (SELECT full_name FROM {MEMORY}.marks) OR (
                    name IS NOT NULL AND full_name || '.' || name NOT IN (
                        SELECT full_name || '.' || lower(column_name) FROM {MEMORY}.column_marks))
                GROUP BY full_name"""
            )
        )
        for catalog, tables in groupby(sorted(unmarked), catalog_of):
            self._make_side_table(catalog, "column_marks")
            with self.transaction():
                for table in tables:
                    self._mark(table, {name.lower() for name in unmarked[table] if name})

    def _mark(self, table: str, columns: set[str]) -> None:
        """Mark the table and those of its columns, as far as they have no mark."""
        mirror = self._mirror
        if not mirror.rows("marks", table):
            self._add_side_rows("marks", table, [put_mark(self, mirror.table(table))])
        if bare := columns - {row[0].lower() for row in mirror.rows("column_marks", table)}:
            rows = put_column_marks(self, mirror.table(table), bare, mirror.rows("marks", table)[0])
            self._add_side_rows("column_marks", table, rows)

    def _add_side_rows(self, side: str, table: str, rows: Sequence[Sequence[Any]]) -> None:
        if rows:
            catalog, target = table.split(".", 1)
            held = self._mirror.rows(side, table)
            values = ", ".join(f"({', '.join(map(constant, (target, *row)))})" for row in rows)
            self.run(f"INSERT INTO {self._side_table(catalog, side)} VALUES {values}")
            self._mirror.put_rows(side, table, [*held, *map(tuple, rows)])

    def forget_metadata(self) -> None:
        """After a statement that may have made, changed or dropped a table."""
        self._views = None

    def view(self, name: str) -> str:
        """One of `information_schema`'s views, ready to be queried."""
        self.mirror.update_snapshot()
        assert self._views is not None
        view = quoted(*INFORMATION_SCHEMA, name)
        if name not in self._views:
            rows = f"FROM ({VIEWS[name]}) WHERE {catalog_column(name)} <> 'hive_metastore'"
            self.run(f"CREATE OR REPLACE VIEW {view} AS {rows}")
            self._views.add(name)
        return view

    def replace_side_rows(
        self, side: str, table: str, match: Mapping[str, Any], rows: Sequence[Sequence[Any]]
    ) -> None:
        """Replace those of a table's rows in a side table that have the values in `match`."""
        catalog, names = catalog_of(table), list(SIDE_TABLES[side])
        held = self._mirror.rows(side, table)
        tests = [(names.index(column), value) for column, value in match.items()]
        kept = [row for row in held if any(row[place] != value for place, value in tests)]
        if rows:
            self._make_side_table(catalog, side)
            self._make_side_table(catalog, "column_marks")
        elif len(kept) == len(held):
            return
        with self.transaction() if rows else nullcontext():  # one statement commits itself
            if len(kept) < len(held):
                former = (name for name, current in self._former.items() if current == table)
                targets = ", ".join(text(name.partition(".")[2]) for name in (table, *former))
                here = [f"target IN ({targets})"]
                here += (f"{name} IS NOT DISTINCT FROM {constant(match[name])}" for name in match)
                self.run(
                    f"DELETE FROM {self._side_table(catalog, side)} WHERE {' AND '.join(here)}"
                )
                self._mirror.put_rows(side, table, kept)
            if rows:
                self._add_side_rows(side, table, rows)
                self._mark(table, columns_of(side, rows))

    def drop_side_rows(self, table: str) -> None:
        for side in SIDE_TABLES:
            if (catalog_of(table), side) in self._side_tables:
                self.replace_side_rows(side, table, {}, [])

    def replace_container_rows(
        self, side: str, container: Target, rows: Sequence[Sequence[Any]]
    ) -> None:
        catalog, _, target = container.name.partition(".")
        self._make_side_table(catalog, side)
        stored, key = self._side_table(catalog, side), (target, container.object)
        if rows and target:
            self._mark_schema(catalog, target.partition(".")[0])
        with self.transaction():
            self.run(f"DELETE FROM {stored} WHERE target = ? AND object = ?", *key)
            for row in rows:
                self.run(f"INSERT INTO {stored} VALUES (?, ?{', ?' * len(row)})", *key, *row)

    def _mark_schema(self, catalog: str, schema: str) -> None:
        """Any rows under the name of a schema with no mark are those of an earlier schema."""
        name = f"{catalog}.{schema}"
        if self.run(f"FROM {MEMORY}.marked_schemas WHERE full_name = ?", name):
            return
        with self.transaction():
            for side in CONTAINER_TABLES:
                stored = self._side_table(catalog, side)
                self.run(f"DELETE FROM {stored} WHERE split_part(target, '.', 1) = ?", schema)
            self.run(f"CREATE SEQUENCE {schema_mark(self, name)}")
        self.run(f"INSERT INTO {MEMORY}.marked_schemas VALUES (?)", name)

    def drop_container_rows(self, container: Target) -> None:
        for side in CONTAINER_TABLES:
            if (catalog_of(container.name), side) in self._side_tables:
                self.replace_container_rows(side, container, [])

    def described_type(self, native: str) -> dict[str, Any]:
        if native not in self._described_types:
            try:
                self._described_types[native] = described_type(self.connection.sqltype(native))
            except duckdb.Error:
                self._described_types[native] = {"name": "string"}
        return self._described_types[native]

    def _spelled(self, native: str) -> str:
        try:
            return full_data_type(self.connection.sqltype(native))
        except duckdb.Error:
            return "string"

    def _side_table(self, catalog: str, side: str) -> str:
        return quoted(self.databases[catalog], SIDE_SCHEMA, side)

    def _make_side_table(self, catalog: str, side: str) -> None:
        if (catalog, side) in self._side_tables:
            return
        with self.transaction():
            self.run(f"CREATE SCHEMA IF NOT EXISTS {quoted(self.databases[catalog], SIDE_SCHEMA)}")
            for name, columns in _ALL_TABLES.items():
                body = ", ".join(f"{column} {type_}" for column, type_ in columns.items())
                stored = self._side_table(catalog, name)
                self.run(f"CREATE TABLE IF NOT EXISTS {stored} (target VARCHAR, {body})")
        self._side_tables.update((catalog, name) for name in _ALL_TABLES)
        self._join_side_tables()

    def _join_side_tables(self) -> None:
        """One view of each side table over all catalogs, empty while no file has one."""
        for side, columns in _ALL_TABLES.items():
            nothing = ", ".join(f"NULL::{type_} AS {name}" for name, type_ in columns.items())
            renamed = " REPLACE (current_name(ref_table) AS ref_table)" * (side == "keys")
            full_name = _full_name if side in SIDE_TABLES else _container_name
            selects = [
                f"SELECT {full_name(catalog)} AS full_name, * EXCLUDE (target){renamed} "
                f"FROM {self._side_table(catalog, side)}"
                for catalog in self.databases
                if (catalog, side) in self._side_tables
            ] or [f"SELECT '' AS full_name, {nothing} WHERE false"]
            rows = " UNION ALL ".join(selects)
            if side in CONTAINER_TABLES:
                schema = "array_to_string(string_split(full_name, '.')[:2], '.')"
                marked = f"{schema} IN (FROM {MEMORY}.marked_schemas)"
                rows = f"FROM ({rows}) WHERE object = 'catalog' OR {marked}"
            elif self._remade or self._remade_columns:
                rows = f"FROM ({rows}) WHERE NOT {self._stale(side, 'full_name')}"
            self.run(f"CREATE OR REPLACE VIEW {MEMORY}.{side} AS {rows}")
