"""What kinds share whose value is a whole object's definition: it is made, replaced or removed."""

from abc import abstractmethod
from collections.abc import Hashable
from typing import Any

import msgspec

from ..model.live import Lookup, ObjectState
from ..model.suggestion import Proposal, Value
from ..model.target import Target
from ..model.write import Request, Write
from ..targets.base import Part
from ..targets.defined import DEFINED, Defined, defined_in
from ..targets.read import HEADING
from .base import Facet, Kind


def _as_yaml(definition: Any) -> str:
    from ..documents import yaml_text

    return yaml_text(definition).removesuffix("\n")


class DefinedFacet(Facet):
    """A write's values are `Defined`, or None where the object does not exist."""

    shows_name = False

    @abstractmethod
    def create(self, object_: Target, definition: Any) -> Request: ...

    @abstractmethod
    def replace(self, object_: Target, handle: dict[str, Any], definition: Any) -> Request:
        """`handle` is empty in an inverse that is shown before the object has been written."""

    @abstractmethod
    def remove(self, object_: Target, handle: dict[str, Any]) -> Request: ...

    def request(self, object_: Target, type_: str, writes: list[Write]) -> Request:
        [write] = writes
        if write.before is None:
            return self.create(object_, write.after["definition"])
        if write.after is None:
            return self.remove(object_, write.before["handle"])
        return self.replace(object_, write.before["handle"], write.after["definition"])

    def part(self, object_: Target, write: Write) -> Part:
        return HEADING

    def held(self, state: ObjectState, write: Write) -> Any:
        return defined_in(state)

    def put(self, state: ObjectState, write: Write) -> None:
        state.more[DEFINED] = write.after

    def step(self, write: Write, type_: str) -> tuple[int, Hashable]:
        return 0, write.row

    def can_carry(self, write: Write) -> bool:
        return True

    def is_same(self, one: Any, other: Any) -> bool:
        return (one and one["definition"]) == (other and other["definition"])

    def addressed(self, write: Write, state: ObjectState) -> Write:
        held = defined_in(state)
        is_there = self.is_same(held, write.before)
        return msgspec.structs.replace(write, before=held) if is_there else write

    def text(self, object_: Target, value: Any) -> str:
        return _as_yaml(value["definition"])


class DefinedKind(Kind):
    """Its one facet is a `DefinedFacet`, and its one type of object a `DefinedType`."""

    on_columns = False
    is_definition = True

    def reads(self, target: Target) -> tuple[Part, ...]:
        return (HEADING,)

    def live(self, proposal: Proposal, state: ObjectState) -> Value:
        defined = defined_in(state)
        return defined and defined["definition"]

    def writes(
        self, row: int, proposal: Proposal, state: ObjectState, lookup: Lookup
    ) -> list[Write]:
        after = Defined(definition=proposal.value, handle={})
        return [Write(row, self.facets[0].name, None, None, defined_in(state), after)]

    def restored(self, writes: list[Write]) -> Value:
        return writes[0].after and writes[0].after["definition"]

    def text(self, value: Value) -> str:
        return _as_yaml(value)

    def context(self, proposal: Proposal, state: ObjectState) -> list[str]:
        return []
