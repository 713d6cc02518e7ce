"""Objects that lakevet makes whole from a definition, such as a metric view or a Genie space."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from typing import Any, TypedDict

from ..model.live import ObjectState, Unread
from ..warehouse.base import Warehouse
from .base import Lost, ObjectType, States

DEFINED = "defined"
"""Its key in `ObjectState.more`."""


class Defined(TypedDict):
    definition: Any
    """In the shape of its kind's value."""
    handle: dict[str, Any]
    """What the workspace needs to change it, such as its id and etag. It is never compared."""


class DefinedType(ObjectType, ABC):
    """One that does not exist yet is not missing: its state holds no definition."""

    def __init__(self, name: str) -> None:
        super().__init__(name, "", (), ())

    @abstractmethod
    def find(self, warehouse: Warehouse, names: Collection[str]) -> Mapping[str, Defined | Unread]:
        """Those that exist. One that cannot be told from another, or read, is `Unread`."""

    def read_headings(self, warehouse: Warehouse, states: States) -> Lost:
        found = self.find(warehouse, states.keys())
        for name, state in states.items():
            if not isinstance(defined := found.get(name), Unread):
                state.type, state.more[DEFINED] = self.keyword, defined
        return [each for each in found.values() if isinstance(each, Unread)]

    def read_tags(self, warehouse: Warehouse, states: States) -> None:
        """It takes none."""


def defined_in(state: ObjectState) -> Defined | None:
    return state.more.get(DEFINED)
