"""What the user says about how to read a source."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

from ..model.names import table_name
from ..model.suggestion import Kind, Value
from ..settings import TagSettings
from ..warehouse.address import Address
from ..warehouse.base import Warehouse

REFERENCE_TAG = "fk_references"
"""Holds `catalog.schema.table.column`: a foreign key recorded as a tag."""


class Remote(Protocol):
    """The way to a workspace, used only if the source needs it."""

    def warehouse(self) -> Warehouse: ...

    def require_address(self) -> Address: ...


def _folded(catalog: str) -> str:
    return catalog.strip().strip("`").lower()


@dataclass(frozen=True)
class ReadOptions:
    tags: TagSettings = field(default_factory=TagSettings)
    encoding: str | None = None
    catalog: str | None = None
    """With `schema`, completes names that a source leaves short."""
    schema: str | None = None
    catalog_map: Mapping[str, str] = field(default_factory=dict)
    """Old catalog to new, compared whole and without case."""
    prefer: Literal["value", "ddl"] | None = None
    """Which to believe where a row's value and its `ddl` disagree."""

    def new_catalog(self, name: str) -> str | None:
        """What the map says for the catalog of a dotted name, if it says anything."""
        catalog = _folded(name.partition(".")[0])
        found = (new for old, new in self.catalog_map.items() if _folded(old) == catalog)
        return next(map(_folded, found), None)

    def mapped(self, table: str) -> str:
        """A three-part name in its stored form, in the catalog that the map gives it."""
        new = self.new_catalog(table)
        return table_name(table if new is None else f"{new}.{table.partition('.')[2]}")

    def map_value(self, kind: Kind, value: Value) -> Value:
        """The value with the table that it references mapped. Text is never touched."""
        if not self.catalog_map or not isinstance(value, dict):
            return value
        if kind == "fk":
            return value | {"ref_table": self.mapped(value["ref_table"])}
        if kind != "pk" and (references := value.get(REFERENCE_TAG)):
            return value | {REFERENCE_TAG: ",".join(map(self._reference, references.split(",")))}
        return value

    def _reference(self, text: str) -> str:
        new = self.new_catalog(text)
        if new is None or text.count(".") < 3:
            return text
        indent = text[: len(text) - len(text.lstrip())]
        return f"{indent}{new}.{text.partition('.')[2]}"
