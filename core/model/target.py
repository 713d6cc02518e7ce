"""What a suggestion is about: an object, one of its columns, or a field inside a column."""

from typing import Any

import msgspec

TABLE = "table"
STEP = "\x1f"
"""Joins the steps of a place. A dot would not do, since a name can hold one."""


class Target(msgspec.Struct, frozen=True, gc=False):
    name: str
    """The object's full name, in lowercase."""
    column: str | None = None
    field: tuple[str, ...] = ()
    """The steps below the column. `element`, `key` and `value` lead into arrays and maps."""
    object: str = TABLE
    """Its type, as `core.targets` registers it. A volume and a table can share a name."""

    @property
    def whole(self) -> "Target":
        """The object itself."""
        return self if self.column is None else Target(self.name, object=self.object)

    @property
    def path(self) -> tuple[str, ...]:
        return () if self.column is None else (self.column, *self.field)

    @property
    def place(self) -> str | None:
        """Where it is in its object, in any spelling; None for the object itself."""
        return place_of(self.column, self.field)

    @property
    def label(self) -> str:
        """Its name for people to read. Names can hold dots, so this is never parsed again."""
        return ".".join((self.name, *self.path))

    @property
    def short_label(self) -> str:
        """As `label`, without the catalog and schema above it."""
        return ".".join((self.name.rpartition(".")[2], *self.path))

    def renamed(self, name: str) -> "Target":
        return Target(name, self.column, self.field, self.object)

    def as_json(self) -> dict[str, Any]:
        return {
            "object": self.object,
            "name": self.name,
            "table": self.name if self.object == TABLE else None,
            "column": self.column,
            **({"field": list(self.field)} if self.field else {}),
        }


def place_of(column: str | None, field: tuple[str, ...] = ()) -> str | None:
    if column is None:
        return None
    return (STEP.join((column, *field)) if field else column).lower()
