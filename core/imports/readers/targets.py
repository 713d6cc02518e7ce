"""Table and column names as sources write them, completed and mapped."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from ...errors import LakevetError
from ...model.names import catalog_of, object_name, table_name
from ...model.source import Remark
from ...model.target import Target
from ...sql.text import identifier, literal
from ...warehouse.base import Refused
from ...warehouse.describe import Field, describe_table
from .fields import live_path, written_steps
from .files import Unreadable
from .options import ReadOptions, Remote

_PLACEHOLDER = re.compile(r"\{.*\}")
_PADDING = " \t\xa0"


class ShortName(LakevetError):
    """A table's name lacks its catalog or schema, and no option supplies them."""


class Tables:
    """Gives the stored name of each table that one source names."""

    def __init__(self, source: str, options: ReadOptions, remote: Remote | None = None) -> None:
        self.options = options
        self.remote = remote
        self._source = source
        self.named = lru_cache(maxsize=4096)(self._named)
        self._padded: dict[str, set[tuple[str, str]] | None] = {}
        self._columns = lru_cache(maxsize=64)(self._described_columns)
        self._guessed_path = self._is_cut_off = False

    def _named(self, table: str, schema: str = "", catalog: str = "") -> str:
        """`table` has one to three parts; the others, or else the options, give the rest."""
        name = table.strip()
        if name.count(".") == 2 and not self.options.renames and "{" not in name:
            return table_name(name)
        if not name:
            raise LakevetError("The table's name is empty.")
        given = [catalog.strip() or self.options.catalog, schema.strip() or self.options.schema]
        for dots, part in enumerate(reversed(given)):
            if name.count(".") == dots and part:
                name = f"{part}.{name}"
        if name.count(".") < 2:
            known = {"--catalog": given[0], "--schema": "." in name}
            lacking = " and ".join(option for option, part in known.items() if not part)
            raise ShortName(f"The table {table[:100]!r} needs its full name: pass {lacking}.")
        if _PLACEHOLDER.search(catalog_of(name)) and self.options.new_catalog(name) is None:
            raise Unreadable(
                f"{self._source} names {name[:300]}, whose catalog is a placeholder. "
                f"Say which is meant with --map-catalog '{catalog_of(name)[:100]}=CATALOG'."
            )
        return self.options.mapped(name)

    def schema(self, schema: str, catalog: str = "") -> Target:
        if not (catalog := catalog.strip() or self.options.catalog or ""):
            raise LakevetError(f"The schema {schema[:100]!r} needs its catalog: pass --catalog.")
        written = Target(f"{catalog}.{schema.strip()}", object="schema")
        return written.renamed(object_name(self.options.map_target(written).name, "schema", 2))

    def target(self, table: str, cell: str) -> Target:
        """What a cell that may hold a path is about; the table itself if it is empty."""
        if "." in cell:
            return self.dotted(table, self.column(table, cell), quoted=_is_quoted(cell.strip()))
        return Target(table, self.column(table, cell) or None)

    def dotted(self, table: str, name: str, *, quoted: bool) -> Target:
        """The column of that very name if the table has one, else the field that it leads to."""
        steps = [] if quoted else written_steps(name)
        if not steps:
            return Target(table, name)
        columns = self._columns(table)
        if columns is None:
            self._guessed_path = True
        elif name.lower() in (names := {column.name.lower() for column in columns}):
            return Target(table, name)
        elif path := live_path(steps, columns):
            steps = path
        elif steps[0].lower() not in names:
            return Target(table, name)
        return Target(table, steps[0], tuple(steps[1:]))

    def _described_columns(self, table: str) -> list[Field] | None:
        if self.remote is None or self._is_cut_off:
            return None
        try:
            return describe_table(self.remote.warehouse(), table).columns
        except LakevetError as error:
            # Only a refusal is about this one table. Anything else would be waited for again.
            self._is_cut_off = not isinstance(error, Refused)
            return None

    def column(self, table: str, cell: str) -> str:
        """Spaces around a cell's name are padding, unless the table has a column spelled so."""
        name = column_name(cell)
        if name == cell or not name or name != cell.strip():
            return name
        if (catalog := catalog_of(table)) not in self._padded:
            self._padded[catalog] = self._padded_columns(catalog)
        return cell if (table, cell.lower()) in (self._padded[catalog] or ()) else name

    def _padded_columns(self, catalog: str) -> set[tuple[str, str]] | None:
        """The catalog's columns that start or end with a space; None if it cannot be asked."""
        if self.remote is None:
            return None
        try:
            found = self.remote.warehouse().query(
                "SELECT table_schema, table_name, column_name "
                f"FROM {identifier(catalog)}.information_schema.columns "
                f"WHERE column_name <> trim(BOTH {literal(_PADDING)} FROM column_name)"
            )
        except LakevetError:
            return None
        return {(f"{catalog}.{row[0]}.{row[1]}".lower(), row[2].lower()) for row in found.rows}

    def remarks(self) -> Iterator[Remark]:
        """Once the source is read."""
        if None in self._padded.values():
            yield Remark(
                "Spaces around column names were taken for padding, as no warehouse could tell. "
                "Put a name that really has them in backticks."
            )
        if self._guessed_path:
            yield Remark(
                "Dotted column names were taken for nested fields, as no warehouse could tell. "
                "Put a name that really has a dot in backticks."
            )

    def meant(self, scanned: str, tokenized: str) -> str:
        """The target of a pipeline row, which names what was scanned and where its DDL goes."""
        new_catalog = self.options.new_catalog
        if not tokenized.strip() or _plain(scanned) == _plain(tokenized):
            return self.named(scanned)
        if not scanned.strip():
            return self.named(tokenized)
        if scanned.count(".") != 2 or tokenized.count(".") != 2 or _other_table(scanned, tokenized):
            raise LakevetError(
                f"table is {scanned[:300]!r} but tokenized_table is {tokenized[:300]!r}. "
                "Make them name the same table."
            )
        if new_catalog(scanned) is not None:
            return self.named(scanned)
        if new_catalog(tokenized) is not None:
            return self.named(tokenized)
        old = catalog_of(_plain(scanned))
        raise Unreadable(
            f"{self._source} was generated from {scanned[:300]}, but its DDL names "
            f"{tokenized[:300]}. Say which catalog is meant with --map-catalog {old}=CATALOG "
            f"({old}={old} keeps it)."
        )


def beside(written: Sequence[str]) -> tuple[str, str]:
    """The schema and catalog of a table as it was written, to complete a name next to it."""
    name, schema, catalog = written
    own = name.split(".")[-2::-1]
    return own[0] if own else schema, own[1] if own[1:] else catalog


def _plain(name: str) -> str:
    return name.strip().replace("`", "").lower()


def _other_table(one: str, other: str) -> bool:
    """Whether two names differ in their last part."""
    return _plain(one).rpartition(".")[2] != _plain(other).rpartition(".")[2]


def column_name(text: str) -> str:
    """A cell's column name; backticks around all of it are quoting."""
    return unquoted(text.strip())


def _is_quoted(name: str) -> bool:
    return len(name) > 2 and name[0] == name[-1] == "`" and "`" not in name[1:-1].replace("``", "")


def unquoted(name: str) -> str:
    return name[1:-1].replace("``", "`") if _is_quoted(name) else name
