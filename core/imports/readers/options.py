"""What the user says about how to read a source."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Protocol

from ...kinds import KINDS
from ...model.names import object_name, table_name
from ...model.suggestion import Value
from ...model.target import Target
from ...settings import TagSettings
from ...warehouse.address import Address
from ...warehouse.base import Warehouse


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
    dialect: str | None = None
    """Whose SQL a script is, where the script does not show it."""

    def new_catalog(self, name: str) -> str | None:
        """What the map says for the catalog of a dotted name, if it says anything."""
        catalog = _folded(name.partition(".")[0])
        found = (new for old, new in self.catalog_map.items() if _folded(old) == catalog)
        return next(map(_folded, found), None)

    def _renamed(self, name: str) -> str:
        new, (_, dot, rest) = self.new_catalog(name), name.partition(".")
        return name if new is None else f"{new}{dot}{rest}"

    def mapped(self, table: str) -> str:
        """A three-part name in its stored form, in the catalog that the map gives it."""
        return table_name(self._renamed(table))

    def map_target(self, target: Target) -> Target:
        if self.new_catalog(target.name) is None:
            return target
        depth = target.name.count(".") + 1
        return target.renamed(object_name(self._renamed(target.name), target.object, depth))

    def map_value(self, kind: str, value: Value) -> Value:
        """The value with the objects that it names mapped. Text is never touched."""
        if value is None or not self.catalog_map:
            return value
        return KINDS[kind].renamed(value, self._renamed)
