"""What the catalog holds for one table."""

from functools import cached_property

import msgspec

VIEW_TYPES = frozenset({"VIEW", "METRIC_VIEW"})
PLAIN_TABLE_TYPES = frozenset(
    {"MANAGED", "EXTERNAL", "MANAGED_SHALLOW_CLONE", "EXTERNAL_SHALLOW_CLONE"}
)


class ColumnState(msgspec.Struct, omit_defaults=True):
    name: str
    """As stored, case and all."""
    type: str
    """`full_data_type`, lowercase: `string`, `decimal(10,2)`."""
    nullable: bool = True
    comment: str | None = None
    """None where there is none or it is empty."""
    tags: dict[str, str] = {}
    """A key-only tag has the value ""."""


class Key(msgspec.Struct, omit_defaults=True):
    """A primary, unique or foreign key; `ref_columns` pair with `columns` by position."""

    name: str
    columns: list[str]
    ref_table: str | None = None
    ref_columns: list[str] = []


class TableState(msgspec.Struct, omit_defaults=True, dict=True):
    name: str
    type: str = "MANAGED"
    owner: str | None = None
    comment: str | None = None
    tags: dict[str, str] = {}
    columns: dict[str, ColumnState] = {}
    """By lowercase name, in the table's order."""
    primary_key: Key | None = None
    unique_keys: list[Key] = []
    foreign_keys: list[Key] = []

    def column(self, name: str) -> ColumnState | None:
        return self.columns.get(name.lower())

    def target(self, column: str | None) -> "TableState | ColumnState | None":
        """What carries the comment and tags of that column, or of the table for None."""
        return self if column is None else self.column(column)

    def spelling(self, name: str) -> str:
        """A column's stored spelling; the given one if there is no such column."""
        found = self.column(name)
        return found.name if found else name

    @cached_property
    def column_tag_count(self) -> int:
        """Kept, because every tag suggestion on a wide table asks for it."""
        return sum(len(column.tags) for column in self.columns.values())

    def forget_counts(self) -> None:
        """Call this when changing a column's tags."""
        vars(self).pop("column_tag_count", None)

    def copy(self) -> "TableState":
        return msgspec.json.decode(msgspec.json.encode(self), type=TableState)


class Absent(msgspec.Struct):
    """The catalog was read, and the table is not there."""

    name: str


class Unread(msgspec.Struct):
    """The table has not been read, or could not be."""

    name: str
    error: str | None = None


Live = TableState | Absent | Unread
